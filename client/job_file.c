#include "client/job_file.h"

#include "common/base/suggest.h"
#include "common/input/inputs.h"
#include "common/input/yaml.h"

enum { JOB_FILE_FORMAT = 1 };

char *pf_node_joined(const PfNode *node, GError **error)
{
    if (node->kind == PF_NODE_MAP && !pf_node_expect(node, PF_NODE_SCALAR, error))
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < pf_node_count(node); i++) {
        if (!pf_node_expect(pf_node_item(node, i), PF_NODE_SCALAR, error))
            return NULL;
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", pf_node_item(node, i)->text);
    }
    return g_strdup(text->str);
}

static bool flatten_under(const char *prefix, const PfNode *map, PfNode *flat, GHashTable *seen,
                          GError **error)
{
    for (size_t i = 0; i < map->n_children; i++) {
        const PfNode *entry = map->children[i];
        g_autofree char *path = g_strconcat(prefix, *prefix ? "." : "", entry->key, NULL);
        if (entry->kind == PF_NODE_MAP) {
            if (!flatten_under(path, entry, flat, seen, error))
                return false;
            continue;
        }
        const PfNode *first = g_hash_table_lookup(seen, path);
        if (first != NULL)
            return pf_refuse(error, entry->place,
                             "duplicate key '%s', first given on line %u; keep one of them", path,
                             first->place.line);
        g_autofree char *text = pf_node_joined(entry, error);
        if (text == NULL)
            return false;
        PfNode *added = pf_node_append(flat, pf_node_new(PF_NODE_SCALAR, entry->place, path, text));
        added->is_quoted = entry->is_quoted;
        g_hash_table_insert(seen, added->key, added);
    }
    return true;
}

static bool is_blank(const PfNode *node)
{
    return node == NULL || g_strcmp0(node->text, "") == 0;
}

bool pf_flatten(const PfNode *node, PfNode *flat, GError **error)
{
    g_autoptr(GHashTable) seen = pf_name_table_new();
    return is_blank(node) ||
           (pf_node_expect(node, PF_NODE_MAP, error) && flatten_under("", node, flat, seen, error));
}

/* Splits "PATH=VALUE" into two trimmed parts. */
static char **split_option(const char *text, PfPlace place, const char *form, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    if (g_strv_length(parts) != 2 || g_strstrip(parts[0])[0] == '\0') {
        pf_refuse(error, place, "'%s' must have the form %s", text, form);
        return NULL;
    }
    if (!g_utf8_validate(text, -1, NULL)) {
        pf_refuse(error, place, "the value is not UTF-8 text");
        return NULL;
    }
    g_strstrip(parts[1]);
    return g_steal_pointer(&parts);
}

/* As in a file, quotes keep "1.10" from being a number. */
static PfNode *new_value(PfPlace place, const char *key, const char *text)
{
    const size_t length = strlen(text);
    const bool has_quotes = length > 2 && strchr("\"'", text[0]) && text[length - 1] == text[0];
    g_autofree char *inner = has_quotes ? g_strndup(text + 1, length - 2) : NULL;
    const bool is_quoted = has_quotes && pf_text_needs_quotes(inner);
    PfNode *node = pf_node_new(PF_NODE_SCALAR, place, key, is_quoted ? inner : text);
    node->is_quoted = is_quoted;
    return node;
}

static bool apply_set(PfNode *params, const char *text, GError **error)
{
    const PfPlace place = pf_place("--set", 0);
    g_auto(GStrv) parts = split_option(text, place, "PATH=VALUE", error);
    if (parts == NULL)
        return false;
    const PfNode *before = pf_node_get(params, parts[0]);
    PfNode *value = new_value(place, parts[0], parts[1]);
    value->is_quoted |= before != NULL && before->is_quoted && pf_text_needs_quotes(value->text);
    return pf_node_put(params, value) != NULL;
}

static bool apply_sweep(PfNode *sweep, const char *text, GError **error)
{
    static const char *const range_keys[] = {"from", "to", "step"};
    const PfPlace place = pf_place("--sweep", 0);
    g_auto(GStrv) parts = split_option(text, place, "PATH=A,B,C or PATH=FROM:TO:STEP", error);
    if (parts == NULL)
        return false;
    const bool is_range =
        g_regex_match_simple("^[-+. 0-9eE]+(:[-+. 0-9eE]+){1,2}$", parts[1], 0, 0);
    g_auto(GStrv) values = g_strsplit(parts[1], is_range ? ":" : ",", -1);
    PfNode *axis = pf_node_put(
        sweep, pf_node_new(is_range ? PF_NODE_MAP : PF_NODE_LIST, place, parts[0], NULL));
    for (size_t i = 0; values[i] != NULL && (!is_range || i < G_N_ELEMENTS(range_keys)); i++)
        pf_node_append(axis,
                       new_value(place, is_range ? range_keys[i] : NULL, g_strstrip(values[i])));
    return true;
}

static bool apply_overrides(PfNode *root, PfNode *params, PfNode *sweep,
                            const PfOverrides *overrides, GError **error)
{
    for (char **text = overrides->sets; text != NULL && *text != NULL; text++)
        if (!apply_set(params, *text, error))
            return false;
    for (char **text = overrides->sweeps; text != NULL && *text != NULL; text++)
        if (!apply_sweep(sweep, *text, error))
            return false;
    if (overrides->runs != NULL)
        pf_node_put(root,
                    pf_node_new(PF_NODE_SCALAR, pf_place("--runs", 0), "runs", overrides->runs));
    if (overrides->seed != NULL)
        pf_node_put(root,
                    pf_node_new(PF_NODE_SCALAR, pf_place("--seed", 0), "seed", overrides->seed));
    if (overrides->max_failures != NULL)
        pf_node_put(root, pf_node_new(PF_NODE_SCALAR, pf_place("--max-failures", 0), "max_failures",
                                      overrides->max_failures));
    return true;
}

static bool check_format(const PfNode *written, GError **error)
{
    const PfNode *node = pf_node_get(written, "format");
    int64_t format = JOB_FILE_FORMAT;
    return pf_node_integer(node, 1, INT32_MAX, &format, error) &&
           (format == JOB_FILE_FORMAT ||
            pf_refuse(error, node->place, "this job is in format %s; upgrade playfarm",
                      node->text));
}

/* One order and one spelling, so that the same job reads the same however it was written. */
static const char *const keys[] = {
    "format",     "model",  "version", "seed",      "runs", "params",       "sweep",   "measures",
    "histograms", "ranges", "paired",  "keep_runs", "tags", "max_failures", "include", NULL};

static PfNode *skeleton_of(const PfNode *written)
{
    static const char *const defaults[G_N_ELEMENTS(keys)] = {"1", NULL, NULL, "0", "64"};
    PfNode *root = pf_node_new(PF_NODE_MAP, written->place, NULL, NULL);
    for (size_t i = 0; keys[i] != NULL; i++) {
        const PfNode *given = pf_node_get(written, keys[i]);
        const bool is_params = g_str_equal(keys[i], "params");
        if (given != NULL && !is_params && !(is_blank(given) && g_str_equal(keys[i], "sweep"))) {
            PfNode *copy = pf_node_append(root, pf_node_copy(given));
            g_strlcpy(copy->key, keys[i], strlen(keys[i]) + 1);
        } else if (defaults[i] != NULL) {
            pf_node_append(root, pf_node_new(PF_NODE_SCALAR, root->place, keys[i], defaults[i]));
        } else if (is_params || g_str_equal(keys[i], "sweep")) {
            pf_node_append(root, pf_node_new(PF_NODE_MAP, root->place, keys[i], NULL));
        }
    }
    return root;
}

/* Standard input is read once, and the files that it names are in the current folder. */
static GBytes *read_text(const char **path, GError **error)
{
    static GBytes *piped;
    if (!g_str_equal(*path, "-"))
        return pf_file_read(*path, PF_NOWHERE, error);
    *path = "standard input";
    piped = piped ?: pf_file_read("/dev/stdin", PF_NOWHERE, error);
    return piped != NULL ? g_bytes_ref(piped) : NULL;
}

static bool put_each(PfNode *map, const PfNode *entries, GError **error)
{
    if (!is_blank(entries) && !pf_node_expect(entries, PF_NODE_MAP, error))
        return false;
    for (size_t i = 0; entries != NULL && i < entries->n_children; i++)
        pf_node_put(map, pf_node_copy(entries->children[i]));
    return true;
}

static bool lay_over(PfNode *root, PfNode *params, PfNode *sweep, GBytes *text, const char *path,
                     GError **error)
{
    g_autoptr(PfNode) overlay = pf_yaml_parse(text, path, error);
    g_autoptr(PfNode) flat = pf_node_new(PF_NODE_MAP, PF_NOWHERE, NULL, NULL);
    if (overlay == NULL || !pf_node_check_keys(overlay, keys, error) ||
        !pf_flatten(pf_node_get(overlay, "params"), flat, error))
        return false;
    if (pf_node_get(overlay, "include") != NULL)
        return pf_refuse(error, pf_node_get(overlay, "include")->place,
                         "only the job itself may include files");
    for (size_t i = 0; i < overlay->n_children; i++)
        if (pf_name_index(overlay->children[i]->key, (const char *[]){"params", "sweep", NULL}) < 0)
            pf_node_put(root, pf_node_copy(overlay->children[i]));
    return put_each(params, flat, error) && put_each(sweep, pf_node_get(overlay, "sweep"), error);
}

static bool apply_overlay(PfNode *root, PfNode *params, PfNode *sweep, const char *path,
                          GError **error)
{
    g_autoptr(GBytes) text = read_text(&path, error);
    return text != NULL && lay_over(root, params, sweep, text, path, error);
}

/* What it includes becomes part of the job, so that a result needs none of those files. */
static bool apply_includes(PfNode *root, PfNode *params, PfNode *sweep, GError **error)
{
    g_autoptr(PfNode) files =
        pf_node_get(root, "include") ? pf_node_copy(pf_node_get(root, "include")) : NULL;
    pf_node_remove(root, "include");
    for (size_t i = 0; i < pf_node_count(files); i++) {
        const PfNode *file = pf_node_item(files, i);
        if (!pf_node_expect(file, PF_NODE_SCALAR, error))
            return false;
        g_autoptr(PfInputs) beside = pf_inputs_new_recording();
        const PfInput *input = pf_inputs_open(beside, file->place, file->text, error);
        if (input == NULL || !lay_over(root, params, sweep, input->bytes, input->path, error))
            return false;
    }
    return true;
}

PfNode *pf_job_file_parse(GBytes *text, const char *path, const PfOverrides *overrides,
                          GError **error)
{
    g_autoptr(PfNode) written = pf_yaml_parse(text, path, error);
    if (written == NULL || !check_format(written, error))
        return NULL;
    if (written->kind != PF_NODE_MAP) {
        pf_refuse(error, written->place, "this is no job; a job starts like 'model: combat'");
        return NULL;
    }
    if (!pf_node_check_keys(written, keys, error))
        return NULL;
    g_autoptr(PfNode) root = skeleton_of(written);
    PfNode *params = (PfNode *)pf_node_get(root, "params");
    PfNode *sweep = (PfNode *)pf_node_get(root, "sweep");
    if (!pf_flatten(pf_node_get(written, "params"), params, error) ||
        !pf_node_expect(sweep, PF_NODE_MAP, error) || !apply_includes(root, params, sweep, error) ||
        (overrides != NULL && overrides->overlay != NULL &&
         !apply_overlay(root, params, sweep, overrides->overlay, error)) ||
        (overrides != NULL && !apply_overrides(root, params, sweep, overrides, error)))
        return NULL;
    return g_steal_pointer(&root);
}

PfNode *pf_job_file_read(const char *path, const PfOverrides *overrides, GError **error)
{
    g_autoptr(GBytes) text = read_text(&path, error);
    return text == NULL ? NULL : pf_job_file_parse(text, path, overrides, error);
}

static void append_option(GString *text, const char *option, const char *value)
{
    g_autofree char *quoted = value == NULL ? NULL : g_shell_quote(value);
    if (quoted != NULL)
        g_string_append_printf(text, " %s %s", option, quoted);
}

char *pf_overrides_text(const PfOverrides *overrides)
{
    GString *text = g_string_new(NULL);
    for (char **value = overrides->sets; value != NULL && *value != NULL; value++)
        append_option(text, "--set", *value);
    for (char **value = overrides->sweeps; value != NULL && *value != NULL; value++)
        append_option(text, "--sweep", *value);
    append_option(text, "--over", overrides->overlay);
    append_option(text, "--runs", overrides->runs);
    append_option(text, "--seed", overrides->seed);
    return g_string_free(text, FALSE);
}
