/* Units and growth from spreadsheets. Each cell becomes the entry that could have been typed. */
#include "models/combat/sim/rules/loader.h"

#include "common/base/number.h"
#include "common/input/sheet.h"

#include <string.h>

/** The keys of a section that describe its table, and so name no unit. */
static const char *const table_keys[] = {"table", "columns", "ignore", "where", NULL};

typedef struct {
    PfCombatLoader *loader;
    const PfNode *spec;
    PfSheet *sheet;
    GPtrArray *keys; /* Ours, for each column; NULL for one that is passed over. */
} Table;

static void table_clear(Table *table)
{
    g_clear_pointer(&table->sheet, pf_sheet_free);
    g_clear_pointer(&table->keys, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Table, table_clear)

/** "Cave Troll" becomes "cave_troll". */
static char *slug(const char *text)
{
    g_autofree char *lower = g_utf8_strdown(text, -1);
    g_autofree char *composed = g_utf8_normalize(lower, -1, G_NORMALIZE_NFC);
    GString *name = g_string_new(NULL);
    bool gap = false;
    for (const char *at = composed; *at != '\0'; at = g_utf8_next_char(at)) {
        const gunichar sign = g_utf8_get_char(at);
        const bool kept = g_unichar_isalnum(sign) || g_unichar_ismark(sign);
        if (kept && gap && name->len > 0)
            g_string_append_c(name, '_');
        if (kept)
            g_string_append_unichar(name, sign);
        gap = !kept;
    }
    return g_string_free(name, false);
}

static bool same_text(const char *a, const char *b)
{
    g_autofree char *first = g_utf8_casefold(a, -1), *second = g_utf8_casefold(b, -1);
    g_autofree char *left = g_utf8_normalize(first, -1, G_NORMALIZE_NFC);
    g_autofree char *right = g_utf8_normalize(second, -1, G_NORMALIZE_NFC);
    return strcmp(left, right) == 0;
}

static bool find_column(const Table *table, const char *name, PfPlace place, size_t *column)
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
    const char *dot = strchr(key, '.');
    g_autofree char *head = g_strndup(key, dot != NULL ? (size_t)(dot - key) : strlen(key));
    g_autofree char *word = slug(head);
    const int index = pf_name_index(word, known);
    if (index < 0 || (dot != NULL) != (strcmp(word, "resist") == 0 || strcmp(word, "upgrade") == 0))
        return NULL;
    return g_strconcat(known[index], dot, NULL);
}

/** Follows `columns`, `ignore` and `where`, and marks the columns that they name in @settled. */
static bool follow_spec(Table *table, const char *const *known, bool *settled)
{
    GError **error = table->loader->error;
    for (const char *const *key = table_keys + 1; *key != NULL; key++) {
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

static int column_of(const Table *table, const char *key)
{
    for (guint i = 0; i < table->keys->len; i++)
        if (table->keys->pdata[i] != NULL && g_ascii_strcasecmp(table->keys->pdata[i], key) == 0)
            return (int)i;
    return -1;
}

static bool name_columns(Table *table, const char *const *known)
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
            return pf_refuse(
                error, header,
                "column '%s' is no stat; say which it is, as in 'columns: {%s: hp}', or "
                "add 'ignore: [%s]', in %s at line %u",
                name, name, name, table->spec->place.file, table->spec->place.line);
    }
    for (guint i = 0; i < table->keys->len; i++) {
        const char *key = table->keys->pdata[i];
        if (key != NULL && column_of(table, key) != (int)i)
            return pf_refuse(error, header,
                             "columns '%s' and '%s' are both '%s'; ignore one of them",
                             pf_sheet_name(table->sheet, (size_t)column_of(table, key)),
                             pf_sheet_name(table->sheet, i), key);
    }
    return true;
}

static bool open_table(Table *table, const char *const *known)
{
    PfCombatLoader *loader = table->loader;
    const PfNode *file = pf_node_require(table->spec, "table", loader->error);
    if (file == NULL || !pf_node_expect(file, PF_NODE_SCALAR, loader->error))
        return false;
    const PfInput *input =
        pf_inputs_open(pf_setup_inputs(loader->setup), file->place, file->text, loader->error);
    table->sheet = input != NULL ? pf_sheet_parse(input->bytes, input->path, loader->error) : NULL;
    if (table->sheet == NULL)
        return false;
    if (pf_sheet_rows(table->sheet) > PF_COMBAT_MAX_PARTS)
        return pf_refuse(loader->error, pf_sheet_header_place(table->sheet),
                         "a table of units or of growth has at most %d rows", PF_COMBAT_MAX_PARTS);
    table->keys = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(table->keys, (int)pf_sheet_columns(table->sheet));
    return name_columns(table, known);
}

static bool is_wanted(const Table *table, size_t row)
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

/** The slug of the cell under @key, which every row needs. */
static char *required_cell(const Table *table, size_t row, const char *key)
{
    GError **error = table->loader->error;
    const int column = column_of(table, key);
    if (column < 0) {
        pf_error_set(
            error, PF_ERROR_INPUT, pf_sheet_header_place(table->sheet),
            "the table has no column '%s'; add one, or say which it is, as in 'columns: {%s: %s}'",
            key, pf_sheet_name(table->sheet, 0), key);
        return NULL;
    }
    g_autofree char *text = slug(pf_sheet_text(table->sheet, row, (size_t)column));
    if (*text != '\0')
        return g_steal_pointer(&text);
    pf_error_set(error, PF_ERROR_INPUT, pf_sheet_place(table->sheet, row),
                 "this row has no %s (in column '%s')", key,
                 pf_sheet_name(table->sheet, (size_t)column));
    return NULL;
}

/** A number as the rules would write it. Dice and percentages are left to their own readers. */
static char *number_cell(const Table *table, size_t row, size_t column)
{
    const char *text = pf_sheet_text(table->sheet, row, column);
    if (g_str_has_suffix(text, "%")) {
        g_autoptr(GString) percent = g_string_new(text);
        g_string_replace(percent, ",", ".", 0);
        g_string_replace(percent, "\u00a0", "", 0);
        g_string_replace(percent, "\u202f", "", 0);
        return g_strdup(percent->str);
    }
    if (strpbrk(text, "dD") != NULL)
        return g_strdup(text);
    double number = 0;
    if (!pf_sheet_number(table->sheet, row, column, &number, table->loader->error))
        return NULL;
    return g_strdup(pf_number_text(number).text);
}

static PfNode *add_cell(const Table *table, PfNode *parent, PfNodeKind kind, const char *key,
                        const char *text, size_t row, size_t column)
{
    PfNode *node =
        pf_node_append(parent, pf_node_new(kind, pf_sheet_place(table->sheet, row), key, text));
    g_hash_table_insert(table->loader->columns, node,
                        g_strdup(pf_sheet_name(table->sheet, column)));
    return node;
}

/** Finds or adds the map at @key. */
static PfNode *map_at(PfCombatLoader *loader, PfNode *parent, const char *key, PfPlace place)
{
    PfNode *map = (PfNode *)pf_node_get(parent, key);
    if (map == NULL)
        map = pf_node_append(parent, pf_node_new(PF_NODE_MAP, place, key, NULL));
    return pf_node_expect(map, PF_NODE_MAP, loader->error) ? map : NULL;
}

static bool read_cell(const Table *table, size_t row, size_t column, PfNode *entry)
{
    const char *path = table->keys->pdata[column], *text = pf_sheet_text(table->sheet, row, column);
    const PfPlace place = pf_sheet_place(table->sheet, row);
    g_auto(GStrv) parts = g_strsplit(path, ".", 2);
    const char *key = parts[parts[1] != NULL];
    PfNode *parent = parts[1] != NULL ? map_at(table->loader, entry, parts[0], place) : entry;
    if (parent == NULL)
        return false;
    const PfNode *typed = pf_node_get(parent, key);
    if (typed != NULL)
        return pf_refuse(table->loader->error, place,
                         "'%s' of '%s' is in column '%s' and also in %s at line %u; keep one", path,
                         entry->key, pf_sheet_name(table->sheet, column), typed->place.file,
                         typed->place.line);

    if (strcmp(path, "ai") == 0) {
        PfNode *list = add_cell(table, parent, PF_NODE_LIST, key, NULL, row, column);
        g_auto(GStrv) skills = g_strsplit_set(text, ",;", -1);
        for (char **skill = skills; *skill != NULL; skill++)
            if (*g_strstrip(*skill) != '\0')
                add_cell(table, list, PF_NODE_SCALAR, NULL, *skill, row, column);
        return true;
    }
    const bool is_number = parts[1] != NULL || pf_is_number_stat(key);
    g_autofree char *value = is_number ? number_cell(table, row, column) : g_strdup(text);
    return value != NULL &&
           add_cell(table, parent, PF_NODE_SCALAR, key, value, row, column) != NULL;
}

static bool read_row(const Table *table, size_t row, PfNode *entry)
{
    static const char *const identifying[] = {"name", "hero", "level", NULL};
    for (size_t column = 0; column < table->keys->len; column++) {
        const char *key = table->keys->pdata[column];
        if (key != NULL && pf_name_index(key, identifying) < 0 &&
            *pf_sheet_text(table->sheet, row, column) != '\0' &&
            !read_cell(table, row, column, entry))
            return false;
    }
    return true;
}

/** Adds the entry for a row, starting from what the rules file says of it, if anything. */
static PfNode *add_entry(const Table *table, size_t row, PfNode *map, const char *key,
                         const PfNode *typed)
{
    const PfPlace place = pf_sheet_place(table->sheet, row);
    const PfNode *earlier = pf_node_get(map, key);
    if (earlier != NULL) {
        pf_error_set(table->loader->error, PF_ERROR_INPUT, place,
                     "'%s' is already given in %s at line %u", key, earlier->place.file,
                     earlier->place.line);
        return NULL;
    }
    if (typed != NULL && !pf_node_expect(typed, PF_NODE_MAP, table->loader->error))
        return NULL;
    PfNode *entry =
        typed != NULL ? pf_node_copy(typed) : pf_node_new(PF_NODE_MAP, place, key, NULL);
    entry->place = place;
    return pf_node_append(map, entry);
}

static bool expand_units(PfCombatLoader *loader, const char *section, const char *const *own_keys)
{
    g_auto(Table) table = {loader, pf_node_get(loader->root, section), NULL, NULL};
    if (pf_node_get(table.spec, "table") == NULL)
        return true;
    g_autoptr(GPtrArray) known = pf_unit_keys(own_keys);
    if (!open_table(&table, (const char *const *)known->pdata))
        return false;
    const int names = column_of(&table, "name");
    if (names >= 0 && !pf_sheet_check_no_totals(table.sheet, (size_t)names, loader->error))
        return false;

    g_autoptr(PfNode) units = pf_node_new(PF_NODE_MAP, table.spec->place, section, NULL);
    for (size_t row = 0; row < pf_sheet_rows(table.sheet); row++) {
        if (!is_wanted(&table, row))
            continue;
        g_autofree char *name = required_cell(&table, row, "name");
        if (name == NULL)
            return false;
        const PfNode *typed =
            pf_name_index(name, table_keys) < 0 ? pf_node_get(table.spec, name) : NULL;
        PfNode *entry = add_entry(&table, row, units, name, typed);
        if (entry == NULL || !read_row(&table, row, entry))
            return false;
    }
    for (size_t i = 0; i < table.spec->n_children; i++) {
        const PfNode *typed = table.spec->children[i];
        if (pf_name_index(typed->key, table_keys) < 0 && pf_node_get(units, typed->key) == NULL)
            pf_node_append(units, pf_node_copy(typed));
    }
    pf_node_put(loader->root, g_steal_pointer(&units));
    return true;
}

static char *level_cell(const Table *table, size_t row)
{
    g_autofree char *given = required_cell(table, row, "level");
    return given != NULL ? number_cell(table, row, (size_t)column_of(table, "level")) : NULL;
}

static bool read_growth_row(const Table *table, size_t row)
{
    PfCombatLoader *loader = table->loader;
    const PfPlace place = pf_sheet_place(table->sheet, row);
    g_autofree char *name = required_cell(table, row, "hero");
    g_autofree char *level = name != NULL ? level_cell(table, row) : NULL;
    if (level == NULL)
        return false;
    g_autoptr(PfNode) cell = pf_node_new(PF_NODE_SCALAR, place, NULL, name);
    int32_t index = 0;
    PfNode *hero = (PfNode *)pf_find_entry(loader, "heroes", "hero", cell, &index);
    if (hero == NULL || !pf_node_expect(hero, PF_NODE_MAP, loader->error))
        return false;
    PfNode *growth = map_at(loader, hero, "growth", place);
    PfNode *entry = growth != NULL ? add_entry(table, row, growth, level, NULL) : NULL;
    return entry != NULL && read_row(table, row, entry);
}

static bool expand_growth(PfCombatLoader *loader)
{
    static const char *const known[] = {"hero", "level", "hp", "attack", "armour", "mana", NULL};
    g_auto(Table) table = {loader, pf_node_get(loader->root, "growth"), NULL, NULL};
    if (table.spec == NULL)
        return true;
    const PfNode *heroes = pf_node_require(loader->root, "heroes", loader->error);
    if (heroes == NULL || !pf_node_expect(heroes, PF_NODE_MAP, loader->error) ||
        !pf_node_check_keys(table.spec, table_keys, loader->error) || !open_table(&table, known))
        return false;
    for (size_t row = 0; row < pf_sheet_rows(table.sheet); row++)
        if (is_wanted(&table, row) && !read_growth_row(&table, row))
            return false;
    return true;
}

bool pf_expand_sheets(PfCombatLoader *loader)
{
    static const char *const hero_keys[] = {"name", "role", "upgrade", NULL};
    static const char *const monster_keys[] = {"name", "role", "rank", NULL};
    return expand_units(loader, "heroes", hero_keys) &&
           expand_units(loader, "monsters", monster_keys) && expand_growth(loader);
}
