/* Days: fights one after another, with rests between. */
#include "models/combat/sim/rules/fields.h"

static bool read_group(PfCombatLoader *loader, const PfNode *node, PfCombatStep *step)
{
    const PfFormulaSource source =
        pf_offer_wording(loader, node, pf_path_of(loader, node), "The monsters of this fight");
    int32_t counts[PF_COMBAT_MAX_KINDS] = {0};
    if (!pf_game_read_group(loader->game, source.text, source.place, false, counts, loader->error))
        return false;
    for (int32_t type = 0; type < loader->tables->n_types; type++)
        if (counts[type] > 0 &&
            (!pf_append_to_list(loader, &step->parts, type, node->place) ||
             !pf_append_to_list(loader, &step->parts, counts[type], node->place)))
            return false;
    return true;
}

static bool read_day(PfCombatLoader *loader, const PfNode *node, const PfCombatSpan *rests,
                     PfCombatSpan *day)
{
    g_autofree const char **rest_names = pf_keys_of(pf_node_get(loader->root, "rests"));
    if (!pf_node_expect(node, PF_NODE_LIST, loader->error) ||
        !PF_RESERVE(loader, steps, node->n_children, "steps of days", node->place, day))
        return false;
    PfCombatStep *steps = &loader->tables->steps[day->first];
    for (int32_t i = 0; i < day->count; i++) {
        const PfNode *item = node->children[i];
        if (!pf_node_expect(item, PF_NODE_SCALAR, loader->error))
            return false;
        const int rest = pf_find_name(item->text, rest_names);
        if (rest >= 0)
            steps[i] =
                (PfCombatStep){PF_STEP_REST, pf_keep_text(loader, rest_names[rest]), rests[rest]};
        else if (g_ascii_strcasecmp(item->text, "enemies") == 0)
            steps[i].type = PF_STEP_ENEMIES;
        else if (!read_group(loader, item, &steps[i]))
            return false;
    }
    return (day->count > 0 && steps[day->count - 1].type != PF_STEP_REST) ||
           pf_refuse(loader->error, node->place,
                     "a day ends with a fight, such as 2 goblin + 1 ogre");
}

bool pf_read_days(PfCombatLoader *loader)
{
    const PfNode *rests = pf_node_get(loader->root, "rests"),
                 *days = pf_node_get(loader->root, "days");
    g_autofree PfCombatSpan *effects = g_new0(PfCombatSpan, pf_entry_count(rests) + 1);
    for (size_t i = 0; i < pf_entry_count(rests); i++)
        if (!pf_read_effects(loader, rests->children[i],
                             (PfCombatEffectOwner){.name = rests->children[i]->key}, &effects[i]))
            return false;
    PfCombatSpan span;
    if (!PF_RESERVE(loader, days, pf_entry_count(days), "days", loader->root->place, &span))
        return false;
    g_ptr_array_add(loader->game->days, "none");
    for (int32_t i = 0; i < span.count; i++) {
        g_ptr_array_add(loader->game->days, (char *)pf_keep_text(loader, days->children[i]->key));
        loader->tables->rich_damage = true;
        if (!read_day(loader, days->children[i], effects, &loader->tables->days[i]))
            return false;
    }
    return true;
}
