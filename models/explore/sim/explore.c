#include "models/explore/sim/explore.h"

#include "models/explore/sim/events.h"
#include "models/explore/sim/play.h"
#include "models/explore/sim/record/bounds.h"

typedef struct {
    PfExploreRules *rules;
    PfExploreLayout layout;
    PfCampaignPlan *campaign; /* NULL if the job has none. */
    PfExploreWorld *world;    /* NULL until it is prepared. */
} Scenario;

/** A scratch may be bound before there is a world, so it is equipped by its first run. */
typedef struct {
    const Scenario *scenario;
    bool is_configured;
    PfExplorePlay play;
} Scratch;

static void free_scenario(void *data)
{
    Scenario *scenario = data;
    pf_campaign_plan_free(scenario->campaign);
    pf_layout_clear(&scenario->layout);
    pf_world_free(scenario->world);
    pf_rules_free(scenario->rules);
    g_free(scenario);
}

static void *describe(const PfModel *model G_GNUC_UNUSED, PfSetup *setup, GError **error)
{
    Scenario *scenario = g_new0(Scenario, 1);
    scenario->rules = pf_rules_new(setup, error);
    if (scenario->rules != NULL && pf_world_check(scenario->rules, error) &&
        pf_layout_declare(&scenario->layout, scenario->rules, setup, error) &&
        pf_campaign_declare(&scenario->campaign, scenario->rules, setup, error))
        return scenario;
    free_scenario(scenario);
    return NULL;
}

static bool prepare(void *data, GError **error G_GNUC_UNUSED)
{
    Scenario *scenario = data;
    scenario->world = pf_world_new(scenario->rules);
    pf_layout_prepare(&scenario->layout, scenario->world);
    return true;
}

static void *new_scratch(const void *data)
{
    Scratch *scratch = g_new0(Scratch, 1);
    scratch->scenario = data;
    scratch->play.rules = scratch->scenario->rules;
    pf_settings_init(&scratch->play.settings, scratch->play.rules);
    if (scratch->scenario->campaign != NULL)
        scratch->play.campaign = pf_campaign_new(scratch->scenario->campaign);
    return scratch;
}

static void free_scratch(void *data)
{
    Scratch *scratch = data;
    if (scratch->play.world != NULL)
        pf_play_unequip(&scratch->play);
    pf_campaign_free(scratch->play.campaign);
    pf_settings_clear(&scratch->play.settings);
    g_free(scratch);
}

static bool bind(void *data, const PfBinding *binding, GError **error)
{
    Scratch *scratch = data;
    scratch->is_configured = false;
    PfExplorePlay *play = &scratch->play;
    return pf_settings_bind(&play->settings, play->rules, binding->values, error) &&
           (play->campaign == NULL || pf_campaign_bind(play, binding, error));
}

static bool run(void *data, PfRun *one, GError **error)
{
    Scratch *scratch = data;
    if (scratch->play.world == NULL) {
        scratch->play.world = scratch->scenario->world;
        pf_play_equip(&scratch->play, &scratch->scenario->layout);
    }
    if (!scratch->is_configured)
        pf_play_configure(&scratch->play);
    scratch->is_configured = true;
    pf_play_run(&scratch->play, one);
    return scratch->play.campaign == NULL || pf_campaign_end(&scratch->play, error);
}

static void bounds(const void *data, PfBounds *values)
{
    const Scratch *scratch = data;
    const Scenario *scenario = scratch->scenario;
    pf_explore_bounds(&scenario->layout, scenario->rules, scenario->world, &scratch->play.settings,
                      scenario->campaign != NULL, values);
    if (scratch->play.campaign != NULL)
        pf_campaign_bounds(&scratch->play, values);
}

static const PfLevel *level(const void *data)
{
    return ((const Scenario *)data)->rules->level;
}

const PfExploreRules *pf_explore_rules(const void *scenario)
{
    return ((const Scenario *)scenario)->rules;
}

void *pf_explore_altered(const void *data, PfLevel *altered)
{
    const Scenario *original = data;
    Scenario *scenario = g_memdup2(original, sizeof *original);
    PfExploreRules *rules = scenario->rules = g_memdup2(original->rules, sizeof *rules);
    rules->level = altered;
    rules->trait_rows = g_memdup2(rules->trait_rows, altered->n_entities * sizeof(uint32_t));
    for (size_t i = 0; i < altered->n_entities; i++)
        if (altered->entities[i].type_index != original->rules->level->entities[i].type_index)
            rules->trait_rows[i] = altered->entities[i].type_index;
    scenario->layout.n_floor_blocks = 0;
    prepare(scenario, NULL);
    return scenario;
}

void pf_explore_altered_free(void *data)
{
    Scenario *scenario = data;
    pf_layout_clear(&scenario->layout);
    pf_world_free(scenario->world);
    g_free(scenario->rules->trait_rows);
    g_free(scenario->rules);
    g_free(scenario);
}

const PfModel pf_explore_model = {
    .name = "explore",
    .version = "5",
    .summary = "Human-like players explore a level: where they go, what they miss, where they die",
    .starter = "models/explore/sim/assets/starter",
    .roles = {{[PF_MEASURE_FAILURE] = "died",
               [PF_MEASURE_HARM] = "damage",
               [PF_MEASURE_TIME] = "distance"},
              .failed_run = "a death"},
    .event_fields = pf_explore_event_fields,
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
