#include "worker/job_scenario.h"

#include "common/base/message.h"
#include "common/model/change.h"

#include <math.h>

static void connect_changes(PfJobScenario *cached, const PfAxis *axis, PfScenarioChange change)
{
    const PfSetup *setup = cached->scenario->setup;
    const PfDescription *description = cached->scenario->description;
    const char *path = axis->columns[change.column]->path;
    const int named = axis->scales ? -1 : pf_setup_find(setup, path);
    const int only = named >= 0 ? pf_change_target(setup, named, change.operation) : -1;
    const int end = axis->scales ? (int)description->n_parameters : only + 1;
    for (int i = MAX(only, 0); i < end; i++) {
        if (axis->scales && !pf_scale_matches(path, description->parameters[i]))
            continue;
        change.parameter = (uint32_t)i;
        change.inherited = pf_change_inherited(setup, i);
        change.is_inherited = axis->scales && change.inherited >= 0 &&
                              pf_scale_matches(path, description->parameters[change.inherited]);
        PF_APPEND(cached, changes, change);
    }
}

static PfScenarioColumn connect_column(const PfColumn *column, const PfScenario *scenario)
{
    PfScenarioColumn target = {pf_setup_find(scenario->setup, column->path), NULL};
    if (target.parameter >= 0 && column->operation != PF_OPERATION__SET)
        target.parameter = pf_change_target(scenario->setup, target.parameter, column->operation);
    if (target.parameter < 0 || column->structural || column->n_texts == 0)
        return target;
    const PfParameter *parameter = scenario->description->parameters[target.parameter];
    target.choices = g_new(double, column->n_texts);
    for (size_t i = 0; i < column->n_texts; i++)
        if (!pf_parameter_parse(parameter, column->texts[i], PF_NOWHERE, &target.choices[i], NULL))
            target.choices[i] = NAN;
    return target;
}

/* What is inherited is declared first, so it has changed before an heir starts from it. */
static int compare_changes(const void *first, const void *second)
{
    const PfScenarioChange *a = first, *b = second;
    if (a->parameter != b->parameter)
        return a->parameter < b->parameter ? -1 : 1;
    if (a->operation != b->operation)
        return a->operation < b->operation ? -1 : 1;
    return a->axis != b->axis ? (int)a->axis - (int)b->axis : (int)a->column - (int)b->column;
}

static void connect_axes(PfJobScenario *cached, const PfRecipe *recipe)
{
    const size_t n_parameters = cached->scenario->description->n_parameters;
    g_autofree bool *swept = g_new0(bool, n_parameters + 1);
    for (uint32_t a = 0; a < recipe->n_axes; a++) {
        const PfAxis *axis = recipe->axes[a];
        for (uint32_t c = 0; c < axis->n_columns; c++) {
            const PfColumn *column = axis->columns[c];
            const PfOperation operation = axis->scales ? PF_OPERATION__MULTIPLY : column->operation;
            const PfScenarioColumn target = connect_column(column, cached->scenario);
            if (operation != PF_OPERATION__SET)
                connect_changes(cached, axis, (PfScenarioChange){a, c, .operation = operation});
            else if (target.parameter >= 0)
                swept[target.parameter] |= !column->structural;
            PF_APPEND(cached, columns, target);
        }
    }
    if (cached->n_changes > 1)
        qsort(cached->changes, cached->n_changes, sizeof *cached->changes, compare_changes);
    for (size_t i = 0; i < cached->n_changes; i++)
        swept[cached->changes[i].parameter] = true;
    for (uint32_t i = 0; i < n_parameters; i++)
        if (swept[i])
            PF_APPEND(cached, swept, i);
}

/* For each position along @own, the one along @shared; NULL if one is missing. */
static uint32_t *match_dimension(const PfDimension *own, const PfDimension *shared)
{
    g_autoptr(GHashTable) by_label = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < shared->n_labels; i++)
        g_hash_table_insert(by_label, shared->labels[i], GSIZE_TO_POINTER(i + 1));
    g_autofree uint32_t *positions = g_new0(uint32_t, own->length + 1);
    for (uint32_t i = 0; i < own->length; i++) {
        positions[i] = own->n_labels == 0
                           ? i
                           : GPOINTER_TO_UINT(g_hash_table_lookup(by_label, own->labels[i])) - 1;
        if (positions[i] >= shared->length)
            return NULL;
    }
    return g_steal_pointer(&positions);
}

/* For each value of the scenario's @measure, its position in @field; NULL if they do not fit. */
static uint32_t *match_measure(const PfDescription *description, const PfMeasure *measure,
                               const PfLayout *layout, const PfField *field, uint8_t *mask)
{
    if (measure->n_dimensions != field->measure->n_dimensions ||
        measure->grid != field->measure->grid)
        return NULL;
    g_autofree uint32_t *positions = g_new0(uint32_t, 1);
    size_t count = 1;
    for (size_t d = 0; d < measure->n_dimensions; d++) {
        const PfDimension *own = description->dimensions[measure->dimensions[d]];
        const PfDimension *shared = pf_field_dimension(layout, field, d);
        g_autofree uint32_t *along = match_dimension(own, shared);
        if (along == NULL)
            return NULL;
        g_autofree uint32_t *outer = positions;
        positions = g_new0(uint32_t, count * own->length + 1);
        for (size_t i = 0; i < count * own->length; i++)
            positions[i] = outer[i / own->length] * shared->length + along[i % own->length];
        for (size_t i = 0; i < own->length; i++)
            mask[along[i]] = 1;
        mask += shared->length;
        count *= own->length;
    }
    return g_steal_pointer(&positions);
}

static bool connect_field(PfJobScenario *cached, const PfLayout *layout, const PfField *field)
{
    const PfScenario *scenario = cached->scenario;
    PfScenarioGrid found = {.place = PF_NOT_IN_SCENARIO, .mask = g_malloc0(field->mask_size + 1)};
    const int index = pf_description_find_measure(scenario->description, field->measure->name);
    if (index >= 0) {
        const PfMeasure *measure = scenario->description->measures[index];
        found.place = scenario->places[index];
        found.size = (uint32_t)pf_measure_size(scenario->description, measure);
        found.positions = match_measure(scenario->description, measure, layout, field, found.mask);
    }
    const bool fits = index < 0 || found.positions != NULL;
    if (field->measure->grid) {
        PF_APPEND(cached, grids, found);
        return fits;
    }
    for (uint32_t i = 0; fits && i < found.size; i++) {
        cached->sources[field->slot + found.positions[i]] = found.place + i;
        cached->wanted[found.place + i] = true;
    }
    g_free(found.positions);
    g_free(found.mask);
    return fits;
}

PfJobScenario *pf_job_scenario_new(PfScenario *scenario, const PfLayout *layout, GError **error)
{
    g_autoptr(PfJobScenario) cached = g_new0(PfJobScenario, 1);
    cached->scenario = scenario;
    connect_axes(cached, layout->recipe);

    cached->wanted = g_new0(bool, scenario->n_values + 1);
    cached->sources = g_new(uint32_t, layout->n_values + 1);
    for (size_t i = 0; i < layout->n_values; i++)
        cached->sources[i] = PF_NOT_IN_SCENARIO;
    for (size_t i = 0; i < layout->n_fields; i++) {
        if (!connect_field(cached, layout, &layout->fields[i])) {
            pf_refuse(error, PF_NOWHERE,
                      "'%s' has other dimensions here than in the job's first cell, and one result "
                      "cannot hold both; make two jobs",
                      layout->fields[i].measure->name);
            return NULL;
        }
    }
    cached->is_in_order = true;
    for (size_t i = 0; i < layout->n_values; i++)
        cached->is_in_order &= cached->sources[i] == i;
    return g_steal_pointer(&cached);
}

void pf_job_scenario_free(PfJobScenario *cached)
{
    if (cached == NULL)
        return;
    for (size_t i = 0; i < cached->n_columns; i++)
        g_free(cached->columns[i].choices);
    g_free(cached->changes);
    for (size_t i = 0; i < cached->n_grids; i++) {
        g_free(cached->grids[i].positions);
        g_free(cached->grids[i].mask);
    }
    pf_scenario_free(cached->scenario);
    g_free(cached->columns);
    g_free(cached->swept);
    g_free(cached->sources);
    g_free(cached->wanted);
    g_free(cached->grids);
    g_free(cached);
}
