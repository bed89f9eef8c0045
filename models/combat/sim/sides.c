#include "models/combat/sim/sides.h"

#include "models/combat/sim/engine/profile.h"
#include "models/combat/sim/lineup.h"

#include <math.h>
#include <string.h>

void pf_battle_visit_units(const PfCombatBattle *battle, PfCombatVisit *visit, void *data)
{
    const PfCombatTables *tables = pf_battle_state(battle)->tables;
    const PfCombatSpan steps = pf_steps_of(tables);
    const uint32_t first = (uint32_t)tables->n_heroes;
    const bool has_teams = !pf_battle_game(battle)->fixed_party,
               is_match = has_teams && pf_has_team(tables, 0);
    int32_t n_fights = steps.count == 0, n_meetings = n_fights;
    for (const PfCombatStep *step = &tables->steps[steps.first], *end = step + steps.count;
         step < end; step++) {
        n_fights += step->type != PF_STEP_REST;
        n_meetings += step->type == PF_STEP_ENEMIES;
        for (int32_t i = 0; step->type == PF_STEP_GROUP && i < step->parts.count; i += 2)
            visit(data, 1, first + (uint32_t)tables->lists[step->parts.first + i],
                  tables->lists[step->parts.first + i + 1]);
    }
    for (uint32_t hero = 0; hero < first && !is_match; hero++)
        if (tables->heroes[hero].in_party)
            visit(data, 0, hero, 1);
    for (int32_t side = 0; side < 2 && has_teams; side++)
        for (uint32_t unit = 0; unit < first + (uint32_t)tables->n_types; unit++)
            if (tables->teams[side][unit] > 0)
                visit(data, side, unit, tables->teams[side][unit] * n_meetings);
    const PfCombatSpan troop = pf_game_troop(pf_battle_game(battle), tables);
    for (int32_t i = 0; i < troop.count; i++)
        visit(data, 1, first + (uint32_t)tables->lists[troop.first + i], n_meetings);
    for (int32_t wave = 0; wave < tables->n_waves; wave++)
        for (int32_t type = 0; type < tables->n_types; type++)
            if (tables->waves[wave].counts[type] > 0)
                visit(data, 1, first + (uint32_t)type,
                      tables->waves[wave].counts[type] * (wave == 0 ? n_meetings : n_fights));
}

static double mean_over_variants(PfCombatBattle *battle, uint32_t unit, PfCombatFormula formula)
{
    const PfCombatSpan kinds = pf_kinds_of_unit(pf_battle_state(battle)->tables, unit);
    double sum = 0;
    for (int32_t i = 0; i < kinds.count; i++)
        sum += pf_profile_formula(pf_battle_state(battle),
                                  pf_battle_profile(battle, kinds.first + i), formula);
    return sum / kinds.count;
}

typedef struct {
    PfCombatBattle *battle;
    int32_t side;
    double sum;
} Rating;

static void add_rating(void *data, int32_t side, uint32_t unit, int32_t count)
{
    Rating *rating = data;
    const PfCombatGame *game = pf_battle_game(rating->battle);
    if (side == rating->side)
        rating->sum += count * mean_over_variants(rating->battle, unit,
                                                  side == 0 ? game->strength : game->rating);
}

static double rate_side(PfCombatBattle *battle, int32_t side)
{
    Rating rating = {battle, side, 0};
    pf_battle_visit_units(battle, add_rating, &rating);
    return rating.sum;
}

double pf_battle_party_strength(PfCombatBattle *battle)
{
    return rate_side(battle, 0);
}

double pf_battle_enemy_rating(PfCombatBattle *battle)
{
    return rate_side(battle, 1);
}

double pf_battle_type_rating(PfCombatBattle *battle, uint32_t type)
{
    return mean_over_variants(battle, pf_battle_game(battle)->n_heroes + type,
                              pf_battle_game(battle)->rating);
}

typedef struct {
    PfCombatBattle *battle;
    PfCombatBattleSize *size;
    double lives[2];
} Sizing;

static void add_size(void *data, int32_t side, uint32_t unit, int32_t count)
{
    const Sizing *sizing = data;
    const PfCombatSpan kinds = pf_kinds_of_unit(pf_battle_state(sizing->battle)->tables, unit);
    double hp = 0;
    for (int32_t i = 0; i < kinds.count; i++) {
        const PfCombatProfile *profile = pf_battle_profile(sizing->battle, kinds.first + i);
        hp = MAX(hp, profile->mean_hp * (1 + profile->stats.has_two_layers) * sizing->lives[side]);
    }
    *(side == 0 ? &sizing->size->party_hp : &sizing->size->monster_hp) += count * hp;
    *(side == 0 ? &sizing->size->n_party : &sizing->size->n_monsters) += count;
    if (side == 0 && unit < pf_battle_game(sizing->battle)->n_heroes)
        sizing->size->hero_hp[unit] = hp;
}

void pf_battle_size(PfCombatBattle *battle, PfCombatBattleSize *size)
{
    const PfCombatTables *tables = pf_battle_state(battle)->tables;
    const PfCombatSpan steps = pf_steps_of(tables);
    size->n_fights = steps.count == 0;
    for (int32_t i = 0; i < steps.count; i++)
        size->n_fights += tables->steps[steps.first + i].type != PF_STEP_REST;
    const double limit = (double)tables->time_limit / PF_SECOND;
    size->duration = size->n_fights * (tables->takes_turns ? ceil(limit) : limit);
    size->n_party = size->n_monsters = 0;
    size->party_hp = size->monster_hp = 0;
    memset(size->hero_hp, 0, sizeof(double) * (size_t)tables->n_heroes);
    const bool has_more = tables->has_healing || tables->has_summons;
    pf_battle_visit_units(battle, add_size,
                          &(Sizing){battle, size, {1 + has_more * size->n_fights, 1 + has_more}});
}
