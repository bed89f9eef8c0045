#include "models/combat/sim/lineup.h"

#include "models/combat/sim/engine/effects.h"
#include "models/combat/sim/engine/field.h"
#include "models/combat/sim/engine/narration.h"
#include "models/combat/sim/engine/profile.h"
#include "models/combat/sim/engine/statuses.h"
#include "models/combat/sim/players/players.h"

#include <string.h>

struct PfCombatBattle {
    PfCombatUnits units;
    PfCombatTables *tables;
    PfCombatPlayers *players;
    bool is_set;
    double most_chance; /* Of any one_of. */
    bool has_spent_hp;
    int32_t spent_hp[PF_COMBAT_MAX_HEROES];
    PfCombatLineup lineup;
    PfCombatLineup other; /* A match with its sides swapped, or a later fight of a day. */
};

PfCombatBattle *pf_battle_new(const PfCombatGame *game)
{
    PfCombatBattle *battle = g_new0(PfCombatBattle, 1);
    battle->tables = pf_tables_copy(game->tables);
    battle->units.game = game;
    battle->units.fight = pf_fight_new(battle->tables);
    battle->players = pf_players_new(battle->units.fight);
    return battle;
}

void pf_battle_free(PfCombatBattle *battle)
{
    if (battle == NULL)
        return;
    pf_players_free(battle->players);
    pf_fight_free(battle->units.fight);
    pf_tables_free(battle->tables);
    g_free(battle);
}

PfCombatFight *pf_battle_state(const PfCombatBattle *battle)
{
    return battle->units.fight;
}

const PfCombatLineup *pf_battle_lineup(const PfCombatBattle *battle)
{
    return &battle->lineup;
}

/** Gives rules what they keep at hand of their numbers. Returns the largest sum of shared chances.
 */
static double settle_rules(PfCombatTables *tables)
{
    double most = 0;
    for (PfCombatRule *rule = tables->rules, *end = rule + tables->n_rules; rule < end;) {
        const int32_t count = MAX(__builtin_popcountll(rule->roll), 1);
        double total = 0;
        for (int32_t i = 0; i < count; i++)
            total += rule[i].chance.value;
        for (int32_t i = 0; i < count; i++, rule++) {
            rule->losing_roll = total + PF_CHANCE_ROUNDING;
            if (rule->asks_first == PF_ASKS_HP_BELOW)
                rule->hp_below = tables->tests[rule->tests.first].number;
        }
        most = MAX(most, total);
    }
    return most;
}

/** Marks the profiles that may depend on what lies within @written. */
static void unsettle(PfCombatBattle *battle, PfBinderSpan written)
{
    PfCombatTables *tables = battle->tables;
    size_t n_kinds = (size_t)tables->n_kinds;
    if (written.first < offsetof(PfCombatTables, teams) || !battle->is_set ||
        battle->units.fight->fault != NULL) {
        battle->most_chance = settle_rules(tables);
        battle->units.fight->pause = MAX(tables->options.pause, 1);
        g_clear_pointer(&battle->units.fight->fault, g_free);
    } else if (written.last < offsetof(PfCombatTables, stat_amounts)) {
        n_kinds = 0;
        for (int32_t hero = 0;
             written.last >= offsetof(PfCombatTables, heroes) && hero < tables->n_heroes; hero++)
            if (battle->units.is_settled[hero])
                pf_settle_progress(battle->units.fight, hero);
    } else {
        const size_t amount =
            (written.last - offsetof(PfCombatTables, stat_amounts)) / sizeof(PfCombatAmount);
        n_kinds = MAX(amount / (size_t)tables->n_stats + 1, (size_t)tables->n_heroes);
    }
    memset(battle->units.is_settled, false, n_kinds);
    battle->is_set = true;
}

void pf_battle_set(PfCombatBattle *battle, const PfBinding *binding)
{
    unsettle(battle, pf_binder_update(battle->units.game->binder, binding, battle->tables));
}

void pf_battle_set_all(PfCombatBattle *battle, const double *values)
{
    pf_binder_apply(battle->units.game->binder, values, battle->tables);
    unsettle(battle, (PfBinderSpan){0, SIZE_MAX});
}

static bool take_fault(PfCombatBattle *battle, GError **error)
{
    g_autofree char *fault = g_steal_pointer(&battle->units.fight->fault);
    if (fault == NULL)
        return true;
    memset(battle->units.is_settled, false, sizeof battle->units.is_settled);
    return pf_refuse(error, PF_NOWHERE, "%s", fault);
}

static PfCombatSpan steps_of(const PfCombatTables *tables)
{
    return tables->day > 0 ? tables->days[tables->day - 1] : (PfCombatSpan){0};
}

/** Tries each fight, last to first, so that the first is left lined up. */
static bool line_up_day(PfCombatBattle *battle, GError **error)
{
    const PfCombatTables *tables = battle->tables;
    const PfCombatSpan steps = steps_of(tables);
    if (!pf_line_up(&battle->units, NULL, &battle->lineup, error))
        return false;
    bool leaves_enemies_out = battle->lineup.n_units > battle->lineup.n_heroes &&
                              battle->lineup.entrants[battle->lineup.n_heroes].wave == 0;
    for (int32_t i = steps.first + steps.count; i-- > steps.first;) {
        leaves_enemies_out &= tables->steps[i].type != PF_STEP_ENEMIES;
        if (tables->steps[i].type != PF_STEP_REST &&
            !pf_line_up(&battle->units, &tables->steps[i], &battle->lineup, error))
            return false;
    }
    return !leaves_enemies_out ||
           pf_refuse(error, PF_NOWHERE,
                     "the day '%s' has only fights of its own; to meet the job's enemies, give it "
                     "a step 'enemies'",
                     (const char *)battle->units.game->days->pdata[tables->day]);
}

static bool line_up(PfCombatBattle *battle, GError **error)
{
    PfCombatUnits *units = &battle->units;
    if (battle->most_chance > 1 + PF_CHANCE_ROUNDING)
        return pf_refuse(error, PF_NOWHERE, "the chances of a 'one_of' add up to %g, more than 1",
                         battle->most_chance);
    if (!units->game->fixed_party && pf_has_team(battle->tables, 0))
        return pf_line_up_match(units, true, &battle->other, error) &&
               pf_line_up_match(units, false, &battle->lineup, error) && take_fault(battle, error);
    return (battle->tables->day > 0 ? line_up_day(battle, error)
                                    : pf_line_up(units, NULL, &battle->lineup, error)) &&
           take_fault(battle, error);
}

bool pf_battle_bind(PfCombatBattle *battle, const PfBinding *binding, GError **error)
{
    pf_battle_set(battle, binding);
    return line_up(battle, error);
}

PfCombatHeroState pf_battle_progress(const PfCombatBattle *battle, uint32_t hero)
{
    return battle->tables->heroes[hero];
}

void pf_battle_set_progress(PfCombatBattle *battle, uint32_t hero, PfCombatHeroState progress,
                            int32_t spent_hp)
{
    battle->tables->heroes[hero] = progress;
    if (battle->units.is_settled[hero])
        pf_settle_progress(battle->units.fight, (int32_t)hero);
    battle->spent_hp[hero] = spent_hp;
    battle->has_spent_hp |= spent_hp > 0;
}

bool pf_battle_meet(PfCombatBattle *battle, const uint16_t *group, GError **error)
{
    for (int32_t type = 0; type < battle->tables->n_types; type++)
        battle->tables->waves[0].counts[type] = group[type];
    return line_up(battle, error);
}

uint32_t pf_battle_room(const PfCombatBattle *battle)
{
    const PfCombatTables *tables = battle->tables;
    int32_t room = PF_COMBAT_MAX_UNITS - battle->lineup.n_units;
    for (int32_t type = 0; tables->arena.width > 0 && type < tables->n_types; type++) {
        const int32_t zone = tables->kinds[tables->types[type].first].zone;
        room = MIN(room, tables->arena.zones[zone].count - battle->units.tiles_taken[zone]);
    }
    return (uint32_t)room;
}

static void spend_hp(PfCombatBattle *battle)
{
    const PfCombatSide *party = &battle->units.fight->heroes;
    for (PfCombatUnit *unit = party->first; unit < party->end; unit++)
        unit->hp =
            MAX(unit->hp - battle->spent_hp[unit->stats.profile->hero - battle->tables->heroes], 0);
}

static inline void judge_side(const PfCombatSide *side, PfCombatOutcome *outcome)
{
    double difficulty = 0, hp_lost = 0;
    for (const PfCombatUnit *unit = side->first; unit < side->end; unit++) {
        const double start = unit->start_hp;
        difficulty +=
            1 - MIN(unit->stats.has_two_layers ? unit->max_hp : unit->hp, unit->start_hp) / start;
        hp_lost += 1 - MIN(unit->hp, unit->start_hp) / start;
    }
    outcome->difficulty = difficulty;
    outcome->hp_lost = hp_lost;
}

static double hp_left(const PfCombatSide *side)
{
    int64_t left = 0, full = 0;
    for (const PfCombatUnit *unit = side->first; unit < side->end; unit++) {
        left += unit->hp + (unit->stats.has_two_layers ? unit->max_hp : 0);
        full += (int64_t)unit->start_hp * (1 + unit->stats.has_two_layers);
    }
    return left < full ? (double)left / (double)full : full > 0;
}

/** Those who are down when their side is wiped out die. */
static void judge(const PfCombatFight *fight, PfCombatOutcome *outcome)
{
    const PfCombatTables *tables = fight->tables;
    const PfCombatSide *own = fight->is_swapped ? &fight->monsters : &fight->heroes;
    const PfCombatSide *other = fight->is_swapped ? &fight->heroes : &fight->monsters;
    outcome->won = fight->end == (fight->is_swapped ? PF_FIGHT_LOST : PF_FIGHT_WON);
    outcome->timed_out = fight->end == PF_FIGHT_TIMED_OUT;
    outcome->wiped = !outcome->won && !outcome->timed_out;
    outcome->fights_won += outcome->won;
    outcome->duration += tables->takes_turns ? fight->turn.round : (double)fight->now / PF_SECOND;
    outcome->enemy_hp_left = outcome->won ? 0 : hp_left(other);
    judge_side(own, outcome);
    if (fight->is_match) {
        outcome->difficulty /= (double)(own->end - own->first);
        outcome->hp_lost /= (double)(own->end - own->first);
    }
    const PfCombatUnit *unit = own->first;
    for (int32_t hero = 0; hero < tables->n_heroes; hero++) {
        if (!tables->heroes[hero].in_party || fight->is_match) {
            outcome->heroes[hero].fought = false;
            continue;
        }
        outcome->heroes[hero] = (PfCombatHeroOutcome){
            true,          unit->is.has_fallen || unit->max_hp == 0, unit->start_hp,
            unit->hp,      outcome->wiped ? 0 : unit->max_hp,        unit->is.dealt,
            unit->is.taken};
        unit++;
    }
}

static void take_rest(PfCombatFight *fight, const PfCombatStep *rest)
{
    PF_NARRATE(fight, "rest", NULL, NULL, 0, "the party takes its rest: %s", rest->name);
    for (PfCombatUnit *unit = fight->heroes.first; unit < fight->heroes.end; unit++) {
        PfCombatContext context;
        pf_context_init(&context, fight, NULL, unit, unit);
        pf_run_effects(&context, rest->parts);
    }
}

/** Plays one fight, after the @rests that come before it. */
static inline void play(PfCombatBattle *battle, const PfCombatLineup *lineup, PfCombatSpan rests,
                        bool goes_on, PfCombatOutcome *outcome)
{
    PfCombatFight *fight = battle->units.fight;
    pf_field_open(fight, lineup, goes_on);
    if (G_UNLIKELY(battle->has_spent_hp))
        spend_hp(battle);
    for (int32_t i = 0; i < rests.count; i++)
        take_rest(fight, &battle->tables->steps[rests.first + i]);
    pf_field_begin(fight);
    pf_players_play(battle->players);
    if (G_UNLIKELY(fight->tally != NULL))
        pf_tally_statuses(fight);
    pf_field_close(fight);
    judge(fight, outcome);
    if (fight->fault == NULL)
        PF_NARRATE(fight, "end", NULL, NULL, outcome->difficulty, "%s %s, with difficulty %.3g",
                   outcome->timed_out ? "time"
                   : fight->is_match  ? "the team"
                                      : "the party",
                   outcome->won     ? "wins"
                   : outcome->wiped ? "is wiped out"
                                    : "runs out",
                   outcome->difficulty);
}

G_NO_INLINE static void play_day(PfCombatBattle *battle, PfCombatOutcome *outcome)
{
    PfCombatFight *fight = battle->units.fight;
    const PfCombatSpan steps = steps_of(battle->tables);
    PfCombatSpan rests = {steps.first, 0};
    for (int32_t i = steps.first; i < steps.first + steps.count; i++) {
        if (battle->tables->steps[i].type == PF_STEP_REST) {
            rests.count++;
            continue;
        }
        pf_line_up(&battle->units, &battle->tables->steps[i], &battle->other, NULL);
        play(battle, &battle->other, rests, outcome->fights_won > 0, outcome);
        if (!outcome->won)
            return;
        fight->earlier += fight->tables->takes_turns ? fight->turn.round * PF_SECOND : fight->now;
        rests = (PfCombatSpan){i + 1, 0};
    }
}

bool pf_battle_fight(PfCombatBattle *battle, PfRandom *random, PfTrace *trace,
                     PfCombatOutcome *outcome, GError **error)
{
    PfCombatFight *fight = battle->units.fight;
    if (G_UNLIKELY(fight->formulas->is_full))
        pf_cache_clear(fight->formulas);
    fight->random = *random;
    fight->trace = trace;
    fight->earlier = 0;
    fight->is_swapped = battle->lineup.is_match && pf_random_below(&fight->random, 2) == 1;
    outcome->fights_won = 0;
    outcome->duration = 0;
    if (G_UNLIKELY(battle->tables->day > 0))
        play_day(battle, outcome);
    else
        play(battle, fight->is_swapped ? &battle->other : &battle->lineup, (PfCombatSpan){0}, false,
             outcome);
    *random = fight->random;
    if (G_LIKELY(fight->fault == NULL))
        return true;
    g_autofree char *fault = g_steal_pointer(&fight->fault);
    return pf_refuse(error, PF_NOWHERE, "%s", fault);
}

char *pf_battle_name_enemies(const PfCombatBattle *battle)
{
    return pf_game_name_group(battle->units.game, battle->tables->waves[0].counts);
}

const PfCombatProfile *pf_battle_profile(PfCombatBattle *battle, int32_t kind)
{
    return pf_profiles_of(&battle->units, (PfCombatSpan){kind, 1});
}

double pf_battle_stat(PfCombatBattle *battle, int32_t kind, int32_t stat)
{
    return pf_profile_stat(battle->units.fight, pf_battle_profile(battle, kind), stat);
}

void pf_battle_visit_units(const PfCombatBattle *battle, PfCombatVisit *visit, void *data)
{
    const PfCombatTables *tables = battle->tables;
    const PfCombatSpan steps = steps_of(tables);
    const uint32_t first = (uint32_t)tables->n_heroes;
    const bool has_teams = !battle->units.game->fixed_party,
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
    const PfCombatSpan troop = pf_game_troop(battle->units.game, tables);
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
    const PfCombatSpan kinds = pf_kinds_of_unit(battle->tables, unit);
    double sum = 0;
    for (int32_t i = 0; i < kinds.count; i++)
        sum += pf_profile_formula(battle->units.fight, pf_battle_profile(battle, kinds.first + i),
                                  formula);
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
    const PfCombatGame *game = rating->battle->units.game;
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
    return mean_over_variants(battle, battle->units.game->n_heroes + type,
                              battle->units.game->rating);
}

typedef struct {
    PfCombatBattle *battle;
    PfCombatBattleSize *size;
    double lives[2];
} Sizing;

static void add_size(void *data, int32_t side, uint32_t unit, int32_t count)
{
    const Sizing *sizing = data;
    const PfCombatSpan kinds = pf_kinds_of_unit(sizing->battle->tables, unit);
    const PfCombatProfile *profiles = pf_profiles_of(&sizing->battle->units, kinds);
    double hp = 0;
    for (int32_t i = 0; i < kinds.count; i++)
        hp = MAX(hp, profiles[i].mean_hp * (1 + profiles[i].stats.has_two_layers) *
                         sizing->lives[side]);
    *(side == 0 ? &sizing->size->party_hp : &sizing->size->monster_hp) += count * hp;
    *(side == 0 ? &sizing->size->n_party : &sizing->size->n_monsters) += count;
    if (side == 0 && profiles->hero != NULL)
        sizing->size->hero_hp[unit] = hp;
}

void pf_battle_size(PfCombatBattle *battle, PfCombatBattleSize *size)
{
    const PfCombatTables *tables = battle->tables;
    const PfCombatSpan steps = steps_of(tables);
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
