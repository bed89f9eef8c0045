/*
 * The part of a result that `--where` or `--cell` picks. A condition is NAME=VALUE, NAME=#INDEX
 * (from 0) or NAME=LOW:HIGH, where NAME is an axis, a measure's own dimension or a descriptor.
 * Conditions on one name are alternatives; those on different names must all hold.
 */
#pragma once

#include "common/result/reader.h"

typedef struct PfSelection PfSelection;

/**
 * Each of the NULL-terminated @texts is a condition, or several joined by commas. NULL keeps
 * everything. @option, such as "--where", starts the messages.
 */
PfSelection *pf_selection_parse(const PfResult *result, char *const *texts, const char *option,
                                GError **error);

void pf_selection_free(PfSelection *selection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSelection, pf_selection_free)

/** Whether each position along @dimension is kept; NULL when no condition touches it. */
const bool *pf_selection_mask(const PfSelection *selection, const PfResultColumn *dimension);

/** How many positions along @dimension are kept. */
size_t pf_selection_count(const PfSelection *selection, const PfResultColumn *dimension);

/** The first kept position at or after @from, or the dimension's length. */
size_t pf_selection_next(const PfSelection *selection, const PfResultColumn *dimension,
                         size_t from);

/** Gives the one cell that is kept, or refuses and names an axis that is still open. */
bool pf_selection_cell(const PfSelection *selection, size_t *cell, GError **error);

/** For captions: "player = smart, party = #3", or "" when everything is kept. */
const char *pf_selection_text(const PfSelection *selection);
