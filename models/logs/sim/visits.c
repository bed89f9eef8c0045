#include "models/logs/sim/log_set.h"

#include "common/base/number.h"

#include <math.h>
#include <string.h>

/** How far, in cells, a logged entity may be from the level's and still be taken for it. */
static const double SAME_SPOT = 1.5;

typedef struct {
    PfLogSet *log_set;
    const PfLevelEntity **by_x; /* The entities from left to right. */
    const char **names;         /* Interned, in the level's order. */
    const double *radii;        /* Likewise. */
    bool *is_visited;
    GArray *kept;
} Settler;

static int compare_x(const void *first, const void *second)
{
    const PfLevelEntity *a = *(void *const *)first, *b = *(void *const *)second;
    return a->at.x != b->at.x ? (a->at.x > b->at.x) - (a->at.x < b->at.x) : (a > b) - (a < b);
}

/** The first position in by_x at or beyond @x, in metres. */
static size_t first_from(const Settler *settler, double x)
{
    const PfLevel *level = settler->log_set->level;
    size_t low = 0, high = level->n_entities;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (settler->by_x[middle]->at.x * level->tile_size < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void keep_visit(Settler *settler, PfLogEntry entry, size_t entity)
{
    if (settler->is_visited[entity])
        return;
    settler->is_visited[entity] = true;
    entry.entity = settler->names[entity];
    g_array_append_val(settler->kept, entry);
}

static double distance_to(const PfLevel *level, const PfLevelEntity *entity, double x, double y)
{
    const double dx = entity->at.x * level->tile_size - x, dy = entity->at.y * level->tile_size - y;
    return sqrt(dx * dx + dy * dy);
}

/** Engines let names repeat, so a namesake must give way to an entity on the very spot. */
static void match_visit(Settler *settler, const PfLogEntry *entry)
{
    const PfLevel *level = settler->log_set->level;
    const double reach = SAME_SPOT * pf_level_map_tile_size(level);
    int found = pf_log_set_entity(settler->log_set, entry);
    double least = reach;
    if (found >= 0 && distance_to(level, &level->entities[found], entry->x, entry->y) < reach)
        least = 0;
    const size_t end = first_from(settler, entry->x + reach);
    for (size_t i = first_from(settler, entry->x - reach); i < end; i++) {
        const double distance = distance_to(level, settler->by_x[i], entry->x, entry->y);
        if (distance < least) {
            least = distance;
            found = (int)(settler->by_x[i] - level->entities);
        }
    }
    if (found >= 0)
        keep_visit(settler, *entry, (size_t)found);
}

/** Samples may be far apart, so the whole step from one to the next counts. */
static void infer_visits(Settler *settler, const PfLogEntry *from, const PfLogEntry *to,
                         double radius)
{
    const PfLevel *level = settler->log_set->level;
    const double dx = to->x - from->x, dy = to->y - from->y, squared = dx * dx + dy * dy;
    const size_t end = first_from(settler, fmax(from->x, to->x) + radius);
    for (size_t i = first_from(settler, fmin(from->x, to->x) - radius); i < end; i++) {
        const PfLevelEntity *entity = settler->by_x[i];
        const double along = (entity->at.x * level->tile_size - from->x) * dx +
                             (entity->at.y * level->tile_size - from->y) * dy;
        const double share = squared > 0 ? CLAMP(along / squared, 0, 1) : 0;
        if (distance_to(level, entity, from->x + share * dx, from->y + share * dy) <
            settler->radii[entity - level->entities])
            keep_visit(settler, *to, (size_t)(entity - level->entities));
    }
}

static void settle_log(Settler *settler, PfLog *log, double radius)
{
    settler->kept = g_array_sized_new(false, false, sizeof(PfLogEntry), log->entries->len);
    memset(settler->is_visited, 0, settler->log_set->level->n_entities);
    for (guint i = 0; i < log->entries->len; i++) {
        const PfLogEntry *entry = pf_log_entry(log, i);
        if (entry->entity != NULL)
            match_visit(settler, entry);
        else
            g_array_append_vals(settler->kept, entry, 1);
        if (!log->is_pathos)
            infer_visits(settler, i > 0 && !entry->is_leap ? entry - 1 : entry, entry, radius);
    }
    g_array_unref(log->entries);
    log->entries = settler->kept;
}

static double radius_of(const PfLevelEntity *entity, double usual)
{
    double own = 0;
    return pf_number_parse(
               pf_level_property(entity->properties, entity->n_properties, "radius") ?: "", &own) &&
                   own > 0
               ? own
               : usual;
}

void pf_log_set_settle_visits(PfLogSet *log_set, double radius)
{
    const size_t count = log_set->level->n_entities;
    g_autofree const PfLevelEntity **by_x = g_new(const PfLevelEntity *, count + 1);
    g_autofree const char **names = g_new(const char *, count + 1);
    g_autofree bool *is_visited = g_new(bool, count + 1);
    g_autofree double *radii = g_new(double, count + 1);
    double widest = 0;
    for (size_t i = 0; i < count; i++) {
        radii[i] = radius_of(&log_set->level->entities[i], radius);
        widest = fmax(widest, radii[i]);
        by_x[i] = &log_set->level->entities[i];
        names[i] = g_intern_string(by_x[i]->name);
        g_hash_table_insert(log_set->entities, (char *)names[i], GSIZE_TO_POINTER(i + 1));
    }
    qsort(by_x, count, sizeof *by_x, compare_x);
    Settler settler = {log_set, by_x, names, radii, is_visited, NULL};
    for (guint i = 0; i < log_set->logs->len; i++)
        settle_log(&settler, log_set->logs->pdata[i], widest);
}
