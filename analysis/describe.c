#include "analysis/describe.h"

#include "analysis/json.h"

#include <math.h>
#include <stdio.h>

static const char *const kind_names[] = {"number", "integer", "flag", "choice", "text", "path"};

void pf_describe_models(FILE *out, const PfModel *const *models, bool json)
{
    json_auto_t *list = json_array();
    for (; *models != NULL; models++) {
        json_array_append_new(list,
                              json_pack("{s:s, s:s, s:s?}", "model", (*models)->name, "version",
                                        (*models)->version, "summary", (*models)->summary));
        if (!json)
            fprintf(out, "%-10s%s\n", (*models)->name,
                    (*models)->summary ? (*models)->summary : "");
    }
    if (json)
        pf_json_print(out, json_incref(list));
}

static char *value_text(const PfScenario *scenario, size_t index)
{
    const PfParameter *parameter = scenario->description->parameters[index];
    if (!pf_parameter_is_text(parameter))
        return pf_parameter_format(parameter, scenario->values[index]);
    size_t count;
    const PfAssignment *assignments = pf_setup_assignments(scenario->setup, &count);
    while (count-- > 0)
        if (g_ascii_strcasecmp(assignments[count].path, parameter->path) == 0)
            return g_strdup(assignments[count].text);
    return g_strdup(parameter->text);
}

static void print_range(FILE *out, double min, double max)
{
    if (min < max && isfinite(max))
        fprintf(out, "; %s to %s", pf_number_text(min).text, pf_number_text(max).text);
    else if (min < max)
        fprintf(out, "; %s or more", pf_number_text(min).text);
}

static void print_parameter(FILE *out, const PfScenario *scenario, size_t index)
{
    const PfParameter *parameter = scenario->description->parameters[index];
    g_autofree char *value = value_text(scenario, index);
    g_autofree char *setting =
        g_strdup_printf("%s = %s%s%s", parameter->path, *value ? value : "(not set)",
                        *value && *parameter->unit ? " " : "", *value ? parameter->unit : "");
    fprintf(out, "  %-44s %s (%s", setting, parameter->help, kind_names[parameter->kind]);
    for (size_t i = 0; i < parameter->n_choices; i++)
        fprintf(out, "%s %s", i == 0 ? ":" : ",", parameter->choices[i]);
    if (parameter->kind <= PF_KIND__INTEGER)
        print_range(out, parameter->min, parameter->max);
    fputs(")\n", out);
}

static void print_measure(FILE *out, const PfDescription *description, const PfMeasure *measure)
{
    fprintf(out, "  %-24s %s (%s", measure->name, measure->help,
            measure->grid                   ? "grid"
            : pf_measure_is_scalar(measure) ? "scalar"
                                            : "vector");
    for (size_t d = 0; d < measure->n_dimensions; d++)
        fprintf(out, "%s %s", d == 0 ? " by" : ",",
                description->dimensions[measure->dimensions[d]]->name);
    print_range(out, measure->min, measure->max);
    if (measure->bounded_by_cell)
        fprintf(out, "; bounded by the cell");
    fprintf(out, "%s%s)\n", *measure->unit ? "; in " : "", measure->unit);
}

static void print_text(FILE *out, const PfScenario *scenario)
{
    const PfModel *model = scenario->model;
    const PfDescription *description = scenario->description;
    fprintf(out, "%s (version %s): %s\n\nParameters:\n", model->name, model->version,
            model->summary ? model->summary : "");
    for (size_t i = 0; i < description->n_parameters; i++)
        print_parameter(out, scenario, i);
    fputs("\nMeasures:\n", out);
    for (size_t i = 0; i < description->n_measures; i++)
        print_measure(out, description, description->measures[i]);
    for (const PfGenerator *known = model->generators; known && known->name != NULL; known++)
        fprintf(out, "%s  %-24s %s\n", known == model->generators ? "\nAxes of its own:\n" : "",
                known->name, known->help);
    for (size_t i = 0; i < description->n_descriptors; i++)
        fprintf(out, "%s  %-24s %s\n", i == 0 ? "\nStored with cases:\n" : "",
                description->descriptors[i]->name, description->descriptors[i]->help);
}

static json_t *with_range(json_t *object, double min, double max)
{
    json_object_set_new(object, "min", pf_json_number(min < max ? min : NAN));
    json_object_set_new(object, "max", pf_json_number(min < max ? max : NAN));
    return object;
}

static json_t *parameter_json(const PfScenario *scenario, size_t index)
{
    const PfParameter *parameter = scenario->description->parameters[index];
    g_autofree char *text = value_text(scenario, index);
    json_t *value = parameter->kind <= PF_KIND__INTEGER ? pf_json_number(scenario->values[index])
                    : parameter->kind == PF_KIND__FLAG  ? json_boolean(scenario->values[index] == 1)
                                                        : pf_json_text(text);
    json_t *choices = json_array();
    for (size_t i = 0; i < parameter->n_choices; i++)
        json_array_append_new(choices, json_string(parameter->choices[i]));
    return with_range(json_pack("{s:s, s:s, s:o, s:s, s:s, s:o}", "path", parameter->path, "type",
                                kind_names[parameter->kind], "value", value, "unit",
                                parameter->unit, "help", parameter->help, "choices", choices),
                      parameter->min, parameter->max);
}

static json_t *measure_json(const PfDescription *description, const PfMeasure *measure)
{
    json_t *dimensions = json_array();
    for (size_t d = 0; d < measure->n_dimensions; d++)
        json_array_append_new(dimensions,
                              json_string(description->dimensions[measure->dimensions[d]]->name));
    return with_range(json_pack("{s:s, s:s, s:s, s:o, s:b, s:b, s:b}", "name", measure->name,
                                "unit", measure->unit, "help", measure->help, "dimensions",
                                dimensions, "grid", measure->grid, "optional", measure->optional,
                                "bounded_by_cell", measure->bounded_by_cell),
                      measure->min, measure->max);
}

static void print_json(FILE *out, const PfScenario *scenario)
{
    const PfModel *model = scenario->model;
    const PfDescription *description = scenario->description;
    json_t *parameters = json_array(), *measures = json_array(), *generators = json_array();
    for (size_t i = 0; i < description->n_parameters; i++)
        json_array_append_new(parameters, parameter_json(scenario, i));
    for (size_t i = 0; i < description->n_measures; i++)
        json_array_append_new(measures, measure_json(description, description->measures[i]));
    for (const PfGenerator *known = model->generators; known && known->name != NULL; known++)
        json_array_append_new(generators,
                              json_pack("{s:s, s:s}", "name", known->name, "help", known->help));
    pf_json_print(out, json_pack("{s:s, s:s, s:o, s:o, s:o}", "model", model->name, "version",
                                 model->version, "parameters", parameters, "measures", measures,
                                 "generators", generators));
}

void pf_describe_scenario(FILE *out, const PfScenario *scenario, bool json)
{
    (json ? print_json : print_text)(out, scenario);
}
