/* A cell is played with what its labels say, and what the user wrote is used or refused. */
#include "client/compile/job_builder.h"

#include "common/base/process.h"
#include "common/job/job.h"

#include <math.h>

/** One parameter as one axis sets it. */
typedef struct {
    const PfJob *job;
    const PfWrittenAxis *axis;
    size_t index, column;
} Column;

static const PfColumn *header_of(Column column)
{
    return column.job->recipe->axes[column.index]->columns[column.column];
}

/* NULL where the row sets nothing. A number's text lies in @buffer. */
static const char *value_at(Column column, size_t row, PfNumberText *buffer)
{
    const double value = pf_job_row(column.job, column.index, row)[column.column];
    if (isnan(value))
        return NULL;
    if (header_of(column)->n_texts > 0)
        return header_of(column)->texts[(size_t)value];
    *buffer = pf_number_text(value);
    return buffer->text;
}

/* Whether a row's label stands for its value in @column. A generator also fills in defaults. */
static bool states(const PfJobBuilder *builder, size_t axis, size_t column, size_t row)
{
    const PfAxis *header = builder->job->recipe->axes[axis];
    const double value = pf_job_row(builder->job, axis, row)[column];
    if (header->scales || header->columns[column]->operation != PF_OPERATION__SET || isnan(value))
        return false;
    const PfParameter *parameter =
        g_hash_table_lookup(builder->parameters, header->columns[column]->path);
    return builder->axes[axis].generator == NULL || value != parameter->number;
}

static bool find_column(const PfJobBuilder *builder, size_t axis, const char *path, Column *found)
{
    const PfAxis *header = builder->job->recipe->axes[axis];
    for (size_t c = 0; !header->scales && c < header->n_columns; c++) {
        *found = (Column){builder->job, &builder->axes[axis], axis, c};
        if (header->columns[c]->operation == PF_OPERATION__SET &&
            g_ascii_strcasecmp(header->columns[c]->path, path) == 0)
            return true;
    }
    return false;
}

/* The first row that sets something other than @value, which may be NULL; or the axis's length. */
static size_t first_other(Column column, const char *value)
{
    size_t row = 0;
    for (; row < column.axis->cases->length; row++) {
        const char *set = value_at(column, row, &(PfNumberText){{0}});
        if (set != NULL && g_strcmp0(set, value) != 0)
            break;
    }
    return row;
}

/* Where a generator sets nothing, its label stands for the default. */
static bool sets_everywhere(Column column)
{
    for (size_t row = 0; row < column.axis->cases->length; row++)
        if (value_at(column, row, &(PfNumberText){{0}}) == NULL)
            return false;
    return true;
}

static bool check_pair(const PfJobBuilder *builder, Column earlier, Column later, GError **error)
{
    PfNumberText stated, replacing;
    g_autofree char *checked = NULL;
    for (size_t row = 0; row < earlier.axis->cases->length; row++) {
        const char *value = value_at(earlier, row, &stated);
        if (!states(builder, earlier.index, earlier.column, row) || g_strcmp0(value, checked) == 0)
            continue;
        const size_t other = first_other(later, value);
        if (other < later.axis->cases->length)
            return pf_refuse(error, pf_cases_place(later.axis->cases, other),
                             "the axis '%s' sets %s to %s, in cells that the axis '%s' labels as "
                             "having %s; set it on one axis only",
                             later.axis->node->key, header_of(later)->path,
                             value_at(later, other, &replacing), earlier.axis->node->key, value);
        if (later.axis->generator != NULL && !sets_everywhere(later))
            return pf_refuse(error, later.axis->node->place,
                             "the axis '%s' decides %s, in cells that the axis '%s' labels as "
                             "having %s; set it on one axis only",
                             later.axis->node->key, header_of(later)->path, earlier.axis->node->key,
                             value);
        g_free(checked);
        checked = g_strdup(value);
    }
    return true;
}

static bool check_axis(const PfJobBuilder *builder, size_t axis, GError **error)
{
    const PfAxis *header = builder->job->recipe->axes[axis];
    for (size_t c = 0; c < header->n_columns; c++) {
        const Column own = {builder->job, &builder->axes[axis], axis, c};
        Column later;
        for (size_t a = axis + 1; a < builder->n_axes; a++)
            if (find_column(builder, a, header->columns[c]->path, &later) &&
                !check_pair(builder, own, later, error))
                return false;
    }
    return true;
}

static bool replaces_everywhere(Column column, const char *value)
{
    return sets_everywhere(column) && first_other(column, value) < column.axis->cases->length;
}

/* A job's `params` may lie under an axis that names the same parameter; a generator names none. */
static bool check_setting(const PfJobBuilder *builder, const PfNode *setting, GError **error)
{
    const bool is_option = g_strcmp0(setting->place.file, "--set") == 0;
    Column column;
    for (size_t a = 0; a < builder->n_axes; a++)
        if ((is_option || builder->axes[a].generator != NULL) &&
            find_column(builder, a, setting->key, &column) &&
            replaces_everywhere(column, setting->text))
            return pf_refuse(error, setting->place,
                             "the axis '%s' sets %s in every cell, so this would do nothing; %s",
                             column.axis->node->key, setting->key,
                             column.axis->form == PF_FORM_VALUES
                                 ? "--sweep replaces that axis"
                                 : "leave it out, or list the cases yourself");
    return true;
}

/* In --sweep, a comma parts two values. */
static void warn_of_decimal_comma(const PfJobBuilder *builder, const PfNode *set)
{
    const PfParameter *parameter = g_hash_table_lookup(builder->parameters, set->key);
    double number;
    if (g_strcmp0(set->place.file, "--set") == 0 && parameter != NULL &&
        (parameter->kind == PF_KIND__NUMBER || parameter->kind == PF_KIND__INTEGER) &&
        strchr(set->text, ',') != NULL && pf_number_parse_comma(set->text, &number))
        pf_caution("--set %s=%s is the one number %s; --sweep tries several", set->key, set->text,
                   pf_number_text(number).text);
}

bool pf_builder_check_conflicts(const PfJobBuilder *builder, GError **error)
{
    for (size_t a = 0; a < builder->n_axes; a++)
        if (!check_axis(builder, a, error))
            return false;
    const PfNode *params = pf_node_get(builder->document, "params");
    for (size_t i = 0; i < params->n_children; i++) {
        if (!check_setting(builder, params->children[i], error))
            return false;
        warn_of_decimal_comma(builder, params->children[i]);
    }
    return true;
}
