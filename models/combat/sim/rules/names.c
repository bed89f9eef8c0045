/* Finding things by name, and making room for them in the tables. */
#include "models/combat/sim/rules/loader.h"

#include <string.h>

const char *pf_keep_text(PfCombatLoader *loader, const char *text)
{
    return text != NULL ? g_string_chunk_insert_const(loader->game->strings, text) : NULL;
}

void pf_name_nodes(PfCombatLoader *loader, const PfNode *node, const char *path)
{
    for (size_t i = 0; i < node->n_children; i++) {
        const PfNode *child = node->children[i];
        char *name = child->key == NULL ? g_strdup_printf("%s.%zu", path, i + 1)
                     : path == NULL     ? g_strdup(child->key)
                                        : g_strconcat(path, ".", child->key, NULL);
        g_hash_table_insert(loader->paths, (void *)child, name);
        pf_name_nodes(loader, child, name);
    }
}

const char *pf_path_of(const PfCombatLoader *loader, const PfNode *node)
{
    return g_hash_table_lookup(loader->paths, node);
}

/** A hyphen between two letters is only a gap. */
static const char *word_for_sign(const char *at, bool follows_letter)
{
    static const char *const signs[][2] = {
        {"+", "plus"},  {"-", "minus"},    {"−", "minus"}, {"*", "star"}, {"★", "star"},
        {"!", "bang"},  {"?", "question"}, {"#", "sharp"}, {"♂", "male"}, {"♀", "female"},
        {"'", "prime"}, {"%", "percent"},  {"&", "and"},
    };
    if (*at == '-' && follows_letter && g_unichar_isalpha(g_utf8_get_char(at + 1)))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (g_str_has_prefix(at, signs[i][0]))
            return signs[i][1];
    return NULL;
}

char *pf_slug(const char *text, bool with_signs)
{
    g_autofree char *lower = g_utf8_strdown(text, -1);
    g_autofree char *composed = g_utf8_normalize(lower, -1, G_NORMALIZE_NFC);
    GString *name = g_string_new(NULL);
    bool gap = false;
    for (const char *at = composed; *at != '\0'; at = g_utf8_next_char(at)) {
        const gunichar sign = g_utf8_get_char(at);
        const bool kept = g_unichar_isalnum(sign) || g_unichar_ismark(sign);
        const char *word = with_signs && !kept ? word_for_sign(at, !gap && name->len > 0) : NULL;
        if (((kept && gap) || word != NULL) && name->len > 0)
            g_string_append_c(name, '_');
        if (kept)
            g_string_append_unichar(name, sign);
        else if (word != NULL)
            g_string_append(name, word);
        gap = !kept;
    }
    return g_string_free(name, false);
}

int pf_find_name(const char *text, const char *const *names)
{
    int index = pf_name_index(text, names);
    for (int with_signs = 1; index < 0 && with_signs >= 0; with_signs--) {
        g_autofree char *slug = pf_slug(text, with_signs);
        index = pf_name_index(slug, names);
    }
    return index;
}

bool pf_blame(PfCombatLoader *loader, const PfNode *node)
{
    const char *column = g_hash_table_lookup(loader->columns, node);
    if (column != NULL && loader->error != NULL && *loader->error != NULL) {
        g_autofree char *message = (*loader->error)->message;
        const int first_line = (int)strcspn(message, "\n");
        (*loader->error)->message = g_strdup_printf("%.*s (in column '%s')%s", first_line, message,
                                                    column, message + first_line);
    }
    return false;
}

/** Names become parts of parameter paths, of labels and of sentences. */
bool pf_check_names(PfCombatLoader *loader, const PfNode *map)
{
    if (!pf_node_expect(map, PF_NODE_MAP, loader->error))
        return false;
    for (size_t i = 0; i < map->n_children; i++) {
        const PfNode *entry = map->children[i];
        if (entry->key[0] == '\0' || strpbrk(entry->key, " \t\n./*?=,{}") != NULL)
            return pf_refuse(loader->error, entry->place,
                             "'%s' cannot be a name; use letters, digits and underscores",
                             entry->key);
    }
    return true;
}

bool pf_read_word(PfCombatLoader *loader, const PfNode *node, const char *what,
                  const char *const *words, int32_t *index)
{
    if (node == NULL)
        return true;
    if (!pf_node_expect(node, PF_NODE_SCALAR, loader->error))
        return false;
    *index = pf_find_name(node->text, words);
    if (*index >= 0)
        return true;
    if (words[0] == NULL)
        pf_error_set(loader->error, PF_ERROR_INPUT, node->place,
                     "unknown %s '%s'; the rules define none", what, node->text);
    else
        pf_refuse_unknown(loader->error, node->place, what, node->text, words);
    return pf_blame(loader, node);
}

const char **pf_keys_of(const PfNode *map)
{
    const char **names = g_new0(const char *, pf_entry_count(map) + 1);
    for (size_t i = 0; i < pf_entry_count(map); i++)
        names[i] = map->children[i]->key;
    return names;
}

const PfNode *pf_find_entry(PfCombatLoader *loader, const char *section, const char *what,
                            const PfNode *name, int32_t *index)
{
    const PfNode *map = pf_node_get(loader->root, section);
    g_autofree const char **names = pf_keys_of(map);
    return pf_read_word(loader, name, what, names, index) ? map->children[*index] : NULL;
}

PfCombatWord pf_word_named(const PfCombatLoader *loader, const char *name)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(loader->word_ids, name));
}

PfCombatWord pf_intern_word(PfCombatLoader *loader, const char *name)
{
    if (pf_word_named(loader, name) == 0) {
        char *kept = (char *)pf_keep_text(loader, name);
        g_ptr_array_add(loader->words, kept);
        g_hash_table_insert(loader->word_ids, kept, GUINT_TO_POINTER(loader->words->len));
    }
    return pf_word_named(loader, name);
}

bool pf_find_word(PfCombatLoader *loader, const char *name, PfPlace place, const char *what,
                  PfCombatWord *word)
{
    if (name == NULL)
        return pf_refuse(loader->error, place, "expected the name of a %s", what);
    const char *const *words = pf_name_list(loader->words);
    *word = pf_word_named(loader, name) ?: pf_find_name(name, words) + 1;
    return *word > 0 || pf_refuse_unknown(loader->error, place, what, name, words);
}

bool pf_append_to_list(PfCombatLoader *loader, PfCombatSpan *list, int32_t entry, PfPlace place)
{
    PfCombatSpan added;
    if (!PF_RESERVE(loader, lists, 1, "entries of lists of names", place, &added))
        return false;
    list->first = list->count == 0 ? added.first : list->first;
    g_assert(list->first + list->count == added.first);
    list->count++;
    loader->tables->lists[added.first] = entry;
    return true;
}

bool pf_list_own_words(PfCombatLoader *loader, const char *name, const PfNode *map,
                       PfCombatSpan *words)
{
    const PfNode *tags = pf_node_get(map, "tags");
    if (!pf_append_to_list(loader, words, pf_intern_word(loader, name), PF_NOWHERE))
        return false;
    for (size_t i = 0; i < pf_node_count(tags); i++) {
        const PfNode *tag = pf_node_item(tags, i);
        if (!pf_node_expect(tag, PF_NODE_SCALAR, loader->error) ||
            !pf_append_to_list(loader, words, pf_intern_word(loader, tag->text), tag->place))
            return false;
    }
    return true;
}

bool pf_reserve(PfCombatLoader *loader, int32_t *used, size_t count, size_t limit, const char *what,
                PfPlace place, PfCombatSpan *span)
{
    if (count > limit - (size_t)*used)
        return pf_refuse(loader->error, place, "a game has at most %zu %s", limit, what);
    *span = (PfCombatSpan){*used, (int32_t)count};
    *used += span->count;
    return true;
}
