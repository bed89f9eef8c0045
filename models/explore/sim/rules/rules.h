/* All that a job says, once as declared for a scenario and once as bound for a cell. */
#pragma once

#include "models/explore/sim/rules/profiles.h"
#include "models/explore/sim/rules/types.h"

enum { PF_TICKS_PER_SECOND = 10 };

typedef enum { PF_STANDARD, PF_PATHOS, PF_PATHOS_PLUS } PfBehaviour;

typedef struct PfRules {
    PfResources resources;
    PfTypes types;
    PfProfiles profiles;
    PfLevel *level;
    bool uses_properties; /* Of the entities. */

    /* For each entity. */
    double *radii;
    uint32_t *trait_rows; /* Its type, or after the types its place among own_traits. */
    GArray *own_traits;   /* Of PfOwnTraits. */

    double sight_range;
    double time_slice;   /* 0 if heat is not split by time. */
    double sliced_limit; /* The time limit then, as it sets the number of slices. */
    PfBinder *binder;    /* Of PfSettings. */
} PfRules;

typedef struct {
    uint32_t type;
    PfTraits traits;
} PfOwnTraits;

typedef struct {
    PfBehaviour behaviour;
    int32_t ticks; /* The time limit. */
    bool stop_at_goal;
    double speed, sight_angle, dark_range, damage_scale, unarmed_damage;
    PfRange motives[PF_N_DRAWN];
    PfResource resources[PF_MAX_RESOURCES];
    PfProfileValues *profiles;
    PfTraits *traits; /* By the rules' trait_rows. */
} PfSettings;

/** Declares the parameters, and reads the level. */
PfRules *pf_rules_new(PfSetup *setup, GError **error);
void pf_rules_free(PfRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfRules, pf_rules_free)

void pf_settings_init(PfSettings *settings, const PfRules *rules);
bool pf_settings_bind(PfSettings *settings, const PfRules *rules, const double *values,
                      GError **error);
void pf_settings_clear(PfSettings *settings);

static inline int32_t pf_ticks(double seconds)
{
    return (int32_t)(seconds * PF_TICKS_PER_SECOND + 0.5);
}

static inline double pf_seconds(int32_t ticks)
{
    return (double)ticks / PF_TICKS_PER_SECOND;
}
