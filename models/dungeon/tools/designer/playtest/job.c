#include "models/dungeon/tools/designer/playtest/job.h"

#include "common/input/yaml.h"
#include "models/dungeon/tools/designer/entities.h"
#include "models/dungeon/tools/designer/request.h"
#include "models/explore/sim/explore.h"

enum { SWEEP_RUNS = 2000 };

static const char *const CAMPAIGN[][2] = {
    {"campaign.rules", "thesis-quest"},
    {"types.enemy_low.group", "2 brute + 1 sniper"},
    {"types.enemy_medium.group", "1 brute_elite + 1 sniper + 2 minion"},
    {"types.enemy_high.group", "1 brute_elite + 1 sniper_elite + 4 minion"},
    {"types.boss.group", "1 brute_boss + 4 minion"},
};

/** Another game has other monsters, so its groups are left to the user. */
static void add_campaign(json_t *params)
{
    if (json_object_get(params, "campaign.rules") != NULL)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(CAMPAIGN); i++)
        if (json_object_get(params, CAMPAIGN[i][0]) == NULL)
            json_object_set_new(params, CAMPAIGN[i][0], json_string(CAMPAIGN[i][1]));
}

/** Anything but names could make the job read a file. */
static bool check_profiles(const json_t *profiles, GError **error)
{
    const size_t count = json_array_size(profiles);
    bool are_names = count > 0 && count <= PF_PLAYTEST_MAX_PROFILES;
    for (size_t i = 0; i < count; i++)
        are_names &= json_is_string(json_array_get(profiles, i));
    return are_names ||
           pf_refuse(error, PF_NOWHERE, "choose 1 to %d profiles", PF_PLAYTEST_MAX_PROFILES);
}

static json_t *job_json(json_t *params, const json_t *request, int runs, GError **error)
{
    json_t *profiles = json_object_get(request, "profiles");
    if (!check_profiles(profiles, error))
        return NULL;
    if (pf_asked_flag(request, "campaign"))
        add_campaign(params);
    return json_pack("{s:s,s:i,s:O,s:{s:O}}", "model", "explore", "runs", runs, "params", params,
                     "sweep", "profile", profiles);
}

static GBytes *job_text(const json_t *job)
{
    char *text = json_dumps(job, 0);
    return g_bytes_new_with_free_func(text, strlen(text), free, text);
}

PfCompiled *pf_playtest_compile(const PfDesignDocument *design, const json_t *request,
                                json_t **parsed, GError **error)
{
    static const PfModel *const models[] = {&pf_explore_model, NULL};
    g_autoptr(PfInputs) inputs = pf_inputs_new_recording();
    json_auto_t *params =
        pf_design_document_stage(design, json_object_get(request, "document"), inputs, error);
    const int runs = pf_asked_number(request, "runs", 1, PF_PLAYTEST_MAX_RUNS);
    json_auto_t *job = params != NULL ? job_json(params, request, runs, error) : NULL;
    if (job == NULL || (*parsed = pf_design_level(params, inputs, NULL, error)) == NULL)
        return NULL;
    g_autoptr(GBytes) text = job_text(job);
    g_autoptr(PfNode) document = pf_job_file_parse(text, "playtest", NULL, error);
    return document != NULL ? pf_compile(document, inputs, models, error) : NULL;
}

char *pf_playtest_sweep(const PfDesignDocument *design, const json_t *request, GError **error)
{
    json_auto_t *params = pf_design_document_params(design);
    json_auto_t *job = job_json(params, request, SWEEP_RUNS, error);
    if (job == NULL)
        return NULL;
    if (json_object_get(params, "damage_scale") == NULL &&
        json_object_get(params, "campaign.rules") == NULL)
        json_object_set_new(json_object_get(job, "sweep"), "damage_scale",
                            json_pack("[f,i,f,i]", 0.5, 1, 1.5, 2));
    g_autoptr(GBytes) text = job_text(job);
    g_autoptr(PfNode) document = pf_yaml_parse(text, "playtest", error);
    return document != NULL ? pf_yaml_format(document) : NULL;
}
