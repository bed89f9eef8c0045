#include "models/combat/sim/unaffordable.h"

#include <math.h>

enum { UNUSED, TOO_DEAR, AFFORDABLE };

typedef struct {
    const PfCombatGame *game;
    PfCombatBattle *battle;
    uint8_t verdicts[PF_COMBAT_MAX_SKILLS];
    int32_t lacking[PF_COMBAT_MAX_SKILLS]; /* A resource. */
    bool
        is_open[PF_COMBAT_MAX_RESOURCES]; /* Something other than a unit's own stat can raise it. */
} Survey;

static void survey_kind(Survey *survey, int32_t kind)
{
    const PfCombatTables *tables = pf_battle_state(survey->battle)->tables;
    const PfCombatProfile *profile = pf_battle_profile(survey->battle, kind);
    for (int32_t i = 0; i < profile->n_skills; i++) {
        const PfCombatSkill *skill = &tables->skills[profile->skills[i]];
        uint8_t verdict = AFFORDABLE;
        for (const PfCombatCost *cost = &tables->costs[skill->costs.first],
                                *end = cost + skill->costs.count;
             cost < end; cost++) {
            const int32_t stat = pf_resource_stat(cost->resource, PF_RESOURCE_MAX);
            if (survey->is_open[cost->resource] || profile->amounts[stat].formula != NULL ||
                !(profile->stats.values[stat] + 1e-9 < cost->amount.value))
                continue;
            verdict = TOO_DEAR;
            survey->lacking[skill->index] = cost->resource;
        }
        survey->verdicts[skill->index] = MAX(survey->verdicts[skill->index], verdict);
    }
}

static void survey_all(Survey *survey)
{
    for (int32_t kind = 0; kind < survey->game->tables->n_kinds; kind++)
        survey_kind(survey, kind);
    for (uint32_t hero = 0; hero < survey->game->n_heroes; hero++) {
        PfCombatHeroState grown = pf_battle_progress(survey->battle, hero);
        const PfCombatSpan rows = survey->game->tables->kinds[hero].growth;
        for (int32_t i = 0; i < rows.count; i++) {
            grown.level = survey->game->tables->features[rows.first + i].level;
            pf_battle_set_progress(survey->battle, hero, grown, 0);
            survey_kind(survey, (int32_t)hero);
        }
    }
}

static void find_open_resources(Survey *survey)
{
    const PfCombatTables *tables = survey->game->tables;
    for (int32_t resource = 0; resource < tables->n_resources; resource++)
        survey->is_open[resource] = tables->is_shared[resource];
    for (const PfCombatFeature *feature = tables->features;
         feature < tables->features + tables->n_features; feature++)
        for (int32_t i = 0; feature->level == 0 && i < feature->changes.count; i++) {
            const int32_t part =
                tables->changes[feature->changes.first + i].stat - PF_N_BUILT_IN_STATS;
            if (part >= 0 && part < tables->n_resources * PF_N_RESOURCE_STATS &&
                part % PF_N_RESOURCE_STATS == PF_RESOURCE_MAX)
                survey->is_open[part / PF_N_RESOURCE_STATS] = true;
        }
}

void pf_find_unaffordable(const PfCombatGame *game, const double *values, GPtrArray *sentences)
{
    const PfCombatTables *tables = game->tables;
    if (tables->n_costs == 0)
        return;
    g_autoptr(PfCombatBattle) battle = pf_battle_new(game);
    Survey survey = {.game = game, .battle = battle};
    find_open_resources(&survey);
    pf_battle_set(battle, &(PfBinding){0});
    survey_all(&survey);
    pf_battle_set_all(battle, values);
    survey_all(&survey);
    for (int32_t i = 0; i < tables->n_skills; i++) {
        if (survey.verdicts[i] != TOO_DEAR)
            continue;
        const char *resource = tables->resource_names[survey.lacking[i]];
        g_ptr_array_add(
            sentences,
            g_strdup_printf(
                "nobody can ever afford the skill '%s': a unit's '%s' is the most that it "
                "holds; raise that, and for a gauge that fills, add '%s_start: 0'",
                tables->skill_names[i], resource, resource));
    }
}
