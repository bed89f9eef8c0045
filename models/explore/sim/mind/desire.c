#include "models/explore/sim/mind/desire.h"

#include "models/explore/sim/play.h"

static const float NEEDED_APPEAL = 1, UNARMED_APPEAL = -1;

static void weigh_types(PfExplorePlay *play)
{
    PfExploreDesire *desire = &play->desire;
    desire->fears_only_dangers = !desire->has_resources;
    for (size_t type = 0; type < play->rules->types.count; type++) {
        double appeal = 0;
        for (PfExploreMotive motive = 0; motive < PF_N_MOTIVES; motive++)
            appeal += desire->motives[motive] * play->settings.traits[type].weights[motive];
        desire->by_type[type] = (float)appeal;
        if (appeal < 0 && !pf_is_danger(play->rules->types.types[type].base))
            desire->fears_only_dangers = false;
    }
}

void pf_desire_begin(PfExplorePlay *play)
{
    PfExploreDesire *desire = &play->desire;
    for (PfExploreMotive motive = 0; motive < PF_N_MOTIVES; motive++)
        desire->motives[motive] = play->motives[motive];
    desire->has_resources = play->is_standard && play->rules->resources.names->len > 0;
    weigh_types(play);
    desire->liked = (PfExploreTypeSet){0};
    for (unsigned type = 0; type < play->rules->types.count; type++)
        if (desire->by_type[type] > 0)
            pf_type_set_add(&desire->liked, type);
    desire->lacking = 0;
}

void pf_desire_feel_health(PfExplorePlay *play)
{
    const double hurt = 1 - play->health.points / PF_FULL_HEALTH;
    double *shifted = play->desire.motives;
    shifted[PF_CAUTION] = play->motives[PF_CAUTION] + (1 - play->motives[PF_CAUTION]) * hurt;
    shifted[PF_AGGRESSION] = play->motives[PF_AGGRESSION] * (1 - 0.75 * hurt);
    shifted[PF_ADRENALINE] = play->motives[PF_ADRENALINE] * (1 - 0.75 * hurt);
    weigh_types(play);
}

uint32_t pf_desire_shortfall(const PfExplorePlay *play, uint32_t entity)
{
    if (!play->desire.has_resources)
        return 0;
    const double *numbers = pf_traits(play, entity)->numbers;
    uint32_t shortfall = 0;
    for (guint i = 0; i < play->rules->resources.names->len; i++)
        if (play->carried[i] < MAX(numbers[PF_TRAIT_COSTS + i], numbers[PF_TRAIT_REQUIRES + i]))
            shortfall |= 1U << i;
    return shortfall;
}

void pf_desire_take_stock(PfExplorePlay *play)
{
    PfExploreDesire *desire = &play->desire;
    desire->lacking = 0;
    for (uint32_t i = 0; desire->has_resources && i < play->memory.n_open; i++) {
        const uint32_t entity = play->memory.open[i];
        const PfExploreEntity *known = pf_entity(play, entity);
        if (!pf_is_danger(known->base) || desire->by_type[known->type] > 0)
            desire->lacking |= pf_desire_shortfall(play, entity);
    }
}

/** A gift appeals as far as it would add to what she has, and more if she needs it. */
static float appeal_of_gifts(const PfExplorePlay *play, uint32_t entity)
{
    const double *gives = &pf_traits(play, entity)->numbers[PF_TRAIT_GIVES];
    float appeal = 0;
    for (guint i = 0; i < play->rules->resources.names->len; i++) {
        const PfExploreResource *resource = &play->settings.resources[i];
        const double gain = MIN(gives[i], resource->max - play->carried[i]);
        if (gain > 0)
            appeal += (float)(resource->appeal * gain / (gain + play->carried[i])) +
                      (play->desire.lacking >> i & 1 ? NEEDED_APPEAL : 0);
    }
    return appeal;
}

float pf_desire_with_resources(const PfExplorePlay *play, uint32_t entity, float appeal)
{
    if (pf_desire_shortfall(play, entity) == 0)
        return appeal + appeal_of_gifts(play, entity);
    return pf_is_danger(pf_entity(play, entity)->base) ? pf_lesser(appeal, UNARMED_APPEAL) : 0;
}
