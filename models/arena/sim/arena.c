#include "models/arena/sim/arena.h"

#include "models/arena/sim/events.h"
#include "models/arena/sim/record/recorder.h"

typedef struct {
    PfArenaRules rules;
    PfArenaLevel arena;
    PfArenaMeasures measures;
    PfArenaWaypointGraph *graph; /* NULL until it is prepared. */
} Scenario;

typedef struct {
    const Scenario *scenario;
    PfArenaSettings settings;
    PfArenaRecorder recorder;
    PfArenaMatch match;
} Scratch;

static void free_scenario(void *data)
{
    Scenario *scenario = data;
    g_clear_pointer(&scenario->graph, pf_waypoint_graph_free);
    pf_arena_level_clear(&scenario->arena);
    pf_arena_rules_clear(&scenario->rules);
    g_free(scenario);
}

static void *describe(const PfModel *model G_GNUC_UNUSED, PfSetup *setup, GError **error)
{
    Scenario *scenario = g_new0(Scenario, 1);
    if (pf_arena_rules_read(&scenario->rules, setup, error) &&
        pf_arena_level_read(&scenario->arena, &scenario->rules, setup, error) &&
        pf_arena_measures_declare(&scenario->measures, &scenario->rules, &scenario->arena, setup,
                                  error))
        return scenario;
    free_scenario(scenario);
    return NULL;
}

static bool prepare(void *data, GError **error G_GNUC_UNUSED)
{
    Scenario *scenario = data;
    scenario->graph = pf_waypoint_graph_new(&scenario->arena);
    return true;
}

static void *new_scratch(const void *data)
{
    const Scenario *scenario = data;
    Scratch *scratch = g_new0(Scratch, 1);
    scratch->scenario = scenario;
    scratch->recorder.measures = &scenario->measures;
    scratch->match.settings = &scratch->settings;
    scratch->match.rules = &scenario->rules;
    scratch->match.arena = &scenario->arena;
    scratch->match.search = pf_path_search_new(scenario->arena.terrain.solid);
    scratch->match.recorder = &scratch->recorder;
    return scratch;
}

static void free_scratch(void *data)
{
    Scratch *scratch = data;
    pf_path_search_free(scratch->match.search);
    g_free(scratch);
}

static bool bind(void *data, const PfBinding *binding, GError **error)
{
    Scratch *scratch = data;
    const Scenario *scenario = scratch->scenario;
    return pf_arena_rules_bind(&scenario->rules, binding->values, &scratch->settings, error) &&
           pf_arena_level_check(&scenario->arena, &scratch->settings, error);
}

PfArenaMatch *pf_arena_match(void *data)
{
    Scratch *scratch = data;
    scratch->match.graph = scratch->scenario->graph;
    return &scratch->match;
}

static bool run(void *data, PfRun *one, GError **error G_GNUC_UNUSED)
{
    PfArenaMatch *match = pf_arena_match(data);
    pf_match_begin(match, one);
    while (pf_match_step(match))
        continue;
    pf_arena_record_end(match);
    return true;
}

static void bounds(const void *data, PfBounds *values)
{
    const Scratch *scratch = data;
    pf_arena_measures_bound(&scratch->scenario->measures, &scratch->settings,
                            &scratch->scenario->arena, values);
}

const PfArenaLevel *pf_arena_level(const void *data)
{
    return &((const Scenario *)data)->arena;
}

static const PfLevel *level(const void *data)
{
    return pf_arena_level(data)->level;
}

const PfModel pf_arena_model = {
    .name = "arena",
    .version = "2",
    .summary = "Human-like bots play a deathmatch: who wins, where they die, which weapon rules",
    .starter = "models/arena/sim/assets/starter",
    .roles =
        {{[PF_MEASURE_FAILURE] = "timeout", [PF_MEASURE_HARM] = "time", [PF_MEASURE_TIME] = "time"},
         .failed_run = "out of time",
         .worst_run = "Longest"},
    .event_fields = pf_arena_event_fields,
    .describe = describe,
    .prepare = prepare,
    .free_scenario = free_scenario,
    .new_scratch = new_scratch,
    .free_scratch = free_scratch,
    .bind = bind,
    .run = run,
    .bounds = bounds,
    .level = level,
};
