#include "analysis/compare/settings.h"

#include "analysis/compare/alignment.h"
#include "common/input/sheet.h"
#include "common/input/yaml.h"
#include "common/result/evidence.h"
#include "common/result/job_tree.h"

#include <math.h>

enum { MOST_SHEET_CELLS = 200000 };

/** Each side is flattened to a sorted tree from name to text, and the trees are compared. */
static GTree *settings_new(void)
{
    return g_tree_new_full((GCompareDataFunc)(void (*)(void))strcmp, NULL, g_free, g_free);
}

static char *scalar_text(const char *text)
{
    double number = 0;
    return g_strdup(pf_number_parse(text, &number) && fabs(number) < 0x1p53
                        ? pf_number_text(number).text
                        : text);
}

static bool is_list_of_scalars(const PfNode *node)
{
    for (size_t i = 0; i < node->n_children; i++) {
        if (node->children[i]->kind != PF_NODE_SCALAR)
            return false;
    }
    return node->kind == PF_NODE_LIST;
}

/** @prefix is empty, or ends in its separator. */
static void flatten(GTree *settings, const char *prefix, const PfNode *parent)
{
    for (size_t i = 0; i < parent->n_children; i++) {
        const PfNode *node = parent->children[i];
        g_autofree char *name = node->key != NULL ? g_strconcat(prefix, node->key, NULL)
                                                  : g_strdup_printf("%s%zu", prefix, i + 1);
        if (node->kind == PF_NODE_SCALAR) {
            g_tree_insert(settings, g_steal_pointer(&name), scalar_text(node->text));
        } else if (is_list_of_scalars(node)) {
            g_auto(GStrv) items = g_new0(char *, node->n_children + 1);
            for (size_t k = 0; k < node->n_children; k++)
                items[k] = scalar_text(node->children[k]->text);
            g_tree_insert(settings, g_steal_pointer(&name), g_strjoinv(", ", items));
        } else {
            g_autofree char *inner = g_strconcat(name, ".", NULL);
            flatten(settings, g_str_equal(name, "params") ? "" : inner, node);
        }
    }
}

static size_t naming_column(const PfSheet *sheet)
{
    for (size_t c = 0; c < pf_sheet_columns(sheet); c++)
        if (g_ascii_strcasecmp(pf_sheet_name(sheet, c), "name") == 0)
            return c;
    return 0;
}

/** Rows go by their names, or by their numbers where those are missing or come again. */
static bool add_sheet(GTree *settings, const PfInput *input)
{
    g_autoptr(PfSheet) sheet = g_regex_match_simple("\\.([ct]sv$|xlsx($|#))", input->name,
                                                    G_REGEX_CASELESS | G_REGEX_RAW, 0)
                                   ? pf_sheet_parse_matrix(input->bytes, input->name, NULL)
                                   : NULL;
    if (sheet == NULL || pf_sheet_rows(sheet) * pf_sheet_columns(sheet) > MOST_SHEET_CELLS)
        return false;
    const size_t naming = naming_column(sheet);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t row = 0; row < pf_sheet_rows(sheet); row++) {
        const char *name = pf_sheet_text(sheet, row, naming);
        const bool is_named = *name != '\0' && !pf_number_parse(name, &(double){0}) &&
                              g_hash_table_add(seen, (char *)name);
        g_autofree char *label = is_named ? g_strdup(name) : g_strdup_printf("row %zu", row + 1);
        for (size_t c = 0; c < pf_sheet_columns(sheet); c++) {
            const char *text = pf_sheet_text(sheet, row, c);
            if (*text != '\0' && !(is_named && c == naming && pf_sheet_columns(sheet) > 1))
                g_tree_insert(
                    settings,
                    g_strdup_printf("%s: %s %s", input->name, label, pf_sheet_name(sheet, c)),
                    scalar_text(text));
        }
    }
    return true;
}

static void add_input(GTree *settings, const PfInput *input)
{
    const bool is_yaml =
        g_str_has_suffix(input->name, ".yaml") || g_str_has_suffix(input->name, ".yml");
    g_autoptr(PfNode) root = is_yaml ? pf_yaml_parse(input->bytes, input->name, NULL) : NULL;
    if (root != NULL && root->kind == PF_NODE_MAP) {
        g_autofree char *prefix = g_strconcat(input->name, ": ", NULL);
        flatten(settings, prefix, root);
        return;
    }
    if (add_sheet(settings, input))
        return;
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, input->bytes);
    g_tree_insert(
        settings, g_strconcat("file ", input->name, NULL),
        g_strdup_printf("%zu bytes, SHA-256 %.12s", g_bytes_get_size(input->bytes), digest));
}

static GTree *read_job(const PfResult *result, GError **error)
{
    g_autoptr(PfNode) job = pf_job_tree(result, error);
    if (job == NULL)
        return NULL;
    GTree *settings = settings_new();
    flatten(settings, "", job);
    g_tree_insert(settings, g_strdup("model_version"), g_strdup(result->model_version));
    g_autofree char *program = pf_result_program(result);
    if (program != NULL)
        g_tree_insert(settings, g_strdup("program"), g_steal_pointer(&program));
    return settings;
}

static GTree *read_files(const PfResult *result, GError **error)
{
    g_autoptr(PfInputs) inputs = pf_result_inputs(result, error);
    if (inputs == NULL)
        return NULL;
    GTree *settings = settings_new();
    g_autoptr(GPtrArray) files = pf_inputs_list(inputs);
    for (guint i = 0; i < files->len; i++)
        add_input(settings, files->pdata[i]);
    return settings;
}

static void change_free(void *data)
{
    PfSettingChange *change = data;
    g_free(change->name);
    g_free(change->before);
    g_free(change->after);
    g_free(change);
}

static void add_change(GPtrArray *changes, const char *name, const char *before, const char *after)
{
    PfSettingChange *change = g_new(PfSettingChange, 1);
    *change = (PfSettingChange){g_strdup(name), g_strdup(before), g_strdup(after)};
    g_ptr_array_add(changes, change);
}

static void compare_trees(GPtrArray *changes, GTree *before, GTree *after)
{
    for (GTreeNode *node = g_tree_node_first(before); node != NULL; node = g_tree_node_next(node)) {
        const char *later = g_tree_lookup(after, g_tree_node_key(node));
        if (g_strcmp0(g_tree_node_value(node), later) != 0)
            add_change(changes, g_tree_node_key(node), g_tree_node_value(node), later);
    }
    for (GTreeNode *node = g_tree_node_first(after); node != NULL; node = g_tree_node_next(node)) {
        if (g_tree_lookup(before, g_tree_node_key(node)) == NULL)
            add_change(changes, g_tree_node_key(node), NULL, g_tree_node_value(node));
    }
}

/** Reports the first case that has the same label on both sides but another value. */
static void compare_cases(GPtrArray *changes, const PfResultColumn *before,
                          const PfResultColumn *after)
{
    g_autofree size_t *matches = pf_match_labels(before->dimension, after->dimension);
    for (size_t i = 0; i < before->length; i++) {
        if (matches[i] == PF_UNMATCHED)
            continue;
        PfNumberText buffers[3];
        const char *earlier = pf_result_column_text(before, i, &buffers[0]);
        const char *later = pf_result_column_text(after, matches[i], &buffers[1]);
        if (g_str_equal(earlier, later))
            continue;
        g_autofree char *name =
            g_strdup_printf("%s, first at %s = %s", before->name, before->dimension->name,
                            pf_result_column_text(before->dimension, i, &buffers[2]));
        add_change(changes, name, *earlier != '\0' ? earlier : NULL, *later != '\0' ? later : NULL);
        return;
    }
}

GPtrArray *pf_cases_compare(const PfResult *before, const PfResult *after,
                            const PfResultColumn *axis, GError **error)
{
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(change_free);
    for (guint i = 0; i < before->descriptors->len; i++) {
        const PfResultColumn *earlier = before->descriptors->pdata[i];
        const PfResultColumn *later = pf_result_find_column(after, earlier->name);
        if (earlier->dimension != axis || earlier->role != PF_COLUMN_PARAMETER || later == NULL ||
            !g_str_equal(axis->name, later->dimension->name))
            continue;
        if (!pf_result_load(before, earlier, error) || !pf_result_load(after, later, error))
            return NULL;
        compare_cases(changes, earlier, later);
    }
    return g_steal_pointer(&changes);
}

static GPtrArray *compare_by(GTree *(*read)(const PfResult *, GError **), const PfResult *before,
                             const PfResult *after, GError **error)
{
    g_autoptr(GTree) earlier = read(before, error);
    g_autoptr(GTree) later = earlier != NULL ? read(after, error) : NULL;
    if (later == NULL)
        return NULL;
    GPtrArray *changes = g_ptr_array_new_with_free_func(change_free);
    compare_trees(changes, earlier, later);
    return changes;
}

GPtrArray *pf_jobs_compare(const PfResult *before, const PfResult *after, GError **error)
{
    return compare_by(read_job, before, after, error);
}

/** Takes @more, which is NULL after an error. */
static bool extend(GPtrArray *changes, GPtrArray *more)
{
    if (more != NULL)
        g_ptr_array_extend_and_steal(changes, more);
    return more != NULL;
}

GPtrArray *pf_settings_compare(const PfResult *before, const PfResult *after, GError **error)
{
    g_autoptr(GPtrArray) changes = pf_jobs_compare(before, after, error);
    if (changes == NULL || !extend(changes, compare_by(read_files, before, after, error)))
        return NULL;
    for (size_t i = 0; i < before->n_axes; i++) {
        if (!extend(changes, pf_cases_compare(before, after, before->axes[i], error)))
            return NULL;
    }
    return g_steal_pointer(&changes);
}
