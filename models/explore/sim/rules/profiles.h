/* Profiles: the ranges from which each run draws its player's motives. */
#pragma once

#include "models/explore/sim/rules/motives.h"
#include "models/explore/sim/rules/range.h"

enum { PF_MAX_PROFILES = 1024 };

typedef struct {
    PfRange ranges[PF_N_DRAWN];
} PfProfile;

/** What a cell says of profiles. */
typedef struct {
    int chosen;
    PfProfile overrides;
    PfProfile profiles[]; /* One for each name. */
} PfProfileValues;

typedef struct {
    GPtrArray *names;
    GArray *profiles; /* Of PfProfile, one for each name. */
    PfBinder *binder; /* Of PfProfileValues. */
} PfProfiles;

/** Whether it succeeds or not, @profiles needs clearing. */
bool pf_profiles_declare(PfProfiles *profiles, PfSetup *setup, GError **error);
void pf_profiles_clear(PfProfiles *profiles);

/** Adds a profile, or replaces the one of that name. */
void pf_profiles_put(PfProfiles *profiles, const char *name, const PfRange ranges[PF_N_DRAWN]);

/** Returns room for pf_profiles_bind to work in. */
PfProfileValues *pf_profile_values_new(const PfProfiles *profiles);

bool pf_profiles_bind(const PfProfiles *profiles, const double *values, PfProfileValues *bound,
                      PfRange ranges[PF_N_DRAWN], GError **error);
