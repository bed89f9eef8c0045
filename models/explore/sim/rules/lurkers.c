#include "models/explore/sim/rules/lurkers.h"

#include "models/explore/sim/rules/traits.h"

#include <string.h>

static const PfParameterSpec STEPS = {"encounter_steps", .min = 1, .max = 1e6},
                             WEIGHT = {"encounter_weight", .min = 1e-6, .max = 1e6},
                             REGION = {"encounter_regions", PF_KIND__INTEGER, .max = 255};

bool pf_lurker_read(const PfLevel *level, uint32_t index, GArray *lurkers, GError **error)
{
    const PfLevelEntity *entity = &level->entities[index];
    const char *steps = pf_traits_property(entity, STEPS.path),
               *listed = pf_traits_property(entity, REGION.path) ?: "";
    if (steps == NULL)
        return true;
    if (entity->role != PF_ROLE_ENEMY || !entity->has_area)
        return pf_refuse(error, entity->place,
                         "'%s' has encounter_steps, so it must be an enemy with an area",
                         entity->name);
    PfExploreLurker lurker = {index, .weight = 1};
    memset(lurker.regions, *listed == '\0' ? 0xFF : 0, sizeof lurker.regions);
    g_auto(GStrv) regions = g_regex_split_simple("[\\s,;]+", listed, 0, 0);
    for (char **text = regions; *text != NULL; text++) {
        double region = 0;
        if (!pf_traits_parse_number(entity, REGION, *text, &region, error))
            return false;
        lurker.regions[(int)region / 64] |= (uint64_t)1 << (int)region % 64;
    }
    if (!pf_traits_parse_number(entity, STEPS, steps, &lurker.steps, error) ||
        !pf_traits_parse_number(entity, WEIGHT, pf_traits_property(entity, WEIGHT.path),
                                &lurker.weight, error))
        return false;
    g_array_append_val(lurkers, lurker);
    return true;
}
