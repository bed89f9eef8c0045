/* Profiles: the ranges from which each run draws its player's motives. */
#pragma once

#include "models/explore/sim/rules/motives.h"
#include "models/explore/sim/rules/range.h"

enum { PF_MAX_PROFILES = 1024 };

typedef struct {
    PfExploreRange ranges[PF_N_DRAWN];
} PfExploreProfile;

/** What a cell says of profiles. */
typedef struct {
    int chosen;
    PfExploreProfile overrides;
    PfExploreProfile profiles[]; /* One for each name. */
} PfExploreProfileValues;

typedef struct {
    GPtrArray *names;
    GArray *profiles; /* Of PfExploreProfile, one for each name. */
    PfBinder *binder; /* Of PfExploreProfileValues. */
} PfExploreProfiles;

/** Whether it succeeds or not, @profiles needs clearing. */
bool pf_profiles_declare(PfExploreProfiles *profiles, PfSetup *setup, GError **error);
void pf_profiles_clear(PfExploreProfiles *profiles);

/** Adds a profile, or replaces the one of that name. */
void pf_profiles_put(PfExploreProfiles *profiles, const char *name,
                     const PfExploreRange ranges[PF_N_DRAWN]);

/** Returns room for pf_profiles_bind to work in. */
PfExploreProfileValues *pf_profile_values_new(const PfExploreProfiles *profiles);

bool pf_profiles_bind(const PfExploreProfiles *profiles, const double *values,
                      PfExploreProfileValues *bound, PfExploreRange ranges[PF_N_DRAWN],
                      GError **error);
