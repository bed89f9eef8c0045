#include "models/level/tools/plot/gather.h"

#include "models/level/tools/flat_grid.h"

#include <math.h>
#include <string.h>

/** The result pads grids to the largest, so their true shape is the scenario's. */
static const PfDimension *dimension_of(const PfScenario *scenario, const char *name)
{
    const PfDescription *description = scenario->description;
    for (size_t i = 0; i < description->n_dimensions; i++)
        if (strcmp(description->dimensions[i]->name, name) == 0)
            return description->dimensions[i];
    return NULL;
}

static bool is_same_ground(const PfScenario *first, const PfScenario *second)
{
    const PfLevel *a = pf_scenario_level(first), *b = pf_scenario_level(second);
    const PfDimension *a_x = dimension_of(first, "x"), *b_x = dimension_of(second, "x");
    return a->width == b->width && a->height == b->height && a->tile_size == b->tile_size &&
           memcmp(a->tiles, b->tiles, (size_t)a->width * a->height) == 0 &&
           (a_x == NULL || b_x == NULL || a_x->step == b_x->step);
}

static bool check_one_ground(const PfMapCells *map_cells, const PfCellScenarios *scenarios,
                             GError **error)
{
    const PfResult *result = map_cells->slicing->result;
    size_t stride = 1;
    for (size_t d = result->n_axes; d-- > 0; stride *= result->axes[d]->length) {
        const GArray *kept = map_cells->slice->kept[d];
        for (guint i = 1; i < kept->len && pf_axis_shapes_level(result, result->axes[d]); i++) {
            const size_t steps = g_array_index(kept, size_t, i) - g_array_index(kept, size_t, 0);
            g_autoptr(PfScenario) other = pf_cell_scenario(
                scenarios, g_array_index(map_cells->cells, size_t, 0) + steps * stride, error);
            if (other == NULL)
                return false;
            if (!is_same_ground(map_cells->scenario, other))
                return pf_refuse(error, PF_NOWHERE,
                                 "the map changes along '%s', so its cells cannot be averaged; use "
                                 "--panels %s, or pick one with --where",
                                 result->axes[d]->name, result->axes[d]->name);
        }
    }
    return true;
}

PfMapCells *pf_map_cells_new(const PfSlicing *slicing, const PfSlice *slice,
                             const PfCellScenarios *scenarios, GError **error)
{
    g_autoptr(PfMapCells) map_cells = g_new(PfMapCells, 1);
    *map_cells = (PfMapCells){.slicing = slicing,
                              .slice = slice,
                              .cells = pf_slice_list(slicing, slice, 0, slicing->result->n_axes)};
    map_cells->scenario =
        pf_cell_scenario(scenarios, g_array_index(map_cells->cells, size_t, 0), error);
    if (map_cells->scenario == NULL || !check_one_ground(map_cells, scenarios, error))
        return NULL;
    map_cells->level = pf_scenario_level(map_cells->scenario);
    for (guint i = 0; i < map_cells->cells->len; i++) {
        double runs;
        if (!pf_result_read(slicing->result, "runs", "", g_array_index(map_cells->cells, size_t, i),
                            1, &runs, error))
            return NULL;
        map_cells->runs += runs;
    }
    return g_steal_pointer(&map_cells);
}

void pf_map_cells_free(PfMapCells *map_cells)
{
    if (map_cells == NULL)
        return;
    g_array_unref(map_cells->cells);
    g_clear_pointer(&map_cells->scenario, pf_scenario_free);
    g_free(map_cells);
}

/** Returns the mean over the cells of the sum over the parts: @size values, NAN where none ran. */
static double *reduce(const PfMapCells *map_cells, const PfResultMeasure *measure, size_t size,
                      GError **error)
{
    const PfSlicing *slicing = map_cells->slicing;
    const size_t n_axes = slicing->result->n_axes;
    g_autoptr(GArray) parts =
        pf_slice_list(slicing, map_cells->slice, n_axes, slicing->n_dimensions - n_axes);
    g_autofree double *stored = g_new(double, measure->size);
    g_autofree double *sums = g_new0(double, size);
    g_autofree double *counts = g_new0(double, size);
    for (guint c = 0; c < map_cells->cells->len; c++) {
        if (!pf_result_read(slicing->result, measure->name, "",
                            g_array_index(map_cells->cells, size_t, c), 1, stored, error))
            return NULL;
        for (size_t i = 0; i < size; i++) {
            bool is_present = false;
            for (guint p = 0; p < parts->len; p++) {
                const double value = stored[g_array_index(parts, size_t, p) * size + i];
                is_present |= isfinite(value);
                sums[i] += isfinite(value) ? value : 0;
            }
            counts[i] += is_present;
        }
    }
    for (size_t i = 0; i < size; i++)
        sums[i] = counts[i] > 0 ? sums[i] / counts[i] : NAN;
    return g_steal_pointer(&sums);
}

static bool gather_grid(const PfMapCells *map_cells, const PfResultMeasure *measure,
                        PfMapPanel *panel, GError **error)
{
    const PfDimension *x = dimension_of(map_cells->scenario, "x");
    if (x == NULL || !(x->step > 0) || measure->n_dimensions < 2)
        return pf_refuse(error, pf_place("--measure", 0), "'%s' is not laid on the level",
                         measure->name);
    g_autofree double *values = reduce(map_cells, measure, pf_place_size(measure), error);
    if (values == NULL)
        return false;
    const PfFlatGrid flat = pf_grid_flatten(map_cells->level, measure, x->step, values);
    panel->grid = flat.values;
    panel->columns = flat.columns;
    panel->rows = flat.rows;
    panel->grid_step = x->step / map_cells->level->tile_size;
    return true;
}

static bool gather_entities(const PfMapCells *map_cells, const PfResultMeasure *measure,
                            PfMapPanel *panel, GError **error)
{
    const PfResultColumn *names = measure->dimensions[measure->n_dimensions - 1];
    g_autofree double *values = reduce(map_cells, measure, names->length, error);
    if (values == NULL)
        return false;
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < names->length; i++)
        g_hash_table_insert(by_name, (char *)names->labels[i], &values[i]);
    panel->by_entity = g_new(double, panel->level->n_entities + 1);
    for (size_t i = 0; i < panel->level->n_entities; i++) {
        const double *value = g_hash_table_lookup(by_name, panel->level->entities[i].name);
        panel->by_entity[i] = value != NULL ? *value : NAN;
    }
    return true;
}

bool pf_gather_values(const PfMapCells *map_cells, const PfResultMeasure *measure,
                      PfMapPanel *panel, GError **error)
{
    panel->level = map_cells->level;
    return (measure->kind == PF_RESULT_GRID ? gather_grid : gather_entities)(map_cells, measure,
                                                                             panel, error);
}

static void subtract_entities(PfMapPanel *panel, const PfMapPanel *other)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < other->level->n_entities; i++)
        g_hash_table_insert(by_name, (char *)other->level->entities[i].name, &other->by_entity[i]);
    for (size_t i = 0; i < panel->level->n_entities; i++) {
        const double *value = g_hash_table_lookup(by_name, panel->level->entities[i].name);
        panel->by_entity[i] -= value != NULL ? *value : NAN;
    }
}

bool pf_subtract_panel(PfMapPanel *panel, const PfMapPanel *other, GError **error)
{
    if (panel->grid == NULL) {
        subtract_entities(panel, other);
        return true;
    }
    const double side = panel->grid_step * panel->level->tile_size;
    const double other_side = other->grid_step * other->level->tile_size;
    if (fabs(side - other_side) > 1e-9 * side)
        return pf_refuse(
            error, pf_place("--minus", 0),
            "the grids have squares of %g m and %g m; run again with one grid.cell_size", side,
            other_side);
    if (panel->columns != other->columns || panel->rows != other->rows)
        return pf_refuse(error, pf_place("--minus", 0), "the levels' floors differ in size");
    for (size_t i = 0; i < panel->columns * panel->rows; i++)
        panel->grid[i] -= isnan(other->grid[i]) ? 0 : other->grid[i];
    return true;
}
