#include "models/logs/archive.h"

#include "models/explore/rules/builtin_types.h"
#include "models/level/formats/map.h"
#include "models/level/settings.h"

#include <math.h>

/** More positions than this off the map mean that the logs and the level do not line up. */
static const double MOST_OUTSIDE = 0.05;
static const double LONGEST_LOG = 1e7; /* Seconds. */

static bool read_logs(PfArchive *archive, PfSetup *setup, GError **error)
{
    for (unsigned number = 1;; number++) {
        g_autofree char *path = g_strdup_printf("logs.%u", number);
        const PfParameterSpec spec = {
            path, PF_KIND__PATH, "A PathOS log, or a CSV of player, time, x and y", .text = ""};
        const PfAssignment given = pf_setup_read_text(setup, &spec);
        if (!pf_is_given(given))
            return number > 1 || pf_refuse(error, given.place, "logs.1 must name a log");
        const PfInput *file =
            pf_inputs_open(pf_setup_inputs(setup), given.place, given.text, error);
        if (file == NULL || !pf_logs_read(file, archive->logs, error))
            return false;
    }
}

/** Of all positions, with y growing to the south. */
static PfLevelBox bounds_of(const GPtrArray *logs, double scale)
{
    PfLevelBox box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (guint l = 0; l < logs->len; l++) {
        const PfLog *log = logs->pdata[l];
        for (guint i = 0; i < log->entries->len; i++) {
            const double x = pf_log_entry(log, i)->x * scale;
            const double y = pf_log_entry(log, i)->y * (log->is_in_engine ? -scale : scale);
            box = (PfLevelBox){fmin(box.left, x), fmin(box.top, y), fmax(box.right, x),
                               fmax(box.bottom, y)};
        }
    }
    return box;
}

static PfLevel *open_ground(const GPtrArray *logs, double scale, GError **error)
{
    const PfLog *first = logs->pdata[0];
    const PfLevelBox box = bounds_of(logs, scale);
    const double left = first->is_in_engine ? floor(box.left) - 2 : 0;
    const double top = first->is_in_engine ? floor(box.top) - 2 : 0;
    const double width = fmax(ceil(box.right) + 2 - left, 1),
                 height = fmax(ceil(box.bottom) + 2 - top, 1);
    if (!pf_map_check_size(width, height, pf_place(first->file, 0), error))
        return NULL;
    PfLevel *level = pf_level_new((uint32_t)width, (uint32_t)height);
    level->origin_x = left;
    level->origin_z = -top;
    return level;
}

static PfLevel *read_level(PfSetup *setup, const GPtrArray *logs, double scale, GError **error)
{
    g_autoptr(PfLevelSettings) settings = pf_level_settings_read(setup, error);
    if (settings == NULL)
        return NULL;
    if (!pf_is_given(settings->map))
        return open_ground(logs, scale, error);
    PfLevelType types[PF_N_BUILTIN_TYPES];
    for (size_t i = 0; i < PF_N_BUILTIN_TYPES; i++)
        types[i] = pf_builtin_types[i].level;
    return pf_level_read(setup, &(PfLevelRequest){types, PF_N_BUILTIN_TYPES, false}, error);
}

static bool refuse_misfit(const PfLog *log, const PfLogEntry *stray, const PfLevel *level,
                          GError **error)
{
    return pf_refuse(
        error, pf_place(log->file, stray->line),
        "this log does not fit the level: it reaches x %.1f m, y %.1f m, and the level is "
        "%g x %g m; %s",
        stray->x, stray->y, level->width * level->tile_size, level->height * level->tile_size,
        log->is_in_engine
            ? "set level.origin.x and level.origin.z to where the engine has its left and top edges"
            : "x and y are cells from the top left, unless `scale` says how many cells one unit "
              "is");
}

static bool lay_on_level(PfArchive *archive, PfLog *log, double scale, GError **error)
{
    const PfLevel *level = archive->level;
    const double start = pf_log_entry(log, 0)->time;
    const PfLogEntry *stray = NULL;
    guint outside = 0;
    for (guint i = 0; i < log->entries->len; i++) {
        PfLogEntry *entry = pf_log_entry(log, i);
        entry->time -= start;
        entry->x = log->is_in_engine ? entry->x * scale - level->origin_x
                                     : entry->x * scale * level->tile_size;
        entry->y = log->is_in_engine ? level->origin_z - entry->y * scale
                                     : entry->y * scale * level->tile_size;
        archive->has_health |= !isnan(entry->health);
        if (!(entry->time <= LONGEST_LOG))
            return pf_refuse(
                error, pf_place(log->file, entry->line),
                "this is over 100 days after the log's start; times must be in seconds");
        if (!(fabs(entry->x) + fabs(entry->y) < 1e7))
            return refuse_misfit(log, entry, level, error);
        if (!pf_level_contains(
                level, (PfLevelPoint){entry->x / level->tile_size, entry->y / level->tile_size})) {
            stray = stray ?: entry;
            outside++;
        }
    }
    return stray == NULL || outside <= MOST_OUTSIDE * log->entries->len ||
           refuse_misfit(log, stray, level, error);
}

PfArchive *pf_archive_read(PfSetup *setup, GError **error)
{
    static const PfParameterSpec SCALE = {
        "scale", PF_KIND__NUMBER, "What the logs' positions are multiplied by", NULL, 1e-6,
        1e6,     .number = 1};
    static const PfParameterSpec RADIUS = {"visit_radius",
                                           PF_KIND__NUMBER,
                                           "How near counts as a visit, in logs that list none",
                                           "m",
                                           0,
                                           1000,
                                           .number = 1};
    g_autoptr(PfArchive) archive = g_new0(PfArchive, 1);
    archive->logs = g_ptr_array_new_with_free_func(pf_log_free);
    archive->entities = g_hash_table_new(NULL, NULL);
    double scale = 1, radius = 1;
    if (!pf_setup_read_number(setup, &SCALE, &scale, error) ||
        !pf_setup_read_number(setup, &RADIUS, &radius, error) || !read_logs(archive, setup, error))
        return NULL;
    archive->level = read_level(setup, archive->logs, scale, error);
    if (archive->level == NULL)
        return NULL;
    for (guint i = 0; i < archive->logs->len; i++)
        if (!lay_on_level(archive, archive->logs->pdata[i], scale, error))
            return NULL;
    pf_archive_settle_visits(archive, radius);
    return g_steal_pointer(&archive);
}

void pf_archive_free(PfArchive *archive)
{
    if (archive == NULL)
        return;
    pf_level_free(archive->level);
    g_ptr_array_unref(archive->logs);
    g_hash_table_unref(archive->entities);
    g_free(archive);
}
