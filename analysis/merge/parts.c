#include "analysis/merge/parts.h"

#include "analysis/compare/settings.h"
#include "common/result/job_tree.h"

#include <math.h>

const PfNode *pf_parts_axis_node(const PfParts *parts, size_t part, size_t axis)
{
    return pf_node_get(parts->jobs[part], "sweep")->children[axis];
}

double pf_parts_most_runs(const PfParts *parts, size_t part)
{
    const PfNode *runs = pf_node_get(parts->jobs[part], "runs");
    double most = INFINITY;
    pf_node_number(runs != NULL && runs->kind == PF_NODE_MAP ? pf_node_get(runs, "max") : runs, 1,
                   INFINITY, &most, NULL);
    return most;
}

static bool refuse_mismatch(const PfParts *parts, size_t part, const char *what, const char *first,
                            const char *other, GError **error)
{
    return pf_refuse(error, pf_place(parts->results[part]->path, 0),
                     "does not belong with %s: it has %s %s, not %s", parts->results[0]->path, what,
                     other != NULL ? other : "unset", first != NULL ? first : "unset");
}

/** "[a, b (labels)]": what a result holds, in a form that two parts must agree on. */
static char *outline(const PfResultColumn *const *dimensions, size_t count)
{
    GString *text = g_string_new("[");
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(text, "%s%s%s", i > 0 ? ", " : "", dimensions[i]->name,
                               dimensions[i]->is_text ? " (labels)" : "");
    return g_string_free(g_string_append_c(text, ']'), FALSE);
}

static char *outline_measures(const PfResult *result)
{
    GString *text = g_string_new("");
    for (size_t i = 0; i < result->n_measures; i++) {
        const PfResultMeasure *measure = &result->measures[i];
        g_autofree char *own = outline(measure->dimensions, measure->n_dimensions);
        g_string_append_printf(text, "%s%s%s%s%s", i > 0 ? " " : "", measure->name,
                               measure->n_dimensions > 0 ? own : "", measure->bins ? "+hist" : "",
                               measure->kept_runs ? "+runs" : "");
    }
    return g_string_free(text, FALSE);
}

static bool check_shape(const PfParts *parts, size_t part, GError **error)
{
    const PfResult *first = parts->results[0];
    const PfResult *other = parts->results[part];
    const PfNode *sweep = pf_node_get(parts->jobs[part], "sweep");
    if ((sweep != NULL ? sweep->n_children : 0) != other->n_axes)
        return pf_refuse(error, pf_place(other->path, 0), "is damaged: its job has other axes");
    g_autofree char *first_axes = outline(first->axes, first->n_axes);
    g_autofree char *other_axes = outline(other->axes, other->n_axes);
    if (!g_str_equal(first_axes, other_axes))
        return refuse_mismatch(parts, part, "the axes", first_axes, other_axes, error);
    g_autofree char *first_measures = outline_measures(first);
    g_autofree char *other_measures = outline_measures(other);
    return g_str_equal(first_measures, other_measures) ||
           refuse_mismatch(parts, part, "the measures", first_measures, other_measures, error);
}

/** Parts may differ in their runs and their cells, but not in what an axis scales. */
static bool check_job(const PfParts *parts, size_t part, GError **error)
{
    g_autoptr(GPtrArray) changes = pf_jobs_compare(parts->results[0], parts->results[part], error);
    for (guint i = 0; changes != NULL && i < changes->len; i++) {
        const PfSettingChange *change = changes->pdata[i];
        if (g_str_equal(change->name, "runs") || g_str_has_prefix(change->name, "runs.") ||
            g_str_equal(change->name, "max_failures") || g_str_equal(change->name, "tags"))
            continue;
        if (!g_str_has_prefix(change->name, "sweep.") || g_str_has_suffix(change->name, ".scale"))
            return refuse_mismatch(parts, part, change->name, change->before, change->after, error);
    }
    return changes != NULL;
}

static bool is_table(const PfParts *parts, size_t part, const char *file)
{
    const PfNode *sweep = pf_node_get(parts->jobs[part], "sweep");
    for (size_t i = 0; sweep != NULL && i < sweep->n_children; i++) {
        const PfNode *table = pf_node_get(sweep->children[i], "table");
        if (table != NULL && g_strcmp0(table->text, file) == 0)
            return true;
    }
    return false;
}

/** @contents holds the files so far, by name. Only tables of cases may differ under one name. */
static bool add_inputs(PfParts *parts, size_t part, GHashTable *contents, GError **error)
{
    g_autoptr(PfInputs) inputs = pf_result_inputs(parts->results[part], error);
    if (inputs == NULL)
        return false;
    g_autoptr(GPtrArray) files = pf_inputs_list(inputs);
    for (guint i = 0; i < files->len; i++) {
        const PfInput *file = files->pdata[i];
        GBytes *known = g_hash_table_lookup(contents, file->name);
        if (known == NULL) {
            g_hash_table_insert(contents, g_strdup(file->name), g_bytes_ref(file->bytes));
            pf_inputs_add(parts->inputs, file->name, file->bytes);
        } else if (!g_bytes_equal(known, file->bytes) && !is_table(parts, part, file->name)) {
            return pf_refuse(
                error, pf_place(parts->results[part]->path, 0),
                "does not belong with the others: its '%s' differs; see `playfarm diff`",
                file->name);
        }
    }
    return true;
}

/** Whether @other has every descriptor that @result has along @axis. */
static bool has_descriptors(const PfResult *other, const PfResult *result, size_t axis)
{
    for (guint i = 0; i < result->descriptors->len; i++) {
        const PfResultColumn *column = result->descriptors->pdata[i];
        if (column->dimension == result->axes[axis] &&
            pf_result_find_column(other, column->name) == NULL)
            return false;
    }
    return true;
}

/** Rows with no names are numbered from 1 in every table, so equal numbers mean nothing. */
static bool has_clashing_rows(const PfParts *parts, size_t axis, bool *clashes, GError **error)
{
    const PfResult *first = parts->results[0];
    if (axis >= first->n_axes || first->axes[axis]->is_text || !first->axes[axis]->lists_cases)
        return true;
    for (size_t part = 1; part < parts->count && !*clashes; part++) {
        const PfResult *other = parts->results[part];
        g_autoptr(GPtrArray) changes = pf_cases_compare(first, other, first->axes[axis], error);
        if (changes == NULL)
            return false;
        *clashes = changes->len > 0 || !has_descriptors(other, first, axis) ||
                   !has_descriptors(first, other, axis);
    }
    return true;
}

static bool join_dimensions(PfParts *parts, GError **error)
{
    const GPtrArray *dimensions = parts->results[0]->dimensions;
    for (guint i = 0; i < dimensions->len; i++) {
        const PfResultColumn *first = dimensions->pdata[i];
        const PfResultColumn *own[PF_MERGE_MAX_PARTS];
        for (size_t part = 0; part < parts->count; part++) {
            own[part] = pf_result_find_column(parts->results[part], first->name);
            if (own[part] == NULL || own[part]->dimension != own[part] ||
                own[part]->is_text != first->is_text)
                return refuse_mismatch(parts, part, "the dimension", first->name, NULL, error);
        }
        bool renumbers = false;
        if (!has_clashing_rows(parts, i, &renumbers, error))
            return false;
        g_ptr_array_add(parts->joints, pf_joint_new(own, parts->count, renumbers));
    }
    return true;
}

PfParts *pf_parts_open(char *const *paths, const PfModel *const *models, GError **error)
{
    g_autoptr(PfParts) parts = g_new0(PfParts, 1);
    parts->models = models;
    parts->inputs = pf_inputs_new_sealed();
    parts->joints = g_ptr_array_new_with_free_func((GDestroyNotify)pf_joint_free);
    g_autoptr(GHashTable) contents =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    for (size_t part = 0; paths[part] != NULL; part++) {
        if (part == PF_MERGE_MAX_PARTS) {
            pf_error_set(error, PF_ERROR_INPUT, PF_NOWHERE,
                         "at most %d results can be merged at once; merge them in groups",
                         PF_MERGE_MAX_PARTS);
            return NULL;
        }
        parts->results[part] = pf_result_open(paths[part], error);
        if (parts->results[part] == NULL)
            return NULL;
        parts->jobs[parts->count++] = pf_job_tree(parts->results[part], error);
        if (parts->jobs[part] == NULL || !check_job(parts, part, error) ||
            !check_shape(parts, part, error) || !add_inputs(parts, part, contents, error))
            return NULL;
    }
    g_assert(parts->count > 0);
    return join_dimensions(parts, error) ? g_steal_pointer(&parts) : NULL;
}

void pf_parts_free(PfParts *parts)
{
    g_ptr_array_unref(parts->joints);
    pf_inputs_free(parts->inputs);
    for (size_t part = 0; part < parts->count; part++) {
        g_clear_pointer(&parts->jobs[part], pf_node_free);
        pf_result_free(parts->results[part]);
    }
    g_free(parts);
}

const PfJoint *pf_parts_joint(const PfParts *parts, const PfResultColumn *dimension)
{
    for (guint i = 0; i < parts->joints->len; i++) {
        const PfJoint *joint = parts->joints->pdata[i];
        if (g_str_equal(joint->column.name, dimension->name))
            return joint;
    }
    return NULL;
}
