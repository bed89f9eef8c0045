/* All that a job says, once as declared for a scenario and once as bound for a cell. */
#pragma once

#include "models/explore/sim/rules/lurkers.h"
#include "models/explore/sim/rules/profiles.h"
#include "models/explore/sim/rules/types.h"

enum { PF_TICKS_PER_SECOND = 10 };

typedef enum { PF_STANDARD, PF_PATHOS, PF_PATHOS_PLUS } PfExploreBehaviour;

typedef struct PfExploreRules {
    PfExploreResources resources;
    PfExploreTypes types;
    PfExploreProfiles profiles;
    PfLevel *level;
    bool uses_properties; /* Of the entities. */

    /* For each entity. */
    double *radii;
    uint32_t *trait_rows; /* Its type, or after the types its place among own_traits. */
    GArray *own_traits;   /* Of PfExploreOwnTraits. */
    GArray *lurkers;      /* Of PfExploreLurker. */

    double sight_range;
    double time_slice;   /* 0 if heat is not split by time. */
    double sliced_limit; /* The time limit then, as it sets the number of slices. */
    PfBinder *binder;    /* Of PfExploreSettings. */
} PfExploreRules;

typedef struct {
    uint32_t type;
    PfExploreTraits traits;
} PfExploreOwnTraits;

typedef struct {
    PfExploreBehaviour behaviour;
    int32_t ticks; /* The time limit. */
    bool stop_at_goal;
    double speed, sight_angle, dark_range, damage_scale, unarmed_damage;
    PfExploreRange motives[PF_N_DRAWN];
    PfExploreResource resources[PF_MAX_RESOURCES];
    PfExploreProfileValues *profiles;
    PfExploreTraits *traits; /* By the rules' trait_rows. */
} PfExploreSettings;

/** Declares the parameters, and reads the level. */
PfExploreRules *pf_rules_new(PfSetup *setup, GError **error);
void pf_rules_free(PfExploreRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfExploreRules, pf_rules_free)

void pf_settings_init(PfExploreSettings *settings, const PfExploreRules *rules);
bool pf_settings_bind(PfExploreSettings *settings, const PfExploreRules *rules,
                      const double *values, GError **error);
void pf_settings_clear(PfExploreSettings *settings);

static inline int32_t pf_ticks(double seconds)
{
    return (int32_t)(seconds * PF_TICKS_PER_SECOND + 0.5);
}

static inline double pf_seconds(int32_t ticks)
{
    return (double)ticks / PF_TICKS_PER_SECOND;
}
