#include "worker/thread_state.h"

#include "common/model/change.h"
#include "common/sums/record.h"

#include <math.h>

/* The declared ranges, which stand wherever the model gives nothing for the cell. */
static PfBounds *new_bounds(const PfScenario *scenario)
{
    const PfDescription *description = scenario->description;
    PfBounds *bounds = g_new0(PfBounds, scenario->n_values + 1);
    for (size_t m = 0; m < description->n_measures; m++) {
        const PfMeasure *measure = description->measures[m];
        const PfBounds declared = {measure->min < measure->max ? (float)measure->min : NAN,
                                   (float)measure->max};
        for (size_t i = 0; !measure->grid && i < pf_measure_size(description, measure); i++)
            bounds[scenario->places[m] + i] = declared;
    }
    return bounds;
}

PfThreadState *pf_thread_state_new(PfLoadedJob *loaded, const double *key, GError **error)
{
    const PfJobScenario *cached = pf_scenario_cache_borrow(loaded->scenarios, key, error);
    if (cached == NULL)
        return NULL;
    const PfScenario *scenario = cached->scenario;
    const size_t n_parameters = scenario->description->n_parameters;
    PfThreadState *state = g_new(PfThreadState, 1);
    *state = (PfThreadState){
        .loaded = loaded,
        .cached = cached,
        .key = g_memdup2(key, pf_scenario_cache_key_size(loaded->scenarios) * sizeof *key),
        .scratch = scenario->model->new_scratch(scenario->data),
        .values = g_memdup2(scenario->values, n_parameters * sizeof(double)),
        .bound = g_new0(double, cached->n_swept),
        .changed = g_new(uint32_t, n_parameters),
        .outputs = g_new0(double, scenario->n_values + 1),
        .bounds = new_bounds(scenario),
        .grids = g_new0(int64_t *, scenario->n_grids + 1)};
    return state;
}

void pf_thread_state_free(PfThreadState *state)
{
    const PfScenario *scenario = state->cached->scenario;
    scenario->model->free_scratch(state->scratch);
    for (size_t i = 0; i < scenario->n_grids; i++)
        g_free(state->grids[i]);
    pf_scenario_cache_return(state->loaded->scenarios, state->key);
    g_free(state->grids);
    g_free(state->bounds);
    g_free(state->outputs);
    g_free(state->changed);
    g_free(state->bound);
    g_free(state->values);
    g_free(state->key);
    g_free(state);
}

static bool assign(PfThreadState *state, const PfColumn *column, const PfScenarioColumn *target,
                   double value, GError **error)
{
    if (target->parameter < 0)
        return pf_refuse(error, PF_NOWHERE, "there is no parameter '%s' with these settings",
                         column->path);
    if (column->structural || column->operation != PF_OPERATION__SET)
        return true;
    if (target->choices != NULL) {
        value =
            value >= 0 && value < (double)column->n_texts ? target->choices[(size_t)value] : NAN;
        if (isnan(value))
            return pf_refuse(error, PF_NOWHERE, "%s has no such choice with these settings",
                             column->path);
    }
    state->values[target->parameter] = value;
    return true;
}

static void apply_changes(PfThreadState *state, const double *const *rows)
{
    const PfJobScenario *cached = state->cached;
    bool inherits = false;
    for (size_t i = 0; i < cached->n_changes; i++) {
        const PfScenarioChange *change = &cached->changes[i];
        double *value = &state->values[change->parameter];
        const double operand = rows[change->axis][change->column];
        if (i == 0 || change[-1].parameter != change->parameter)
            inherits = isnan(*value) && change->inherited >= 0;
        if (isnan(operand) || (inherits && change->is_inherited))
            continue;
        *value =
            pf_change_apply(cached->scenario->description->parameters[change->parameter],
                            (PfChange){change->operation, operand},
                            inherits && isnan(*value) ? state->values[change->inherited] : *value);
    }
}

/* Axes set their values first. Then they add to whatever that leaves, and then multiply it. */
static bool apply_rows(PfThreadState *state, const double *const *rows, GError **error)
{
    const PfJobScenario *cached = state->cached;
    const PfRecipe *recipe = pf_loaded_job_layout(state->loaded)->recipe;
    for (size_t i = 0; i < cached->n_swept; i++)
        state->values[cached->swept[i]] = cached->scenario->values[cached->swept[i]];

    const PfScenarioColumn *targets = cached->columns;
    for (size_t a = 0; a < recipe->n_axes; targets += recipe->axes[a++]->n_columns) {
        const PfAxis *axis = recipe->axes[a];
        for (size_t c = 0; !axis->scales && c < axis->n_columns; c++)
            if (!isnan(rows[a][c]) &&
                !assign(state, axis->columns[c], &targets[c], rows[a][c], error))
                return false;
    }
    apply_changes(state, rows);
    return true;
}

bool pf_thread_state_bind(PfThreadState *state, const double *const *rows, GError **error)
{
    const PfJobScenario *cached = state->cached;
    const PfDescription *description = cached->scenario->description;
    const bool was_bound = state->is_bound;
    state->is_bound = false;
    if (!apply_rows(state, rows, error))
        return false;

    PfBinding binding = {state->values, state->changed, 0};
    for (size_t i = 0; i < cached->n_swept; i++) {
        const uint32_t index = cached->swept[i];
        const double value = state->values[index];
        if (was_bound && value == state->bound[i])
            continue;
        if (!isnan(value) &&
            !pf_parameter_check(description->parameters[index], value, PF_NOWHERE, error))
            return false;
        state->bound[i] = value;
        state->changed[binding.n_changed++] = index;
    }
    if (!was_bound)
        for (binding.n_changed = 0; binding.n_changed < description->n_parameters;
             binding.n_changed++)
            state->changed[binding.n_changed] = (uint32_t)binding.n_changed;
    return state->is_bound = cached->scenario->model->bind(state->scratch, &binding, error);
}

bool pf_thread_state_prepare(PfThreadState *state, GError **error)
{
    if (!pf_scenario_cache_prepare(state->loaded->scenarios, state->key, error))
        return false;
    for (size_t i = 0; i < state->cached->n_grids; i++) {
        const PfScenarioGrid *grid = &state->cached->grids[i];
        if (grid->place != PF_NOT_IN_SCENARIO && state->grids[grid->place] == NULL)
            state->grids[grid->place] = g_new0(int64_t, grid->size + 1);
    }
    return state->is_prepared = true;
}

static void encode_grid(const PfScenarioGrid *grid, const int64_t *sums, uint32_t mask_size,
                        GByteArray *records)
{
    uint32_t n_entries = 0, previous = 0;
    for (size_t i = 0; i < grid->size; i++)
        n_entries += sums[i] != 0;
    g_byte_array_append(records, grid->mask, mask_size);
    g_byte_array_append(records, (const uint8_t *)&n_entries, sizeof n_entries);
    const guint start = records->len;
    g_byte_array_set_size(records, start + n_entries * PF_GRID_ENTRY_BYTES);

    uint8_t *entry = records->data + start;
    for (size_t i = 0; n_entries > 0; i++) {
        if (sums[i] == 0)
            continue;
        const uint32_t step = grid->positions[i] - previous;
        memcpy(entry, &step, sizeof step);
        memcpy(entry + sizeof step, &sums[i], sizeof sums[i]);
        entry += PF_GRID_ENTRY_BYTES;
        previous = grid->positions[i];
        n_entries--;
    }
}

void pf_thread_state_flush_grids(PfThreadState *state, GByteArray *records)
{
    const PfLayout *layout = pf_loaded_job_layout(state->loaded);
    for (size_t i = 0; layout->n_grids > 0 && state->is_prepared && i < layout->n_fields; i++) {
        const PfField *field = &layout->fields[i];
        if (!field->measure->grid)
            continue;
        const PfScenarioGrid *grid = &state->cached->grids[field->slot];
        int64_t none = 0,
                *sums = grid->place == PF_NOT_IN_SCENARIO ? &none : state->grids[grid->place];
        if (records != NULL)
            encode_grid(grid, sums, field->mask_size, records);
        memset(sums, 0, grid->size * sizeof *sums);
    }
}
