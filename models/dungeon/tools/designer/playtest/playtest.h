/* What the page learns from simulated players. Requests are those of job.h. */
#pragma once

#include "analysis/findings/findings.h"
#include "client/farm/remote.h"
#include "models/dungeon/tools/designer/document.h"

/**
 * Returns {level, corners, step, columns, measures, findings}. Each measure is a list with the
 * values of each profile; corners say where a dungeon's rooms lie in the level, in tiles.
 */
json_t *pf_playtest(const PfDesignDocument *design, const json_t *request, PfRemote *remote,
                    const PfFindingsRequest *findings, const gint *cancelled, GError **error);

/** Plays the request's {cell, run} again, and returns {level, events}. */
json_t *pf_playtest_replay(const PfDesignDocument *design, const json_t *request, GError **error);
