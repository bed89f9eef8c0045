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

const PfCombatGame *pf_battle_game(const PfCombatBattle *battle)
{
    return battle->units.game;
}

const PfCombatLineup *pf_battle_lineup(const PfCombatBattle *battle)
{
    return &battle->lineup;
}

/** Marks the profiles that may depend on what lies within @written. */
static void unsettle(PfCombatBattle *battle, PfBinderSpan written)
{
    PfCombatTables *tables = battle->tables;
    PfCombatFight *fight = battle->units.fight;
    bool *is_settled = battle->units.is_settled;
    if (written.first < offsetof(PfCombatTables, teams) || !battle->is_set ||
        fight->fault != NULL) {
        battle->most_chance = pf_tables_settle(tables);
        battle->is_set = true;
        fight->pause = MAX(tables->options.pause, 1);
        fight->walks_outlast = tables->options.walk_outlasts_action;
        g_clear_pointer(&fight->fault, g_free);
        memset(is_settled, false, (size_t)tables->n_kinds);
        return;
    }
    for (int32_t hero = 0;
         written.last >= offsetof(PfCombatTables, heroes) && hero < tables->n_heroes; hero++)
        if (is_settled[hero])
            pf_settle_progress(fight, hero);
    if (written.last < offsetof(PfCombatTables, stat_amounts))
        return;
    const size_t amount =
        (written.last - offsetof(PfCombatTables, stat_amounts)) / sizeof(PfCombatAmount);
    for (size_t kind = (size_t)tables->n_heroes; kind <= amount / (size_t)tables->n_stats; kind++)
        is_settled[kind] = false;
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

/** Tries each fight, last to first, so that the first is left lined up. */
static bool line_up_day(PfCombatBattle *battle, GError **error)
{
    const PfCombatTables *tables = battle->tables;
    const PfCombatSpan steps = pf_steps_of(tables);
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

static void take_rest(PfCombatFight *fight, const PfCombatStep *rest)
{
    PF_NARRATE(fight, "rest", NULL, NULL, 0, "the party takes its rest: %s", rest->name);
    for (PfCombatUnit *unit = fight->heroes.first; unit < fight->heroes.end; unit++) {
        PfCombatContext context;
        pf_context_init(&context, fight, NULL, unit, unit);
        pf_run_effects(&context, rest->parts);
    }
}

static inline void narrate_entries(const PfCombatFight *fight, const PfCombatSide *side)
{
    for (int32_t i = 0; G_UNLIKELY(fight->trace != NULL) && i < side->n_alive; i++)
        pf_narrate_entry(fight, side->alive[i]);
}

/** Plays one fight, after the @rests that come before it. */
static inline void play(PfCombatBattle *battle, const PfCombatLineup *lineup, PfCombatSpan rests,
                        bool goes_on, PfCombatOutcome *outcome)
{
    PfCombatFight *fight = battle->units.fight;
    pf_field_open(fight, lineup, goes_on);
    if (G_UNLIKELY(battle->has_spent_hp))
        spend_hp(battle);
    narrate_entries(fight, &fight->heroes);
    for (int32_t i = 0; i < rests.count; i++)
        take_rest(fight, &battle->tables->steps[rests.first + i]);
    narrate_entries(fight, &fight->monsters);
    pf_field_begin(fight);
    pf_players_play(battle->players);
    if (G_UNLIKELY(fight->tally != NULL))
        pf_tally_statuses(fight);
    pf_field_close(fight);
    pf_judge(fight, outcome);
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
    const PfCombatSpan steps = pf_steps_of(battle->tables);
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
