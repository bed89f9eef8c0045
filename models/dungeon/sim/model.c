#include "models/dungeon/sim/model.h"

#include "models/dungeon/sim/evolve/suggest.h"
#include "models/dungeon/sim/evolve/two_pop.h"
#include "models/dungeon/sim/scenario.h"

#include <math.h>

typedef struct {
    const PfDungeonSearchScenario *scenario;
    bool uses_elites, is_fresh;
    PfDungeonTwoPop *two_pop;
    PfDungeonElites *elites;
    PfDungeonBreeder breeder;
    PfDungeonScorer full_scorer; /* Finds every dimension, which a search has no time for. */
    int64_t range[PF_RANGE_BINS * PF_RANGE_BINS], n_seen;
} Scratch;

static void *describe(const PfModel *model G_GNUC_UNUSED, PfSetup *setup, GError **error)
{
    return pf_search_scenario_new(setup, error);
}

const PfRoom *pf_dungeon_scenario_room(const void *scenario)
{
    return &((const PfDungeonSearchScenario *)scenario)->room;
}

static void *new_scratch(const void *data)
{
    Scratch *scratch = g_new0(Scratch, 1);
    const PfDungeonSearchScenario *scenario = scratch->scenario = data;
    scratch->two_pop = pf_two_pop_new(&scenario->room);
    scratch->elites = pf_elites_new(&scenario->room, scenario->grid);
    return scratch;
}

static void free_scratch(void *data)
{
    Scratch *scratch = data;
    pf_two_pop_free(scratch->two_pop);
    pf_elites_free(scratch->elites);
    g_free(scratch);
}

static bool bind(void *data, const PfBinding *binding, GError **error)
{
    Scratch *scratch = data;
    const PfDungeonSearchScenario *scenario = scratch->scenario;
    PfDungeonSearchSettings settings = {0};
    pf_binder_apply(scenario->binder, binding->values, &settings);
    const PfRoomOverrides overrides = settings.overrides;
    if (!pf_room_overrides_check(&overrides, error))
        return false;
    scratch->uses_elites = settings.uses_elites;
    scratch->is_fresh = !settings.varies;
    const PfRoomObjective objective =
        scratch->is_fresh || overrides.has_preset
            ? pf_objective_of(&overrides, scenario->preset)
            : pf_derive_objective(&scenario->room, &overrides, scenario->preset);
    pf_scorer_init(&scratch->full_scorer, &scenario->room, &objective, ~0U, NULL);
    return pf_breeder_init(&scratch->breeder, &scenario->room, &objective,
                           scratch->uses_elites ? pf_elites_dimensions(scenario->grid) : 0, error);
}

static void see_room(void *data, double x, double y)
{
    Scratch *scratch = data;
    scratch->range[pf_elites_bin(y, PF_RANGE_BINS) * PF_RANGE_BINS +
                   pf_elites_bin(x, PF_RANGE_BINS)]++;
    scratch->n_seen++;
}

static void put_room(const PfRoom *shape, const uint8_t *tiles, double *values)
{
    for (int y = 0; y < shape->height; y++)
        for (int x = 0; x < shape->width; x++)
            *values++ = tiles[pf_room_index(shape, (PfRoomSpot){x, y})];
}

static void put_elite(const PfDungeonSearchScenario *scenario, int bin, const uint8_t *tiles,
                      double fitness, double *values)
{
    const int bins = scenario->grid.bins;
    values[scenario->elite_fitness + (uint32_t)bin] = fitness;
    values[scenario->coverage] += 1.0 / (bins * bins);
    values[scenario->coverage] = MIN(values[scenario->coverage], 1);
    put_room(&scenario->room, tiles,
             values + scenario->elite_room + (ptrdiff_t)bin * pf_room_area(&scenario->room));
}

static const uint8_t *search_elites(Scratch *scratch, double *values)
{
    const int bins = scratch->scenario->grid.bins;
    pf_elites_start(scratch->elites, &scratch->breeder, scratch->is_fresh,
                    (PfDungeonElitesWatcher){see_room, scratch});
    pf_elites_advance(scratch->elites, (int)scratch->breeder.scorer.objective.targets.generations);
    const PfDungeonMember *best = NULL;
    for (int bin = 0; bin < bins * bins; bin++) {
        const PfDungeonMember *elite = pf_elites_best(scratch->elites, bin % bins, bin / bins);
        if (elite == NULL)
            continue;
        put_elite(scratch->scenario, bin, elite->tiles, elite->fitness, values);
        best = best == NULL || elite->fitness > best->fitness ? elite : best;
    }
    return best == NULL ? NULL : best->tiles;
}

static void put_best(Scratch *scratch, const uint8_t *tiles, double *values)
{
    const PfDungeonSearchScenario *scenario = scratch->scenario;
    const PfDungeonFitness rating = pf_scorer_rate(&scratch->full_scorer, tiles);
    values[scenario->fitness] = rating.fitness;
    values[scenario->inventory] = rating.inventory;
    values[scenario->chamber] = rating.chamber;
    values[scenario->corridor] = rating.corridor;
    double *dimensions = values + scenario->dimensions;
    for (PfRoomDimension i = 0; i < PF_ROOM_DIMENSIONS; i++)
        dimensions[i] = pf_scorer_dimension(&scratch->full_scorer, i);
    put_room(&scenario->room, tiles, values + scenario->best_room);
    if (scratch->uses_elites)
        return;

    /* FI-2Pop yields one room, so that is its only elite and all of its range. */
    const PfDungeonElitesGrid grid = scenario->grid;
    const double x = dimensions[grid.x], y = dimensions[grid.y];
    put_elite(scenario, pf_elites_bin(y, grid.bins) * grid.bins + pf_elites_bin(x, grid.bins),
              tiles, rating.fitness, values);
    see_room(scratch, x, y);
}

static bool run(void *data, PfRun *run, GError **error G_GNUC_UNUSED)
{
    Scratch *scratch = data;
    const PfDungeonSearchScenario *scenario = scratch->scenario;
    const int elite_tiles =
        scenario->grid.bins * scenario->grid.bins * pf_room_area(&scenario->room);
    for (uint32_t i = 0; i < scenario->elite_room + (uint32_t)elite_tiles; i++)
        run->values[i] = PF_ABSENT;
    run->values[scenario->coverage] = 0;
    memset(scratch->range, 0, sizeof scratch->range);
    scratch->n_seen = 0;
    scratch->breeder.random = run->random;
    scratch->breeder.evaluations = 0;

    const uint8_t *best =
        scratch->uses_elites
            ? search_elites(scratch, run->values)
            : pf_two_pop_search(scratch->two_pop, &scratch->breeder, scratch->is_fresh, NULL);
    run->values[scenario->feasible] = best != NULL;
    run->values[scenario->evaluations] = (double)scratch->breeder.evaluations;
    if (best == NULL)
        return true;
    put_best(scratch, best, run->values);
    int64_t *range = run->grids[scenario->range_map];
    for (size_t i = 0; range != NULL && i < G_N_ELEMENTS(scratch->range); i++)
        range[i] += scratch->range[i] * PF_GRID_UNIT / scratch->n_seen;
    const PfRoom room = pf_breeder_room(&scratch->breeder, best);
    for (int y = 0; run->trace != NULL && y < room.height; y++)
        pf_trace(run->trace, &(PfEvent){.kind = "row", .y = y}, "%s", pf_room_row(&room, y).text);
    return true;
}

/** Scores lie from 0 to 1, but for a few of Eddy's, which pass those by little. */
static void bounds(const void *data, PfBounds *values)
{
    const Scratch *scratch = data;
    const PfDungeonSearchScenario *scenario = scratch->scenario;
    for (uint32_t i = scenario->fitness; i < scenario->dimensions + PF_ROOM_DIMENSIONS; i++)
        values[i] = (PfBounds){0, 1};
    for (uint32_t i = scenario->elite_fitness; i < scenario->elite_room; i++)
        values[i] = (PfBounds){0, 1};
    /* A start takes up to 20 draws for each member, and comes at most every 100 generations. */
    const PfRoomTargets *targets = &scratch->breeder.scorer.objective.targets;
    const double most = scratch->uses_elites
                            ? pf_elites_most_evaluations(scratch->elites, targets->generations)
                            : targets->population * (1.2 * targets->generations + 20);
    values[scenario->evaluations] = (PfBounds){0, (float)most};
}

const PfModel pf_dungeon_model = {
    .name = "dungeon",
    .version = "1",
    .summary = "Evolves dungeon rooms towards a designer's targets",
    .starter = "models/dungeon/sim/assets/starter",
    .describe = describe,
    .free_scenario = pf_search_scenario_free,
    .new_scratch = new_scratch,
    .free_scratch = free_scratch,
    .bind = bind,
    .run = run,
    .bounds = bounds,
};
