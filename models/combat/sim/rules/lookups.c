/* The numbers that formulas name: `constants` and `tables`. */
#include "models/combat/sim/rules/fields.h"

#include <math.h>

static const PfParameterField number = {
    0, pf_store_double, {.help = "A number that formulas use", .min = -1e15, .max = 1e15}};

static bool is_default(const PfNode *node)
{
    return node->key != NULL && g_ascii_strcasecmp(node->key, "default") == 0;
}

/** The entries of a list have the keys 1, 2, 3. Returns whether the key is a word. */
static bool key_of(PfCombatLoader *loader, const PfNode *parent, size_t index, double *key)
{
    const char *text = parent->children[index]->key;
    *key = (double)index + 1;
    if (text == NULL || pf_is_plain_number(text, key))
        return false;
    *key = g_ascii_strcasecmp(text, "none") == 0 ? 0 : pf_intern_word(loader, text);
    return true;
}

static int compare_keys(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static int32_t position_of(const double *keys, int32_t count, double key)
{
    const double *found =
        count > 0 ? bsearch(&key, keys, (size_t)count, sizeof key, compare_keys) : NULL;
    return found != NULL ? (int32_t)(found - keys) : -1;
}

/** Adds the keys of @parent to those of one side, which are the latest of the numbers. */
static bool add_keys(PfCombatLoader *loader, const PfNode *parent, PfCombatLookup *lookup, int side)
{
    PfCombatSpan *keys = &lookup->keys[side];
    double *known = &loader->tables->numbers[keys->first];
    for (size_t i = 0; i < parent->n_children; i++) {
        const PfPlace place = parent->children[i]->place;
        double key;
        if (side == 0 && is_default(parent->children[i]))
            continue;
        const bool is_word = key_of(loader, parent, i, &key);
        if (keys->count > 0 && is_word != lookup->by_word[side])
            return pf_refuse(loader->error, place,
                             "the keys of the table '%s' mix names and numbers", lookup->name);
        lookup->by_word[side] = is_word;
        if (position_of(known, keys->count, key) >= 0)
            continue;
        if (!PF_RESERVE(loader, numbers, 1, "numbers in tables", place, &(PfCombatSpan){0}))
            return false;
        int32_t at = keys->count++;
        for (; at > 0 && known[at - 1] > key; at--)
            known[at] = known[at - 1];
        known[at] = key;
    }
    return true;
}

static bool read_keys(PfCombatLoader *loader, const PfNode *node, PfCombatLookup *lookup)
{
    lookup->keys[0].first = loader->tables->n_numbers;
    if (!add_keys(loader, node, lookup, 0))
        return false;
    lookup->keys[1].first = loader->tables->n_numbers;
    for (size_t i = 0; i < node->n_children; i++)
        if (!add_keys(loader, node->children[i], lookup, 1))
            return false;
    return lookup->keys[0].count > 0 ||
           pf_refuse(
               loader->error, node->place,
               "the table '%s' is empty; write it as {1: 2, 5: 3}, or name a sheet with 'table'",
               node->key);
}

static bool read_cells(PfCombatLoader *loader, const PfNode *parent, const PfCombatLookup *lookup,
                       int side, double *cells)
{
    const PfCombatSpan keys = lookup->keys[side];
    const int32_t width = side == 0 ? lookup->keys[1].count : 0;
    for (size_t i = 0; i < parent->n_children; i++) {
        const PfNode *child = parent->children[i];
        double key;
        if (side == 0 && is_default(child))
            continue;
        key_of(loader, parent, i, &key);
        double *cell = cells + position_of(&loader->tables->numbers[keys.first], keys.count, key) *
                                   (ptrdiff_t)MAX(width, 1);
        if (width > 0 && child->kind == PF_NODE_SCALAR)
            return pf_node_expect(child, PF_NODE_MAP, loader->error);
        if (width > 0 ? !read_cells(loader, child, lookup, 1, cell)
                      : !pf_read_field(loader, child, &number, NULL, cell))
            return false;
    }
    return true;
}

static bool read_lookup(PfCombatLoader *loader, const PfNode *node, PfCombatLookup *lookup)
{
    double *numbers = loader->tables->numbers;
    lookup->name = pf_keep_text(loader, node->key);
    PfCombatSpan cells;
    if (!read_keys(loader, node, lookup) ||
        !PF_RESERVE(loader, numbers,
                    (size_t)lookup->keys[0].count * (size_t)MAX(lookup->keys[1].count, 1) + 1,
                    "numbers in tables", node->place, &cells))
        return false;
    for (int32_t i = 0; i < cells.count; i++)
        numbers[cells.first + i] = NAN;
    const PfNode *fallback = pf_node_get(node, "default");
    lookup->first = cells.first;
    lookup->fallback = fallback != NULL ? cells.first + cells.count - 1 : -1;
    return (fallback == NULL ||
            pf_read_field(loader, fallback, &number, NULL, &numbers[lookup->fallback])) &&
           read_cells(loader, node, lookup, 0, &numbers[cells.first]);
}

bool pf_read_lookups(PfCombatLoader *loader)
{
    PfCombatTables *tables = loader->tables;
    const PfNode *constants = pf_node_get(loader->root, "constants");
    const PfNode *lookups = pf_node_get(loader->root, "tables");
    PfCombatSpan span;
    if (!PF_RESERVE(loader, numbers, pf_entry_count(constants), "constants", loader->root->place,
                    &span))
        return false;
    loader->first_constant = span.first;
    for (int32_t i = 0; i < span.count; i++)
        if (!pf_read_field(loader, constants->children[i], &number, NULL,
                           &tables->numbers[span.first + i]))
            return false;
    if (!PF_RESERVE(loader, lookups, pf_entry_count(lookups), "tables", loader->root->place, &span))
        return false;
    for (int32_t i = 0; i < span.count; i++)
        if (!read_lookup(loader, lookups->children[i], &tables->lookups[i]))
            return false;
    return true;
}
