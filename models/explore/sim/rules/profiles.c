#include "models/explore/sim/rules/profiles.h"

#include "common/base/suggest.h"
#include "models/explore/sim/rules/families.h"
#include "models/explore/sim/rules/pathos_files.h"

#include <string.h>

const char *const pf_motive_names[PF_N_DRAWN + 1] = {
    "curiosity", "achievement", "completion", "aggression", "adrenaline",
    "caution",   "efficiency",  "experience", NULL,
};

static const char *const HELP[PF_N_DRAWN] = {
    "The wish to see new ground, landmarks and characters",
    "The wish for collectibles and side goals",
    "The wish to do everything",
    "The wish to fight",
    "The wish for danger",
    "The wish to stay safe and healthy",
    "The wish to finish quickly",
    "Skill: a better memory, and less damage taken",
};

/* PathOS's five and one of ours, with the motives in the order of PfExploreMotive. */
static const struct {
    const char *name;
    PfExploreRange ranges[PF_N_DRAWN];
} BUILT_IN[] = {
    {"random", {{0, 1}, {0, 1}, {0, 1}, {0, 1}, {0, 1}, {0, 1}, {0, 1}, {0, 1}}},
    {"explorer", {{.75, 1}, {0, .25}, {.25, .75}, {0, .1}, {0, .1}, {0, .25}, {0, .1}, {0, 1}}},
    {"completionist",
     {{.5, 1}, {.75, 1}, {.9, 1}, {.25, .5}, {.25, .5}, {0, .5}, {0, .5}, {.5, 1}}},
    {"aggressor", {{0, .25}, {0, .5}, {0, .1}, {.8, 1}, {.6, 1}, {0, .2}, {.25, .75}, {.5, 1}}},
    {"novice", {{.5, 1}, {.1, .6}, {0, .25}, {0, .25}, {0, .5}, {.5, 1}, {0, .25}, {0, .25}}},
    {"seeker", {{0, .25}, {.75, 1}, {.9, 1}, {0, .25}, {0, .25}, {0, .25}, {.9, 1}, {.75, 1}}},
};

static PfExploreProfile *profile_at(const PfExploreProfiles *profiles, guint index)
{
    return &g_array_index(profiles->profiles, PfExploreProfile, index);
}

void pf_profiles_put(PfExploreProfiles *profiles, const char *name,
                     const PfExploreRange ranges[PF_N_DRAWN])
{
    if (pf_family_index(profiles->names, name) < 0)
        g_ptr_array_add(profiles->names, g_ascii_strdown(name, -1));
    g_array_set_size(profiles->profiles, profiles->names->len);
    PfExploreProfile *profile = profile_at(profiles, (guint)pf_family_index(profiles->names, name));
    memcpy(profile->ranges, ranges, sizeof profile->ranges);
}

/** @fallbacks may be NULL. */
static bool declare_motives(PfBinder *binder, PfSetup *setup, const char *prefix,
                            const PfExploreRange *fallbacks, size_t base, GError **error)
{
    for (PfExploreMotive motive = 0; motive < PF_N_DRAWN; motive++) {
        g_autofree char *path = g_strconcat(prefix, pf_motive_names[motive], NULL);
        g_autofree char *help = g_strconcat(HELP[motive], "; a number or a range", NULL);
        const PfParameterSpec spec = {.path = path, .help = help, .max = 1};
        const PfExploreRange fallback = fallbacks != NULL ? fallbacks[motive] : PF_RANGE_UNSET;
        if (!pf_declare_range(binder, setup, &spec, fallback,
                              base + motive * sizeof(PfExploreRange), error))
            return false;
    }
    return true;
}

static bool declare_own(PfExploreProfiles *profiles, PfSetup *setup, GError **error)
{
    g_autoptr(GPtrArray) named = g_ptr_array_new_with_free_func(g_free);
    if (!pf_family_collect(setup, "profiles", PF_MAX_PROFILES, named, error))
        return false;
    for (guint i = 0; i < named->len; i++) {
        const char *name = named->pdata[i];
        if (pf_family_index(profiles->names, name) < 0)
            pf_profiles_put(profiles, name, BUILT_IN[0].ranges);
        const guint index = (guint)pf_family_index(profiles->names, name);
        g_autofree char *prefix = g_strconcat("profiles.", name, ".", NULL);
        if (!declare_motives(profiles->binder, setup, prefix, profile_at(profiles, index)->ranges,
                             offsetof(PfExploreProfileValues, profiles) +
                                 index * sizeof(PfExploreProfile),
                             error))
            return false;
    }
    return true;
}

bool pf_profiles_declare(PfExploreProfiles *profiles, PfSetup *setup, GError **error)
{
    profiles->names = g_ptr_array_new_with_free_func(g_free);
    profiles->binder = pf_binder_new();
    profiles->profiles = g_array_new(FALSE, TRUE, sizeof(PfExploreProfile));
    for (size_t i = 0; i < G_N_ELEMENTS(BUILT_IN); i++)
        pf_profiles_put(profiles, BUILT_IN[i].name, BUILT_IN[i].ranges);
    if (!pf_read_pathos_profiles(setup, profiles, error) || !declare_own(profiles, setup, error))
        return false;
    const PfParameterField choice =
        PF_FIELD(PfExploreProfileValues, chosen, "profile", CHOICE,
                 "The kind of player; add your own as profiles.NAME.MOTIVE",
                 .choices = pf_name_list(profiles->names));
    pf_binder_declare(profiles->binder, setup, choice, "", 0);
    return declare_motives(profiles->binder, setup, "", NULL,
                           offsetof(PfExploreProfileValues, overrides), error);
}

void pf_profiles_clear(PfExploreProfiles *profiles)
{
    g_clear_pointer(&profiles->names, g_ptr_array_unref);
    g_clear_pointer(&profiles->profiles, g_array_unref);
    g_clear_pointer(&profiles->binder, pf_binder_free);
}

PfExploreProfileValues *pf_profile_values_new(const PfExploreProfiles *profiles)
{
    const size_t size = profiles->profiles->len * sizeof(PfExploreProfile);
    PfExploreProfileValues *values = g_malloc0(sizeof *values + size);
    memcpy(values->profiles, profiles->profiles->data, size);
    return values;
}

bool pf_profiles_bind(const PfExploreProfiles *profiles, const double *values,
                      PfExploreProfileValues *bound, PfExploreRange ranges[PF_N_DRAWN],
                      GError **error)
{
    pf_binder_apply(profiles->binder, values, bound);
    for (PfExploreMotive motive = 0; motive < PF_N_DRAWN; motive++) {
        ranges[motive] = pf_range_or(bound->overrides.ranges[motive],
                                     bound->profiles[bound->chosen].ranges[motive]);
        if (!pf_range_check(ranges[motive], "", pf_motive_names[motive], PF_NOWHERE, error))
            return false;
    }
    return true;
}
