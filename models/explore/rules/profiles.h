/* Profiles: the ranges from which each run draws its player's motives. */
#pragma once

#include "models/explore/rules/motives.h"
#include "models/explore/rules/range.h"

enum { PF_MAX_PROFILES = 1024 };

typedef struct {
    PfRange ranges[PF_N_DRAWN];
    bool has_parameters; /* The job names it under `profiles`. */
    PfRangeParameter parameters[PF_N_DRAWN];
} PfProfile;

typedef struct {
    GPtrArray *names;
    GArray *profiles; /* Of PfProfile, one for each name. */
    uint32_t chosen;  /* The parameter `profile`. */
    PfRangeParameter overrides[PF_N_DRAWN];
} PfProfiles;

/** Whether it succeeds or not, @profiles needs clearing. */
bool pf_profiles_declare(PfProfiles *profiles, PfSetup *setup, GError **error);
void pf_profiles_clear(PfProfiles *profiles);

/** Adds a profile, or replaces the one of that name. */
void pf_profiles_put(PfProfiles *profiles, const char *name, const PfRange ranges[PF_N_DRAWN]);

bool pf_profiles_bind(const PfProfiles *profiles, const double *values, PfRange ranges[PF_N_DRAWN],
                      GError **error);
