/* The sections `troops` and `notes`. */
#include "models/combat/sim/rules/fields.h"

static bool read_members(PfCombatLoader *loader, const PfNode *node, PfCombatSpan *members)
{
    if (node == NULL || !pf_node_expect(node, PF_NODE_SCALAR, loader->error))
        return false;
    g_auto(GStrv) items = g_strsplit_set(node->text, "+,;", 0);
    for (char **item = items; *item != NULL; item++) {
        int32_t counts[PF_COMBAT_MAX_KINDS] = {0};
        if (!pf_game_read_group(loader->game, *item, node->place, false, counts, loader->error))
            return false;
        for (int32_t type = 0; type < loader->tables->n_types; type++)
            while (counts[type]-- > 0)
                if (!pf_append_to_list(loader, members, type, node->place))
                    return false;
    }
    return true;
}

static const char *text_at(PfCombatLoader *loader, const PfNode *map, const char *key)
{
    const PfNode *node = pf_node_get(map, key);
    return node != NULL ? pf_keep_text(loader, node->text) : NULL;
}

bool pf_read_troops(PfCombatLoader *loader)
{
    static const char *const keys[] = {"monsters", "id", "title", "note", NULL};
    const PfNode *troops = pf_node_get(loader->root, "troops"),
                 *notes = pf_node_get(loader->root, "notes");
    for (size_t i = 0; i < pf_entry_count(troops); i++) {
        const PfNode *node = troops->children[i];
        PfCombatTroop troop = {pf_keep_text(loader, node->key),
                               text_at(loader, node, "title"),
                               text_at(loader, node, "id"),
                               text_at(loader, node, "note"),
                               {0}};
        const bool is_bare = node->kind == PF_NODE_SCALAR;
        if ((!is_bare && !pf_node_check_keys(node, keys, loader->error)) ||
            !read_members(loader, is_bare ? node : pf_node_require(node, "monsters", loader->error),
                          &troop.members))
            return false;
        g_array_append_val(loader->game->troops, troop);
    }
    for (size_t i = 0; i < pf_node_count(notes); i++) {
        if (!pf_node_expect(pf_node_item(notes, i), PF_NODE_SCALAR, loader->error))
            return false;
        g_ptr_array_add(loader->game->notes,
                        (char *)pf_keep_text(loader, pf_node_item(notes, i)->text));
    }
    return true;
}
