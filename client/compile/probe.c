#include "client/compile/probe.h"

#include "common/base/digest.h"
#include "common/base/process.h"
#include "worker/cell_runner.h"
#include "worker/external/simulator.h"
#include "worker/run_control.h"

#include <math.h>

/* Two seeds of a fair die agree one time in six, so more are tried while they are cheap. */
enum { LEAST_SEEDS = 2, MOST_SEEDS = 64 };
#define SECONDS 1.0

typedef struct {
    const PfCompiled *compiled;
    PfCellRunner *runner;
    PfThreadState *state;
    bool *was_given; /* By field. */
    PfDigest outcomes[MOST_SEEDS];
    uint32_t n_seeds, n_failed;
    bool repeats, varies;
} Probe;

static bool play(Probe *probe, uint32_t run, PfDigest *outcome, GError **error)
{
    const PfLayout *layout = probe->compiled->layout;
    const double *values = pf_cell_runner_run(probe->runner, run, 0, NULL, error);
    *outcome = (PfDigest){0};
    probe->n_failed += values == NULL;
    if (values == NULL)
        return pf_forgive_run(probe->compiled->job, error);
    for (size_t f = 0; f < layout->n_fields; f++) {
        const PfField *field = &layout->fields[f];
        for (size_t i = 0; i < field->size && !probe->was_given[f]; i++)
            probe->was_given[f] = field->measure->grid || !isnan(values[field->slot + i]);
    }
    g_autoptr(GByteArray) record = g_byte_array_new();
    g_byte_array_append(record, (const uint8_t *)values, layout->n_values * (guint)sizeof *values);
    pf_thread_state_flush_grids(probe->state, record);
    *outcome = pf_digest(record->data, record->len);
    return true;
}

static bool play_all(Probe *probe, GError **error)
{
    probe->state = pf_cell_runner_seek_cell(probe->runner, probe->compiled->job, 0, error);
    if (probe->state == NULL)
        return false;
    const double end = pf_now() + SECONDS;
    for (uint32_t run = 0; run < MOST_SEEDS && (run < LEAST_SEEDS || pf_now() < end); run++) {
        if (!play(probe, run, &probe->outcomes[probe->n_seeds++], error))
            return false;
        probe->varies |= !pf_digest_equal(&probe->outcomes[0], &probe->outcomes[run]);
    }
    /* Backwards, so that a loaded job that counts its runs cannot fall into step. */
    for (uint32_t run = probe->n_seeds; probe->repeats && run-- > 0;) {
        PfDigest again;
        if (!play(probe, run, &again, error))
            return false;
        probe->repeats = pf_digest_equal(&again, &probe->outcomes[run]);
    }
    return true;
}

static void warn(const Probe *probe)
{
    const PfModel *model = probe->compiled->model;
    const PfLayout *layout = probe->compiled->layout;
    if (probe->n_failed >= 2 * probe->n_seeds) {
        pf_caution("all %u runs of the first cell failed; `playfarm replay` shows how.",
                   probe->n_seeds);
        return;
    }
    if (!probe->repeats && !model->unrepeatable)
        pf_caution("the simulator '%s' does not repeat: one seed gave two different runs. "
                   "Take all chance from the seed, or say \"repeatable\": false in its hello.",
                   model->name);
    if (probe->repeats && !probe->varies)
        pf_caution("the simulator '%s' ignores its seed, or leaves little to chance in the "
                   "first cell: %u seeds gave the same run.",
                   model->name, probe->n_seeds);
    for (size_t f = 0; f < layout->n_fields; f++)
        if (!probe->was_given[f])
            pf_caution("none of %u runs of '%s' gave the measure '%s'.", probe->n_seeds,
                       model->name, layout->fields[f].measure->name);
}

bool pf_probe_simulator(const PfCompiled *compiled, GError **error)
{
    if (pf_simulator_of(compiled->model) == NULL)
        return true;
    g_autoptr(PfLoadedJob) loaded = pf_loaded_job_of(compiled->model, compiled->job, error);
    if (loaded == NULL)
        return false;
    g_autoptr(PfCellRunner) runner = pf_cell_runner_new(loaded);
    g_autofree bool *was_given = g_new0(bool, compiled->layout->n_fields);
    Probe probe = {compiled, runner, .was_given = was_given, .repeats = true};
    if (!play_all(&probe, error)) {
        g_autofree char *name = pf_job_cell_name(compiled->job, compiled->layout, 0);
        g_prefix_error(error, "a run of %s failed: ", name);
        return false;
    }
    warn(&probe);
    return true;
}
