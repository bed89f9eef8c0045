#include "models/combat/sim/battle.h"

#include "models/combat/sim/engine/clocks.h"
#include "models/combat/sim/engine/field.h"
#include "models/combat/sim/engine/narration.h"

#include <math.h>
#include <string.h>

struct PfCombatBattle {
    PfCombatFight fight;
    const PfCombatGame *game;
    PfCombatLineup lineup;
    bool heroes_settled;
    double most_chance; /* Of any one_of. */
    bool
        ready[PF_COMBAT_MAX_KINDS]; /* The fight's stats for the kinds from this one are current. */
    uint16_t cells_taken[PF_COMBAT_MAX_ZONES];
    bool has_spent_hp;
    int32_t spent_hp[PF_COMBAT_MAX_HEROES];
};

PfCombatBattle *pf_battle_new(const PfCombatGame *game)
{
    PfCombatBattle *battle = g_new0(PfCombatBattle, 1);
    battle->game = game;
    battle->fight.names = &game->names;
    pf_tables_copy(&battle->fight.tables, &game->tables);
    pf_field_init(&battle->fight);
    return battle;
}

void pf_battle_free(PfCombatBattle *battle)
{
    g_free(battle);
}

static PfCombatGain gain_by_level(const PfCombatTables *tables, const PfCombatHeroState *state)
{
    PfCombatGain best = {0};
    for (int32_t i = 0; i < state->levels.count; i++) {
        const PfCombatGain *gain = &tables->levels[state->levels.first + i];
        if (gain->level <= state->level && gain->level > best.level)
            best = *gain;
    }
    return best;
}

static void settle_hero(PfCombatTables *tables, int32_t hero)
{
    const PfCombatHeroState *state = &tables->heroes[hero];
    const PfCombatGain gain = gain_by_level(tables, state);
    PfCombatKind *kind = &tables->kinds[tables->n_heroes + hero];
    *kind = tables->kinds[hero];
    const double hp = kind->hp + gain.hp + state->hp_upgrades * state->upgrade.hp;
    kind->hp = pf_whole_points(MAX(hp * state->condition, 1));
    kind->attack.gained = gain.attack + state->attack_upgrades * state->upgrade.attack;
    kind->armour += gain.armour;
    kind->mana += gain.mana;
    kind->behaviour += tables->player;
}

/** Returns the largest sum of chances that share a draw. */
static double sum_chances(PfCombatTables *tables)
{
    double most = 0;
    for (PfCombatRule *rule = tables->rules, *end = rule + tables->n_rules; rule < end;) {
        const int32_t count = MAX(__builtin_popcount(rule->roll), 1);
        double total = 0;
        for (int32_t i = 0; i < count; i++)
            total += rule[i].chance;
        for (int32_t i = 0; i < count; i++)
            rule++->losing_roll = total + PF_CHANCE_ROUNDING;
        most = MAX(most, total);
    }
    return most;
}

void pf_battle_set(PfCombatBattle *battle, const PfBinding *binding)
{
    PfCombatTables *tables = &battle->fight.tables;
    const PfCombatTouched touched = pf_links_apply(&battle->game->links, binding, tables);
    if (touched == PF_TOUCHED_WAVES && battle->heroes_settled)
        return;
    if (touched == PF_TOUCHED_RULES || !battle->heroes_settled)
        battle->most_chance = sum_chances(tables);
    for (int32_t hero = 0; hero < tables->n_heroes; hero++)
        settle_hero(tables, hero);
    battle->heroes_settled = true;
    memset(battle->ready, false, (size_t)tables->n_kinds);
}

static const PfCombatStats *stats_of(PfCombatBattle *battle, PfCombatSpan kinds)
{
    if (!battle->ready[kinds.first])
        pf_field_ready_kinds(&battle->fight, kinds);
    battle->ready[kinds.first] = true;
    return &battle->fight.stats[kinds.first];
}

void pf_battle_set_all(PfCombatBattle *battle, const double *values)
{
    const uint32_t count = battle->game->links.n_triggers;
    g_autofree uint32_t *all = g_new(uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        all[i] = i;
    pf_battle_set(battle, &(PfBinding){values, all, count});
}

/** Takes up to @count start cells of @zone, and returns how many there were. */
static int32_t claim_cells(PfCombatBattle *battle, int32_t zone, int32_t count)
{
    const PfCombatArena *arena = &battle->fight.tables.arena;
    if (arena->width == 0)
        return count;
    count = MIN(count, arena->zones[zone].count - battle->cells_taken[zone]);
    battle->cells_taken[zone] = (uint16_t)(battle->cells_taken[zone] + count);
    return count;
}

static bool refuse_crowd(const PfCombatBattle *battle, const char *name, int32_t zone,
                         GError **error)
{
    return pf_refuse(error, PF_NOWHERE,
                     "no start cell is left for %s: the arena has %d marked '%c'; mark more, or "
                     "bring fewer units",
                     name, battle->fight.tables.arena.zones[zone].count, zone);
}

static bool line_up_heroes(PfCombatBattle *battle, GError **error)
{
    const PfCombatTables *tables = &battle->fight.tables;
    PfCombatLineup *lineup = &battle->lineup;
    lineup->n_heroes = 0;
    for (int32_t hero = 0; hero < tables->n_heroes; hero++) {
        const PfCombatKind *kind = &tables->kinds[tables->n_heroes + hero];
        if (!tables->heroes[hero].in_party)
            continue;
        if (claim_cells(battle, kind->zone, 1) == 0)
            return refuse_crowd(battle, battle->game->heroes[hero].name, kind->zone, error);
        lineup->entrants[lineup->n_heroes++] =
            (PfCombatEntrant){stats_of(battle, (PfCombatSpan){tables->n_heroes + hero, 1}), 1, 0,
                              tables->arena.zones[kind->zone]};
    }
    lineup->n_units = lineup->n_heroes;
    return lineup->n_heroes > 0 ||
           pf_refuse(error, PF_NOWHERE,
                     "the party is empty; set some heroes.NAME.in_party to true");
}

static bool line_up_monsters(PfCombatBattle *battle, int32_t wave, int32_t type, GError **error)
{
    const PfCombatTables *tables = &battle->fight.tables;
    PfCombatLineup *lineup = &battle->lineup;
    const PfCombatKind *kinds = &tables->kinds[tables->types[type].first];
    const int32_t wanted = tables->waves[wave].counts[type];
    const int32_t count = wave == 0 ? claim_cells(battle, kinds->zone, wanted) : wanted;
    if (count < wanted && !tables->options.drop_extra_monsters)
        return refuse_crowd(battle, battle->game->types[type].name, kinds->zone, error);
    if (lineup->n_units + count > PF_COMBAT_MAX_UNITS)
        return pf_refuse(error, PF_NOWHERE, "a fight holds at most %d units; bring fewer enemies",
                         PF_COMBAT_MAX_UNITS);
    const PfCombatEntrant entrant = {stats_of(battle, tables->types[type]),
                                     (uint32_t)tables->types[type].count, wave,
                                     tables->arena.zones[kinds->zone]};
    for (int32_t i = 0; i < count; i++)
        lineup->entrants[lineup->n_units++] = entrant;
    return true;
}

static bool line_up(PfCombatBattle *battle, GError **error)
{
    const PfCombatTables *tables = &battle->fight.tables;
    memset(battle->cells_taken, 0, sizeof battle->cells_taken);
    if (battle->most_chance > 1 + PF_CHANCE_ROUNDING)
        return pf_refuse(error, PF_NOWHERE, "the chances of a 'one_of' add up to %g, more than 1",
                         battle->most_chance);
    if (!line_up_heroes(battle, error))
        return false;
    const int32_t n_types = tables->n_types;
    for (int32_t wave = 0; wave < tables->n_waves; wave++)
        for (int32_t type = 0; type < n_types; type++)
            if (tables->waves[wave].counts[type] > 0 &&
                !line_up_monsters(battle, wave, type, error))
                return false;
    const PfCombatLineup *lineup = &battle->lineup;
    return lineup->n_heroes != tables->arena.n_cells || lineup->n_units == lineup->n_heroes ||
           pf_refuse(error, PF_NOWHERE, "the party fills the arena; leave a cell for the monsters");
}

bool pf_battle_bind(PfCombatBattle *battle, const PfBinding *binding, GError **error)
{
    pf_battle_set(battle, binding);
    return line_up(battle, error);
}

PfCombatHeroState pf_battle_progress(const PfCombatBattle *battle, uint32_t hero)
{
    return battle->fight.tables.heroes[hero];
}

void pf_battle_set_progress(PfCombatBattle *battle, uint32_t hero, PfCombatHeroState progress,
                            int32_t spent_hp)
{
    battle->fight.tables.heroes[hero] = progress;
    settle_hero(&battle->fight.tables, (int32_t)hero);
    battle->ready[battle->game->n_heroes + hero] = false;
    battle->spent_hp[hero] = spent_hp;
    battle->has_spent_hp |= spent_hp > 0;
}

bool pf_battle_meet(PfCombatBattle *battle, const uint16_t *group, GError **error)
{
    for (uint32_t type = 0; type < battle->game->n_types; type++)
        battle->fight.tables.waves[0].counts[type] = group[type];
    return line_up(battle, error);
}

uint32_t pf_battle_room(const PfCombatBattle *battle)
{
    const PfCombatArena *arena = &battle->fight.tables.arena;
    int32_t room = PF_COMBAT_MAX_UNITS - battle->lineup.n_units;
    for (uint32_t type = 0; arena->width > 0 && type < battle->game->n_types; type++) {
        const int32_t zone = pf_battle_monster(battle, type)->zone;
        room = MIN(room, arena->zones[zone].count - battle->cells_taken[zone]);
    }
    return (uint32_t)room;
}

static void spend_hp(PfCombatBattle *battle)
{
    PfCombatUnit *unit = battle->fight.heroes.first;
    for (uint32_t hero = 0; hero < battle->game->n_heroes; hero++) {
        if (!battle->fight.tables.heroes[hero].in_party)
            continue;
        unit->hp = MAX(unit->hp - battle->spent_hp[hero], 0);
        unit++;
    }
}

static void judge_heroes(const PfCombatFight *fight, PfCombatOutcome *outcome)
{
    const PfCombatTables *tables = &fight->tables;
    const PfCombatUnit *unit = fight->heroes.first;
    double difficulty = 0, hp_lost = 0;
    for (int32_t hero = 0; hero < tables->n_heroes; hero++) {
        if (!tables->heroes[hero].in_party) {
            outcome->heroes[hero].fought = false;
            continue;
        }
        const double start = unit->stats.kind->hp;
        difficulty += 1 - (unit->stats.kind->health_layers == 2 ? unit->max_hp : unit->hp) / start;
        hp_lost += 1 - unit->hp / start;
        outcome->heroes[hero] = (PfCombatHeroOutcome){
            true, unit->stats.kind->hp, unit->hp, unit->max_hp, unit->is.dealt, unit->is.taken};
        unit++;
    }
    outcome->difficulty = difficulty;
    outcome->hp_lost = hp_lost;
}

static double enemy_hp_left(const PfCombatFight *fight)
{
    if (fight->end == PF_FIGHT_WON)
        return 0;
    int64_t left = 0, full = 0;
    for (const PfCombatUnit *unit = fight->monsters.first; unit < fight->monsters.end; unit++) {
        left += unit->hp + (unit->stats.kind->health_layers == 2 ? unit->max_hp : 0);
        full += unit->stats.kind->hp * unit->stats.kind->health_layers;
    }
    return (double)left / (double)full;
}

bool pf_battle_fight(PfCombatBattle *battle, PfRandom *random, PfTrace *trace,
                     PfCombatOutcome *outcome, GError **error)
{
    PfCombatFight *fight = &battle->fight;
    fight->random = *random;
    fight->trace = trace;
    pf_field_open(fight, &battle->lineup);
    if (battle->has_spent_hp)
        spend_hp(battle);
    if (fight->tables.takes_turns)
        pf_play_in_turns(fight);
    else
        pf_play_in_real_time(fight);
    pf_field_close(fight);
    *random = fight->random;
    if (fight->end == PF_FIGHT_OVERFLOWED)
        return pf_refuse(error, PF_NOWHERE,
                         "more than %d statuses and projectiles were pending at once; shorten "
                         "them, or use them less often",
                         PF_MAX_TIMERS);

    outcome->won = fight->end == PF_FIGHT_WON;
    outcome->wiped = fight->end == PF_FIGHT_LOST;
    outcome->timed_out = fight->end == PF_FIGHT_TIMED_OUT;
    const PfCombatTime rounds = (fight->now + PF_SECOND - 1) / PF_SECOND;
    outcome->duration = fight->tables.takes_turns ? rounds : (double)fight->now / PF_SECOND;
    outcome->enemy_hp_left = enemy_hp_left(fight);
    judge_heroes(fight, outcome);
    PF_NARRATE(fight, "end", NULL, NULL, outcome->difficulty, "%s, with difficulty %.3g",
               outcome->won     ? "the party wins"
               : outcome->wiped ? "the party is wiped out"
                                : "time runs out",
               outcome->difficulty);
    return true;
}

char *pf_battle_name_enemies(const PfCombatBattle *battle)
{
    return pf_game_name_group(battle->game, battle->fight.tables.waves[0].counts);
}

const PfCombatKind *pf_battle_hero(const PfCombatBattle *battle, uint32_t hero)
{
    return &battle->fight.tables.kinds[battle->game->n_heroes + hero];
}

const PfCombatKind *pf_battle_monster(const PfCombatBattle *battle, uint32_t type)
{
    return &battle->fight.tables.kinds[battle->fight.tables.types[type].first];
}

double pf_battle_party_strength(const PfCombatBattle *battle)
{
    double sum = 0;
    for (uint32_t hero = 0; hero < battle->game->n_heroes; hero++)
        if (battle->fight.tables.heroes[hero].in_party)
            sum +=
                pf_descriptor_formula_value(&battle->game->strength, pf_battle_hero(battle, hero));
    return sum;
}

double pf_battle_type_rating(const PfCombatBattle *battle, uint32_t type)
{
    const int32_t variants = battle->fight.tables.types[type].count;
    double sum = 0;
    for (int32_t i = 0; i < variants; i++)
        sum +=
            pf_descriptor_formula_value(&battle->game->rating, pf_battle_monster(battle, type) + i);
    return sum / variants;
}

double pf_battle_enemy_rating(const PfCombatBattle *battle)
{
    const PfCombatTables *tables = &battle->fight.tables;
    double sum = 0;
    for (int32_t wave = 0; wave < tables->n_waves; wave++)
        for (uint32_t type = 0; type < battle->game->n_types; type++)
            if (tables->waves[wave].counts[type] > 0)
                sum += tables->waves[wave].counts[type] * pf_battle_type_rating(battle, type);
    return sum;
}

static double most_mana(const PfCombatTables *tables, int32_t kind)
{
    double gain = 0;
    const PfCombatSpan levels =
        kind < tables->n_heroes ? tables->heroes[kind].levels : (PfCombatSpan){0};
    for (int32_t i = 0; i < levels.count; i++)
        gain = MAX(gain, tables->levels[levels.first + i].mana);
    return tables->kinds[kind].mana + gain;
}

/** Notes for each skill the most mana that any of its users has to spare. */
static void find_spare_mana(const PfCombatTables *tables, int32_t n_players, double *spare)
{
    for (int32_t kind = 0; kind < tables->n_kinds; kind++) {
        const int32_t count = kind < tables->n_heroes ? n_players : kind >= 2 * tables->n_heroes;
        for (int32_t i = 0; i < count; i++) {
            const PfCombatBehaviour *behaviour =
                &tables->behaviours[tables->kinds[kind].behaviour + i];
            for (uint32_t left = behaviour->rules; left != 0; left &= left - 1) {
                const PfCombatRule *rule =
                    &tables->rules[behaviour->first_rule + __builtin_ctz(left)];
                const int32_t used[] = {rule->skill, rule->self_skill};
                for (size_t j = 0; j < G_N_ELEMENTS(used); j++)
                    spare[used[j]] = fmax(spare[used[j]],
                                          most_mana(tables, kind) - tables->skills[used[j]].mana);
            }
        }
    }
}

void pf_battle_find_unaffordable(const PfCombatBattle *battle, GPtrArray *sentences)
{
    const PfCombatGame *game = battle->game;
    double spare[PF_COMBAT_MAX_SKILLS];
    for (size_t i = 0; i < G_N_ELEMENTS(spare); i++)
        spare[i] = NAN;
    find_spare_mana(&game->tables, game->n_players, spare);
    find_spare_mana(&battle->fight.tables, game->n_players, spare);
    for (int32_t i = 0; i < game->tables.n_skills; i++)
        if (spare[i] < -1e-9)
            g_ptr_array_add(
                sentences, g_strdup_printf("nobody can ever afford the skill '%s': a unit's 'mana' "
                                           "is also the most that it holds; raise that, or lower "
                                           "the cost",
                                           game->names.skills[i]));
}

void pf_battle_size(const PfCombatBattle *battle, PfCombatBattleSize *size)
{
    const PfCombatTables *tables = &battle->fight.tables;
    const PfCombatLineup *lineup = &battle->lineup;
    const double lives = tables->has_healing ? 2 : 1;
    size->n_monsters = lineup->n_units - lineup->n_heroes;
    size->duration = (double)tables->time_limit / PF_SECOND;
    size->duration = tables->takes_turns ? ceil(size->duration) : size->duration;
    size->monster_hp = 0;
    for (int32_t i = lineup->n_heroes; i < lineup->n_units; i++) {
        double most = 0;
        for (uint32_t variant = 0; variant < lineup->entrants[i].n_kinds; variant++) {
            const PfCombatKind *kind = lineup->entrants[i].kinds[variant].kind;
            most = MAX(most, (double)kind->hp * kind->health_layers);
        }
        size->monster_hp += most * lives;
    }
    for (uint32_t hero = 0; hero < battle->game->n_heroes; hero++) {
        const PfCombatKind *kind = pf_battle_hero(battle, hero);
        size->hero_hp[hero] = lives * kind->hp * kind->health_layers;
    }
}
