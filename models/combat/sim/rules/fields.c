/* Numbers in the rules become parameters, named by where they are written. */
#include "models/combat/sim/rules/loader.h"

#include "common/base/number.h"

#include <math.h>
#include <string.h>

const char *pf_keep_text(PfCombatLoader *loader, const char *text)
{
    return text != NULL ? g_string_chunk_insert(loader->game->strings, text) : NULL;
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

bool pf_blame(PfCombatLoader *loader, const PfNode *node)
{
    const char *column = g_hash_table_lookup(loader->columns, node);
    if (column != NULL && loader->error != NULL && *loader->error != NULL) {
        g_autofree char *message = (*loader->error)->message;
        (*loader->error)->message = g_strdup_printf("%s (in column '%s')", message, column);
    }
    return false;
}

static PfParameterSpec spec_of(const PfCombatLoader *loader, const char *path,
                               const PfCombatField *field)
{
    PfParameterSpec spec = {.path = path,
                            .kind = PF_KIND__NUMBER,
                            .help = field->help,
                            .min = field->min,
                            .max = field->max,
                            .number = field->fallback};
    if (field->storage == PF_AS_COUNT)
        spec.kind = PF_KIND__INTEGER;
    else if (field->storage == PF_AS_FLAG)
        spec.kind = PF_KIND__FLAG;
    else if (field->storage == PF_AS_TIME)
        spec.unit = loader->tables->takes_turns ? "rounds" : "s";
    else if (field->storage == PF_AS_LENGTH)
        spec.unit = "cells";
    else if (field->storage == PF_AS_PERCENT)
        spec.unit = "%";
    return spec;
}

/** Takes @text as the default. A share or a factor may be written as a percentage. */
static bool take_text(PfParameterSpec *spec, const PfCombatField *field, const char *text,
                      PfPlace place, GError **error)
{
    double percent = 0;
    if (field->storage == PF_AS_REAL && field->max <= PF_MAX_FACTOR &&
        g_str_has_suffix(text, "%")) {
        g_autofree char *digits = g_strchomp(g_strndup(text, strlen(text) - 1));
        if (pf_number_parse(digits, &percent))
            return pf_spec_take_default(spec, pf_number_text(percent / 100).text, place, error);
    }
    if (field->max == 1 && pf_number_parse(text, &percent) && percent > 1 && percent <= 100)
        return pf_refuse(error, place, "%s is a share of 1; write %s%% or %s", spec->path, text,
                         pf_number_text(percent / 100).text);
    return pf_spec_take_default(spec, text, place, error);
}

void pf_mark_part(PfCombatLoader *loader, const char *path, PfOperation takes)
{
    PfParameter *part =
        pf_setup_description(loader->setup)->parameters[pf_setup_find(loader->setup, path)];
    g_free(part->part_of);
    part->part_of = g_strndup(path, (size_t)(strrchr(path, '.') - path));
    part->takes = takes;
}

bool pf_declare_field(PfCombatLoader *loader, const char *path, const char *text, PfPlace place,
                      const PfCombatField *field, const char *own_path, void *entry)
{
    PfParameterSpec spec = spec_of(loader, path, field);
    if (text != NULL && !take_text(&spec, field, text, place, loader->error))
        return false;
    char *member = (char *)entry + field->offset;
    pf_store(member, field->storage, spec.number);

    PfCombatLink link = {.parameter = pf_declare_parameter(loader->setup, &spec),
                         .fallback = PF_NO_PARAMETER,
                         .offset = (uint32_t)(member - (char *)loader->tables),
                         .storage = field->storage};
    if (own_path != NULL) {
        g_autofree char *help = g_strdup_printf("%s; if not set, %s", field->help, path);
        spec.inherits = path;
        spec.path = own_path;
        spec.help = help;
        spec.number = NAN;
        link.fallback = link.parameter;
        link.parameter = pf_declare_parameter(loader->setup, &spec);
    }
    pf_links_add(&loader->game->links, link);
    return true;
}

uint32_t pf_offer_field(PfCombatLoader *loader, const char *prefix, const PfCombatField *field,
                        void *entry)
{
    g_autofree char *path = g_strconcat(prefix, ".", field->key, NULL);
    pf_declare_field(loader, path, NULL, PF_NOWHERE, field, NULL, entry);
    return (uint32_t)pf_setup_find(loader->setup, path);
}

bool pf_read_field(PfCombatLoader *loader, const PfNode *node, const PfCombatField *field,
                   const char *own_path, void *entry)
{
    if (node == NULL) {
        pf_store((char *)entry + field->offset, field->storage, field->fallback);
        return true;
    }
    return (pf_node_expect(node, PF_NODE_SCALAR, loader->error) &&
            pf_declare_field(loader, pf_path_of(loader, node), node->text, node->place, field,
                             own_path, entry)) ||
           pf_blame(loader, node);
}

bool pf_read_fields(PfCombatLoader *loader, const PfNode *map, const PfCombatField *fields,
                    const char *const *other_keys, void *entry)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (; other_keys != NULL && *other_keys != NULL; other_keys++)
        g_ptr_array_add(keys, (void *)*other_keys);
    for (const PfCombatField *field = fields; field->key != NULL; field++)
        g_ptr_array_add(keys, (void *)field->key);
    g_ptr_array_add(keys, NULL);
    if (map != NULL && !pf_node_check_keys(map, (const char *const *)keys->pdata, loader->error))
        return false;

    for (const PfCombatField *field = fields; field->key != NULL; field++)
        if (!pf_read_field(loader, pf_node_get(map, field->key), field, NULL, entry))
            return false;
    return true;
}

bool pf_read_word(PfCombatLoader *loader, const PfNode *node, const char *what,
                  const char *const *words, int32_t *index)
{
    if (node == NULL)
        return true;
    if (!pf_node_expect(node, PF_NODE_SCALAR, loader->error))
        return false;
    g_autofree char *word = g_strdelimit(g_strdup(node->text), " ", '_');
    *index = pf_name_index(word, words);
    if (*index >= 0)
        return true;
    if (words[0] == NULL)
        pf_error_set(loader->error, PF_ERROR_INPUT, node->place,
                     "unknown %s '%s'; the rules define none", what, node->text);
    else
        pf_refuse_unknown(loader->error, node->place, what, node->text, words);
    return pf_blame(loader, node);
}

const PfNode *pf_find_entry(PfCombatLoader *loader, const char *section, const char *what,
                            const PfNode *name, int32_t *index)
{
    const PfNode *map = pf_node_get(loader->root, section);
    g_autofree const char **names = g_new0(const char *, pf_entry_count(map) + 1);
    for (size_t i = 0; i < pf_entry_count(map); i++)
        names[i] = map->children[i]->key;
    return pf_read_word(loader, name, what, names, index) ? map->children[*index] : NULL;
}

bool pf_reserve(PfCombatLoader *loader, int32_t *used, size_t count, int32_t limit,
                const char *what, PfPlace place, PfCombatSpan *span)
{
    if (count > (size_t)(limit - *used))
        return pf_refuse(loader->error, place, "a game has at most %d %s", limit, what);
    *span = (PfCombatSpan){*used, (int32_t)count};
    *used += span->count;
    return true;
}
