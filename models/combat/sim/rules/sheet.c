#include "models/combat/sim/rules/sheet.h"

#include "common/base/number.h"

#include <string.h>

const char *const pf_rules_sheet_keys[] = {"table", "columns", "ignore", "where", NULL};

void pf_rules_sheet_clear(PfCombatSheet *table)
{
    g_clear_pointer(&table->sheet, pf_sheet_free);
    g_clear_pointer(&table->keys, g_ptr_array_unref);
}

static bool same_text(const char *a, const char *b)
{
    g_autofree char *first = g_utf8_casefold(a, -1), *second = g_utf8_casefold(b, -1);
    g_autofree char *left = g_utf8_normalize(first, -1, G_NORMALIZE_NFC);
    g_autofree char *right = g_utf8_normalize(second, -1, G_NORMALIZE_NFC);
    return strcmp(left, right) == 0;
}

static bool find_column(const PfCombatSheet *table, const char *name, PfPlace place, size_t *column)
{
    const size_t count = pf_sheet_columns(table->sheet);
    g_autofree const char **names = g_new0(const char *, count + 1);
    for (*column = 0; *column < count; ++*column) {
        names[*column] = pf_sheet_name(table->sheet, *column);
        if (same_text(names[*column], name))
            return true;
    }
    return pf_refuse_unknown(table->loader->error, place, "column", name, names);
}

/** Returns our spelling of @key, or NULL if it is none of @known. */
static char *known_key(const char *key, const char *const *known)
{
    const size_t length = strcspn(key, ".");
    g_autofree char *head = g_strndup(key, length);
    g_autofree char *slug = pf_slug(head, false);
    g_autofree char *word = g_strconcat(slug, key[length] == '.' ? "." : "", NULL);
    const int index = pf_name_index(word, known);
    return index < 0 ? NULL
                     : g_strconcat(known[index], key[length] == '.' ? key + length + 1 : "", NULL);
}

/** Follows `columns`, `ignore` and `where`, and marks the columns that they name in @settled. */
static bool follow_spec(PfCombatSheet *table, const char *const *known, bool *settled)
{
    GError **error = table->loader->error;
    for (const char *const *key = pf_rules_sheet_keys + 1; *key != NULL; key++) {
        const PfNode *node = pf_node_get(table->spec, *key);
        const bool is_list = strcmp(*key, "ignore") == 0;
        if (node == NULL)
            continue;
        if (!is_list && !pf_node_expect(node, PF_NODE_MAP, error))
            return false;
        for (size_t i = 0; i < (is_list ? pf_node_count(node) : pf_entry_count(node)); i++) {
            const PfNode *item = is_list ? pf_node_item(node, i) : node->children[i];
            size_t column = 0;
            if (!pf_node_expect(item, PF_NODE_SCALAR, error) ||
                !find_column(table, is_list ? item->text : item->key, item->place, &column))
                return false;
            settled[column] = true;
            if (strcmp(*key, "columns") != 0)
                continue;
            g_free(table->keys->pdata[column]);
            table->keys->pdata[column] = known_key(item->text, known);
            if (table->keys->pdata[column] == NULL)
                return pf_refuse_unknown(error, item->place, "stat", item->text, known);
        }
    }
    return true;
}

int pf_rules_sheet_column(const PfCombatSheet *table, const char *key)
{
    for (guint i = 0; i < table->keys->len; i++)
        if (table->keys->pdata[i] != NULL && g_ascii_strcasecmp(table->keys->pdata[i], key) == 0)
            return (int)i;
    return -1;
}

bool pf_rules_sheet_name_columns(PfCombatSheet *table, const char *const *known)
{
    GError **error = table->loader->error;
    const PfPlace header = pf_sheet_header_place(table->sheet);
    g_autofree bool *settled = g_new0(bool, table->keys->len);
    if (!follow_spec(table, known, settled))
        return false;
    for (guint i = 0; i < table->keys->len; i++) {
        const char *name = pf_sheet_name(table->sheet, i);
        if (settled[i] || *name == '\0' || g_ascii_strncasecmp(name, "note.", strlen("note.")) == 0)
            continue;
        table->keys->pdata[i] = known_key(name, known);
        if (table->keys->pdata[i] == NULL)
            return pf_refuse(error, header,
                             "column '%s' is no stat; say which it is, as in 'columns: {%s: hp}', "
                             "list it under 'stats', or "
                             "add 'ignore: [%s]', in %s at line %u",
                             name, name, name, table->spec->place.file, table->spec->place.line);
    }
    for (guint i = 0; i < table->keys->len; i++) {
        const char *key = table->keys->pdata[i];
        if (key != NULL && pf_rules_sheet_column(table, key) != (int)i)
            return pf_refuse(error, header,
                             "columns '%s' and '%s' are both '%s'; ignore one of them",
                             pf_sheet_name(table->sheet, (size_t)pf_rules_sheet_column(table, key)),
                             pf_sheet_name(table->sheet, i), key);
    }
    return true;
}

bool pf_rules_sheet_open(PfCombatSheet *table, bool is_matrix)
{
    PfCombatLoader *loader = table->loader;
    const PfNode *file = pf_node_require(table->spec, "table", loader->error);
    if (file == NULL || !pf_node_expect(file, PF_NODE_SCALAR, loader->error))
        return false;
    const PfInput *input =
        pf_inputs_open(pf_setup_inputs(loader->setup), file->place, file->text, loader->error);
    if (input != NULL)
        table->sheet = (is_matrix ? pf_sheet_parse_matrix
                                  : pf_sheet_parse)(input->bytes, input->path, loader->error);
    if (table->sheet == NULL)
        return false;
    if (pf_sheet_rows(table->sheet) > PF_COMBAT_MAX_PARTS)
        return pf_refuse(loader->error, pf_sheet_header_place(table->sheet),
                         "a table of the rules has at most %d rows", PF_COMBAT_MAX_PARTS);
    table->keys = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(table->keys, (int)pf_sheet_columns(table->sheet));
    return true;
}

bool pf_rules_sheet_wants(const PfCombatSheet *table, size_t row)
{
    const PfNode *where = pf_node_get(table->spec, "where");
    for (size_t i = 0; i < pf_entry_count(where); i++) {
        size_t column = 0;
        if (!find_column(table, where->children[i]->key, where->place, &column) ||
            !same_text(pf_sheet_text(table->sheet, row, column), where->children[i]->text))
            return false;
    }
    return true;
}

const char *pf_rules_sheet_required(const PfCombatSheet *table, size_t row, const char *key)
{
    GError **error = table->loader->error;
    const int column = pf_rules_sheet_column(table, key);
    if (column < 0) {
        pf_error_set(
            error, PF_ERROR_INPUT, pf_sheet_header_place(table->sheet),
            "the table has no column '%s'; add one, or say which it is, as in 'columns: {%s: %s}'",
            key, pf_sheet_name(table->sheet, 0), key);
        return NULL;
    }
    const char *text = pf_sheet_text(table->sheet, row, (size_t)column);
    g_autofree char *slug = pf_slug(text, false);
    if (*slug != '\0')
        return text;
    pf_error_set(error, PF_ERROR_INPUT, pf_sheet_place(table->sheet, row),
                 "this row has no %s (in column '%s')", key,
                 pf_sheet_name(table->sheet, (size_t)column));
    return NULL;
}

/** Whether @text has nothing but @signs and the spaces that spreadsheets put into numbers. */
static bool is_made_of(const char *text, const char *signs)
{
    for (; *text != '\0'; text = g_utf8_next_char(text))
        if (!g_unichar_isspace(g_utf8_get_char(text)) &&
            g_utf8_strchr(signs, -1, g_utf8_get_char(text)) == NULL)
            return false;
    return true;
}

char *pf_rules_sheet_number(const PfCombatSheet *table, size_t row, size_t column)
{
    const char *text = pf_sheet_text(table->sheet, row, column);
    const char *digits = text + (*text == '+' || *text == '-');
    double number = 0;
    if (is_made_of(digits, "0123456789.,'’") || pf_number_parse_comma(text, &number))
        return pf_sheet_number(table->sheet, row, column, &number, table->loader->error)
                   ? g_strdup(pf_number_text(number).text)
                   : NULL;
    GString *own = g_string_new(text);
    if (is_made_of(digits, "0123456789.,%xX*×=")) {
        g_string_replace(own, ",", ".", 0);
        g_string_replace(own, "\u00a0", "", 0);
        g_string_replace(own, "\u202f", "", 0);
    }
    return g_string_free(own, false);
}

PfNode *pf_rules_sheet_add_cell(const PfCombatSheet *table, PfNode *parent, PfNodeKind kind,
                                const char *key, const char *text, size_t row, size_t column)
{
    PfNode *node = pf_node_append(
        parent, pf_node_new(kind, pf_sheet_cell_place(table->sheet, row, column), key, text));
    g_hash_table_insert(table->loader->columns, node,
                        g_strdup(pf_sheet_name(table->sheet, column)));
    return node;
}
