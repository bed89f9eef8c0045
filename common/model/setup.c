#include "common/model/setup.h"

#include "common/base/message.h"
#include "common/base/suggest.h"
#include "common/model/description.h"

struct PfSetup {
    PfAssignment *assignments;
    size_t n_assignments;
    PfInputs *inputs;
    PfDescription *description;
    GHashTable *by_path; /* To 1 + the parameter's index. */
    GStringChunk *strings;
    uint32_t n_values, n_grids;
};

PfSetup *pf_setup_new(const PfAssignment *assignments, size_t count, PfInputs *inputs)
{
    PfSetup *setup = g_new(PfSetup, 1);
    *setup = (PfSetup){.assignments = g_new(PfAssignment, count),
                       .n_assignments = count,
                       .inputs = inputs,
                       .description = pf_message_new(&pf_description__descriptor),
                       .by_path = pf_name_table_new(),
                       .strings = g_string_chunk_new(1024)};
    for (size_t i = 0; i < count; i++)
        setup->assignments[i] = (PfAssignment){
            g_string_chunk_insert(setup->strings, assignments[i].path),
            g_string_chunk_insert(setup->strings, assignments[i].text), assignments[i].place};
    return setup;
}

void pf_setup_free(PfSetup *setup)
{
    if (setup == NULL)
        return;
    g_string_chunk_free(setup->strings);
    g_hash_table_unref(setup->by_path);
    pf_message_free(setup->description);
    g_free(setup->assignments);
    g_free(setup);
}

PfInputs *pf_setup_inputs(const PfSetup *setup)
{
    return setup->inputs;
}

const PfAssignment *pf_setup_assignments(const PfSetup *setup, size_t *count)
{
    *count = setup->n_assignments;
    return setup->assignments;
}

const PfDescription *pf_setup_description(const PfSetup *setup)
{
    return setup->description;
}

int pf_setup_find(const PfSetup *setup, const char *path)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(setup->by_path, path)) - 1;
}

uint32_t pf_declare_parameter(PfSetup *setup, const PfParameterSpec *spec)
{
    const int known = pf_setup_find(setup, spec->path);
    if (known >= 0)
        return (uint32_t)known;
    PfParameter *parameter = pf_parameter_new(spec);
    PF_APPEND(setup->description, parameters, parameter);
    const size_t count = setup->description->n_parameters;
    g_hash_table_insert(setup->by_path, parameter->path, GSIZE_TO_POINTER(count));
    return (uint32_t)count - 1;
}

static const PfParameter *declare_structural(PfSetup *setup, const PfParameterSpec *spec)
{
    const uint32_t index = pf_declare_parameter(setup, spec);
    setup->description->parameters[index]->structural = true;
    return setup->description->parameters[index];
}

static const PfAssignment *last_assignment(const PfSetup *setup, const char *path)
{
    for (size_t i = setup->n_assignments; i-- > 0;)
        if (g_ascii_strcasecmp(setup->assignments[i].path, path) == 0)
            return &setup->assignments[i];
    return NULL;
}

bool pf_setup_read_number(PfSetup *setup, const PfParameterSpec *spec, double *value,
                          GError **error)
{
    const PfParameter *parameter = declare_structural(setup, spec);
    const PfAssignment *given = last_assignment(setup, spec->path);
    *value = parameter->number;
    return given == NULL || pf_parameter_parse(parameter, given->text, given->place, value, error);
}

PfAssignment pf_setup_read_text(PfSetup *setup, const PfParameterSpec *spec)
{
    const PfParameter *parameter = declare_structural(setup, spec);
    const PfAssignment *given = last_assignment(setup, spec->path);
    return given != NULL ? *given : (PfAssignment){parameter->path, parameter->text, PF_NOWHERE};
}

void pf_declare_dimension(PfSetup *setup, const PfDimensionSpec *spec)
{
    PfDimension *dimension = pf_message_new(&pf_dimension__descriptor);
    dimension->name = g_strdup(spec->name);
    dimension->length = spec->length;
    dimension->start = spec->start;
    dimension->step = spec->step != 0 ? spec->step : 1;
    dimension->unit = pf_message_text(spec->unit);
    for (size_t i = 0; spec->labels != NULL && i < spec->length; i++)
        PF_APPEND(dimension, labels, g_strdup(spec->labels[i]));
    PF_APPEND(setup->description, dimensions, dimension);
}

uint32_t pf_declare_measure(PfSetup *setup, const PfMeasureSpec *spec)
{
    PfMeasure *measure = pf_message_new(&pf_measure__descriptor);
    measure->name = g_strdup(spec->name);
    measure->help = pf_message_text(spec->help);
    measure->unit = pf_message_text(spec->unit);
    measure->min = spec->min;
    measure->max = spec->max;
    measure->bounded_by_cell = spec->bounded_by_cell;
    measure->optional = spec->optional;
    measure->grid = spec->grid;
    measure->best_by = pf_message_text(spec->best_by);
    for (size_t i = 0; i < PF_MEASURE_MAX_DIMENSIONS && spec->dimensions[i] != NULL; i++) {
        const int index = pf_description_find_dimension(setup->description, spec->dimensions[i]);
        g_assert(index >= 0);
        PF_APPEND(measure, dimensions, (uint32_t)index);
    }
    PF_APPEND(setup->description, measures, measure);

    if (spec->grid)
        return setup->n_grids++;
    const uint32_t offset = setup->n_values;
    setup->n_values += (uint32_t)pf_measure_size(setup->description, measure);
    return offset;
}

void pf_declare_descriptor(PfSetup *setup, const char *name, const char *help,
                           const char *depends_on)
{
    PfDescriptor *descriptor = pf_message_new(&pf_descriptor__descriptor);
    descriptor->name = g_strdup(name);
    descriptor->help = pf_message_text(help);
    descriptor->depends_on = g_strdup(depends_on);
    PF_APPEND(setup->description, descriptors, descriptor);
}
