/* `playfarm tiers`: ranks the cases of an axis, and groups those that cannot be told apart. */
#include "models/tools.h"

#include "analysis/json.h"
#include "analysis/matrix/matrix.h"
#include "analysis/table.h"

#include <math.h>

enum { MOST_CASES = 100000 };

static PfViewRequest request;
static gboolean as_json, lowest_first;

static const GOptionEntry options[] = {
    {"axis", 0, 0, G_OPTION_ARG_FILENAME, &request.x, "What to rank (default: the first axis)",
     "NAME"},
    {"measure", 'm', 0, G_OPTION_ARG_FILENAME, &request.measure, "By what (default: win)", "NAME"},
    {"lowest", 0, 0, G_OPTION_ARG_NONE, &lowest_first, "The lowest is the best", NULL},
    {"where", 'w', 0, G_OPTION_ARG_FILENAME_ARRAY, &request.where, "Keep only these cells",
     "NAME=VALUE"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON, for scripts", NULL},
    {0},
};

typedef struct {
    const char *name;
    double mean, ci95;
    size_t position, tier;
} Entry;

static int compare_entries(const void *first, const void *second)
{
    const Entry *a = first, *b = second;
    if (a->mean != b->mean)
        return (a->mean > b->mean) == (bool)lowest_first ? 1 : -1;
    return a->position > b->position ? 1 : -1;
}

/** A tier ends where a case is clearly behind its best, by more than an eighth of the field. */
static GArray *rank(const PfMatrix *matrix)
{
    GArray *entries = g_array_new(false, false, sizeof(Entry));
    for (size_t i = 0; i < matrix->n_columns; i++) {
        const Entry entry = {matrix->view->sides[PF_SIDE_X].labels[i], matrix->means[i],
                             matrix->has_intervals ? matrix->ci95s[i] : NAN, i, 0};
        if (!isnan(entry.mean))
            g_array_append_val(entries, entry);
    }
    g_array_sort(entries, compare_entries);
    Entry *all = (Entry *)entries->data;
    for (size_t i = 1, best = 0; i < entries->len; i++) {
        const double field = fabs(all[0].mean - all[entries->len - 1].mean);
        const bool is_behind = fabs(all[best].mean - all[i].mean) >
                               fmax(hypot(all[best].ci95, all[i].ci95), field / 8);
        all[i].tier = all[best].tier + is_behind;
        best = is_behind ? i : best;
    }
    return entries;
}

static void print_entries(FILE *out, const PfResultView *view, const GArray *entries)
{
    static const char *const tiers[] = {"S", "A", "B", "C", "D", "E", "F", "G", "H"};
    g_autoptr(PfTable) table = pf_table_new("llrr");
    json_t *list = json_array();
    const char *const header[] = {"tier", view->sides[PF_SIDE_X].column->name,
                                  request.measure ?: "win", "95% interval"};
    for (size_t i = 0; i < G_N_ELEMENTS(header); i++)
        pf_table_add(table, header[i]);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        json_array_append_new(list, json_pack("{s:s, s:o, s:o, s:o}", "tier", tiers[entry->tier],
                                              "name", pf_json_text(entry->name), "mean",
                                              pf_json_number(entry->mean), "ci95",
                                              pf_json_number(entry->ci95)));
        pf_table_add(table, i == 0 || entry[-1].tier != entry->tier ? tiers[entry->tier] : "");
        pf_table_add(table, entry->name);
        pf_table_take(table, g_strdup_printf("%.3f", entry->mean));
        pf_table_take(table, isnan(entry->ci95) ? g_strdup("unknown")
                                                : g_strdup_printf("±%.3f", entry->ci95));
    }
    if (as_json) {
        pf_json_print(out, list);
        return;
    }
    json_decref(list);
    pf_table_print(out, table);
}

static bool run(const PfToolCall *call, GError **error)
{
    static const PfViewRoom room = {
        .most_labels = MOST_CASES, .most_numbers = MOST_CASES, .most_alone = MOST_CASES};
    g_autoptr(PfResult) result = pf_result_open(call->operands[0], error);
    if (result == NULL)
        return false;
    if (result->n_axes == 0)
        return pf_refuse(error, PF_NOWHERE, "%s has no axis to rank", result->path);
    PfViewRequest asked = request;
    asked.measure = request.measure ?: "win";
    asked.x = request.x ?: result->axes[0]->name;
    g_autoptr(PfResultView) view = pf_view_new(result, &asked, room, error);
    if (view == NULL)
        return false;
    pf_grouping_clear(&view->sides[PF_SIDE_Y]);
    view->sides[PF_SIDE_Y] = PF_NO_GROUPING;
    g_autoptr(PfMatrix) matrix = pf_matrix_compute(view, error);
    if (matrix == NULL)
        return false;
    g_autoptr(GArray) entries = rank(matrix);
    print_entries(call->out, view, entries);
    return true;
}

const PfCommand pf_tiers_command = {
    .name = "tiers",
    .operands = "RESULT",
    .summary = "Rank teams, loadouts or any cases by their wins, in tiers.",
    .example = "playfarm tiers duels.h5 --axis team",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options},
    .run_tool = run,
};
