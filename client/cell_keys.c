#include "client/cell_keys.h"

#include "worker/cell_runner.h"
#include "worker/external/simulator.h"

/* Keeping a cell costs about as much as two quick runs. */
enum { MOST_CELLS = 1000000, MOST_SLIGHT_CELLS = 20000, FEWEST_RUNS_WORTH_KEEPING = 32 };

typedef struct {
    const PfCompiled *compiled;
    GHashTable *digests;   /* Of the job's files, by name. */
    GPtrArray *files_read; /* Of PfInput, since the last scenario was described. */
    GHashTable *scenarios; /* For the values of the structural columns, a PfFingerprint. */
    size_t key_bytes;
} KeyMaker;

static void add_outputs(PfFingerprint *print, const PfDescription *description)
{
    PfDescription outputs = *description;
    outputs.n_parameters = outputs.n_descriptors = 0;
    pf_fingerprint_add_message(print, &outputs);
}

static void add_inputs(PfFingerprint *print, const KeyMaker *maker, const PfScenario *scenario)
{
    size_t count;
    const PfAssignment *assignments = pf_setup_assignments(scenario->setup, &count);
    for (size_t i = 0; i < count; i++) {
        pf_fingerprint_add_text(print, assignments[i].path);
        pf_fingerprint_add_text(print, assignments[i].text);
    }
    for (guint i = 0; i < maker->files_read->len; i++) {
        const PfInput *input = maker->files_read->pdata[i];
        pf_fingerprint_add_message(print, g_hash_table_lookup(maker->digests, input->name));
    }
}

/** A scenario is described when its first cell is sought, so the files just read are its own. */
static PfFingerprint scenario_of(const KeyMaker *maker, const PfThreadState *state)
{
    g_autoptr(GBytes) key = g_bytes_new(state->key, maker->key_bytes);
    PfFingerprint *print = g_hash_table_lookup(maker->scenarios, key);
    if (print == NULL) {
        g_hash_table_insert(maker->scenarios, g_steal_pointer(&key),
                            print = g_new0(PfFingerprint, 1));
        add_outputs(print, state->cached->scenario->description);
        if (maker->compiled->model->fingerprint == NULL)
            add_inputs(print, maker, state->cached->scenario);
    }
    g_ptr_array_set_size(maker->files_read, 0);
    return *print;
}

static bool make_keys(const KeyMaker *maker, PfCellRunner *runner, PfFingerprint *keys)
{
    const PfCompiled *compiled = maker->compiled;
    for (uint64_t cell = 0; cell < compiled->layout->n_cells; cell++) {
        const PfThreadState *state = pf_cell_runner_seek_cell(runner, compiled->job, cell, NULL);
        if (state == NULL)
            return false;
        const uint64_t stream = pf_cell_runner_key(runner);
        keys[cell] = scenario_of(maker, state);
        PF_FINGERPRINT_ADD(&keys[cell], stream);
        if (compiled->model->fingerprint != NULL)
            compiled->model->fingerprint(state->scratch, &keys[cell]);
        else
            pf_fingerprint_add(&keys[cell], state->values,
                               state->cached->scenario->description->n_parameters *
                                   sizeof *state->values);
    }
    return true;
}

static bool is_worth_keys(const PfCompiled *compiled, bool trusts_simulator)
{
    const PfSimulator *simulator = pf_simulator_of(compiled->model);
    const PfLayout *layout = compiled->layout;
    return compiled->job->repeatable &&
           (simulator == NULL || trusts_simulator ||
            (simulator->spec != NULL && simulator->spec->is_build)) &&
           layout->n_cells <=
               (layout->runs.max < FEWEST_RUNS_WORTH_KEEPING ? MOST_SLIGHT_CELLS : MOST_CELLS);
}

void pf_add_cell_keys(PfCompiled *compiled, bool trusts_simulator)
{
    PfJob *job = compiled->job;
    g_autoptr(GPtrArray) files_read = g_ptr_array_new();
    g_autoptr(PfLoadedJob) loaded = is_worth_keys(compiled, trusts_simulator)
                                        ? pf_loaded_job_of(compiled->model, job, NULL)
                                        : NULL;
    if (loaded == NULL)
        return;
    g_autoptr(GHashTable) digests = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < job->recipe->n_files; i++)
        g_hash_table_insert(digests, job->recipe->files[i]->name, job->recipe->files[i]);
    g_autoptr(GHashTable) scenarios =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free);
    const KeyMaker maker = {compiled, digests, files_read, scenarios,
                            pf_scenario_cache_key_size(loaded->scenarios) * sizeof(double)};
    pf_inputs_log_reads(loaded->inputs, files_read);
    g_autoptr(PfCellRunner) runner = pf_cell_runner_new(loaded);
    g_autofree PfFingerprint *keys = g_new(PfFingerprint, compiled->layout->n_cells);
    if (make_keys(&maker, runner, keys))
        job->cell_keys = (ProtobufCBinaryData){compiled->layout->n_cells * sizeof *keys,
                                               (uint8_t *)g_steal_pointer(&keys)};
}
