#include "analysis/findings/context.h"

#include "analysis/phrase.h"

#include <string.h>

enum { WIDEST_LABEL = 80 };

const PfResultMeasure *pf_findings_measure(const PfFindingsContext *context, const char *name)
{
    for (size_t i = 0; i < context->result->n_measures; i++)
        if (strcmp(context->result->measures[i].name, name) == 0)
            return &context->result->measures[i];
    return NULL;
}

void pf_findings_read(PfFindingsContext *context, const char *name, const char *suffix,
                      size_t first_cell, size_t n_cells, double *values)
{
    if (context->error == NULL &&
        pf_result_read(context->result, name, suffix, first_cell, n_cells, values, &context->error))
        return;
    const size_t count = n_cells * pf_result_width(context->result, name, "");
    for (size_t i = 0; i < count; i++)
        values[i] = NAN;
}

bool pf_findings_can_check(PfFindingsContext *context, const char *kinds, const char *measures)
{
    g_auto(GStrv) names = g_strsplit(measures, " ", 0);
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    for (char **name = names; *name != NULL; name++)
        if (pf_findings_measure(context, *name) == NULL)
            g_ptr_array_add(missing, *name);
    if (missing->len == 0)
        return context->findings->is_checked = true;
    g_autofree char *list = pf_phrase_list(missing);
    pf_findings_skip(context, PF_SEVERITY_HIGH, "Not checked: %s. The result lacks %s.", kinds,
                     list);
    return false;
}

void pf_findings_skip(PfFindingsContext *context, PfSeverity worst, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *remark = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    pf_findings_remark(context, "%s", remark);
    for (PfSeverity severity = 0; severity <= worst; severity++)
        context->findings->is_missing[severity] = true;
}

void pf_findings_remark(PfFindingsContext *context, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *remark = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!g_ptr_array_find_with_equal_func(context->findings->remarks, remark, g_str_equal, NULL))
        g_ptr_array_add(context->findings->remarks, g_steal_pointer(&remark));
}

const char *pf_findings_keep(PfFindingsContext *context, char *text)
{
    const char *kept = g_string_chunk_insert_const(context->texts, text);
    g_free(text);
    return kept;
}

static bool has_cases(const PfResult *result, const PfResultColumn *axis)
{
    for (guint i = 0; i < result->descriptors->len; i++)
        if (((const PfResultColumn *)result->descriptors->pdata[i])->dimension == axis)
            return true;
    return false;
}

const char *pf_findings_position(PfFindingsContext *context, size_t axis, size_t position)
{
    const PfResultColumn *column = context->result->axes[axis];
    PfNumberText buffer;
    g_autofree char *label =
        pf_phrase_line(pf_result_column_text(column, position, &buffer), WIDEST_LABEL);
    if (column->is_text && has_cases(context->result, column))
        return pf_findings_keep(context, g_steal_pointer(&label));
    return pf_findings_keep(context, g_strdup_printf("%s = %s", column->name, label));
}

PfFinding *pf_finding_raise(PfFindingsContext *context, const char *kind, PfSeverity severity,
                            double weight, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    PfFinding *finding = g_new(PfFinding, 1);
    *finding = (PfFinding){
        .kind = kind,
        .severity = severity,
        .weight = fmin(fmax(weight, 0), 1),
        .sentence = g_strdup_vprintf(format, arguments),
        .place = {NAN, NAN, NAN},
        .entities = g_array_new(FALSE, FALSE, sizeof(PfFindingEntity)),
        .figures = g_array_new(FALSE, FALSE, sizeof(PfEvidence)),
        .affected = g_ptr_array_new_with_free_func(g_free),
        .cells = g_array_new(FALSE, FALSE, sizeof(size_t)),
        .run = -1,
    };
    va_end(arguments);
    g_ptr_array_add(context->findings->list, finding);
    return finding;
}

void pf_finding_say(PfFinding *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *more = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *before = finding->sentence;
    finding->sentence = g_strconcat(before, more, NULL);
}

void pf_finding_figure(PfFinding *finding, const char *name, PfEstimate estimate, const char *units)
{
    const PfEvidence figure = {name, estimate.value, estimate.ci95, units};
    if (isfinite(estimate.value))
        g_array_append_val(finding->figures, figure);
}

void pf_finding_entity(PfFinding *finding, const char *name, const char *type, double x, double y)
{
    const PfFindingEntity entity = {g_strdup(name), g_strdup(type), x, y, NULL};
    g_array_append_val(finding->entities, entity);
}

void pf_finding_affects(PfFinding *finding, const char *who)
{
    g_ptr_array_add(finding->affected, g_strdup(who));
}

bool pf_finding_is_worse(const PfFinding *a, const PfFinding *b)
{
    return a->severity != b->severity ? a->severity > b->severity : a->weight > b->weight;
}

void pf_finding_free(void *data)
{
    PfFinding *finding = data;
    for (guint i = 0; i < finding->entities->len; i++) {
        g_free(g_array_index(finding->entities, PfFindingEntity, i).name);
        g_free(g_array_index(finding->entities, PfFindingEntity, i).type);
        g_free(g_array_index(finding->entities, PfFindingEntity, i).tile);
    }
    g_free(finding->tile);
    g_free(finding->sentence);
    g_array_unref(finding->entities);
    g_array_unref(finding->figures);
    g_array_unref(finding->cells);
    g_ptr_array_unref(finding->affected);
    g_free(finding);
}

size_t pf_axis_stride(const PfResult *result, size_t axis)
{
    size_t stride = 1;
    for (size_t later = axis + 1; later < result->n_axes; later++)
        stride *= result->axes[later]->length;
    return stride;
}
