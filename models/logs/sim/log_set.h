/* The logs of a job, laid on its level. */
#pragma once

#include "models/level/sim/level.h"
#include "models/logs/sim/log.h"

/** Here the entries' positions are metres from the level's top left, and times start at 0. */
typedef struct {
    PfLevel *level;
    GPtrArray *logs;      /* Of PfLog. Each visit names an entity of the level, and is its first. */
    GHashTable *entities; /* From an interned name to 1 + the entity's index. */
    bool has_health, is_stored;
    double longest_time, longest_walk, least_health, most_health;
} PfLogSet;

/** Declares and reads `logs.*` and `level.*`. Without a map, the level is open ground. */
PfLogSet *pf_log_set_read(PfSetup *setup, GError **error);

void pf_log_set_free(PfLogSet *log_set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfLogSet, pf_log_set_free)

/** Returns the entity that @entry visits, or -1. */
static inline int pf_log_set_entity(const PfLogSet *log_set, const PfLogEntry *entry)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(log_set->entities, entry->entity)) - 1;
}

/** Keeps the visits that belong to the level, and infers those of logs that list none. */
void pf_log_set_settle_visits(PfLogSet *log_set, double radius);
