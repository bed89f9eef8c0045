/* What statuses, items and units' own entries have in common, and the section `statuses`. */
#include "models/combat/sim/rules/fields.h"

#include "common/base/number.h"
#include "models/combat/sim/engine/profile.h"
#include "models/combat/sim/engine/triggers.h"

#include <string.h>

PfCombatFeature *pf_add_feature(PfCombatLoader *loader, const char *name, PfPlace place)
{
    PfCombatSpan span;
    if (!PF_RESERVE(loader, features, 1, "statuses, items and rows of growth", place, &span))
        return NULL;
    PfCombatFeature *feature = &loader->tables->features[span.first];
    feature->name = pf_keep_text(loader, name);
    feature->most_stacks = 1;
    feature->lasts.time = PF_COMBAT_MAX_SECONDS * PF_SECOND;
    feature->counts = feature->ends = PF_BY_CLOCK;
    return feature;
}

bool pf_find_status(PfCombatLoader *loader, const PfNode *name, int32_t *feature)
{
    if (pf_find_entry(loader, "statuses", "status", name, feature) == NULL)
        return false;
    *feature += loader->first_status;
    return true;
}

void pf_label_status(PfCombatLoader *loader, PfCombatFeature *feature, const char *label)
{
    GPtrArray *labels = loader->game->labels;
    label = pf_keep_text(loader, label);
    guint index = 0;
    if (!g_ptr_array_find(labels, label, &index)) {
        index = labels->len;
        g_ptr_array_add(labels, (char *)label);
    }
    feature->label = (int32_t)index;
    feature->is_applied = true;
}

PfCombatChange *pf_add_change(PfCombatLoader *loader, PfCombatFeature *feature, int32_t stat,
                              PfOperation operation, PfPlace place)
{
    PfCombatSpan span;
    if (!PF_RESERVE(loader, changes, 1, "changes to stats", place, &span))
        return NULL;
    feature->changes.first = feature->changes.count++ == 0 ? span.first : feature->changes.first;
    feature->operations |= 1U << operation;
    feature->changed |= (uint64_t)1 << (stat & 63);
    pf_use_stat(loader, stat);
    PfCombatChange *change = &loader->tables->changes[span.first];
    *change = (PfCombatChange){.stat = stat, .operation = operation};
    return change;
}

/** Takes the "x" or "=" off @text. A lone "x" could also start a name. */
static PfOperation take_operation(const char **text)
{
    static const char *const factors[] = {"x", "X", "*", "×"};
    for (size_t i = 0; i < G_N_ELEMENTS(factors); i++) {
        const size_t length = strlen(factors[i]);
        if (strncmp(*text, factors[i], length) == 0 && (*text)[length] != '\0' &&
            (i >= 2 || strchr("0123456789.( ", (*text)[length]) != NULL)) {
            *text += length + strspn(*text + length, " ");
            return PF_OPERATION__MULTIPLY;
        }
    }
    const PfOperation operation = **text == '=' ? PF_OPERATION__SET : PF_OPERATION__ADD;
    *text += **text == '=' || **text == '+';
    *text += strspn(*text, " ");
    return operation;
}

static bool read_word_change(PfCombatLoader *loader, const PfNode *node, int32_t stat,
                             PfCombatFeature *feature)
{
    const PfCombatStatRule *rule = pf_stat_rule(loader, stat);
    int32_t choice = 0;
    PfCombatChange *change =
        pf_read_word(loader, node, rule->spec.path, rule->choices, &choice)
            ? pf_add_change(loader, feature, stat, PF_OPERATION__SET, node->place)
            : NULL;
    if (change != NULL)
        change->by.value = choice > 0 ? pf_word_named(loader, rule->choices[choice]) : 0;
    return change != NULL;
}

/** What is left of the node's text, once its sign is off, is the parameter. */
static bool read_change(PfCombatLoader *loader, PfNode *node, int32_t stat,
                        PfCombatFeature *feature)
{
    static const char *const helps[] = {"Replaces this stat", "Added to this stat",
                                        "Factor on this stat"};
    if (!pf_node_expect(node, PF_NODE_SCALAR, loader->error))
        return false;
    if (pf_stat_rule(loader, stat)->is_word)
        return read_word_change(loader, node, stat, feature);
    const char *rest = node->text;
    PfOperation operation = take_operation(&rest);
    double number = 0;
    const bool is_number = pf_is_plain_number(rest, &number);
    const bool is_relative = is_number && operation == PF_OPERATION__ADD &&
                             g_str_has_suffix(rest, "%") && !pf_stat_rule(loader, stat)->is_share;
    g_autofree char *written = node->text;
    node->text = g_strdup(is_relative ? pf_number_text(1 + number).text : rest);
    node->column += node->column > 0 ? (uint32_t)g_utf8_strlen(written, rest - written) : 0;
    operation = is_relative ? PF_OPERATION__MULTIPLY : operation;

    PfCombatChange *change = pf_add_change(loader, feature, stat, operation, node->place);
    if (change == NULL)
        return false;
    const PfParameterField field = PF_REAL(PfCombatChange, by, -1e15, 1e15, 0, helps[operation]);
    return is_number
               ? pf_read_field(loader, node, &field, NULL, change)
               : pf_read_formula(loader, node, helps[operation], PF_FORM_STAT, &change->by.formula);
}

static bool read_changes_under(PfCombatLoader *loader, const PfNode *map, const char *prefix,
                               PfCombatFeature *feature)
{
    if (map != NULL && !pf_node_expect(map, PF_NODE_MAP, loader->error))
        return false;
    for (size_t i = 0; i < pf_entry_count(map); i++) {
        PfNode *node = map->children[i];
        g_autofree char *name = g_strconcat(prefix, node->key, NULL);
        int32_t stat = 0;
        if (g_ascii_strcasecmp(name, "resist") == 0
                ? !read_changes_under(loader, node, "resist.", feature)
                : !pf_find_stat(loader, name, node->place, &stat) ||
                      !read_change(loader, node, stat, feature))
            return false;
    }
    return true;
}

bool pf_read_changes(PfCombatLoader *loader, const PfNode *map, PfCombatFeature *feature)
{
    return read_changes_under(loader, map, "", feature);
}

void pf_list_feature_keys(GPtrArray *keys)
{
    for (PfCombatEvent event = 0; event < PF_ON_APPLY; event++)
        g_ptr_array_add(keys, (char *)pf_event_names[event]);
    g_ptr_array_add(keys, "immune");
}

static bool read_triggers(PfCombatLoader *loader, const PfNode *map, PfCombatFeature *feature)
{
    for (PfCombatEvent event = 0; event < PF_N_EVENTS; event++) {
        const PfNode *list = pf_node_get(map, pf_event_names[event]);
        if (list == NULL)
            continue;
        const PfCombatEffectOwner owner = {
            feature->name, .has_two_parties = event >= PF_ON_USE && event < PF_ON_APPLY,
            .may_turn_aside = event == PF_ON_TARGETED || event == PF_ON_ALLY_TARGETED};
        if (!pf_read_effects(loader, list, owner, &feature->triggers[event]))
            return false;
        feature->flags |= event < PF_ON_APPLY ? 1U << event : 0;
        loader->tables->rich_damage = true;
    }
    return true;
}

static bool read_immunities(PfCombatLoader *loader, const PfNode *names, PfCombatFeature *feature)
{
    for (size_t i = 0; i < pf_node_count(names); i++) {
        const PfNode *name = pf_node_item(names, i);
        PfCombatWord word = 0;
        if (!pf_find_word(loader, name->text, name->place, "status, tag or damage type", &word))
            return pf_blame(loader, name);
        if (!pf_append_to_list(loader, &feature->immunities, word, name->place))
            return false;
        feature->flags |= PF_HAS_IMMUNITIES;
        loader->tables->rich_damage = true;
    }
    return true;
}

/** A list of names, or a map from each to the level at which it is learnt. */
static bool read_granted(PfCombatLoader *loader, const PfNode *list, PfCombatFeature *feature)
{
    const bool has_levels = list != NULL && list->kind == PF_NODE_MAP;
    loader->uses_levels |= has_levels;
    for (size_t i = 0; i < (has_levels ? list->n_children : pf_node_count(list)); i++) {
        const PfNode *item = has_levels ? list->children[i] : pf_node_item(list, i);
        const PfNode key = {PF_NODE_SCALAR, item->place, .text = item->key};
        int32_t skill = 0;
        int64_t level = 0;
        if (!pf_find_skill(loader, has_levels ? &key : item, &skill) ||
            !pf_node_integer(has_levels ? item : NULL, 0, 1000, &level, loader->error) ||
            !pf_append_to_list(loader, &feature->skills, skill, item->place) ||
            !pf_append_to_list(loader, &feature->skills, (int32_t)level, item->place))
            return false;
    }
    return true;
}

bool pf_read_feature(PfCombatLoader *loader, const PfNode *map, PfCombatFeature *feature)
{
    return read_immunities(loader, pf_node_get(map, "immune"), feature) &&
           read_granted(loader, pf_node_get(map, "skills"), feature) &&
           read_triggers(loader, map, feature);
}

static bool read_bans(PfCombatLoader *loader, const PfNode *names, PfCombatFeature *feature)
{
    static const char *const general[] = {"act", "move", "skills", NULL};
    for (size_t i = 0; i < pf_node_count(names); i++) {
        const PfNode *name = pf_node_item(names, i);
        const int index = pf_name_index(name->text ?: "", general);
        PfCombatWord word = 0;
        feature->flags |= index >= 0 ? (uint32_t)PF_FORBIDS_ACTING << index : PF_FORBIDS_SOME;
        if (index < 0 && (!pf_find_word(loader, name->text, name->place,
                                        "skill or tag (or 'act', 'move' or 'skills')", &word) ||
                          !pf_append_to_list(loader, &feature->forbids, word, name->place)))
            return false;
    }
    if (feature->flags & PF_FORBIDS_MOVING) /* So that the pace is worked out again. */
        feature->changed |= 1 << PF_STAT_SPEED;
    return true;
}

static bool read_moments(PfCombatLoader *loader, const PfNode *node, PfCombatFeature *feature)
{
    static const char *const moments[] = {"turn_end", "turn_start", "round_end", "source_turn",
                                          NULL};
    const PfNode *counts = pf_node_get(node, "counts"), *ends = pf_node_get(node, "ends");
    if (!loader->tables->takes_turns) {
        feature->every = feature->each.count > 0 || feature->until != 0 ? feature->every : 0;
        return (counts ?: ends) == NULL ||
               pf_refuse(loader->error, node->place, "'counts' and 'ends' need 'time: turns'");
    }
    if (pf_node_get(node, "every") != NULL)
        return pf_refuse(loader->error, node->place,
                         "in turns, 'each' comes every turn; remove 'every'");
    int32_t first = PF_AT_TURN_END;
    if (!pf_read_word(loader, counts, "moment", moments, &first))
        return false;
    int32_t last = first;
    if (!pf_read_word(loader, ends, "moment", moments, &last))
        return false;
    feature->every = 0;
    feature->counts = (PfCombatMoment)first;
    feature->ends = (PfCombatMoment)last;
    return true;
}

static bool read_until(PfCombatLoader *loader, const PfNode *node, PfCombatFeature *feature)
{
    if (node == NULL || g_ascii_strcasecmp(node->text ?: "", "hurt") != 0)
        return pf_read_formula(loader, node, "Chance that the status ends", PF_FORM_ACTION,
                               &feature->until);
    feature->flags |= PF_ENDS_WHEN_HURT;
    return true;
}

static bool read_own_behaviour(PfCombatLoader *loader, const PfNode *node, PfCombatFeature *feature)
{
    const PfNode *target = pf_node_get(node, "target"), *ai = pf_node_get(node, "ai");
    if (target == NULL && ai == NULL)
        return true;
    feature->flags |= PF_OVERRIDES_BEHAVIOUR;
    feature->behaviour = loader->tables->n_behaviours;
    if (!pf_read_behaviour(loader, target, ai, true, node->place))
        return false;
    pf_choose_rules(loader->tables, &loader->tables->behaviours[feature->behaviour], UINT64_MAX);
    return true;
}

static bool read_status(PfCombatLoader *loader, const PfNode *node, PfCombatFeature *feature)
{
    static const PfParameterField fields[] = {
        PF_TIME(PfCombatFeature, lasts, 0, PF_COMBAT_MAX_SECONDS, PF_COMBAT_MAX_SECONDS,
                "Duration"),
        PF_TIME(PfCombatFeature, every, 0.001, PF_COMBAT_MAX_SECONDS, 1, "Time between pulses"),
        PF_ROW("stacks", PfCombatFeature, most_stacks, pf_store_int, INTEGER, NULL, 1, 1000, 1,
               "The most stacks"),
        {0},
    };
    static const char *const own[] = {"changes", "forbids", "tags", "each",     "until", "counts",
                                      "ends",    "target",  "ai",   "on_apply", "on_end"};
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        g_ptr_array_add(keys, (char *)own[i]);
    pf_list_feature_keys(keys);
    feature->shapes_turns = true;
    return pf_read_fields(loader, node, fields, pf_name_list(keys), feature) &&
           pf_list_own_words(loader, node->key, node, &feature->words) &&
           pf_read_changes(loader, pf_node_get(node, "changes"), feature) &&
           read_bans(loader, pf_node_get(node, "forbids"), feature) &&
           pf_read_feature(loader, node, feature) &&
           pf_read_effects(loader, pf_node_get(node, "each"),
                           (PfCombatEffectOwner){.name = feature->name}, &feature->each) &&
           read_until(loader, pf_node_get(node, "until"), feature) &&
           read_moments(loader, node, feature) && read_own_behaviour(loader, node, feature);
}

bool pf_add_statuses(PfCombatLoader *loader)
{
    const PfNode *map = pf_node_get(loader->root, "statuses");
    loader->first_status = loader->tables->n_features;
    for (size_t i = 0; i < pf_entry_count(map); i++) {
        PfCombatFeature *feature =
            pf_add_feature(loader, map->children[i]->key, map->children[i]->place);
        if (feature == NULL)
            return false;
        loader->tables->rich_damage = true;
    }
    return true;
}

bool pf_read_statuses(PfCombatLoader *loader)
{
    const PfNode *map = pf_node_get(loader->root, "statuses");
    for (size_t i = 0; i < pf_entry_count(map); i++)
        if (!read_status(loader, map->children[i],
                         &loader->tables->features[(size_t)loader->first_status + i]))
            return false;
    return true;
}
