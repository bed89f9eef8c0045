/* Names as people type them: in any letter case, and sometimes misspelt. */
#pragma once

#include "common/base/error.h"

/** Returns the index of @name in the NULL-terminated @known, ignoring case, or -1. */
int pf_name_index(const char *name, const char *const *known);

/** Counts insertions, deletions, substitutions and swaps of neighbours, in any letter case. */
size_t pf_edit_distance(const char *a, const char *b);

/**
 * Refuses with "unknown @what '@name'; did you mean '...'?", or lists the NULL-terminated @known
 * when none of them is close. Returns false.
 */
bool pf_refuse_unknown(GError **error, PfPlace place, const char *what, const char *name,
                       const char *const *known);

/** The items of @names as a NULL-terminated list, which lasts until the array changes. */
const char *const *pf_name_list(GPtrArray *names);

/** Returns a table whose keys are names in any letter case. It owns neither keys nor values. */
GHashTable *pf_name_table_new(void);
