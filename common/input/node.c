#include "common/input/node.h"

#include "common/base/number.h"
#include "common/base/suggest.h"

#include <math.h>

enum { MAX_RANGE_LENGTH = 10000000 };

PfNode *pf_node_new(PfNodeKind kind, PfPlace place, const char *key, const char *text)
{
    PfNode *node = g_new(PfNode, 1);
    *node = (PfNode){.kind = kind, .place = place, .key = g_strdup(key), .text = g_strdup(text)};
    return node;
}

PfNode *pf_node_copy(const PfNode *node)
{
    PfNode *copy = pf_node_new(node->kind, node->place, node->key, node->text);
    copy->column = node->column;
    copy->is_quoted = node->is_quoted;
    for (size_t i = 0; i < node->n_children; i++)
        pf_node_append(copy, pf_node_copy(node->children[i]));
    return copy;
}

PfNode *pf_node_append(PfNode *parent, PfNode *child)
{
    const size_t count = parent->n_children++;
    if ((count & (count - 1)) == 0) /* The room is always the next power of two. */
        parent->children = g_renew(PfNode *, parent->children, MAX(2 * count, 1));
    return parent->children[count] = child;
}

static PfNode **find_entry(const PfNode *map, const char *key)
{
    for (size_t i = 0; map != NULL && map->kind == PF_NODE_MAP && i < map->n_children; i++)
        if (g_ascii_strcasecmp(map->children[i]->key, key) == 0)
            return &map->children[i];
    return NULL;
}

PfNode *pf_node_put(PfNode *map, PfNode *child)
{
    PfNode **entry = find_entry(map, child->key);
    if (entry == NULL)
        return pf_node_append(map, child);
    pf_node_free(*entry);
    return *entry = child;
}

void pf_node_remove(PfNode *map, const char *key)
{
    for (size_t i = map->n_children; i-- > 0;) {
        if (g_ascii_strcasecmp(map->children[i]->key, key) != 0)
            continue;
        pf_node_free(map->children[i]);
        memmove(&map->children[i], &map->children[i + 1],
                (--map->n_children - i) * sizeof *map->children);
    }
}

void pf_node_free(PfNode *node)
{
    if (node == NULL)
        return;
    for (size_t i = 0; i < node->n_children; i++)
        pf_node_free(node->children[i]);
    g_free(node->children);
    g_free(node->text);
    g_free(node->key);
    g_free(node);
}

static const char *name_of(const PfNode *node)
{
    return node->key != NULL ? node->key : "this";
}

const PfNode *pf_node_get(const PfNode *map, const char *key)
{
    PfNode **entry = find_entry(map, key);
    return entry == NULL ? NULL : *entry;
}

const PfNode *pf_node_require(const PfNode *map, const char *key, GError **error)
{
    const PfNode *node = pf_node_get(map, key);
    if (node == NULL && pf_node_expect(map, PF_NODE_MAP, error))
        pf_refuse(error, map->place, "%s needs the key '%s'", name_of(map), key);
    return node;
}

bool pf_node_expect(const PfNode *node, PfNodeKind kind, GError **error)
{
    static const char *const forms[] = {"a single value", "a list such as [a, b]",
                                        "a map of 'key: value' entries"};
    if (node->kind == kind)
        return true;
    if (node->kind != PF_NODE_SCALAR)
        return pf_refuse(error, node->place, "%s must be %s, not %s", name_of(node), forms[kind],
                         node->kind == PF_NODE_LIST ? "a list" : "a map");
    if (node->text[0] == '\0')
        return pf_refuse(error, node->place, "%s is empty; give %s", name_of(node), forms[kind]);
    return pf_refuse(error, node->place, "%s must be %s, not '%.60s'", name_of(node), forms[kind],
                     node->text);
}

bool pf_node_check_keys(const PfNode *map, const char *const *known, GError **error)
{
    if (!pf_node_expect(map, PF_NODE_MAP, error))
        return false;
    for (size_t i = 0; i < map->n_children; i++) {
        const PfNode *entry = map->children[i];
        if (pf_name_index(entry->key, known) < 0)
            return pf_refuse_unknown(error, entry->place, "key", entry->key, known);
    }
    return true;
}

size_t pf_node_count(const PfNode *list)
{
    if (list == NULL)
        return 0;
    return list->kind == PF_NODE_SCALAR ? 1 : list->n_children;
}

const PfNode *pf_node_item(const PfNode *list, size_t index)
{
    return list->kind == PF_NODE_SCALAR ? list : list->children[index];
}

bool pf_text_number(const char *text, const char *what, PfPlace place, double *value,
                    GError **error)
{
    if (pf_number_is_ambiguous(text, ','))
        return pf_refuse(error, place,
                         "the comma in '%s' could mark decimals or thousands; write %s with a "
                         "decimal point and no separator",
                         text, what);
    if (pf_number_parse(text, value) || pf_number_parse_comma(text, value))
        return true;
    return pf_refuse(error, place, "%s must be a number, not '%.60s'", what, text);
}

bool pf_text_needs_quotes(const char *text)
{
    static const char *const words[] = {"false", "true", "no",   "yes",  "off",   "on",    "null",
                                        "=",     "<<",   ".nan", ".inf", "-.inf", "+.inf", NULL};
    const char *start = text + strspn(text, "+-.,");
    return pf_name_index(text, words) >= 0 ||
           (g_ascii_isdigit(*start) &&
            start[strspn(start, "0123456789abcdefABCDEFxoTZ+-.,_: ")] == '\0');
}

bool pf_text_flag(const char *text, const char *what, PfPlace place, bool *value, GError **error)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1", NULL};
    const int index = pf_name_index(text, words);
    if (index < 0)
        return pf_refuse(error, place, "%s must be true or false, not '%.60s'", what, text);
    *value = index % 2 == 1;
    return true;
}

bool pf_node_number(const PfNode *node, double min, double max, double *value, GError **error)
{
    double number;
    if (node == NULL)
        return true;
    if (!pf_node_expect(node, PF_NODE_SCALAR, error) ||
        !pf_text_number(node->text, name_of(node), node->place, &number, error))
        return false;
    if (number < min || number > max)
        return pf_refuse(error, node->place, "%s must be from %s to %s, not %s", name_of(node),
                         pf_number_text(min).text, pf_number_text(max).text, node->text);
    *value = number;
    return true;
}

bool pf_node_integer(const PfNode *node, int64_t min, int64_t max, int64_t *value, GError **error)
{
    const double exact = 0x1p53 - 1;
    double number = 0;
    if (node == NULL)
        return true;
    if (!pf_node_number(node, fmax((double)min, -exact), fmin((double)max, exact), &number, error))
        return false;
    if (number != floor(number))
        return pf_refuse(error, node->place, "%s must be a whole number, not %s", name_of(node),
                         node->text);
    *value = (int64_t)number;
    return true;
}

bool pf_node_flag(const PfNode *node, bool *value, GError **error)
{
    return node == NULL || (pf_node_expect(node, PF_NODE_SCALAR, error) &&
                            pf_text_flag(node->text, name_of(node), node->place, value, error));
}

static bool is_whole_when_scaled(double number, double scale)
{
    return fabs(number * scale) < 0x1p53 && rint(number * scale) / scale == number;
}

/* Counts in the last decimal place that was written, so that 0.1 three times is 0.3. */
static bool append_steps(const PfNode *node, double from, double to, double step, GArray *numbers,
                         GError **error)
{
    double scale = 1;
    while (scale < 1e22 &&
           !(is_whole_when_scaled(from, scale) && is_whole_when_scaled(step, scale)))
        scale *= 10;
    const bool decimal = scale < 1e22;
    const double first = decimal ? rint(from * scale) : from;
    const double stride = decimal ? rint(step * scale) : step;
    scale = decimal ? scale : 1;

    const double steps = step == 0 ? -1 : floor((to * scale - first) / stride + 1e-9);
    if (steps < 0)
        return pf_refuse(error, node->place, "%s is empty: steps of %g never lead from %g to %g",
                         name_of(node), step, from, to);
    if (!(steps < MAX_RANGE_LENGTH))
        return pf_refuse(error, node->place, "%s has more than %s values; take a larger step",
                         name_of(node), pf_count_text(MAX_RANGE_LENGTH).text);
    for (uint32_t i = 0; i <= (uint32_t)steps; i++) {
        const double number = (first + i * stride) / scale + 0.0;
        g_array_append_val(numbers, number);
    }
    return true;
}

static bool append_range(const PfNode *node, GArray *numbers, GError **error)
{
    static const char *const keys[] = {"from", "to", "step", NULL};
    double range[] = {0, 0, 1};
    if (!pf_node_check_keys(node, keys, error) || !pf_node_require(node, "from", error) ||
        !pf_node_require(node, "to", error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(range); i++)
        if (!pf_node_number(pf_node_get(node, keys[i]), -INFINITY, INFINITY, &range[i], error))
            return false;
    return append_steps(node, range[0], range[1], range[2], numbers, error);
}

static bool append_list(const PfNode *node, GArray *numbers, GError **error)
{
    if (pf_node_count(node) == 0)
        return pf_refuse(error, node->place, "%s is empty; give it a value or more", name_of(node));
    for (size_t i = 0; i < pf_node_count(node); i++) {
        double number = 0;
        if (!pf_node_number(pf_node_item(node, i), -INFINITY, INFINITY, &number, error))
            return false;
        g_array_append_val(numbers, number);
    }
    return true;
}

GArray *pf_node_numbers(const PfNode *node, GError **error)
{
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
    const bool read = node->kind == PF_NODE_MAP ? append_range(node, numbers, error)
                                                : append_list(node, numbers, error);
    return read ? g_steal_pointer(&numbers) : NULL;
}
