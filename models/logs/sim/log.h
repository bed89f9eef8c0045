/* What one player did, as a game or PathOS recorded it. */
#pragma once

#include "common/input/inputs.h"

/** A position at a time, or a visit to an entity. */
typedef struct {
    double time;
    double x, y, z;     /* As the file has them; z is 0 if it has none. */
    double health;      /* NAN if the log has none. Before the effect, for a visit. */
    const char *entity; /* Interned; NULL for a position. */
    const char *floor;  /* Interned; NULL if the log does not say. */
    uint32_t line;
    bool is_leap; /* She has come here through a link. */
} PfLogEntry;

typedef struct {
    char *player;
    const char *file; /* Interned. */
    bool has_z;       /* Otherwise positions are cells of the level. */
    bool is_pathos;   /* Then y is up, and the log lists its visits. */
    GArray *entries;  /* Of PfLogEntry, in order of time. At least one is a position. */
} PfLog;

/** How a user says that logs are to be read, where they do not make it plain. */
typedef struct {
    double time_unit; /* Seconds; 0 to go by the file. */
    bool is_stored;   /* They were accepted once, perhaps by a release that was less strict. */
} PfLogOptions;

PfLog *pf_log_new(const char *player, const char *file);
void pf_log_free(void *log);

/** Adds to @logs those in a PathOS log (v1 or v2), or in a CSV of player, time, x and y. */
bool pf_logs_read(const PfInput *file, PfLogOptions options, GPtrArray *logs, GError **error);

static inline PfLogEntry *pf_log_entry(const PfLog *log, size_t index)
{
    return &g_array_index(log->entries, PfLogEntry, index);
}
