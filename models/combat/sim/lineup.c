#include "models/combat/sim/lineup.h"

#include "models/combat/sim/engine/profile.h"

#include <string.h>

const PfCombatProfile *pf_profiles_of(PfCombatUnits *units, PfCombatSpan kinds)
{
    for (int32_t kind = kinds.first; kind < kinds.first + kinds.count; kind++) {
        if (!units->is_settled[kind])
            pf_settle_profile(units->fight, kind);
        units->is_settled[kind] = true;
    }
    return &units->fight->profiles[kinds.first];
}

bool pf_has_team(const PfCombatTables *tables, int side)
{
    int32_t any = 0;
    for (int32_t unit = 0; unit < tables->n_heroes + tables->n_types; unit++)
        any |= tables->teams[side][unit];
    return any != 0;
}

/** @zone is negative for the unit's own. Monsters that find no start tile wait for room nearby. */
static bool add(PfCombatUnits *units, PfCombatLineup *lineup, uint32_t unit, int32_t wanted,
                int32_t wave, int32_t zone, GError **error)
{
    const PfCombatTables *tables = units->fight->tables;
    const PfCombatSpan kinds = pf_kinds_of_unit(tables, unit);
    zone = zone >= 0 ? zone : tables->kinds[kinds.first].zone;
    const PfCombatSpan tiles = tables->arena.zones[zone];
    int32_t count = wanted;
    if (wave == 0 && tables->arena.width > 0) {
        count = MIN(wanted, tiles.count - units->tiles_taken[zone]);
        units->tiles_taken[zone] = (uint16_t)(units->tiles_taken[zone] + count);
    }
    if (count < wanted && (lineup->n_heroes == 0 || lineup->is_match || tiles.count == 0))
        return pf_refuse(
            error, PF_NOWHERE,
            "no start cell is left for %s: the arena has %d marked '%c'; mark more, or "
            "bring fewer units",
            pf_game_unit_name(units->game, unit), tiles.count, zone);
    const int32_t total = tables->options.drop_extra_monsters ? count : wanted;
    if (lineup->n_units + total > PF_COMBAT_MAX_UNITS)
        return pf_refuse(error, PF_NOWHERE, "a fight holds at most %d units; bring fewer enemies",
                         PF_COMBAT_MAX_UNITS);
    if (total > count && lineup->n_units + total > tables->arena.n_tiles)
        return pf_refuse(
            error, PF_NOWHERE,
            "no cell is left for %s: the arena has %d; enlarge it, or bring fewer units",
            pf_game_unit_name(units->game, unit), tables->arena.n_tiles);
    const PfCombatProfile *profiles = pf_profiles_of(units, kinds);
    for (int32_t i = 0; i < total; i++)
        lineup->entrants[lineup->n_units++] = (PfCombatEntrant){
            profiles, (uint32_t)kinds.count, i < count ? wave : PF_WAITS_FOR_ROOM, tiles};
    return true;
}

static bool add_team(PfCombatUnits *units, PfCombatLineup *lineup, int side, int32_t zone,
                     GError **error)
{
    const PfCombatTables *tables = units->fight->tables;
    for (uint32_t unit = 0; unit < (uint32_t)(tables->n_heroes + tables->n_types); unit++)
        if (tables->teams[side][unit] > 0 &&
            !add(units, lineup, unit, tables->teams[side][unit], 0, zone, error))
            return false;
    return true;
}

static bool add_wave(PfCombatUnits *units, PfCombatLineup *lineup, int32_t wave, int32_t zone,
                     GError **error)
{
    const PfCombatTables *tables = units->fight->tables;
    const int32_t *counts = tables->waves[wave].counts;
    const PfCombatSpan troop = pf_game_troop(units->game, tables);
    for (int32_t i = 0; wave == 0 && i < troop.count; i++)
        if (!add(units, lineup, (uint32_t)(tables->n_heroes + tables->lists[troop.first + i]), 1, 0,
                 zone, error))
            return false;
    for (int32_t type = 0, n_types = tables->n_types; type < n_types; type++)
        if (counts[type] > 0 && !add(units, lineup, (uint32_t)(tables->n_heroes + type),
                                     counts[type], wave, zone, error))
            return false;
    return true;
}

static void begin(PfCombatUnits *units, PfCombatLineup *lineup, bool is_match)
{
    const PfCombatTables *tables = units->fight->tables;
    lineup->n_heroes = lineup->n_units = 0;
    lineup->is_match = is_match;
    memset(units->tiles_taken, 0, sizeof units->tiles_taken);
    for (int32_t type = 0; tables->has_summons && type < tables->n_types; type++)
        if (units->game->types[type].is_summoned)
            pf_profiles_of(units, tables->types[type]);
}

static bool add_enemies(PfCombatUnits *units, const PfCombatStep *step, PfCombatLineup *lineup,
                        GError **error)
{
    const PfCombatTables *tables = units->fight->tables;
    if (step == NULL || step->type == PF_STEP_ENEMIES)
        return (units->game->fixed_party || add_team(units, lineup, 1, 'm', error)) &&
               add_wave(units, lineup, 0, -1, error);
    for (const int32_t *pair = &tables->lists[step->parts.first], *end = pair + step->parts.count;
         pair < end; pair += 2)
        if (!add(units, lineup, (uint32_t)(tables->n_heroes + pair[0]), pair[1], 0, -1, error))
            return false;
    return true;
}

bool pf_line_up(PfCombatUnits *units, const PfCombatStep *step, PfCombatLineup *lineup,
                GError **error)
{
    const PfCombatTables *tables = units->fight->tables;
    begin(units, lineup, false);
    for (int32_t hero = 0; hero < tables->n_heroes; hero++)
        if (tables->heroes[hero].in_party && !add(units, lineup, (uint32_t)hero, 1, 0, -1, error))
            return false;
    lineup->n_heroes = lineup->n_units;
    if (lineup->n_heroes == 0)
        return pf_refuse(error, PF_NOWHERE,
                         "the party is empty; set some heroes.NAME.in_party to true");
    if (!add_enemies(units, step, lineup, error))
        return false;
    for (int32_t wave = 1; wave < tables->n_waves; wave++)
        if (!add_wave(units, lineup, wave, -1, error))
            return false;
    return lineup->n_heroes != tables->arena.n_tiles || lineup->n_units == lineup->n_heroes ||
           pf_refuse(error, PF_NOWHERE, "the party fills the arena; leave a cell for the monsters");
}

bool pf_line_up_match(PfCombatUnits *units, bool swapped, PfCombatLineup *lineup, GError **error)
{
    const PfCombatTables *tables = units->fight->tables;
    begin(units, lineup, true);
    for (int place = 0; place < 2; place++) {
        const int side = place != swapped;
        const int32_t zone = place == 0 ? 'h' : 'm';
        lineup->n_heroes = lineup->n_units;
        if (!add_team(units, lineup, side, zone, error) ||
            (side == 1 && !add_wave(units, lineup, 0, zone, error)))
            return false;
    }
    const int32_t n_units = lineup->n_units;
    for (int32_t wave = 1; wave < tables->n_waves; wave++)
        if (!add_wave(units, lineup, wave, -1, error))
            return false;
    return (lineup->n_units == n_units && tables->day == 0) ||
           pf_refuse(error, PF_NOWHERE,
                     "a match between teams is one fight, with no waves and no day");
}
