/* How the jobs behind two results differ: their keys, their files and what their cases set. */
#pragma once

#include "common/result/reader.h"

typedef struct {
    char *name;           /* "heroes.knight.hp", "seed", "rules.yaml: monsters.brute.hp" ... */
    char *before, *after; /* NULL where that side does not set it. */
} PfSettingChange;

/* Each returns an array of PfSettingChange. */
GPtrArray *pf_settings_compare(const PfResult *before, const PfResult *after, GError **error);

/** Only the jobs' own keys, and the model's version. */
GPtrArray *pf_jobs_compare(const PfResult *before, const PfResult *after, GError **error);

/** Only what the cases of one axis of @before set, where both sides have their labels. */
GPtrArray *pf_cases_compare(const PfResult *before, const PfResult *after,
                            const PfResultColumn *axis, GError **error);
