#include "models/combat/sim/engine/field.h"

#include "models/combat/sim/engine/motion.h"
#include "models/combat/sim/engine/paths.h"
#include "models/combat/sim/engine/resources.h"
#include "models/combat/sim/engine/timers.h"
#include "models/combat/sim/engine/triggers.h"

/** Rolls HP that have dice. Until it has them, formulas must take the unit for one in no fight. */
G_NO_INLINE static void roll_hp(PfCombatFight *fight, PfCombatUnit *unit)
{
    PfCombatSide *allies = g_steal_pointer(&unit->allies);
    unit->stats.full_hp = pf_starting_hp(fight, unit);
    unit->allies = allies;
}

static void clear_cooldowns(const PfCombatFight *fight, PfCombatUnit *unit)
{
    double *cooldowns = unit->supplies + fight->tables->n_resources;
    /* The first is for skills that it does not know, and most units have no other. */
    cooldowns[0] = 0;
    for (int32_t i = 1; i < unit->stats.profile->n_cooldowns; i++)
        cooldowns[i] = 0;
}

G_NO_INLINE static void supply(PfCombatFight *fight, PfCombatUnit *unit)
{
    fight->triggers |= unit->stats.flags;
    unit->regained_at = fight->now;
    unit->is.disabled_until =
        unit->stats.flags & PF_FORBIDS_ACTING ? PF_COMBAT_MAX_SECONDS * PF_SECOND : 0;
    pf_fill_resources(fight, unit);
    clear_cooldowns(fight, unit);
}

G_ALWAYS_INLINE static inline void create(PfCombatFight *fight, PfCombatUnit *unit,
                                          const PfCombatEntrant *entrant, bool has_supplies)
{
    const PfCombatProfile *profile = entrant->profiles;
    if (entrant->n_profiles > 1)
        profile += pf_random_below(&fight->random, entrant->n_profiles);
    unit->is = (PfCombatUnitState){0};
    unit->stats = profile->stats;
    unit->wave = entrant->wave;
    if (G_UNLIKELY(has_supplies) && unit->stats.full_hp == 0)
        roll_hp(fight, unit);
    unit->hp = unit->max_hp = unit->start_hp = unit->stats.full_hp;
    if (G_UNLIKELY(has_supplies))
        supply(fight, unit);
}

static inline PfCombatTile draw_cell(PfCombatFight *fight, PfCombatSpan zone)
{
    const PfCombatTile *cells = &fight->tables->arena.start_tiles[zone.first];
    return cells[zone.count > 1 ? pf_random_below(&fight->random, (uint32_t)zone.count) : 0];
}

static inline void stand(PfCombatFight *fight, PfCombatUnit *unit, PfCombatTile cell,
                         PfCombatTime decides)
{
    unit->alive = true;
    unit->cell = cell;
    unit->origin = pf_cell_centre(fight, cell);
    fight->blocked[cell] = true;
    unit->allies->alive[unit->allies->n_alive++] = unit;
    pf_schedule(unit, PF_PHASE_FREE, decides);
}

static inline void enter(PfCombatFight *fight, PfCombatUnit *unit, PfCombatTile cell)
{
    stand(fight, unit, cell, fight->now);
    if (G_UNLIKELY(fight->trace != NULL))
        pf_narrate_entry(fight, unit);
}

/** The lineup has been checked to leave each unit of the first wave a tile. */
G_ALWAYS_INLINE static inline void place(PfCombatFight *fight, PfCombatUnit *unit,
                                         PfCombatSpan zone)
{
    PfCombatTile cell = 0;
    while (zone.count > 0 && fight->blocked[cell])
        cell = draw_cell(fight, zone);
    stand(fight, unit, cell, 0);
}

G_ALWAYS_INLINE static inline void create_side(PfCombatFight *fight, PfCombatSide *side,
                                               const PfCombatEntrant *entrant, bool has_supplies)
{
    PfCombatSide *enemies = side == &fight->heroes ? &fight->monsters : &fight->heroes;
    for (PfCombatUnit *unit = side->first, *last = side->end; unit < last; unit++, entrant++) {
        unit->allies = side;
        unit->enemies = enemies;
        create(fight, unit, entrant, has_supplies);
        if (G_LIKELY(unit->wave == 0)) {
            place(fight, unit, entrant->zone);
        } else {
            unit->alive = false;
            unit->zone = entrant->zone;
            fight->n_waiting++;
        }
    }
}

static void open_side(PfCombatFight *fight, PfCombatSide *side, const PfCombatEntrant *entrant)
{
    if (fight->tables->has_supplies)
        create_side(fight, side, entrant, true);
    else
        create_side(fight, side, entrant, false);
}

/** Those who were down have 1 HP. */
static void reopen_side(PfCombatFight *fight, PfCombatSide *side, const PfCombatEntrant *entrant)
{
    for (PfCombatUnit *unit = side->first; unit < side->end; unit++, entrant++) {
        if (unit->max_hp > 0)
            unit->max_hp = MAX(unit->max_hp + (unit->start_hp - unit->stats.full_hp), 1);
        unit->hp = MIN(unit->is.down ? 1 : unit->hp, unit->max_hp);
        unit->is = (PfCombatUnitState){
            .dealt = unit->is.dealt, .taken = unit->is.taken, .has_fallen = unit->is.has_fallen};
        unit->stats = unit->stats.profile->stats;
        unit->stats.full_hp = unit->start_hp;
        fight->triggers |= unit->stats.flags;
        unit->alive = false;
        unit->regained_at = 0;
        clear_cooldowns(fight, unit);
        if (unit->max_hp > 0)
            place(fight, unit, entrant->zone);
    }
}

/** Decides which side goes first among events at the same time. */
static void draw_precedence(PfCombatFight *fight, const PfCombatLineup *lineup)
{
    const bool swapped = !fight->tables->options.heroes_first && !fight->tables->takes_turns &&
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

void pf_field_open(PfCombatFight *fight, const PfCombatLineup *lineup, bool goes_on)
{
    const PfCombatTables *tables = fight->tables;
    fight->now = 0;
    fight->end = PF_FIGHT_ON;
    fight->n_units = lineup->n_units;
    fight->n_waiting = fight->n_statuses = fight->n_dying = 0;
    fight->free_statuses = NULL;
    fight->acting = fight->asking = NULL;
    fight->instants_chosen = 0;
    fight->triggers = 0;
    fight->turn = (PfCombatTurn){0};
    fight->dice = &fight->random;
    fight->is_match = lineup->is_match;
    fight->soonest = fight->timers + 1;
    fight->soonest->type = PF_TIMER_LIMIT;
    fight->soonest->time = fight->next_timer = tables->time_limit;

    draw_precedence(fight, lineup);
    fight->heroes.n_alive = fight->monsters.n_alive = 0;
    fight->heroes.first = fight->units;
    fight->heroes.end = fight->monsters.first = &fight->units[lineup->n_heroes];
    fight->monsters.end = &fight->units[lineup->n_units];
    (goes_on ? reopen_side : open_side)(fight, &fight->heroes, lineup->entrants);
    open_side(fight, &fight->monsters, &lineup->entrants[lineup->n_heroes]);
    for (int32_t wave = 1; wave < tables->n_waves; wave++)
        pf_timer_add(fight, PF_TIMER_WAVE, tables->waves[wave].after)->number = (int16_t)wave;
}

void pf_field_begin(PfCombatFight *fight)
{
    enum {
        EACH_SECOND =
            1 << PF_ON_ROUND | 1 << PF_ON_ROUND_END | 1 << PF_ON_TURN | 1 << PF_ON_TURN_END
    };
    const uint32_t flags = fight->tables->flags;
    if (G_UNLIKELY(flags & 1 << PF_ON_START))
        pf_trigger_all(fight, PF_ON_START);
    if (G_UNLIKELY(flags & EACH_SECOND) && !fight->tables->takes_turns)
        pf_timer_add(fight, PF_TIMER_SECOND, 0);
    if (fight->monsters.n_alive == 0 || fight->heroes.n_alive == 0 || fight->n_waiting > 0)
        pf_review_field(fight);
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

/** The free tile nearest to @cell, or -1. Without an arena there is always room. */
static PfCombatTile room_near(const PfCombatFight *fight, PfCombatTile cell)
{
    return fight->tables->arena.width == 0 ? 0 : pf_free_cell_near(fight, cell) ?: -1;
}

/** Brings on those whose wave has been called, as far as there are free tiles. */
static void admit_waiting(PfCombatFight *fight)
{
    for (PfCombatUnit *unit = fight->monsters.first; unit < fight->monsters.end; unit++) {
        if (unit->wave != PF_WAITS_FOR_ROOM)
            continue;
        const PfCombatTile cell = room_near(fight, draw_cell(fight, unit->zone));
        if (cell < 0)
            return;
        unit->wave = 0;
        unit->regained_at = fight->now;
        fight->n_waiting--;
        enter(fight, unit, cell);
        pf_trigger(fight, NULL, PF_ON_START, unit, unit, 0);
    }
}

void pf_call_wave(PfCombatFight *fight, int32_t wave)
{
    const int32_t zone = fight->tables->waves[wave].zone;
    for (PfCombatUnit *unit = fight->monsters.first; unit < fight->monsters.end; unit++) {
        if (unit->wave != wave)
            continue;
        unit->wave = PF_WAITS_FOR_ROOM;
        if (zone >= 0)
            unit->zone = fight->tables->arena.zones[zone];
    }
    admit_waiting(fight);
}

void pf_summon(PfCombatContext *cause, PfCombatSide *side, int32_t type, const PfCombatUnit *beside)
{
    PfCombatFight *fight = cause->fight;
    const PfCombatTile cell = room_near(fight, beside->cell);
    if (cell < 0 || fight->end != PF_FIGHT_ON)
        return;
    if (fight->n_units == PF_COMBAT_MAX_UNITS) {
        pf_fight_fail(fight, "summons have brought more than %d units into one fight; limit them",
                      PF_COMBAT_MAX_UNITS);
        return;
    }
    const int32_t index = fight->n_units++;
    const PfCombatSpan kinds = fight->tables->types[type];
    PfCombatUnit *unit = fight->unit_at[index] = &fight->units[index];
    unit->ticket = PF_AGENDA_ZERO + (uint32_t)index;
    unit->allies = side;
    unit->enemies = side == &fight->heroes ? &fight->monsters : &fight->heroes;
    unit->n_declared = 0;
    create(fight, unit,
           &(PfCombatEntrant){&fight->profiles[kinds.first], (uint32_t)kinds.count, 0, {0}},
           fight->tables->has_supplies);
    enter(fight, unit, cell);
    pf_schedule(unit, PF_PHASE_FREE, pf_next_moment(fight));
    if (fight->turn.n_ordered > 0)
        fight->order[fight->turn.n_ordered++] = unit;
    pf_trigger(fight, cause, PF_ON_START, unit, unit, 0);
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
    strike_off(unit->allies, unit);
    unit->alive = false;
    unit->is.skill = NULL;
    unit->is.target = NULL;
    pf_halt(fight, unit);
    vacate(fight, unit);
    if (G_UNLIKELY(fight->watched[unit->cell]))
        pf_wake_watchers(fight, unit->cell);
    pf_drop_actions_on(fight, unit);
}

bool pf_return_to_field(PfCombatFight *fight, PfCombatUnit *unit)
{
    const PfCombatTile cell = room_near(fight, unit->cell);
    if (cell < 0)
        return false;
    stand(fight, unit, cell, pf_next_moment(fight));
    PfCombatUnit **slot = &unit->allies->alive[unit->allies->n_alive - 1];
    for (; slot > unit->allies->alive && slot[-1] > unit; slot--)
        slot[0] = slot[-1];
    *slot = unit;
    return true;
}

/** The wave that is due soonest among those yet to be called, or 0. */
static int32_t next_wave(const PfCombatFight *fight)
{
    const PfCombatWave *waves = fight->tables->waves;
    int32_t next = 0;
    for (const PfCombatUnit *unit = fight->monsters.first; unit < fight->monsters.end; unit++)
        if (unit->wave > 0 && (next == 0 || waves[unit->wave].after < waves[next].after))
            next = unit->wave;
    return next;
}

void pf_review_field(PfCombatFight *fight)
{
    if (fight->n_waiting > 0 && fight->heroes.n_alive > 0) {
        admit_waiting(fight);
        /* With no monster standing, the next wave does not wait for its time. */
        while (fight->monsters.n_alive == 0 && next_wave(fight) != 0)
            pf_call_wave(fight, next_wave(fight));
    }
    if (fight->heroes.n_alive == 0)
        pf_fight_finish(fight, PF_FIGHT_LOST);
    else if (fight->monsters.n_alive == 0 && fight->n_waiting > 0)
        pf_fight_fail(fight, "the party fills the arena; leave a tile for the monsters");
    else if (fight->monsters.n_alive == 0)
        pf_fight_finish(fight, PF_FIGHT_WON);
}
