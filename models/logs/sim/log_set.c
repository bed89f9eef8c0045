#include "models/logs/sim/log_set.h"

#include "common/model/binder.h"
#include "models/explore/sim/rules/builtin_types.h"
#include "models/level/sim/formats/map.h"
#include "models/level/sim/formats/mesh.h"
#include "models/level/sim/settings.h"
#include "models/level/sim/space/reach.h"
#include "models/logs/sim/clock.h"

#include <math.h>

/** More positions than this off the map mean that the logs and the level do not line up. */
static const double MOST_OUTSIDE = 0.05;
static const double MOST_OFF_GROUND = 0.2; /* On a mesh: people jump, and stand on furniture. */
static const double FASTEST_WALK = 15;     /* Metres a second. */
static const double LONGEST_LOG = 1e7;     /* Seconds. */
static const double FARTHEST_CORNER = 1000;

static bool read_logs(PfLogSet *log_set, PfSetup *setup, PfLogOptions options, GError **error)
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
        if (file == NULL || !pf_logs_read(file, options, log_set->logs, error))
            return false;
    }
}

/** How a log's positions lie on the ground. */
typedef enum { FRAME_AUTO, FRAME_Y_UP, FRAME_Z_UP, FRAME_TILES } Frame;

typedef struct {
    double scale;
    Frame frame; /* Of the sheets that have a z. */
    double visit_radius;
    int time_unit;
} Settings;

static const char *const UPS[] = {"auto", "y", "z", NULL};

static const PfParameterField FIELDS[] = {
    PF_FIELD(Settings, scale, "scale", NUMBER, "What the logs' positions are multiplied by", NULL,
             1e-6, 1e6, .number = 1),
    PF_FIELD(Settings, visit_radius, "visit_radius", NUMBER,
             "How near visits an entity with no radius, in logs that list no visits", "m", 0, 1000,
             .number = 1),
    PF_FIELD(Settings, time_unit, "time_unit", CHOICE, "What the times in plain logs count",
             .choices = pf_clock_unit_names),
    PF_FIELD(Settings, frame, "up", CHOICE, "Which of a plain log's y and z is height",
             .choices = UPS),
    {0},
};

/** A 2D game's z never changes. A 3D one's height changes less than its depth. */
static bool choose_frame(const GPtrArray *logs, bool is_stored, Frame *frame, GError **error)
{
    const PfLog *first = NULL;
    PfLevelBox box = {INFINITY, INFINITY, -INFINITY, -INFINITY}; /* Of y and z. */
    for (guint l = 0; l < logs->len; l++) {
        const PfLog *log = logs->pdata[l];
        for (guint i = 0; log->has_z && !log->is_pathos && i < log->entries->len; i++) {
            const PfLogEntry *at = pf_log_entry(log, i);
            box = (PfLevelBox){fmin(box.left, at->y), fmin(box.top, at->z), fmax(box.right, at->y),
                               fmax(box.bottom, at->z)};
            first = first ?: log;
        }
    }
    const double y = box.right - box.left, z = box.bottom - box.top;
    const bool is_flat = z == 0 && (y > 0 || (box.top == 0 && box.left != 0));
    *frame = is_flat ? FRAME_TILES : FRAME_Y_UP;
    return first == NULL || is_flat || y <= z || is_stored ||
           pf_refuse(error, pf_place(first->file, 0),
                     "y spans %.3g and z only %.3g; which is height? Set up to y or z", y, z);
}

static Frame frame_of(const PfLog *log, Settings given)
{
    return log->is_pathos ? FRAME_Y_UP : log->has_z ? given.frame : FRAME_TILES;
}

/** East and south of the origin. */
static PfLevelPoint ground_point(const PfLog *log, const PfLogEntry *entry, Settings given)
{
    const Frame frame = frame_of(log, given);
    const double south = frame == FRAME_Y_UP   ? -entry->z
                         : frame == FRAME_Z_UP ? -entry->y
                                               : entry->y;
    return (PfLevelPoint){entry->x * given.scale, south * given.scale};
}

/** Tiles start at 0, 0 unless the logs lie far from there, or before it. */
static double edge_before(double least, bool is_in_tiles)
{
    return is_in_tiles && least >= 0 && least < FARTHEST_CORNER ? 0 : floor(least) - 2;
}

static PfLevel *open_ground(const GPtrArray *logs, Settings given, GError **error)
{
    PfLevelBox box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (guint l = 0; l < logs->len; l++) {
        const PfLog *log = logs->pdata[l];
        for (guint i = 0; i < log->entries->len; i++) {
            const PfLevelPoint at = ground_point(log, pf_log_entry(log, i), given);
            box = (PfLevelBox){fmin(box.left, at.x), fmin(box.top, at.y), fmax(box.right, at.x),
                               fmax(box.bottom, at.y)};
        }
    }
    const PfLog *first = logs->pdata[0];
    const double left = edge_before(box.left, frame_of(first, given) == FRAME_TILES);
    const double top = edge_before(box.top, frame_of(first, given) == FRAME_TILES);
    const double width = ceil(box.right) + 2 - left, height = ceil(box.bottom) + 2 - top;
    if (!pf_map_check_size(width, height, pf_place(first->file, 0), error))
        return NULL;
    PfLevel *level = pf_level_new((uint32_t)width, (uint32_t)height);
    level->origin_x = left;
    level->origin_z = -top;
    return level;
}

static PfLevel *read_level(PfSetup *setup, const GPtrArray *logs, Settings given, GError **error)
{
    g_autoptr(PfLevelSettings) settings = pf_level_settings_read(setup, error);
    if (settings == NULL)
        return NULL;
    if (!pf_level_is_given(settings))
        return open_ground(logs, given, error);
    PfLevelType types[PF_N_BUILTIN_TYPES];
    for (size_t i = 0; i < PF_N_BUILTIN_TYPES; i++)
        types[i] = pf_builtin_types[i].level;
    return pf_level_read(setup, &(PfLevelRequest){types, PF_N_BUILTIN_TYPES, false, NULL}, error);
}

static bool refuse_misfit(const PfLog *log, const PfLogEntry *stray, const PfLevel *level,
                          bool is_in_tiles, GError **error)
{
    return pf_refuse(
        error, pf_place(log->file, stray->line),
        "this log does not fit the level: it reaches x %.1f m, y %.1f m, and the level is "
        "%g x %g m; %s",
        stray->x, stray->y, level->width * level->tile_size, level->height * level->tile_size,
        !is_in_tiles
            ? "set level.origin.x and level.origin.z to where the engine has its left and top edges"
            : "x and y are cells from the top left, unless `scale` says how many cells one unit "
              "is");
}

static bool lay_on_level(PfLogSet *log_set, PfLog *log, Settings given, GError **error)
{
    const PfLevel *level = log_set->level;
    const double start = pf_log_entry(log, 0)->time;
    const bool is_in_tiles = frame_of(log, given) == FRAME_TILES && level->place.file != NULL;
    const PfLogEntry *stray = NULL;
    guint outside = 0;
    for (guint i = 0; i < log->entries->len; i++) {
        PfLogEntry *entry = pf_log_entry(log, i);
        entry->time -= start;
        const PfLevelPoint at = ground_point(log, entry, given);
        const double size = pf_level_map_tile_size(level);
        entry->x = is_in_tiles ? at.x * size : at.x - level->origin_x;
        entry->y = is_in_tiles ? at.y * size : at.y + level->origin_z;
        log_set->has_health |= !isnan(entry->health);
        if (!(entry->time <= LONGEST_LOG))
            return pf_refuse(error, pf_place(log->file, entry->line),
                             "this is over 100 days after the log's start; if its times are not in "
                             "seconds, set time_unit");
        if (!(fabs(entry->x) + fabs(entry->y) < 1e7))
            return refuse_misfit(log, entry, level, is_in_tiles, error);
        if (!pf_level_contains(
                level, (PfLevelPoint){entry->x / level->tile_size, entry->y / level->tile_size})) {
            stray = stray ?: entry;
            outside++;
        }
    }
    return stray == NULL || log_set->is_stored || outside <= MOST_OUTSIDE * log->entries->len ||
           refuse_misfit(log, stray, level, is_in_tiles, error);
}

/** Lays a log on a mesh by its heights, or on a level of several maps by its floors. */
static bool lay_on_floors(PfLogSet *log_set, PfLog *log, Settings given, GError **error)
{
    const PfLevel *level = log_set->level;
    const double start = pf_log_entry(log, 0)->time;
    g_autoptr(GError) first_failure = NULL;
    guint kept = 0;
    for (guint i = 0; i < log->entries->len; i++) {
        PfLogEntry entry = *pf_log_entry(log, i);
        const PfPosition position = {entry.x * given.scale, entry.y * given.scale,
                                     log->has_z ? entry.z * given.scale : NAN, entry.floor};
        PfLevelPoint at;
        if (!pf_level_locate(level, position, pf_place(log->file, entry.line), &at,
                             first_failure == NULL ? &first_failure : NULL))
            continue;
        entry.time -= start;
        entry.x = at.x * level->tile_size;
        entry.y = at.y * level->tile_size;
        log_set->has_health |= !isnan(entry.health);
        *pf_log_entry(log, kept++) = entry;
    }
    const bool fits = log->entries->len - kept <= MOST_OFF_GROUND * log->entries->len;
    g_array_set_size(log->entries, kept);
    if (!fits)
        g_propagate_error(error, g_steal_pointer(&first_failure));
    return fits &&
           (pf_log_entry(log, kept - 1)->time <= LONGEST_LOG ||
            pf_refuse(
                error, pf_place(log->file, 0),
                "this log lasts over 100 days; if its times are not in seconds, set time_unit"));
}

static void mark_leaps(const PfLevel *level, PfLog *log)
{
    const PfLogEntry *last = NULL;
    for (guint i = 0; (level->n_links > 0 || level->n_floors > 1) && i < log->entries->len; i++) {
        PfLogEntry *entry = pf_log_entry(log, i);
        if (entry->entity != NULL)
            continue;
        const PfVector to = {(float)entry->x, (float)entry->y},
                       from = last ? (PfVector){(float)last->x, (float)last->y} : to;
        entry->is_leap =
            last != NULL && (pf_floor_of(level, from) != pf_floor_of(level, to) ||
                             pf_distance(from, to) > 1 + FASTEST_WALK * (entry->time - last->time));
        last = entry;
    }
}

static void note_extremes(PfLogSet *log_set, const PfLog *log)
{
    double walk = 0;
    for (guint i = 0; i < log->entries->len; i++) {
        const PfLogEntry *to = pf_log_entry(log, i), *from = i > 0 ? to - 1 : to;
        walk += sqrt((to->x - from->x) * (to->x - from->x) + (to->y - from->y) * (to->y - from->y));
        log_set->longest_time = fmax(log_set->longest_time, to->time);
        log_set->least_health = fmin(log_set->least_health, to->health);
        log_set->most_health = fmax(log_set->most_health, to->health);
    }
    log_set->longest_walk = fmax(log_set->longest_walk, walk);
}

static bool is_on_mesh(const PfSetup *setup)
{
    size_t count = 0;
    const PfAssignment *given = pf_setup_assignments(setup, &count);
    for (size_t i = 0; i < count; i++)
        if (g_ascii_strcasecmp(given[i].path, "level.map") == 0 && pf_is_mesh_name(given[i].text))
            return true;
    return false;
}

PfLogSet *pf_log_set_read(PfSetup *setup, GError **error)
{
    g_autoptr(PfLogSet) log_set = g_new0(PfLogSet, 1);
    log_set->logs = g_ptr_array_new_with_free_func(pf_log_free);
    log_set->entities = g_hash_table_new(NULL, NULL);
    log_set->is_stored = pf_inputs_are_sealed(pf_setup_inputs(setup));
    Settings given = {0};
    if (!pf_fields_read(setup, FIELDS, "", &given, error) ||
        !read_logs(log_set, setup,
                   (PfLogOptions){pf_clock_units[given.time_unit], log_set->is_stored}, error) ||
        (given.frame == FRAME_AUTO && !is_on_mesh(setup) &&
         !choose_frame(log_set->logs, log_set->is_stored, &given.frame, error)))
        return NULL;
    log_set->level = read_level(setup, log_set->logs, given, error);
    if (log_set->level == NULL)
        return NULL;
    for (guint i = 0; i < log_set->logs->len; i++) {
        PfLog *log = log_set->logs->pdata[i];
        const bool has_floors =
            log_set->level->up != PF_UP_NONE || (log_set->level->n_floors > 1 && !log->is_pathos);
        if (!(has_floors ? lay_on_floors : lay_on_level)(log_set, log, given, error))
            return NULL;
        mark_leaps(log_set->level, log);
        note_extremes(log_set, log);
    }
    pf_log_set_settle_visits(log_set, given.visit_radius);
    return g_steal_pointer(&log_set);
}

void pf_log_set_free(PfLogSet *log_set)
{
    if (log_set == NULL)
        return;
    pf_level_free(log_set->level);
    g_ptr_array_unref(log_set->logs);
    g_hash_table_unref(log_set->entities);
    g_free(log_set);
}
