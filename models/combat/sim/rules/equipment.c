/* Items, and the slots in which units hold them. */
#include "models/combat/sim/rules/fields.h"

static bool add_slot(PfCombatLoader *loader, const char *name, PfPlace place)
{
    GPtrArray *slots = loader->game->slots;
    if (pf_find_name(name, pf_name_list(slots)) >= 0)
        return true;
    if (slots->len == PF_COMBAT_MAX_SLOTS)
        return pf_refuse(loader->error, place, "a game has at most %d slots", PF_COMBAT_MAX_SLOTS);
    g_autofree char *slug = pf_slug(name, false);
    g_ptr_array_add(slots, (char *)pf_keep_text(loader, slug));
    loader->tables->n_slots = (int32_t)slots->len;
    return true;
}

/** The sort of item that a slot takes: its own name, unless `slots` says otherwise. */
static const char *sort_for(const PfCombatLoader *loader, int32_t slot)
{
    const PfNode *slots = pf_node_get(loader->root, "slots");
    return slots != NULL ? slots->children[slot]->text : loader->game->slots->pdata[slot];
}

static bool read_item(PfCombatLoader *loader, const PfNode *node)
{
    static const char *const own[] = {"slot", "for", "changes", "skills", "tags"};
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        g_ptr_array_add(keys, (char *)own[i]);
    pf_list_feature_keys(keys);
    const PfNode *slot = pf_node_check_keys(node, pf_name_list(keys), loader->error)
                             ? pf_node_require(node, "slot", loader->error)
                             : NULL;
    if (slot == NULL || !pf_node_expect(slot, PF_NODE_SCALAR, loader->error) ||
        (pf_node_get(loader->root, "slots") == NULL && !add_slot(loader, slot->text, slot->place)))
        return false;
    const char *sorts[PF_COMBAT_MAX_SLOTS + 1] = {0};
    for (int32_t i = 0; i < loader->tables->n_slots; i++)
        sorts[i] = sort_for(loader, i);
    int32_t sort = 0;
    const PfNode *wearers = pf_node_get(node, "for");
    for (size_t i = 0; i < pf_node_count(wearers); i++)
        if (!pf_read_word(loader, pf_node_item(wearers, i), "unit, role, rank or tag",
                          pf_all_unit_names(loader), &sort))
            return false;
    PfCombatFeature *feature = pf_add_feature(loader, node->key, node->place);
    if (feature == NULL || !pf_read_word(loader, slot, "slot", sorts, &sort))
        return false;
    const PfCombatItem item = {node, sorts[sort], (int32_t)(feature - loader->tables->features)};
    g_array_append_val(loader->items, item);
    return pf_list_own_words(loader, node->key, node, &feature->words) &&
           pf_read_changes(loader, pf_node_get(node, "changes"), feature) &&
           pf_read_feature(loader, node, feature);
}

bool pf_read_equipment(PfCombatLoader *loader)
{
    const PfNode *slots = pf_node_get(loader->root, "slots");
    const PfNode *items = pf_node_get(loader->root, "equipment");
    for (size_t i = 0; i < pf_entry_count(slots); i++) {
        const PfNode *slot = slots->children[i];
        if (!pf_node_expect(slot, PF_NODE_SCALAR, loader->error) ||
            !add_slot(loader, slot->key, slot->place))
            return false;
        if (loader->game->slots->len != i + 1)
            return pf_refuse(loader->error, slot->place, "the slot '%s' is there twice", slot->key);
    }
    for (size_t i = 0; i < pf_entry_count(items); i++)
        if (!read_item(loader, items->children[i]))
            return false;
    return true;
}

static bool may_hold(PfCombatLoader *loader, const PfCombatLayers *layers, const PfCombatItem *item)
{
    const PfNode *wearers = pf_node_get(item->node, "for");
    const char *const *names = pf_all_unit_names(loader);
    for (size_t i = 0; i < pf_node_count(wearers); i++)
        if (pf_unit_bears(layers, names[pf_find_name(pf_node_item(wearers, i)->text, names)]))
            return true;
    return wearers == NULL;
}

static const PfNode *held_in(const PfNode *layer, const char *slot)
{
    return pf_node_get(pf_node_get(layer, "equipment"), slot);
}

/** Each unit has its own choice of items, so what it inherits is only its default. */
static bool read_slot(PfCombatLoader *loader, const PfCombatLayers *layers, bool is_hero,
                      int32_t index, PfCombatSlot *slot)
{
    const char *name = loader->game->slots->pdata[index];
    const PfNode *held = held_in(layers->variant, name) ?: held_in(layers->unit, name) ?: held_in(layers->role, name) ?: held_in(layers->defaults, name);
    if (held == NULL && !is_hero)
        return true;
    g_autoptr(GPtrArray) choices = g_ptr_array_new();
    g_ptr_array_add(choices, "none");
    for (guint i = 0; i < loader->items->len; i++) {
        const PfCombatItem *item = &g_array_index(loader->items, PfCombatItem, i);
        if (g_ascii_strcasecmp(item->slot, sort_for(loader, index)) != 0 ||
            !may_hold(loader, layers, item))
            continue;
        g_ptr_array_add(choices, item->node->key);
        if (!pf_append_to_list(loader, &slot->items, item->feature, item->node->place))
            return false;
    }
    g_autofree char *what = g_strdup_printf("%s for %s", name, layers->unit->key);
    int32_t choice = 0;
    if (!pf_read_word(loader, held, what, pf_name_list(choices), &choice))
        return false;
    const PfParameterField field =
        PF_FIELD(PfCombatSlot, item, name, CHOICE, "The item in this slot", .number = choice,
                 .choices = pf_name_list(choices));
    g_autofree char *prefix =
        g_strconcat(pf_path_of(loader, layers->variant ?: layers->unit), ".equipment", NULL);
    pf_offer_field(loader, prefix, &field, slot);
    return true;
}

bool pf_read_slots(PfCombatLoader *loader, const PfCombatLayers *layers, bool is_hero,
                   PfCombatKind *kind)
{
    const PfNode *const order[] = {layers->variant, layers->unit, layers->role, layers->defaults};
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        const PfNode *held = pf_node_get(order[i], "equipment");
        if (held != NULL &&
            !pf_node_check_keys(held, pf_name_list(loader->game->slots), loader->error))
            return false;
    }
    for (int32_t i = 0; i < loader->tables->n_slots; i++)
        if (!read_slot(loader, layers, is_hero, i, &kind->slots[i]))
            return false;
    return true;
}
