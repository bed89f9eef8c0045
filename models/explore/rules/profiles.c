#include "models/explore/rules/profiles.h"

#include "common/base/suggest.h"
#include "models/explore/rules/families.h"
#include "models/explore/rules/pathos_files.h"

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

/* PathOS's five, with the motives in the order of PfMotive. */
static const struct {
    const char *name;
    PfRange ranges[PF_N_DRAWN];
} BUILT_IN[] = {
    {"random", {{0, 1}, {0, 1}, {0, 1}, {0, 1}, {0, 1}, {0, 1}, {0, 1}, {0, 1}}},
    {"explorer", {{.75, 1}, {0, .25}, {.25, .75}, {0, .1}, {0, .1}, {0, .25}, {0, .1}, {0, 1}}},
    {"completionist",
     {{.5, 1}, {.75, 1}, {.9, 1}, {.25, .5}, {.25, .5}, {0, .5}, {0, .5}, {.5, 1}}},
    {"aggressor", {{0, .25}, {0, .5}, {0, .1}, {.8, 1}, {.6, 1}, {0, .2}, {.25, .75}, {.5, 1}}},
    {"novice", {{.5, 1}, {.1, .6}, {0, .25}, {0, .25}, {0, .5}, {.5, 1}, {0, .25}, {0, .25}}},
};

static PfProfile *profile_at(const PfProfiles *profiles, guint index)
{
    return &g_array_index(profiles->profiles, PfProfile, index);
}

void pf_profiles_put(PfProfiles *profiles, const char *name, const PfRange ranges[PF_N_DRAWN])
{
    if (pf_family_index(profiles->names, name) < 0)
        g_ptr_array_add(profiles->names, g_ascii_strdown(name, -1));
    g_array_set_size(profiles->profiles, profiles->names->len);
    PfProfile *profile = profile_at(profiles, (guint)pf_family_index(profiles->names, name));
    memcpy(profile->ranges, ranges, sizeof profile->ranges);
}

/** @fallbacks may be NULL. */
static bool declare_motives(PfSetup *setup, const char *prefix, const PfRange *fallbacks,
                            PfRangeParameter *parameters, GError **error)
{
    for (PfMotive motive = 0; motive < PF_N_DRAWN; motive++) {
        g_autofree char *path = g_strconcat(prefix, pf_motive_names[motive], NULL);
        g_autofree char *help = g_strconcat(HELP[motive], "; a number or a range", NULL);
        const PfParameterSpec spec = {.path = path, .help = help, .max = 1};
        const PfRange fallback = fallbacks != NULL ? fallbacks[motive] : PF_RANGE_UNSET;
        if (!pf_declare_range(setup, &spec, fallback, &parameters[motive], error))
            return false;
    }
    return true;
}

static bool declare_own(PfProfiles *profiles, PfSetup *setup, GError **error)
{
    g_autoptr(GPtrArray) named = g_ptr_array_new_with_free_func(g_free);
    if (!pf_family_collect(setup, "profiles", PF_MAX_PROFILES, named, error))
        return false;
    for (guint i = 0; i < named->len; i++) {
        const char *name = named->pdata[i];
        if (pf_family_index(profiles->names, name) < 0)
            pf_profiles_put(profiles, name, BUILT_IN[0].ranges);
        PfProfile *profile = profile_at(profiles, (guint)pf_family_index(profiles->names, name));
        g_autofree char *prefix = g_strconcat("profiles.", name, ".", NULL);
        profile->has_parameters = true;
        if (!declare_motives(setup, prefix, profile->ranges, profile->parameters, error))
            return false;
    }
    return true;
}

bool pf_profiles_declare(PfProfiles *profiles, PfSetup *setup, GError **error)
{
    profiles->names = g_ptr_array_new_with_free_func(g_free);
    profiles->profiles = g_array_new(FALSE, TRUE, sizeof(PfProfile));
    for (size_t i = 0; i < G_N_ELEMENTS(BUILT_IN); i++)
        pf_profiles_put(profiles, BUILT_IN[i].name, BUILT_IN[i].ranges);
    if (!pf_read_pathos_profiles(setup, profiles, error) || !declare_own(profiles, setup, error))
        return false;
    profiles->chosen = pf_declare_parameter(
        setup,
        &(PfParameterSpec){.path = "profile",
                           .kind = PF_KIND__CHOICE,
                           .help = "The kind of player; add your own as profiles.NAME.MOTIVE",
                           .choices = pf_name_list(profiles->names)});
    return declare_motives(setup, "", NULL, profiles->overrides, error);
}

void pf_profiles_clear(PfProfiles *profiles)
{
    g_clear_pointer(&profiles->names, g_ptr_array_unref);
    g_clear_pointer(&profiles->profiles, g_array_unref);
}

bool pf_profiles_bind(const PfProfiles *profiles, const double *values, PfRange ranges[PF_N_DRAWN],
                      GError **error)
{
    const PfProfile *profile = profile_at(profiles, (guint)values[profiles->chosen]);
    for (PfMotive motive = 0; motive < PF_N_DRAWN; motive++) {
        ranges[motive] = profile->ranges[motive];
        if (profile->has_parameters &&
            !pf_range_bind(&profile->parameters[motive], values, &ranges[motive], error))
            return false;
        if (!pf_range_bind(&profiles->overrides[motive], values, &ranges[motive], error))
            return false;
    }
    return true;
}
