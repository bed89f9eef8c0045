/* How the jobs behind two results differ: their keys, their files and what their cases set. */
#pragma once

#include "common/result/reader.h"

typedef struct {
    char *name;           /* "heroes.knight.hp", "seed", "rules.yaml: monsters.brute.hp" ... */
    char *before, *after; /* NULL where that side does not set it. */
    bool is_of_sweep;     /* It only concerns which cells there are. */
} PfSettingChange;

/** Returns an array of PfSettingChange. */
GPtrArray *pf_settings_compare(const PfResult *before, const PfResult *after, GError **error);
