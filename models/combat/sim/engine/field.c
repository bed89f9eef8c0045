#include "models/combat/sim/engine/field.h"

#include "models/combat/sim/engine/motion.h"
#include "models/combat/sim/engine/narration.h"
#include "models/combat/sim/engine/paths.h"
#include "models/combat/sim/engine/search.h"
#include "models/combat/sim/engine/statuses.h"
#include "models/combat/sim/engine/timers.h"

#include <string.h>

void pf_field_init(PfCombatFight *fight)
{
    const PfCombatArena *arena = &fight->tables.arena;
    memset(fight->blocked, true, sizeof fight->blocked);
    for (int32_t y = 1; y <= arena->height; y++) {
        for (int32_t x = 1; x <= arena->width; x++) {
            const PfCombatTile cell = y * PF_GRID_STRIDE + x;
            fight->blocked[cell] = !pf_is_floor(arena, cell);
            fight->centres[cell] = pf_point(x, y) << PF_CELL_BITS;
        }
    }
    pf_headings_init(fight);
    pf_search_init(fight);
    fight->timers[0].time = INT32_MAX;
    for (uint32_t i = 0; i < PF_COMBAT_MAX_UNITS; i++) {
        fight->agenda[i] = PF_AGENDA_NEVER;
        fight->unit_at[i] = &fight->units[i];
        fight->units[i].key = &fight->agenda[i];
        fight->units[i].ticket = PF_AGENDA_ZERO + i;
        fight->units[i].reserves = &fight->reserves[i];
    }
}

void pf_field_ready_kinds(PfCombatFight *fight, PfCombatSpan kinds)
{
    for (int32_t i = kinds.first; i < kinds.first + kinds.count; i++) {
        const PfCombatKind *kind = &fight->tables.kinds[i];
        PfCombatStats *stats = &fight->stats[i];
        stats->kind = kind;
        stats->behaviour = &fight->tables.behaviours[kind->behaviour];
        stats->rules = &fight->tables.rules[stats->behaviour->first_rule];
        stats->full_hp = kind->hp;
        stats->projectile = kind->projectile;
        stats->body = fight->tables.arena.width > 0 ? kind->body : (PfCombatCapsule){0};
        stats->attack_reach = kind->range + stats->body.radius;
        pf_derive_stats(&fight->tables, &pf_no_modifiers, stats);
    }
}

static inline void create(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatEntrant *entrant)
{
    const PfCombatStats *stats = entrant->kinds;
    if (entrant->n_kinds > 1)
        stats += pf_random_below(&fight->random, entrant->n_kinds);
    unit->is = (PfCombatUnitState){0};
    unit->stats = *stats;
    unit->hp = unit->max_hp = stats->full_hp;
    unit->wave = entrant->wave;
}

static inline PfCombatTile draw_cell(PfCombatFight *fight, PfCombatSpan zone)
{
    const PfCombatTile *cells = &fight->tables.arena.start_cells[zone.first];
    return cells[zone.count > 1 ? pf_random_below(&fight->random, (uint32_t)zone.count) : 0];
}

static inline void enter(PfCombatFight *fight, PfCombatUnit *unit, PfCombatTile cell)
{
    unit->alive = true;
    unit->cell = cell;
    unit->origin = pf_cell_centre(fight, cell);
    fight->blocked[cell] = true;
    unit->allies->alive[unit->allies->n_alive++] = unit;
    pf_schedule(unit, PF_PHASE_FREE, fight->now);
    if (G_UNLIKELY(fight->trace != NULL))
        pf_narrate_entry(fight, unit);
}

/** The lineup has been checked to leave each unit of the first wave a cell. */
static inline void place(PfCombatFight *fight, PfCombatUnit *unit, PfCombatSpan zone)
{
    PfCombatTile cell = 0;
    while (zone.count > 0 && fight->blocked[cell])
        cell = draw_cell(fight, zone);
    enter(fight, unit, cell);
}

static void open_side(PfCombatFight *fight, PfCombatSide *side, const PfCombatLineup *lineup,
                      int32_t first, int32_t end)
{
    PfCombatSide *enemies = side == &fight->heroes ? &fight->monsters : &fight->heroes;
    side->n_alive = 0;
    side->first = &fight->units[first];
    side->end = &fight->units[end];
    const PfCombatEntrant *entrant = &lineup->entrants[first];
    for (PfCombatUnit *unit = side->first, *last = side->end; unit < last; unit++, entrant++) {
        unit->allies = side;
        unit->enemies = enemies;
        create(fight, unit, entrant);
        if (G_LIKELY(unit->wave == 0)) {
            place(fight, unit, entrant->zone);
        } else {
            unit->alive = false;
            fight->n_waiting++;
        }
    }
}

/** With no monster standing, the next wave does not wait for its time. */
static void call_next_wave(PfCombatFight *fight)
{
    while (fight->monsters.n_alive == 0 && fight->n_waiting > 0) {
        const PfCombatWave *waves = fight->tables.waves;
        int32_t next = 0;
        for (const PfCombatUnit *unit = fight->monsters.first; unit < fight->monsters.end; unit++)
            if (unit->wave > 0 && (next == 0 || waves[unit->wave].after < waves[next].after))
                next = unit->wave;
        pf_call_wave(fight, next);
    }
    if (fight->monsters.n_alive == 0)
        pf_fight_finish(fight, PF_FIGHT_WON);
}

/** Decides which side goes first among events at the same time. */
static void draw_precedence(PfCombatFight *fight, const PfCombatLineup *lineup)
{
    const bool swapped = !fight->tables.options.heroes_first && !fight->tables.takes_turns &&
                         pf_random_below(&fight->random, 2) == 1;
    if (!swapped && !fight->has_drawn)
        return;
    fight->has_drawn = true;
    const int32_t shift = swapped ? lineup->n_units - lineup->n_heroes : 0;
    for (int32_t i = 0; i < lineup->n_units; i++) {
        const int32_t place = i + shift - (i + shift < lineup->n_units ? 0 : lineup->n_units);
        fight->unit_at[place] = &fight->units[i];
        fight->units[i].ticket = PF_AGENDA_ZERO + (uint32_t)place;
    }
}

void pf_field_open(PfCombatFight *fight, const PfCombatLineup *lineup)
{
    const PfCombatTables *tables = &fight->tables;
    fight->now = 0;
    fight->end = PF_FIGHT_ON;
    fight->n_units = lineup->n_units;
    fight->n_waiting = 0;
    fight->soonest = fight->timers;
    fight->next_timer = tables->time_limit;
    pf_timer_add(fight, PF_TIMER_LIMIT, tables->time_limit);

    draw_precedence(fight, lineup);
    open_side(fight, &fight->heroes, lineup, 0, lineup->n_heroes);
    open_side(fight, &fight->monsters, lineup, lineup->n_heroes, lineup->n_units);
    if (tables->has_reserves)
        memset(fight->reserves, 0, sizeof(PfCombatReserves) * (size_t)lineup->n_units);
    for (int32_t wave = 1; wave < tables->n_waves; wave++)
        pf_timer_add(fight, PF_TIMER_WAVE, tables->waves[wave].after)->amount = wave;
    if (fight->monsters.n_alive == 0)
        call_next_wave(fight);
}

static void vacate(PfCombatFight *fight, PfCombatUnit *unit)
{
    fight->blocked[unit->cell] = unit->cell == 0;
    *unit->key = PF_AGENDA_NEVER;
}

void pf_field_close(PfCombatFight *fight)
{
    for (int32_t i = 0; i < fight->heroes.n_alive; i++)
        vacate(fight, fight->heroes.alive[i]);
    for (int32_t i = 0; i < fight->monsters.n_alive; i++)
        vacate(fight, fight->monsters.alive[i]);
}

/** Brings on those whose wave has been called, as far as there are free cells. */
static void admit_waiting(PfCombatFight *fight)
{
    const PfCombatArena *arena = &fight->tables.arena;
    for (PfCombatUnit *unit = fight->monsters.first; unit < fight->monsters.end; unit++) {
        if (unit->wave != PF_WAITS_FOR_ROOM)
            continue;
        const PfCombatTile cell =
            arena->width > 0 ? pf_free_cell_near(fight, draw_cell(fight, arena->zones[unit->zone]))
                             : 0;
        if (arena->width > 0 && cell == 0)
            return;
        unit->wave = 0;
        fight->n_waiting--;
        enter(fight, unit, cell);
    }
}

void pf_call_wave(PfCombatFight *fight, int32_t wave)
{
    const int32_t zone = fight->tables.waves[wave].zone;
    for (PfCombatUnit *unit = fight->monsters.first; unit < fight->monsters.end; unit++) {
        if (unit->wave != wave)
            continue;
        unit->wave = PF_WAITS_FOR_ROOM;
        unit->zone = zone < 0 ? unit->stats.kind->zone : zone;
    }
    admit_waiting(fight);
}

/** Moves those after @unit up the list, from its end. */
static void strike_off(PfCombatSide *side, const PfCombatUnit *unit)
{
    PfCombatUnit **slot = &side->alive[--side->n_alive];
    for (PfCombatUnit *moving = *slot; moving != unit;) {
        PfCombatUnit *displaced = *--slot;
        *slot = moving;
        moving = displaced;
    }
}

void pf_leave_field(PfCombatFight *fight, PfCombatUnit *unit)
{
    PfCombatSide *side = unit->allies;
    strike_off(side, unit);
    unit->alive = false;
    unit->is.skill = NULL;
    unit->is.target = NULL;
    pf_halt(fight, unit);
    vacate(fight, unit);
    if (unit->is.n_statuses > 0)
        pf_end_statuses(fight, unit);
    pf_drop_actions_on(fight, unit);
    if (G_UNLIKELY(fight->n_waiting > 0) && fight->heroes.n_alive > 0)
        admit_waiting(fight);

    if (side->n_alive > 0)
        return;
    if (side == &fight->heroes)
        pf_fight_finish(fight, PF_FIGHT_LOST);
    else
        call_next_wave(fight);
}
