#include "common/job/job.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static bool is_series_sound(const PfSeries *series, const PfAxis *axis)
{
    switch (series->source) {
    case PF_SERIES__SOURCE__NUMBERS:
        return series->n_numbers == axis->length;
    case PF_SERIES__SOURCE__LABELS:
        return series->n_labels == axis->length;
    case PF_SERIES__SOURCE__COLUMN:
        return series->column < axis->n_columns;
    default:
        return series->source == PF_SERIES__SOURCE__POSITION;
    }
}

static bool is_table_sound(const PfAxisTable *table, const PfAxis *axis)
{
    if (table->n_rows != axis->length * axis->n_columns || table->n_series == 0)
        return false;
    for (size_t i = 0; i < table->n_series; i++)
        if (!is_series_sound(table->series[i], axis))
            return false;
    for (size_t column = 0; column < axis->n_columns; column++) {
        const double n_texts = (double)axis->columns[column]->n_texts;
        for (size_t i = column; n_texts > 0 && i < table->n_rows; i += axis->n_columns)
            if (table->rows[i] < 0 || table->rows[i] >= n_texts)
                return false;
    }
    return true;
}

PfLayout *pf_job_layout(const PfJob *job, GError **error)
{
    if (job->format != PF_JOB_FORMAT) {
        pf_refuse(error, PF_NOWHERE, "the job is in format %u, and this playfarm reads format %d",
                  job->format, PF_JOB_FORMAT);
        return NULL;
    }
    g_autoptr(PfLayout) layout = pf_layout_new(job->recipe, error);
    if (layout == NULL)
        return NULL;
    bool sound = job->n_tables == job->recipe->n_axes && job->n_contents == job->recipe->n_files;
    for (size_t i = 0; sound && i < job->n_tables; i++)
        sound = is_table_sound(job->tables[i], job->recipe->axes[i]);
    if (!sound) {
        pf_refuse(error, PF_NOWHERE, "the job's tables are malformed");
        return NULL;
    }
    return g_steal_pointer(&layout);
}

void pf_job_append_rows(const PfJob *job, const PfLayout *layout, PfWork work, GArray *rows)
{
    for (size_t i = 0; i < job->n_tables; i++) {
        const PfAxis *axis = job->recipe->axes[i];
        const uint32_t first = pf_layout_position(layout, work.cell, i);
        const uint32_t count = pf_layout_rows_touched(layout, work, i);
        const uint32_t before_end = MIN(count, axis->length - first);
        const guint width = (guint)axis->n_columns;
        g_array_append_vals(rows, pf_job_row(job, i, first), before_end * width);
        g_array_append_vals(rows, pf_job_row(job, i, 0), (count - before_end) * width);
    }
}

bool pf_series_is_text(const PfJob *job, size_t axis, const PfSeries *series)
{
    return series->source == PF_SERIES__SOURCE__LABELS ||
           (series->source == PF_SERIES__SOURCE__COLUMN &&
            job->recipe->axes[axis]->columns[series->column]->n_texts > 0);
}

double pf_series_number(const PfJob *job, size_t axis, const PfSeries *series, size_t position)
{
    if (series->source == PF_SERIES__SOURCE__NUMBERS)
        return series->numbers[position];
    if (series->source == PF_SERIES__SOURCE__POSITION)
        return (double)position + 1;
    double value = pf_job_row(job, axis, position)[series->column];
    if (isnan(value))
        pf_number_parse(series->unset, &value);
    return value;
}

const char *pf_series_text(const PfJob *job, size_t axis, const PfSeries *series, size_t position,
                           PfNumberText *buffer)
{
    if (!pf_series_is_text(job, axis, series)) {
        *buffer = pf_number_text(pf_series_number(job, axis, series, position));
        return buffer->text;
    }
    if (series->source == PF_SERIES__SOURCE__LABELS)
        return series->labels[position];
    const double index = pf_job_row(job, axis, position)[series->column];
    return isnan(index) ? series->unset
                        : job->recipe->axes[axis]->columns[series->column]->texts[(size_t)index];
}

char *pf_job_cell_name(const PfJob *job, const PfLayout *layout, uint64_t cell)
{
    GString *name = g_string_new(job->n_tables == 0 ? "the only cell" : "the cell ");
    for (size_t i = 0; i < job->n_tables; i++) {
        PfNumberText buffer;
        g_string_append_printf(name, "%s%s = %s", i > 0 ? ", " : "", job->recipe->axes[i]->name,
                               pf_series_text(job, i, job->tables[i]->series[0],
                                              pf_layout_position(layout, cell, i), &buffer));
    }
    return g_string_free(name, FALSE);
}

char *pf_job_cell_options(const PfLayout *layout, uint64_t cell)
{
    GString *options = g_string_new(NULL);
    for (size_t i = 0; i < layout->recipe->n_axes; i++) {
        g_autofree char *condition = g_strdup_printf("%s=#%u", layout->recipe->axes[i]->name,
                                                     pf_layout_position(layout, cell, i));
        g_autofree char *quoted = g_shell_quote(condition);
        g_string_append_printf(options, " --cell %s", quoted);
    }
    return g_string_free(options, FALSE);
}

PfNumberText pf_job_id_text(uint64_t id)
{
    PfNumberText text;
    snprintf(text.text, sizeof text.text, "%012" PRIx64, id);
    return text;
}

bool pf_job_id_parse(const char *text, uint64_t *id, GError **error)
{
    return g_ascii_string_to_unsigned(text, 16, 1, (UINT64_C(1) << PF_JOB_ID_BITS) - 1, id, NULL) ||
           pf_refuse(error, PF_NOWHERE, "'%s' is no job id; 'playfarm status' lists them", text);
}

const char *pf_job_state_name(PfJobState state)
{
    static const char *const names[] = {"running", "waiting", "done", "failed", "cancelled"};
    return (size_t)state < G_N_ELEMENTS(names) ? names[state] : "unknown";
}

bool pf_job_succeeded(const PfJobStatus *status, GError **error)
{
    if (status->state == PF_JOB_STATE__JOB_DONE)
        return true;
    if (status->state != PF_JOB_STATE__JOB_FAILED)
        return pf_fail(error, "job %s was cancelled", pf_job_id_text(status->id).text);
    pf_error_set(error, status->bad_input ? PF_ERROR_INPUT : PF_ERROR_FAILED,
                 pf_place(status->name, 0), "%s", status->message);
    return false;
}
