/* What one player did, as a game or PathOS recorded it. */
#pragma once

#include "common/input/inputs.h"

/** A position at a time, or a visit to an entity. */
typedef struct {
    double time;
    double x, y;        /* As the file has them. For the engine's, y holds z. */
    double health;      /* NAN if the log has none. Before the effect, for a visit. */
    const char *entity; /* Interned; NULL for a position. */
    uint32_t line;
} PfLogEntry;

typedef struct {
    char *player;
    const char *file;  /* Interned. */
    bool is_in_engine; /* Positions are the engine's x and z, and not cells of the level. */
    bool lists_visits; /* Otherwise visits have to be told from the positions. */
    GArray *entries;   /* Of PfLogEntry, in order of time. At least one is a position. */
} PfLog;

PfLog *pf_log_new(const char *player, const char *file);
void pf_log_free(void *log);

/** Adds to @logs those in a PathOS log (v1 or v2), or in a CSV of player, time, x and y. */
bool pf_logs_read(const PfInput *file, GPtrArray *logs, GError **error);

static inline PfLogEntry *pf_log_entry(const PfLog *log, size_t index)
{
    return &g_array_index(log->entries, PfLogEntry, index);
}
