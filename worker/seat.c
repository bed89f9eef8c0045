#include "worker/seat.h"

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

PfSeat *pf_seat_new(PfProgram *program, const double *key, GError **error)
{
    const PfScene *scene = pf_program_borrow(program, key, error);
    if (scene == NULL)
        return NULL;
    const PfScenario *scenario = scene->scenario;
    const size_t n_parameters = scenario->description->n_parameters;
    PfSeat *seat = g_new(PfSeat, 1);
    *seat = (PfSeat){.program = program,
                     .scene = scene,
                     .key = g_memdup2(key, pf_program_key_size(program) * sizeof *key),
                     .scratch = scenario->model->new_scratch(scenario->data),
                     .values = g_memdup2(scenario->values, n_parameters * sizeof(double)),
                     .bound = g_new0(double, scene->n_swept),
                     .changed = g_new(uint32_t, n_parameters),
                     .outputs = g_new0(double, scenario->n_values + 1),
                     .bounds = new_bounds(scenario),
                     .grids = g_new0(int64_t *, scenario->n_grids + 1)};
    return seat;
}

void pf_seat_free(PfSeat *seat)
{
    const PfScenario *scenario = seat->scene->scenario;
    scenario->model->free_scratch(seat->scratch);
    for (size_t i = 0; i < scenario->n_grids; i++)
        g_free(seat->grids[i]);
    pf_program_return(seat->program, seat->scene);
    g_free(seat->grids);
    g_free(seat->bounds);
    g_free(seat->outputs);
    g_free(seat->changed);
    g_free(seat->bound);
    g_free(seat->values);
    g_free(seat->key);
    g_free(seat);
}

static bool assign(PfSeat *seat, const PfColumn *column, const PfSceneColumn *target, double value,
                   GError **error)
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
    seat->values[target->parameter] = value;
    return true;
}

static void apply_changes(PfSeat *seat, const double *const *rows)
{
    const PfScene *scene = seat->scene;
    bool inherits = false;
    for (size_t i = 0; i < scene->n_changes; i++) {
        const PfSceneChange *change = &scene->changes[i];
        double *value = &seat->values[change->parameter];
        const double operand = rows[change->axis][change->column];
        if (i == 0 || change[-1].parameter != change->parameter)
            inherits = isnan(*value) && change->inherited >= 0;
        if (isnan(operand) || (inherits && change->is_inherited))
            continue;
        *value =
            pf_change_apply(scene->scenario->description->parameters[change->parameter],
                            (PfChange){change->operation, operand},
                            inherits && isnan(*value) ? seat->values[change->inherited] : *value);
    }
}

/* Axes set their values first. Then they add to whatever that leaves, and then multiply it. */
static bool apply_rows(PfSeat *seat, const double *const *rows, GError **error)
{
    const PfScene *scene = seat->scene;
    const PfRecipe *recipe = pf_program_layout(seat->program)->recipe;
    for (size_t i = 0; i < scene->n_swept; i++)
        seat->values[scene->swept[i]] = scene->scenario->values[scene->swept[i]];

    const PfSceneColumn *targets = scene->columns;
    for (size_t a = 0; a < recipe->n_axes; targets += recipe->axes[a++]->n_columns) {
        const PfAxis *axis = recipe->axes[a];
        for (size_t c = 0; !axis->scales && c < axis->n_columns; c++)
            if (!isnan(rows[a][c]) &&
                !assign(seat, axis->columns[c], &targets[c], rows[a][c], error))
                return false;
    }
    apply_changes(seat, rows);
    return true;
}

bool pf_seat_bind(PfSeat *seat, const double *const *rows, GError **error)
{
    const PfScene *scene = seat->scene;
    const PfDescription *description = scene->scenario->description;
    const bool was_bound = seat->is_bound;
    seat->is_bound = false;
    if (!apply_rows(seat, rows, error))
        return false;

    PfBinding binding = {seat->values, seat->changed, 0};
    for (size_t i = 0; i < scene->n_swept; i++) {
        const uint32_t index = scene->swept[i];
        const double value = seat->values[index];
        if (was_bound && value == seat->bound[i])
            continue;
        if (!isnan(value) &&
            !pf_parameter_check(description->parameters[index], value, PF_NOWHERE, error))
            return false;
        seat->bound[i] = value;
        seat->changed[binding.n_changed++] = index;
    }
    if (!was_bound)
        for (binding.n_changed = 0; binding.n_changed < description->n_parameters;
             binding.n_changed++)
            seat->changed[binding.n_changed] = (uint32_t)binding.n_changed;
    return seat->is_bound = scene->scenario->model->bind(seat->scratch, &binding, error);
}

bool pf_seat_prepare(PfSeat *seat, GError **error)
{
    if (!pf_program_prepare(seat->program, seat->scene, error))
        return false;
    for (size_t i = 0; i < seat->scene->n_grids; i++) {
        const PfSceneGrid *grid = &seat->scene->grids[i];
        if (grid->place != PF_SCENE_NONE && seat->grids[grid->place] == NULL)
            seat->grids[grid->place] = g_new0(int64_t, grid->size + 1);
    }
    return seat->is_prepared = true;
}

static void encode_grid(const PfSceneGrid *grid, const int64_t *sums, uint32_t mask_size,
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

void pf_seat_flush_grids(PfSeat *seat, GByteArray *records)
{
    const PfLayout *layout = pf_program_layout(seat->program);
    for (size_t i = 0; layout->n_grids > 0 && seat->is_prepared && i < layout->n_fields; i++) {
        const PfField *field = &layout->fields[i];
        if (!field->measure->grid)
            continue;
        const PfSceneGrid *grid = &seat->scene->grids[field->slot];
        int64_t none = 0, *sums = grid->place == PF_SCENE_NONE ? &none : seat->grids[grid->place];
        if (records != NULL)
            encode_grid(grid, sums, field->mask_size, records);
        memset(sums, 0, grid->size * sizeof *sums);
    }
}
