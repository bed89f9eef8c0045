/*
 * The explore jobs that test a drawing. A request says {document, profiles, runs, campaign}: each
 * profile is a cell, and in a campaign the enemies are real encounters.
 */
#pragma once

#include "client/compile/compile.h"
#include "models/dungeon/tools/designer/document.h"

enum { PF_PLAYTEST_MAX_PROFILES = 8, PF_PLAYTEST_MAX_RUNS = 100000 };

/** Also gives what pf_design_level says of the level, for the caller to free. */
PfCompiled *pf_playtest_compile(const PfDesignDocument *design, const json_t *request,
                                json_t **parsed, GError **error);

/** A job file for the working folder, which sweeps the saved drawing over profiles and dangers. */
char *pf_playtest_sweep(const PfDesignDocument *design, const json_t *request, GError **error);
