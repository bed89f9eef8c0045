#include "models/logs/sim/logs.h"

#include "models/explore/sim/events.h"
#include "models/explore/sim/rules/builtin_types.h"
#include "models/level/sim/grid.h"
#include "models/logs/sim/narration.h"

#include <math.h>
#include <string.h>

enum { MAX_STRIDES = 1024 };

typedef enum { TIME, DISTANCE, VISITS, DANGER_VISITS, FINISHED, DIED, HEALTH, N_SCALARS } Scalar;
typedef enum { HEAT, PASSED, DAMAGE, DEATHS, N_GRIDS } Grid;

/* The names and meanings are explore's, so that results of both can be compared. */
static const PfMeasureSpec SCALARS[N_SCALARS] = {
    {"time", "Time played", .unit = "s", .bounded_by_cell = true},
    {"distance", "Distance walked", .unit = "m", .bounded_by_cell = true},
    {"visits", .help = "Entities visited", .bounded_by_cell = true},
    {"danger_visits", .help = "Enemies and hazards visited", .bounded_by_cell = true},
    {"finished", "Share who reach the final goal", .max = 1},
    {"died", "Share who die", .max = 1, .optional = true},
    {"health", "Final health", .optional = true, .bounded_by_cell = true},
};
static const PfMeasureSpec GRIDS[N_GRIDS] = {
    {"heat", "Time spent", .unit = "s"},
    {"passed_map", "Share who pass through", .max = 1},
    {"damage_map", .help = "Health lost"},
    {"death_map", "Share who die there", .max = 1},
};

typedef struct {
    PfLogSet *log_set;
    PfSquares grid;
    uint32_t scalars[N_SCALARS], sectors, visited, first_visit, grids[N_GRIDS];
    size_t n_grids; /* Those about health come last, and only if some log has it. */
} Scenario;

typedef struct {
    const Scenario *scenario;
    bool *is_passed;
} Scratch;

static void free_scenario(void *data)
{
    pf_log_set_free(((Scenario *)data)->log_set);
    g_free(data);
}

static bool declare_grids(Scenario *scenario, PfSetup *setup, GError **error)
{
    if (!pf_grid_read(&scenario->grid, scenario->log_set->level, setup, error))
        return false;
    pf_grid_declare_dimensions(&scenario->grid, setup);
    scenario->n_grids = scenario->log_set->has_health ? N_GRIDS : DAMAGE;
    for (size_t i = 0; i < scenario->n_grids; i++)
        scenario->grids[i] = pf_grid_declare(&scenario->grid, setup, GRIDS[i]);
    return true;
}

static void declare_values(Scenario *scenario, PfSetup *setup)
{
    const PfLevel *level = scenario->log_set->level;
    for (Scalar i = 0; i < N_SCALARS; i++)
        scenario->scalars[i] = pf_declare_measure(setup, &SCALARS[i]);
    scenario->sectors = pf_sectors_declare(setup);
    if (level->n_entities == 0)
        return;
    g_autofree const char **names = g_new(const char *, level->n_entities);
    for (size_t i = 0; i < level->n_entities; i++)
        names[i] = level->entities[i].name;
    pf_declare_dimension(
        setup, &(PfDimensionSpec){"entity", (uint32_t)level->n_entities, .labels = names});
    scenario->visited =
        pf_declare_measure(setup, &(PfMeasureSpec){"visited", "Share who visit it", .max = 1,
                                                   .dimensions = {"entity"}});
    scenario->first_visit =
        pf_declare_measure(setup, &(PfMeasureSpec){"first_visit", "Time of first visit",
                                                   .unit = "s", .bounded_by_cell = true,
                                                   .optional = true, .dimensions = {"entity"}});
}

static void *describe(const PfModel *model G_GNUC_UNUSED, PfSetup *setup, GError **error)
{
    Scenario *scenario = g_new0(Scenario, 1);
    scenario->log_set = pf_log_set_read(setup, error);
    if (scenario->log_set != NULL)
        declare_values(scenario, setup);
    if (scenario->log_set == NULL || !declare_grids(scenario, setup, error))
        g_clear_pointer(&scenario, free_scenario);
    return scenario;
}

static void *new_scratch(const void *data)
{
    const Scenario *scenario = data;
    Scratch *scratch = g_new(Scratch, 1);
    *scratch = (Scratch){scenario, g_new(bool, scenario->grid.count)};
    return scratch;
}

static void free_scratch(void *data)
{
    g_free(((Scratch *)data)->is_passed);
    g_free(data);
}

static bool bind(void *scratch G_GNUC_UNUSED, const PfBinding *binding G_GNUC_UNUSED,
                 GError **error G_GNUC_UNUSED)
{
    return true;
}

/** What strays off the map counts at its edge, so heat always sums to the time played. */
static size_t square_at(const Scenario *scenario, double x, double y)
{
    if (scenario->grid.has_floors)
        return pf_square_at(&scenario->grid, (PfVector){(float)x, (float)y});
    return (size_t)CLAMP(y / scenario->grid.size, 0, scenario->grid.rows - 1) *
               scenario->grid.columns +
           (size_t)CLAMP(x / scenario->grid.size, 0, scenario->grid.columns - 1);
}

static void add(const Scenario *scenario, PfRun *run, Grid grid, size_t square, int64_t amount)
{
    if (run->grids[scenario->grids[grid]] != NULL)
        run->grids[scenario->grids[grid]][square] += amount;
}

static int64_t fixed(double value)
{
    return llround(CLAMP(value, -1e9, 1e9) * (double)PF_GRID_UNIT);
}

/** Spreads the time between two samples along the line between them. */
static void walk(Scratch *scratch, PfRun *run, const PfLogEntry *from, const PfLogEntry *to)
{
    const Scenario *scenario = scratch->scenario;
    const double dx = to->is_leap ? 0 : to->x - from->x, dy = to->is_leap ? 0 : to->y - from->y;
    const double length = sqrt(dx * dx + dy * dy);
    const int64_t strides = (int64_t)fmin(floor(4 * length / scenario->grid.size) + 1, MAX_STRIDES);
    const int64_t time = fixed(to->time) - fixed(from->time);
    for (int64_t i = 0; i < strides; i++) {
        const double share = ((double)i + 0.5) / (double)strides;
        const size_t square = square_at(scenario, from->x + share * dx, from->y + share * dy);
        add(scenario, run, HEAT, square, time * (i + 1) / strides - time * i / strides);
        add(scenario, run, PASSED, square, scratch->is_passed[square] ? 0 : PF_GRID_UNIT);
        scratch->is_passed[square] = true;
    }
    const PfVector middle = {(float)(from->x + dx / 2), (float)(from->y + dy / 2)};
    run->values[scenario->sectors + pf_sector_at(pf_sector_scale(scenario->log_set->level),
                                                 middle)] += to->time - from->time;
    run->values[scenario->scalars[DISTANCE]] += length;
    run->values[scenario->scalars[TIME]] += to->time - from->time;
}

static void note_health(const Scenario *scenario, PfRun *run, const PfLogEntry *entry)
{
    double *health = &run->values[scenario->scalars[HEALTH]],
           *died = &run->values[scenario->scalars[DIED]];
    const size_t square = square_at(scenario, entry->x, entry->y);
    if (entry->health < *health)
        add(scenario, run, DAMAGE, square, fixed(*health - entry->health));
    if (entry->health <= 0 && *died != 1)
        add(scenario, run, DEATHS, square, PF_GRID_UNIT);
    *died = *died == 1 || entry->health <= 0;
    *health = entry->health;
}

static void note_visit(const Scenario *scenario, PfRun *run, const PfLogEntry *entry)
{
    const uint32_t index = (uint32_t)pf_log_set_entity(scenario->log_set, entry);
    const PfExploreBaseType type = scenario->log_set->level->entities[index].type_index;
    run->values[scenario->visited + index] = 1;
    run->values[scenario->first_visit + index] = entry->time;
    run->values[scenario->scalars[VISITS]]++;
    run->values[scenario->scalars[DANGER_VISITS]] += pf_is_danger(type);
    if (type == PF_TYPE_FINAL_GOAL)
        run->values[scenario->scalars[FINISHED]] = 1;
}

static bool run(void *data, PfRun *run, GError **error)
{
    Scratch *scratch = data;
    const Scenario *scenario = scratch->scenario;
    const PfLogSet *log_set = scenario->log_set;
    if (run->number >= log_set->logs->len)
        return pf_refuse(error, PF_NOWHERE,
                         "the logs hold %u sessions, so there can be no more runs",
                         log_set->logs->len);
    for (Scalar i = 0; i < N_SCALARS; i++)
        run->values[scenario->scalars[i]] = SCALARS[i].optional ? PF_ABSENT : 0;
    for (size_t i = 0; i < log_set->level->n_entities; i++) {
        run->values[scenario->visited + i] = 0;
        run->values[scenario->first_visit + i] = PF_ABSENT;
    }
    memset(&run->values[scenario->sectors], 0, PF_N_SECTORS * sizeof(double));
    memset(scratch->is_passed, 0, scenario->grid.count);

    const PfLog *log = log_set->logs->pdata[run->number];
    const PfLogEntry *last = NULL;
    for (guint i = 0; i < log->entries->len; i++) {
        const PfLogEntry *entry = pf_log_entry(log, i);
        if (entry->entity != NULL) {
            note_visit(scenario, run, entry);
            continue;
        }
        walk(scratch, run, last ?: entry, entry);
        if (!isnan(entry->health))
            note_health(scenario, run, entry);
        last = entry;
    }
    if (run->trace != NULL)
        pf_tell_log(run->trace, log_set, log);
    return true;
}

/** Nothing limits a person, so the next one may play twice as long and as far as any so far. */
static void bounds(const void *data, PfBounds *values)
{
    const Scenario *scenario = ((const Scratch *)data)->scenario;
    const PfLogSet *log_set = scenario->log_set;
    const PfBounds time = {0, (float)(2 * log_set->longest_time)};
    const PfBounds visits = {0, (float)log_set->level->n_entities};
    values[scenario->scalars[TIME]] = time;
    for (uint32_t i = 0; i < PF_N_SECTORS; i++)
        values[scenario->sectors + i] = time;
    values[scenario->scalars[DISTANCE]] = (PfBounds){0, (float)(2 * log_set->longest_walk)};
    values[scenario->scalars[VISITS]] = values[scenario->scalars[DANGER_VISITS]] = visits;
    values[scenario->scalars[HEALTH]] =
        (PfBounds){(float)log_set->least_health, (float)log_set->most_health};
    for (size_t i = 0; i < log_set->level->n_entities; i++)
        values[scenario->first_visit + i] = time;
}

static const PfLevel *level(const void *scenario)
{
    return ((const Scenario *)scenario)->log_set->level;
}

const PfModel pf_logs_model = {
    .name = "logs",
    .version = "3",
    .summary = "Recorded players, one to a run; `playfarm import` writes its jobs",
    .roles = {{[PF_MEASURE_FAILURE] = "died",
               [PF_MEASURE_HARM] = "damage",
               [PF_MEASURE_TIME] = "distance"},
              .failed_run = "a death",
              .run = "logged player"},
    .event_fields = pf_explore_event_fields,
    .describe = describe,
    .free_scenario = free_scenario,
    .new_scratch = new_scratch,
    .free_scratch = free_scratch,
    .bind = bind,
    .run = run,
    .bounds = bounds,
    .level = level,
};
