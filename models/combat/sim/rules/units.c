/* What heroes and monsters both have beside their stats. */
#include "models/combat/sim/rules/fields.h"

#include <string.h>

enum { N_LAYERS = 4 };

const PfNode *pf_layers_get(const PfCombatLayers *layers, const char *key)
{
    const PfNode *const order[N_LAYERS] = {layers->variant, layers->unit, layers->role,
                                           layers->defaults};
    const PfNode *node = NULL;
    for (size_t i = 0; i < N_LAYERS && node == NULL; i++)
        node = pf_node_get(order[i], key);
    return node;
}

bool pf_find_layers(PfCombatLoader *loader, const PfNode *unit, PfCombatLayers *layers)
{
    *layers = (PfCombatLayers){.unit = unit, .defaults = pf_node_get(loader->root, "defaults")};
    const PfNode *role = pf_node_get(unit, "role");
    int32_t index = 0;
    if (role != NULL)
        layers->role = pf_find_entry(loader, "roles", "role", role, &index);
    return role == NULL || layers->role != NULL;
}

void pf_list_layer_keys(GPtrArray *keys)
{
    static const char *const own[] = {"body",   "projectile", "resist", "start",     "target", "ai",
                                      "skills", "traits",     "tags",   "equipment", "down"};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        g_ptr_array_add(keys, (char *)own[i]);
    pf_list_feature_keys(keys);
}

GPtrArray *pf_unit_keys(const PfCombatLoader *loader, const char *const *more)
{
    GPtrArray *keys = g_ptr_array_copy(loader->unit_keys, NULL, NULL);
    for (; more != NULL && *more != NULL; more++)
        g_ptr_array_add(keys, (void *)*more);
    g_ptr_array_add(keys, NULL);
    return keys;
}

static bool check_resistances(PfCombatLoader *loader, const PfNode *map)
{
    if (map != NULL && !pf_node_expect(map, PF_NODE_MAP, loader->error))
        return false;
    for (size_t i = 0; i < pf_entry_count(map); i++) {
        const PfNode *node = map->children[i];
        PfCombatWord type = 0;
        if (!pf_find_damage_type(loader, node->key, node->place, &type))
            return pf_blame(loader, node);
        const char *name = loader->words->pdata[type - 1];
        if (g_ascii_strcasecmp(name, node->key) != 0)
            return pf_refuse(loader->error, node->place, "write '%s' as '%s'", node->key, name) ||
                   pf_blame(loader, node);
        pf_use_stat(loader, loader->first_resistance + type - 1);
    }
    return true;
}

bool pf_check_unit_keys(PfCombatLoader *loader, const PfNode *map, const char *const *more)
{
    g_autoptr(GPtrArray) keys = pf_unit_keys(loader, more);
    if (!pf_node_check_keys(map, (const char *const *)keys->pdata, loader->error))
        return false;
    for (size_t i = 0; i < map->n_children; i++)
        if (pf_stat_named(loader, map->children[i]->key) >= 0)
            pf_use_stat(loader, pf_stat_named(loader, map->children[i]->key));
    return check_resistances(loader, pf_node_get(map, "resist"));
}

static bool read_body(PfCombatLoader *loader, const PfNode *name, PfCombatCapsule *body)
{
    static const PfParameterField fields[] = {
        PF_LENGTH(PfCombatCapsule, radius, 0, 64, 0.25, "Radius"),
        PF_LENGTH(PfCombatCapsule, centre, 0, 64, 0, "Height of its centre above the feet"),
        PF_LENGTH(PfCombatCapsule, stretch, 0, 64, 0, "Half of its straight, upright part"),
        {0},
    };
    int32_t index = 0;
    const PfNode *node =
        name != NULL ? pf_find_entry(loader, "bodies", "body", name, &index) : NULL;
    return (name == NULL || node != NULL) && pf_read_fields(loader, node, fields, NULL, body);
}

static bool has_feature(const PfNode *layer)
{
    for (size_t i = 0; i < pf_entry_count(layer); i++)
        if (g_ascii_strncasecmp(layer->children[i]->key, "on_", strlen("on_")) == 0)
            return true;
    return pf_node_get(layer, "immune") != NULL || pf_node_get(layer, "skills") != NULL;
}

/** The triggers, immunities and skills of a layer are one feature for all who share it; or 0. */
static bool read_layer_feature(PfCombatLoader *loader, const PfNode *layer, int32_t *index)
{
    *index = GPOINTER_TO_INT(g_hash_table_lookup(loader->compiled, layer));
    if (*index != 0 || layer == NULL || !has_feature(layer))
        return true;
    PfCombatFeature *feature = pf_add_feature(loader, layer->key, layer->place);
    if (feature == NULL)
        return false;
    *index = (int32_t)(feature - loader->tables->features);
    g_hash_table_insert(loader->compiled, (void *)layer, GINT_TO_POINTER(*index));
    return pf_read_feature(loader, layer, feature);
}

static bool add_traits(PfCombatLoader *loader, const PfNode *names, PfCombatKind *kind)
{
    for (size_t i = 0; i < pf_node_count(names); i++) {
        const PfNode *name = pf_node_item(names, i);
        int32_t index = 0;
        if (!pf_find_status(loader, name, &index))
            return false;
        const PfCombatFeature *trait = &loader->tables->features[index];
        if (trait->each.count > 0 || trait->until != 0 || trait->behaviour != 0 ||
            trait->triggers[PF_ON_APPLY].count > 0)
            return pf_refuse(loader->error, name->place,
                             "a trait has no 'each', 'until', 'ai' or 'on_apply', but '%s' does; "
                             "give it with 'on_start: {apply: %s}'",
                             trait->name, trait->name) ||
                   pf_blame(loader, name);
        if (!pf_list_holds(loader->tables, kind->features, index) &&
            !pf_append_to_list(loader, &kind->features, index, name->place))
            return false;
    }
    return true;
}

/** These add up across the layers. */
static bool read_features(PfCombatLoader *loader, const PfCombatLayers *layers, PfCombatKind *kind)
{
    const PfNode *const order[N_LAYERS] = {layers->variant, layers->unit, layers->role,
                                           layers->defaults};
    int32_t own[N_LAYERS];
    for (size_t i = 0; i < N_LAYERS; i++)
        if (!read_layer_feature(loader, order[i], &own[i]))
            return false;
    for (size_t i = 0; i < N_LAYERS; i++)
        if ((own[i] != 0 &&
             !pf_append_to_list(loader, &kind->features, own[i], layers->unit->place)) ||
            !add_traits(loader, pf_node_get(order[i], "traits"), kind))
            return false;
    const PfNode *down = pf_layers_get(layers, "down");
    if (down == NULL || g_strcmp0(down->text, "none") == 0)
        return true;
    if (!pf_find_status(loader, down, &kind->down))
        return false;
    pf_label_status(loader, &loader->tables->features[kind->down],
                    loader->tables->features[kind->down].name);
    return true;
}

bool pf_read_kind(PfCombatLoader *loader, const PfCombatLayers *layers, int32_t index)
{
    PfCombatKind *kind = &loader->tables->kinds[index];
    const bool is_hero = index < loader->tables->n_heroes;
    const PfNode *own_start = pf_node_get(layers->variant, "start");
    if (own_start != NULL)
        return pf_refuse(loader->error, own_start->place,
                         "'start' belongs to '%s', not to one of its variants", layers->unit->key);
    kind->name = pf_keep_text(loader, (layers->variant ?: layers->unit)->key);
    kind->type_name = layers->variant != NULL ? pf_keep_text(loader, layers->unit->key) : NULL;
    g_array_append_vals(loader->layers, layers, 1);
    return pf_read_stats(loader, layers, index) && read_features(loader, layers, kind) &&
           pf_read_slots(loader, layers, is_hero, kind) &&
           read_body(loader, pf_layers_get(layers, "body"), &kind->body) &&
           pf_find_projectile(loader, pf_layers_get(layers, "projectile"), &kind->projectile) &&
           pf_read_zone(loader, pf_layers_get(layers, "start"), layers->unit->place,
                        is_hero ? 'h' : 'm', &kind->zone);
}

bool pf_unit_bears(const PfCombatLayers *layers, const char *name)
{
    const PfNode *const order[N_LAYERS] = {layers->variant, layers->unit, layers->role,
                                           layers->defaults};
    const char *const names[] = {name, NULL};
    const PfNode *rank = pf_node_get(layers->unit, "rank");
    if (rank != NULL && rank->text != NULL && pf_find_name(rank->text, names) == 0)
        return true;
    for (size_t i = 0; i < N_LAYERS; i++) {
        const PfNode *tags = pf_node_get(order[i], "tags");
        if (order[i] != NULL && i < N_LAYERS - 1 && g_ascii_strcasecmp(order[i]->key, name) == 0)
            return true;
        for (size_t j = 0; j < pf_node_count(tags); j++)
            if (g_ascii_strcasecmp(pf_node_item(tags, j)->text ?: "", name) == 0)
                return true;
    }
    return false;
}

void pf_tag_kinds(PfCombatLoader *loader)
{
    for (guint kind = 0; kind < loader->layers->len; kind++)
        for (guint bit = 0; bit < loader->tags->len; bit++)
            if (pf_unit_bears(&g_array_index(loader->layers, PfCombatLayers, kind),
                              loader->tags->pdata[bit]))
                loader->tables->kinds[kind].tags |= (PfCombatTags)1 << bit;
}
