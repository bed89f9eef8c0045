/* Units, skills, items, growth and charts from sheets. Each cell becomes what could be typed. */
#include "models/combat/sim/rules/sheet.h"

#include <string.h>

typedef enum { UNITS, SKILLS, ITEMS, GROWTH } Sort;

static const char *const list_keys[] = {"ai", "skills", "traits", "tags", "immune", "for", NULL};
static const char *const word_keys[] = {"role",   "rank",     "body",    "projectile",   "start",
                                        "target", "down",     "slot",    "type",         "apply",
                                        "to",     "retarget", "instant", "never_misses", NULL};
static const char *const effect_keys[] = {"damage", "heal",  "type", "apply",
                                          "chance", "lasts", "to",   NULL};

/** Finds or adds the map at @key. */
static PfNode *map_at(PfCombatLoader *loader, PfNode *parent, const char *key, PfPlace place)
{
    PfNode *map = (PfNode *)pf_node_get(parent, key);
    if (map == NULL)
        map = pf_node_append(parent, pf_node_new(PF_NODE_MAP, place, key, NULL));
    return pf_node_expect(map, PF_NODE_MAP, loader->error) ? map : NULL;
}

static bool add_value(const PfCombatSheet *table, size_t row, size_t column, PfNode *parent,
                      const char *key)
{
    const char *path = table->keys->pdata[column], *text = pf_sheet_text(table->sheet, row, column);
    if (pf_name_index(path, list_keys) >= 0) {
        PfNode *list = pf_rules_sheet_add_cell(table, parent, PF_NODE_LIST, key, NULL, row, column);
        g_auto(GStrv) names = g_strsplit_set(text, ",;\n", -1);
        for (char **name = names; *name != NULL; name++)
            if (*g_strstrip(*name) != '\0')
                pf_rules_sheet_add_cell(table, list, PF_NODE_SCALAR, NULL, *name, row, column);
        return true;
    }
    const int32_t stat = pf_stat_named(table->loader, path);
    const bool is_word =
        stat >= 0 ? pf_stat_rule(table->loader, stat)->is_word
                  : pf_name_index(path, word_keys) >= 0 || g_str_has_prefix(path, "equipment.");
    g_autofree char *value = is_word ? g_strdup(text) : pf_rules_sheet_number(table, row, column);
    return value != NULL &&
           pf_rules_sheet_add_cell(table, parent, PF_NODE_SCALAR, key, value, row, column) != NULL;
}

static bool read_cell(const PfCombatSheet *table, size_t row, size_t column, PfNode *entry,
                      bool is_change)
{
    const char *path = table->keys->pdata[column];
    const PfPlace place = pf_sheet_place(table->sheet, row);
    g_auto(GStrv) parts = g_strsplit(path, ".", 2);
    const char *key = parts[parts[1] != NULL];
    PfNode *parent = is_change ? map_at(table->loader, entry, "changes", place) : entry;
    if (parent != NULL && parts[1] != NULL)
        parent = map_at(table->loader, parent, parts[0], place);
    if (parent == NULL)
        return false;
    const PfNode *typed = pf_node_get(parent, key);
    if (typed != NULL)
        return pf_refuse(table->loader->error, place,
                         "'%s' of '%s' is in column '%s' and also in %s at line %u; keep one", path,
                         entry->key, pf_sheet_name(table->sheet, column), typed->place.file,
                         typed->place.line);
    return add_value(table, row, column, parent, key);
}

static int filled_column(const PfCombatSheet *table, size_t row, const char *key)
{
    const int column = pf_rules_sheet_column(table, key);
    return column >= 0 && *pf_sheet_text(table->sheet, row, (size_t)column) != '\0' ? column : -1;
}

/** A row of skills has up to three effects, which come before any that the rules file gives it. */
static bool add_effects(const PfCombatSheet *table, size_t row, PfNode *entry)
{
    static const char *const forms[][5] = {
        {"damage", "type"}, {"heal"}, {"apply", "chance", "lasts", "to"}};
    const PfPlace place = pf_sheet_place(table->sheet, row);
    g_autoptr(PfNode) effects = pf_node_new(PF_NODE_LIST, place, "effects", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        PfNode *effect = filled_column(table, row, forms[i][0]) >= 0
                             ? pf_node_append(effects, pf_node_new(PF_NODE_MAP, place, NULL, NULL))
                             : NULL;
        for (const char *const *key = forms[i]; *key != NULL; key++) {
            const int column = filled_column(table, row, *key);
            if (column >= 0 && effect == NULL && i > 0)
                return pf_refuse(
                    table->loader->error, pf_sheet_cell_place(table->sheet, row, (size_t)column),
                    "'%s' belongs to the status of 'apply', and this row has none", *key);
            if (column >= 0 && effect != NULL &&
                !add_value(table, row, (size_t)column, effect, *key))
                return false;
        }
    }
    const PfNode *typed = pf_node_get(entry, "effects");
    for (size_t i = 0; typed != NULL && i < (typed->kind == PF_NODE_LIST ? typed->n_children : 1);
         i++)
        g_clear_pointer(
            &pf_node_append(effects,
                            pf_node_copy(typed->kind == PF_NODE_LIST ? typed->children[i] : typed))
                 ->key,
            g_free);
    if (effects->n_children > 0)
        pf_node_put(entry, g_steal_pointer(&effects));
    return true;
}

static bool read_row(const PfCombatSheet *table, Sort sort, size_t row, PfNode *entry)
{
    static const char *const item_keys[] = {"slot", "for", "skills", "tags", "immune", NULL};
    for (size_t column = 0; column < table->keys->len; column++) {
        const char *key = table->keys->pdata[column];
        if (key == NULL || *pf_sheet_text(table->sheet, row, column) == '\0' ||
            g_str_equal(key, "name") ||
            (sort == GROWTH && (g_str_equal(key, "hero") || g_str_equal(key, "level"))) ||
            (sort == SKILLS && pf_name_index(key, effect_keys) >= 0))
            continue;
        if (!read_cell(table, row, column, entry,
                       sort == ITEMS && pf_name_index(key, item_keys) < 0))
            return false;
    }
    return sort != SKILLS || add_effects(table, row, entry);
}

/** Adds the entry for a row, starting from what the rules file says of it, if anything. */
static PfNode *add_entry(const PfCombatSheet *table, size_t row, PfNode *map, const char *key,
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

/** The names of the wanted rows, with NULL for the others. Signs count only where they must. */
static GPtrArray *name_rows(const PfCombatSheet *table)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int pass = 0; pass < 2; pass++)
        for (size_t row = 0; row < pf_sheet_rows(table->sheet); row++) {
            const char *text =
                pf_rules_sheet_wants(table, row) ? pf_rules_sheet_required(table, row, "name") : "";
            if (text == NULL)
                return NULL;
            char *plain = pf_slug(text, false);
            const int count = GPOINTER_TO_INT(g_hash_table_lookup(seen, plain));
            if (pass == 1)
                g_ptr_array_add(names, *text != '\0' ? pf_slug(text, count > 1) : NULL);
            g_hash_table_insert(seen, plain, GINT_TO_POINTER(count + (pass == 0)));
        }
    return g_steal_pointer(&names);
}

static bool expand_section(PfCombatLoader *loader, const char *section, Sort sort,
                           const char *const *known)
{
    g_auto(PfCombatSheet) table = {loader, pf_node_get(loader->root, section), NULL, NULL};
    const PfNode *file = pf_node_get(table.spec, "table");
    if (file == NULL || (sort != UNITS && file->kind == PF_NODE_MAP))
        return true;
    if (!pf_rules_sheet_open(&table, false) || !pf_rules_sheet_name_columns(&table, known))
        return false;
    const int column = pf_rules_sheet_column(&table, "name");
    if (column >= 0 && !pf_sheet_check_no_totals(table.sheet, (size_t)column, loader->error))
        return false;
    g_autoptr(GPtrArray) names = name_rows(&table);
    if (names == NULL)
        return false;

    g_autoptr(PfNode) entries = pf_node_new(PF_NODE_MAP, table.spec->place, section, NULL);
    for (size_t row = 0; row < names->len; row++) {
        const char *name = names->pdata[row];
        if (name == NULL)
            continue;
        const PfNode *typed =
            pf_name_index(name, pf_rules_sheet_keys) < 0 ? pf_node_get(table.spec, name) : NULL;
        PfNode *entry = add_entry(&table, row, entries, name, typed);
        if (entry == NULL || !read_row(&table, sort, row, entry))
            return false;
    }
    for (size_t i = 0; i < table.spec->n_children; i++) {
        const PfNode *typed = table.spec->children[i];
        if (pf_name_index(typed->key, pf_rules_sheet_keys) < 0 &&
            pf_node_get(entries, typed->key) == NULL)
            pf_node_append(entries, pf_node_copy(typed));
    }
    pf_node_put(loader->root, g_steal_pointer(&entries));
    return true;
}

static bool read_growth_row(const PfCombatSheet *table, size_t row)
{
    PfCombatLoader *loader = table->loader;
    const PfPlace place = pf_sheet_place(table->sheet, row);
    const char *name = pf_rules_sheet_required(table, row, "hero");
    g_autofree char *level =
        name != NULL && pf_rules_sheet_required(table, row, "level") != NULL
            ? pf_rules_sheet_number(table, row, (size_t)pf_rules_sheet_column(table, "level"))
            : NULL;
    if (level == NULL)
        return false;
    g_autoptr(PfNode) cell = pf_node_new(PF_NODE_SCALAR, place, NULL, name);
    int32_t index = 0;
    PfNode *hero = (PfNode *)pf_find_entry(loader, "heroes", "hero", cell, &index);
    if (hero == NULL || !pf_node_expect(hero, PF_NODE_MAP, loader->error))
        return false;
    PfNode *growth = map_at(loader, hero, "growth", place);
    PfNode *entry = growth != NULL ? add_entry(table, row, growth, level, NULL) : NULL;
    return entry != NULL && read_row(table, GROWTH, row, entry);
}

static bool expand_growth(PfCombatLoader *loader, const char *const *known)
{
    g_auto(PfCombatSheet) table = {loader, pf_node_get(loader->root, "growth"), NULL, NULL};
    if (table.spec == NULL)
        return true;
    const PfNode *heroes = pf_node_require(loader->root, "heroes", loader->error);
    if (heroes == NULL || !pf_node_expect(heroes, PF_NODE_MAP, loader->error) ||
        !pf_node_check_keys(table.spec, pf_rules_sheet_keys, loader->error) ||
        !pf_rules_sheet_open(&table, false) || !pf_rules_sheet_name_columns(&table, known))
        return false;
    for (size_t row = 0; row < pf_sheet_rows(table.sheet); row++)
        if (pf_rules_sheet_wants(&table, row) && !read_growth_row(&table, row))
            return false;
    return true;
}

static char *label_of(const char *text)
{
    return g_ascii_isdigit(*text) || *text == '-' ? g_strdelimit(g_strdup(text), ",", '.')
                                                  : pf_slug(text, true);
}

/** The first column has the rows' keys. With more than one other, their names are the second key.
 */
static bool expand_chart(PfCombatLoader *loader, PfNode *charts, const PfNode *spec)
{
    g_auto(PfCombatSheet) table = {loader, spec, NULL, NULL};
    if (!pf_node_check_keys(spec, (const char *[]){"table", "default", NULL}, loader->error) ||
        !pf_rules_sheet_open(&table, true))
        return false;
    g_autoptr(PfNode) chart = pf_node_new(PF_NODE_MAP, spec->place, spec->key, NULL);
    if (pf_node_get(spec, "default") != NULL)
        pf_node_append(chart, pf_node_copy(pf_node_get(spec, "default")));
    const size_t width = pf_sheet_columns(table.sheet);
    for (size_t row = 0; row < pf_sheet_rows(table.sheet); row++) {
        g_autofree char *key = label_of(pf_sheet_text(table.sheet, row, 0));
        if (*key == '\0' || pf_node_get(chart, key) != NULL)
            return pf_refuse(loader->error, pf_sheet_cell_place(table.sheet, row, 0),
                             "each row needs a key of its own");
        PfNode *parent =
            width > 2 ? pf_rules_sheet_add_cell(&table, chart, PF_NODE_MAP, key, NULL, row, 0)
                      : chart;
        for (size_t column = 1; column < width; column++) {
            if (*pf_sheet_text(table.sheet, row, column) == '\0')
                continue;
            g_autofree char *inner =
                width > 2 ? label_of(pf_sheet_name(table.sheet, column)) : g_strdup(key);
            g_autofree char *value = pf_rules_sheet_number(&table, row, column);
            if (value == NULL)
                return false;
            pf_rules_sheet_add_cell(&table, parent, PF_NODE_SCALAR, inner, value, row, column);
        }
    }
    pf_node_put(charts, g_steal_pointer(&chart));
    return true;
}

/** The keys @own, then those of the game's stats that a column of this @sort may be. */
static GPtrArray *list_columns(const PfCombatLoader *loader, Sort sort, const char *const *own)
{
    GPtrArray *known = g_ptr_array_new();
    const PfNode *skill_stats = pf_node_get(loader->root, "skill_stats");
    for (; *own != NULL; own++)
        g_ptr_array_add(known, (char *)*own);
    for (size_t i = 0; sort == SKILLS && i < pf_entry_count(skill_stats); i++)
        g_ptr_array_add(known, skill_stats->children[i]->key);
    for (int32_t i = 0; sort != SKILLS && i < (int32_t)loader->stats->len; i++)
        if (strchr(pf_stat_rule(loader, i)->spec.path, '.') == NULL)
            g_ptr_array_add(known, (char *)pf_stat_rule(loader, i)->spec.path);
    return known;
}

bool pf_expand_sheets(PfCombatLoader *loader)
{
#define UNIT_COLUMNS                                                                           \
    "name", "role", "body", "projectile", "start", "target", "down", "ai", "skills", "traits", \
        "tags", "immune", "resist.", "equipment."
    static const struct {
        const char *section;
        Sort sort;
        const char *columns[24];
    } sections[] = {
        {"heroes", UNITS, {UNIT_COLUMNS, "upgrade."}},
        {"monsters", UNITS, {UNIT_COLUMNS, "rank"}},
        {"skills",
         SKILLS,
         {"name",   "target",   "range",    "cooldown", "mana",         "cost.", "requires",
          "repeat", "retarget", "priority", "instant",  "never_misses", "tags",  "formulas.",
          "damage", "heal",     "type",     "apply",    "chance",       "lasts", "to"}},
        {"equipment", ITEMS, {"name", "slot", "for", "skills", "tags", "immune", "resist."}},
        {"growth", GROWTH, {"hero", "resist."}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        g_autoptr(GPtrArray) known = list_columns(loader, sections[i].sort, sections[i].columns);
        if (sections[i].sort == GROWTH ? !expand_growth(loader, pf_name_list(known))
                                       : !expand_section(loader, sections[i].section,
                                                         sections[i].sort, pf_name_list(known)))
            return false;
    }
    PfNode *charts = (PfNode *)pf_node_get(loader->root, "tables");
    for (size_t i = 0; i < pf_entry_count(charts); i++)
        if (pf_node_get(charts->children[i], "table") != NULL &&
            !expand_chart(loader, charts, charts->children[i]))
            return false;
    return true;
}
