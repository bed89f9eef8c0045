#include "tests/fuzz/targets.h"

#include "common/model/scenario.h"
#include "worker/external/program/batch.h"

static void hear_nothing(G_GNUC_UNUSED PfTrace *trace, G_GNUC_UNUSED const PfEvent *event,
                         G_GNUC_UNUSED const char *sentence)
{
}

static bool accepts_answer(const PfScenario *scenario, const char *line)
{
    const PfExternalScenario *external = scenario->data;
    g_autoptr(GPtrArray) grids = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < external->measures->len; i++)
        if (pf_external_scenario_measure(external, i)->spec.grid)
            g_ptr_array_add(grids,
                            g_new0(int64_t, pf_external_scenario_measure(external, i)->size));
    g_autofree double *values = g_new(double, external->n_values + 1);
    PfRun run = {.values = values, .grids = (int64_t **)grids->pdata};
    PfBatch *batch = pf_batch_new(external);
    const bool is_sound =
        pf_batch_read(batch, line, strlen(line), 1, &(PfTrace){hear_nothing}, NULL) &&
        pf_batch_deliver(batch, 0, &run, NULL);
    pf_batch_free(batch);
    return is_sound;
}

/* A hello, and on the next line an answer. */
bool accepts_simulator(G_GNUC_UNUSED const Target *target, GBytes *bytes)
{
    g_autofree char *hello =
        g_strndup(g_bytes_get_data(bytes, NULL) ?: "", g_bytes_get_size(bytes));
    char *answer = hello;
    strsep(&answer, "\n");
    PfOffer offer = PF_OFFER__INIT;
    offer.model = "game";
    offer.hello = hello;
    g_autoptr(PfSimulator) simulator = pf_stand_in_new(&offer, NULL);
    g_autoptr(PfInputs) inputs = pf_inputs_new_sealed();
    g_autoptr(PfScenario) scenario =
        simulator ? pf_scenario_new(&simulator->model, NULL, 0, inputs, NULL) : NULL;
    return scenario != NULL && answer != NULL && accepts_answer(scenario, answer);
}
