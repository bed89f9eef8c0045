#include "models/dungeon/tools/room/playtest.h"

#include "common/base/suggest.h"
#include "common/model/scenario.h"
#include "models/dungeon/sim/formats/files.h"
#include "models/explore/sim/explore.h"

#include <math.h>

static const char FILE_NAME[] = "candidate.dungeon";

static bool find_aim(const PfScenario *scenario, PfAssignment aim, uint32_t *place, double *wanted,
                     GError **error)
{
    const PfDescription *description = scenario->description;
    const int index = pf_description_find_measure(description, aim.path);
    if (index >= 0 && pf_measure_is_scalar(description->measures[index])) {
        *place = scenario->places[index];
        return pf_text_number(aim.text, aim.path, aim.place, wanted, error);
    }
    g_autofree const char **names = g_new0(const char *, description->n_measures + 1);
    for (size_t i = 0, count = 0; i < description->n_measures; i++)
        if (pf_measure_is_scalar(description->measures[i]))
            names[count++] = description->measures[i]->name;
    pf_refuse_unknown(error, aim.place, "measure", aim.path, names);
    return false;
}

static bool bind_all(const PfScenario *scenario, void *scratch, GError **error)
{
    const size_t count = scenario->description->n_parameters;
    g_autofree uint32_t *changed = g_new(uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        changed[i] = i;
    return scenario->model->bind(scratch, &(PfBinding){scenario->values, changed, count}, error);
}

/** Every candidate meets the same players: the streams depend on the run's number alone. */
static bool play(const PfDungeonPlaytest *playtest, const PfScenario *scenario, void *scratch,
                 PfDungeonPlaytestResult *result, GError **error)
{
    uint32_t places[PF_TRIAL_MAX_AIMS] = {0}, counts[PF_TRIAL_MAX_AIMS] = {0};
    double wanted[PF_TRIAL_MAX_AIMS] = {0};
    for (guint i = 0; i < playtest->aims->len; i++)
        if (!find_aim(scenario, g_array_index(playtest->aims, PfAssignment, i), &places[i],
                      &wanted[i], error))
            return false;
    g_autofree double *values = g_new0(double, scenario->n_values);
    g_autofree int64_t **grids = g_new0(int64_t *, scenario->n_grids + 1);
    for (uint32_t number = 0; number < playtest->runs; number++) {
        PfRun run = {pf_random_stream(playtest->seed, 0, number), values, grids,
                     .seed = playtest->seed, .number = number};
        if (!scenario->model->run(scratch, &run, error))
            return false;
        for (guint i = 0; i < playtest->aims->len; i++) {
            counts[i] += isnan(values[places[i]]) ? 0U : 1U;
            result->means[i] += isnan(values[places[i]]) ? 0 : values[places[i]];
        }
    }
    for (guint i = 0; i < playtest->aims->len; i++) {
        result->means[i] = counts[i] > 0 ? result->means[i] / counts[i] : NAN;
        result->miss +=
            counts[i] > 0 ? fabs(result->means[i] - wanted[i]) / MAX(1, fabs(wanted[i])) : INFINITY;
    }
    return true;
}

static bool try_room(const PfDungeonPlaytest *playtest, PfDungeonPlaytestResult *result,
                     GError **error)
{
    g_autoptr(PfDungeon) dungeon = pf_dungeon_of_room(&result->suggestion.room, "room");
    char *text = pf_dungeon_format(dungeon);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    g_autoptr(PfInputs) inputs = pf_inputs_new_recording();
    pf_inputs_add(inputs, FILE_NAME, bytes);
    g_autoptr(GArray) settings = g_array_copy(playtest->settings);
    g_array_append_vals(settings, &(PfAssignment){"level.map", FILE_NAME, PF_NOWHERE}, 1);
    const PfModel *model = &pf_explore_model;
    g_autoptr(PfScenario) scenario = pf_scenario_new(
        model, &g_array_index(settings, PfAssignment, 0), settings->len, inputs, error);
    if (scenario == NULL || (model->prepare != NULL && !model->prepare(scenario->data, error)))
        return false;
    for (guint i = 0; i < settings->len; i++) {
        const PfAssignment *setting = &g_array_index(settings, PfAssignment, i);
        if (pf_setup_find(scenario->setup, setting->path) < 0)
            return pf_refuse(
                error, setting->place,
                "explore has no parameter '%s'; `playfarm describe explore` lists them",
                setting->path);
    }
    void *scratch = model->new_scratch(scenario->data);
    const bool played =
        bind_all(scenario, scratch, error) && play(playtest, scenario, scratch, result, error);
    model->free_scratch(scratch);
    return played;
}

static int by_miss(const void *a, const void *b)
{
    const double first = ((const PfDungeonPlaytestResult *)a)->miss,
                 second = ((const PfDungeonPlaytestResult *)b)->miss;
    return (first > second) - (first < second);
}

GArray *pf_trial_rank(const PfDungeonPlaytest *playtest, const GArray *suggestions, GError **error)
{
    if (playtest->aims->len > PF_TRIAL_MAX_AIMS) {
        pf_refuse(error, PF_NOWHERE, "rooms are ranked by at most %d measures", PF_TRIAL_MAX_AIMS);
        return NULL;
    }
    g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(PfDungeonPlaytestResult));
    for (guint i = 0; i < suggestions->len; i++) {
        PfDungeonPlaytestResult result = {.suggestion =
                                              g_array_index(suggestions, PfDungeonSuggestion, i)};
        if (playtest->aims->len > 0 && !try_room(playtest, &result, error))
            return NULL;
        g_array_append_val(results, result);
    }
    g_array_sort(results, by_miss);
    return g_steal_pointer(&results);
}
