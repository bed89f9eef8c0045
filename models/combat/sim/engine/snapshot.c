#include "models/combat/sim/engine/snapshot.h"

#include "models/combat/sim/engine/crowds.h"
#include "models/combat/sim/engine/field.h"

#include <string.h>

PfCombatSnapshot *pf_combat_snapshot_new(const PfCombatFight *fight)
{
    const size_t numbers = fight->n_supplies + (size_t)fight->tables->n_stats;
    return g_malloc(sizeof *fight + PF_COMBAT_MAX_UNITS * numbers * sizeof(double));
}

void pf_combat_snapshot_free(PfCombatSnapshot *snapshot)
{
    g_free(snapshot);
}

/** Each part's size follows from those before it, so one list serves for both ways. */
G_ALWAYS_INLINE static inline char *move_parts(char *at, PfCombatFight *fight, bool restores)
{
#define MOVE(start, bytes)                                                                  \
    do {                                                                                    \
        const size_t size = (bytes);                                                        \
        if (size > 0)                                                                       \
            memcpy(restores ? (void *)(start) : at, restores ? at : (void *)(start), size); \
        at += size;                                                                         \
    } while (0)
#define MOVE_ARRAY(array, count) MOVE(array, sizeof *(array) * (size_t)(count))

    const PfCombatTables *tables = fight->tables;
    MOVE((char *)fight + offsetof(PfCombatFight, now),
         offsetof(PfCombatFight, tables) - offsetof(PfCombatFight, now));
    MOVE_ARRAY(fight->units, fight->n_units);
    MOVE_ARRAY(fight->statuses, fight->n_statuses);
    MOVE_ARRAY(fight->timers + 1, fight->soonest - fight->timers);
    MOVE(fight->order, sizeof(PfCombatUnit *) * (size_t)fight->turn.n_ordered);
    MOVE_ARRAY(fight->declared, fight->turn.n_declared);
    MOVE_ARRAY(fight->agenda, tables->takes_turns ? 0 : fight->n_units);
    MOVE_ARRAY(fight->all_supplies,
               tables->has_supplies ? (size_t)fight->n_units * fight->n_supplies : 0);
    for (PfCombatSide *side = &fight->heroes; side != NULL;
         side = side == &fight->heroes ? &fight->monsters : NULL) {
        MOVE_ARRAY(&side->n_alive, 1);
        MOVE(side->alive, sizeof(PfCombatUnit *) * (size_t)side->n_alive);
    }
    for (int32_t i = 0; fight->n_statuses > 0 && i < fight->n_units; i++) {
        const PfCombatStats *stats = &fight->units[i].stats;
        if (stats->values != stats->profile->stats.values)
            MOVE_ARRAY(stats->values, tables->n_stats);
    }
    return at;
}

size_t pf_combat_snapshot_take(PfCombatSnapshot *snapshot, PfCombatFight *fight)
{
    return (size_t)(move_parts((char *)snapshot, fight, false) - (char *)snapshot);
}

void pf_combat_snapshot_restore(const PfCombatSnapshot *snapshot, PfCombatFight *fight)
{
    const bool has_places = fight->tables->arena.width > 0 || !fight->tables->takes_turns;
    if (has_places)
        pf_field_close(fight);
    move_parts((char *)snapshot, fight, true);
    for (int32_t i = 0; has_places && i < fight->n_units; i++)
        if (fight->units[i].alive)
            fight->blocked[fight->units[i].cell] = true;
    if (!fight->tables->takes_turns)
        pf_restore_watches(fight);
}
