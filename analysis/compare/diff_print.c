#include "analysis/compare/diff.h"

#include "analysis/compare/settings.h"
#include "analysis/json.h"
#include "analysis/matrix/remarks.h"
#include "analysis/phrase.h"
#include "analysis/table.h"

#include <math.h>

enum { MOST_SETTINGS = 20, WIDEST_SETTING = 40 };

/** The dimensions that name a change, and its position along each. */
typedef struct {
    const PfResultColumn *dimensions[PF_RESULT_MAX_RANK];
    size_t indices[PF_RESULT_MAX_RANK];
    size_t rank;
} Address;

static Address address_of(const PfResult *result, const PfResultMeasure *measure,
                          PfCellChange change)
{
    Address address = {.rank = result->n_axes + measure->n_dimensions};
    size_t rest = change.cell * measure->size + change.value;
    for (size_t i = address.rank; i-- > 0;) {
        const PfResultColumn *dimension =
            i < result->n_axes ? result->axes[i] : measure->dimensions[i - result->n_axes];
        address.dimensions[i] = dimension;
        address.indices[i] = rest % dimension->length;
        rest /= dimension->length;
    }
    return address;
}

static void print_heading(FILE *out, const PfDiff *diff)
{
    const PfResult *results[] = {diff->pairing.before.result, diff->pairing.after.result};
    const size_t unshared[] = {diff->alignment->n_only_before, diff->alignment->n_only_after};
    g_autofree char *shared = pf_phrase_count(diff->alignment->n_shared, "cell");
    pf_say(out, "From %s to %s: %s in common", results[0]->path, results[1]->path, shared);
    for (size_t side = 0; side < 2; side++) {
        g_autofree char *cells = pf_phrase_count(unshared[side], "cell");
        if (unshared[side] > 0)
            pf_say(out, "Only in %s, and not compared: %s", results[side]->path, cells);
        g_autofree char *failed = pf_phrase_count(diff->n_failed_runs[side], "run");
        if (diff->n_failed_runs[side] > 0)
            pf_say(out, "Failed in %s, and left out of its means: %s", results[side]->path, failed);
        if (!results[side]->complete)
            pf_say(out, "%s is partial; its cells without runs are not compared",
                   results[side]->path);
    }
    g_autofree char *skipped = pf_phrase_list(diff->skipped);
    if (diff->skipped->len > 0)
        pf_say(out,
               "Not compared, as grids (name one with --measure) or as only one side has them: %s",
               skipped);
    if (diff->why_unpaired != NULL)
        pf_say(out, "Runs were not compared in pairs, so small changes may hide: %s",
               diff->why_unpaired);
}

static void print_settings(FILE *out, const GPtrArray *settings)
{
    fputc('\n', out);
    pf_say(out, "%s",
           settings->len > 0 ? "Parameters that differ:"
                             : "The jobs and their files are the same.");
    g_autoptr(PfTable) table = pf_table_new("llll");
    for (guint i = 0; i < MIN(settings->len, MOST_SETTINGS); i++) {
        const PfSettingChange *change = settings->pdata[i];
        pf_table_add(table, change->name);
        pf_table_take(
            table, pf_phrase_line(change->before ? change->before : "(not set)", WIDEST_SETTING));
        pf_table_add(table, "->");
        pf_table_take(table,
                      pf_phrase_line(change->after ? change->after : "(not set)", WIDEST_SETTING));
    }
    pf_table_print(out, table);
    if (settings->len > MOST_SETTINGS)
        fprintf(out, "  and %u more, which --json lists\n", settings->len - MOST_SETTINGS);
}

static bool is_approximate(const PfMeasureDiff *measure)
{
    return measure->before->is_approximate || measure->after->is_approximate;
}

static void print_measures(FILE *out, const PfDiff *diff)
{
    g_autoptr(GPtrArray) approximate = g_ptr_array_new();
    g_autoptr(PfTable) table = pf_table_new("lrrr");
    pf_table_add(table, "measure");
    pf_table_add(table, "really changed");
    pf_table_add(table, "mean change ± 95%");
    pf_table_add(table, "noise hides up to");
    for (guint i = 0; i < diff->measures->len; i++) {
        const PfMeasureDiff *measure = &g_array_index(diff->measures, PfMeasureDiff, i);
        pf_table_take(table, pf_phrase_caption(measure->before->name, measure->before->units));
        pf_table_take(table, g_strdup_printf("%s of %s", pf_count_text(measure->n_changed).text,
                                             pf_count_text(measure->n_compared).text));
        pf_table_take(table, pf_phrase_change(measure->mean_change, measure->mean_change_ci95));
        pf_table_add(table, pf_phrase_rounded(measure->resolution, measure->resolution / 10).text);
        if (is_approximate(measure))
            g_ptr_array_add(approximate, measure->before->name);
    }
    fputc('\n', out);
    pf_table_print(out, table);
    g_autofree char *remark = pf_remarks_on_approximate(approximate);
    pf_say(out, "%s", remark);
}

static void print_largest(FILE *out, const PfResult *result, const PfMeasureDiff *measure)
{
    const Address heading = address_of(result, measure->before, (PfCellChange){0});
    g_autofree char *labels = g_strnfill(heading.rank, 'l');
    g_autofree char *alignment = g_strconcat("rrr", labels, NULL);
    g_autoptr(PfTable) table = pf_table_new(alignment);
    pf_table_add(table, "change ± 95%");
    pf_table_add(table, "before");
    pf_table_add(table, "after");
    for (size_t k = 0; k < heading.rank; k++)
        pf_table_add(table, heading.dimensions[k]->name);

    const double step = fabs(g_array_index(measure->largest, PfCellChange, 0).change) / 30;
    for (guint i = 0; i < measure->largest->len; i++) {
        const PfCellChange change = g_array_index(measure->largest, PfCellChange, i);
        const Address address = address_of(result, measure->before, change);
        pf_table_take(table, pf_phrase_change(change.change, change.ci95));
        pf_table_add(table, pf_phrase_rounded(change.before, step).text);
        pf_table_add(table, pf_phrase_rounded(change.before + change.change, step).text);
        PfNumberText buffer;
        for (size_t k = 0; k < address.rank; k++)
            pf_table_add(table,
                         pf_result_column_text(address.dimensions[k], address.indices[k], &buffer));
    }
    fputc('\n', out);
    if (measure->n_changed > measure->largest->len)
        pf_say(out, "%s: the %u largest of %s changes", measure->before->name,
               measure->largest->len, pf_count_text(measure->n_changed).text);
    else
        pf_say(out, "%s: largest first", measure->before->name);
    pf_table_print(out, table);
}

void pf_diff_print(FILE *out, const PfDiff *diff)
{
    print_heading(out, diff);
    print_settings(out, diff->settings);
    print_measures(out, diff);
    for (guint i = 0; i < diff->measures->len; i++) {
        const PfMeasureDiff *measure = &g_array_index(diff->measures, PfMeasureDiff, i);
        if (measure->largest->len > 0)
            print_largest(out, diff->pairing.before.result, measure);
    }
    if (diff->n_changed == 0)
        fputs("\nNo cell changed by more than noise.\n", out);
    for (guint i = 0; i < diff->measures->len; i++) {
        const PfMeasureDiff *measure = &g_array_index(diff->measures, PfMeasureDiff, i);
        if (measure->n_perhaps_over > 0 && measure->n_over == 0)
            pf_say(out,
                   "Differences in %s beyond %s that could be noise: %s. More runs would tell.",
                   measure->before->name, pf_number_text(measure->limit).text,
                   pf_count_text(measure->n_perhaps_over).text);
    }
}

static void append_changes(json_t *changes, const PfResult *result, const PfMeasureDiff *measure)
{
    for (guint i = 0; i < measure->largest->len; i++) {
        const PfCellChange change = g_array_index(measure->largest, PfCellChange, i);
        const Address address = address_of(result, measure->before, change);
        json_t *cell = json_object();
        for (size_t k = 0; k < address.rank; k++)
            json_object_set_new(cell, address.dimensions[k]->name,
                                pf_json_entry(address.dimensions[k], address.indices[k]));
        json_array_append_new(
            changes, json_pack("{ss so so so so so}", "measure", measure->before->name, "cell",
                               cell, "before", pf_json_number(change.before), "after",
                               pf_json_number(change.before + change.change), "change",
                               pf_json_number(change.change), "ci95", pf_json_number(change.ci95)));
    }
}

static json_t *measure_json(const PfMeasureDiff *measure)
{
    return json_pack(
        "{ss sb so so so so so so so so so}", "name", measure->before->name, "approximate",
        is_approximate(measure), "compared", pf_json_count(measure->n_compared), "changed",
        pf_json_count(measure->n_changed), "mean_change", pf_json_number(measure->mean_change),
        "mean_change_ci95", pf_json_number(measure->mean_change_ci95), "resolution",
        pf_json_number(measure->resolution), "limit", pf_json_number(measure->limit), "over_limit",
        pf_json_count(measure->n_over), "perhaps_over_limit",
        pf_json_count(measure->n_perhaps_over), "unchecked",
        pf_json_count(measure->n_one_sided + measure->n_too_few_runs));
}

json_t *pf_diff_json(const PfDiff *diff)
{
    json_t *parameters = json_array();
    for (guint i = 0; i < diff->settings->len; i++) {
        const PfSettingChange *change = diff->settings->pdata[i];
        json_array_append_new(parameters,
                              json_pack("{so so so}", "name", pf_json_text(change->name), "before",
                                        pf_json_text(change->before), "after",
                                        pf_json_text(change->after)));
    }
    json_t *measures = json_array();
    json_t *changes = json_array();
    for (guint i = 0; i < diff->measures->len; i++) {
        const PfMeasureDiff *measure = &g_array_index(diff->measures, PfMeasureDiff, i);
        json_array_append_new(measures, measure_json(measure));
        append_changes(changes, diff->pairing.before.result, measure);
    }
    return json_pack(
        "{so so so so so so so so so so}", "unpaired", pf_json_text(diff->why_unpaired), "before",
        pf_json_text(diff->pairing.before.result->path), "after",
        pf_json_text(diff->pairing.after.result->path), "cells",
        pf_json_count(diff->alignment->n_shared), "only_before",
        pf_json_count(diff->alignment->n_only_before), "only_after",
        pf_json_count(diff->alignment->n_only_after), "changed", pf_json_count(diff->n_changed),
        "parameters", parameters, "measures", measures, "changes", changes);
}
