#include "worker/cell_runner.h"

#include "common/base/message.h"
#include "common/job/job.h"
#include "worker/external/simulator.h"

#include <math.h>

struct PfCellRunner {
    PfLoadedJob *loaded;
    const PfLayout *layout;
    uint64_t axis_hashes[PF_MAX_AXES];
    uint64_t *column_hashes; /* Of their paths, axis by axis. */
    size_t n_column_hashes;

    GHashTable *states; /* By the bytes of their keys. */
    PfThreadState *state;
    struct PfRunControl *control;
    size_t key_bytes;
    double *scenario_key;
    uint64_t cell_key;
    double *values;
};

PfCellRunner *pf_cell_runner_new(PfLoadedJob *loaded)
{
    PfCellRunner *runner = g_new0(PfCellRunner, 1);
    runner->loaded = pf_loaded_job_ref(loaded);
    runner->layout = pf_loaded_job_layout(loaded);
    runner->states =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                              (GDestroyNotify)pf_thread_state_free);
    runner->key_bytes = pf_scenario_cache_key_size(loaded->scenarios) * sizeof(double);
    runner->scenario_key = g_malloc0(runner->key_bytes + 1);
    runner->values = g_new0(double, runner->layout->n_values + 1);

    const PfRecipe *recipe = runner->layout->recipe;
    for (size_t a = 0; a < recipe->n_axes; a++) {
        runner->axis_hashes[a] = pf_hash_text(recipe->axes[a]->name);
        for (size_t c = 0; c < recipe->axes[a]->n_columns; c++)
            PF_APPEND(runner, column_hashes, pf_hash_text(recipe->axes[a]->columns[c]->path));
    }
    return runner;
}

void pf_cell_runner_free(PfCellRunner *runner)
{
    if (runner == NULL)
        return;
    g_hash_table_unref(runner->states);
    pf_loaded_job_unref(runner->loaded);
    g_free(runner->column_hashes);
    g_free(runner->scenario_key);
    g_free(runner->values);
    g_free(runner);
}

PfLoadedJob *pf_cell_runner_job(const PfCellRunner *runner)
{
    return runner->loaded;
}

void pf_cell_runner_set_control(PfCellRunner *runner, struct PfRunControl *control)
{
    runner->control = control;
}

uint64_t pf_cell_runner_key(const PfCellRunner *runner)
{
    return runner->cell_key;
}

static uint64_t bits_of(double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static uint64_t hash_value(const PfColumn *column, double value)
{
    const bool is_index = column->n_texts > 0 && value >= 0 && value < (double)column->n_texts;
    return is_index ? pf_hash_text(column->texts[(size_t)value]) : bits_of(value);
}

/* Sums make the key independent of the order of axes and columns, and of the other cells. */
static void compute_keys(PfCellRunner *runner, const double *const *rows)
{
    const PfRecipe *recipe = runner->layout->recipe;
    const uint64_t *path_hash = runner->column_hashes;
    double *structural = runner->scenario_key;
    runner->cell_key = 0;
    for (size_t a = 0; a < recipe->n_axes; a++) {
        const PfAxis *axis = recipe->axes[a];
        uint64_t row_key = 0;
        for (size_t c = 0; c < axis->n_columns; c++, path_hash++) {
            if (axis->columns[c]->structural)
                *structural++ = rows[a][c];
            if (!isnan(rows[a][c]))
                row_key += pf_hash_pair(*path_hash, hash_value(axis->columns[c], rows[a][c]));
        }
        runner->cell_key += axis->paired ? 0 : pf_hash_pair(runner->axis_hashes[a], row_key);
    }
}

static PfThreadState *find_state(PfCellRunner *runner, GError **error)
{
    const PfThreadState *last = runner->state;
    if (last != NULL &&
        (runner->key_bytes == 0 || memcmp(last->key, runner->scenario_key, runner->key_bytes) == 0))
        return runner->state;
    g_autoptr(GBytes) key = g_bytes_new(runner->scenario_key, runner->key_bytes);
    PfThreadState *state = g_hash_table_lookup(runner->states, key);
    if (state != NULL)
        return state;
    if (last != NULL &&
        pf_scenario_cache_is_full(runner->loaded->scenarios, g_hash_table_size(runner->states))) {
        g_autoptr(GBytes) last_key = g_bytes_new(last->key, runner->key_bytes);
        g_hash_table_remove(runner->states, last_key);
    }
    state = pf_thread_state_new(runner->loaded, runner->scenario_key, error);
    if (state != NULL)
        g_hash_table_insert(runner->states, g_steal_pointer(&key), state);
    return state;
}

PfThreadState *pf_cell_runner_seek(PfCellRunner *runner, const double *const *rows, GError **error)
{
    compute_keys(runner, rows);
    runner->state = find_state(runner, error);
    return runner->state != NULL && pf_thread_state_bind(runner->state, rows, error) ? runner->state
                                                                                     : NULL;
}

PfThreadState *pf_cell_runner_seek_cell(PfCellRunner *runner, const PfJob *job, uint64_t cell,
                                        GError **error)
{
    const double *rows[PF_MAX_AXES] = {0};
    for (size_t a = 0; a < runner->layout->recipe->n_axes; a++)
        rows[a] = pf_job_row(job, a, pf_layout_position(runner->layout, cell, a));
    return pf_cell_runner_seek(runner, rows, error);
}

bool pf_cell_runner_bounds(PfCellRunner *runner, PfBounds *bounds, GError **error)
{
    const PfLayout *layout = runner->layout;
    PfThreadState *state = runner->state;
    if (layout->n_bounds == 0)
        return true;
    if (!state->is_prepared && !pf_thread_state_prepare(state, error))
        return false;
    if (state->cached->scenario->model->bounds != NULL)
        state->cached->scenario->model->bounds(state->scratch, state->bounds);
    for (const PfField *field = layout->fields; field < layout->fields + layout->n_fields; field++)
        for (size_t i = 0; field->measure->bounded_by_cell && i < field->size; i++) {
            const uint32_t source = state->cached->sources[field->slot + i];
            *bounds++ = source == PF_NOT_IN_SCENARIO ? (PfBounds){0} : state->bounds[source];
        }
    return true;
}

/* Passes only an optional measure that was left out. */
static bool check_not_finite(const PfLayout *layout, size_t slot, double value, GError **error)
{
    const PfField *field = layout->fields;
    while (field->measure->grid || slot >= field->slot + field->size)
        field++;
    if (bits_of(value) == bits_of(PF_ABSENT) && field->measure->optional)
        return true;
    return pf_fail(error, "the measure '%s' is %s", field->measure->name,
                   isnan(value) ? "not a number" : "infinite");
}

/** May say no of numbers so large that their sum is not. */
static bool are_finite(const double *values, size_t count)
{
    double sum = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return isfinite(sum);
}

static bool gather_values(PfCellRunner *runner, GError **error)
{
    const uint32_t *sources = runner->state->cached->sources;
    const double *outputs = runner->state->outputs;
    double *values = runner->values;
    const size_t count = runner->layout->n_values;
    for (size_t i = 0; i < count; i++) {
        values[i] = sources[i] == PF_NOT_IN_SCENARIO ? NAN : outputs[sources[i]];
        if (G_UNLIKELY(!isfinite(values[i])) && sources[i] != PF_NOT_IN_SCENARIO &&
            !check_not_finite(runner->layout, i, values[i], error))
            return false;
    }
    return true;
}

const double *pf_cell_runner_run(PfCellRunner *runner, uint32_t run, uint32_t n_following,
                                 PfTrace *trace, GError **error)
{
    PfThreadState *state = runner->state;
    if (!state->is_prepared && !pf_thread_state_prepare(state, error))
        return NULL;
    const uint64_t seed = runner->layout->recipe->seed;
    PfRun context = {.random = pf_random_stream(seed, runner->cell_key, run),
                     .values = state->outputs,
                     .grids = state->grids,
                     .wanted = trace != NULL ? NULL : state->cached->wanted,
                     .trace = trace,
                     .seed = seed,
                     .key = runner->cell_key,
                     .number = run,
                     .n_following = n_following,
                     .control = runner->control};
    if (!state->cached->scenario->model->run(state->scratch, &context, error))
        return NULL;
    if (state->cached->is_in_order && are_finite(state->outputs, runner->layout->n_values))
        return state->outputs;
    return gather_values(runner, error) ? runner->values : NULL;
}

bool pf_cell_runner_foresee(PfCellRunner *runner)
{
    PfThreadState *state = runner->state;
    const PfRun first = {.seed = runner->layout->recipe->seed,
                         .key = runner->cell_key,
                         .n_following = runner->layout->runs.min - 1};
    return state->is_prepared &&
           pf_simulator_of(runner->loaded->model)->foresee(state->scratch, &first);
}
