/* Families of parameters whose members the user names, such as `types.goblin.damage`. */
#pragma once

#include "common/model/setup.h"

/**
 * Appends to @names, which frees its strings, each NAME in a `@family.NAME.*` that it lacks in any
 * letter case. They come sorted, so that the order of a job's lines cannot matter.
 */
bool pf_family_collect(const PfSetup *setup, const char *family, size_t limit, GPtrArray *names,
                       GError **error);

/** The first assignment to `@family.@name.*`, or NULL. */
const PfAssignment *pf_family_find(const PfSetup *setup, const char *family, const char *name);

/** Returns the index of @name in @names, in any letter case, or -1. */
int pf_family_index(const GPtrArray *names, const char *name);
