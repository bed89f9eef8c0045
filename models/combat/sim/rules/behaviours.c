/* A unit's `target` and its `ai`, the ordered list of rules. */
#include "models/combat/sim/rules/fields.h"

static const PfParameterField rule_fields[] = {
    PF_REAL(PfCombatRule, chance, 0, 1, 1, "Chance that the rule is tried"),
    PF_REAL(PfCombatRule, weight, 0, PF_MAX_POINTS, 1,
            "How often it is picked, against the others"),
    PF_LENGTH(PfCombatRule, within, 0, PF_MAX_TILES, 1.5, "Near enough to stop"),
    PF_TIME(PfCombatRule, wait, 0.001, PF_COMBAT_MAX_SECONDS, 0, "Time to do nothing"),
    PF_REAL(PfCombatRule, by_score, 0, PF_MAX_POINTS, 0, "The most that luck adds to a score"),
    {0},
};

/** A skill for allies goes to the most wounded one, unless told otherwise. */
bool pf_add_natural_rule(PfCombatLoader *loader, PfCombatSkill *skill, PfPlace place)
{
    PfCombatTables *tables = loader->tables;
    PfCombatSpan span;
    if (!PF_RESERVE(loader, rules, 1, "rules", place, &span))
        return false;
    PfCombatRule *rule = &tables->rules[span.first];
    skill->rule = span.first;
    rule->skill = skill->index;
    rule->selector = skill->aim == PF_SCOPE_SELF ? PF_AT_SELF : PF_AT_TARGET;
    if (skill->aim == PF_SCOPE_FALLEN_ALLIES)
        return pf_add_selector(loader, (PfCombatSelector){skill->aim, .pick = PF_PICK_FIRST}, place,
                               &rule->selector);
    if (skill->aim != PF_SCOPE_ALLIES)
        return true;
    PfCombatSelector weakest = {.among = PF_SCOPE_ALLIES, .pick = PF_PICK_WEAKEST};
    if (!PF_RESERVE(loader, tests, 1, "tests", place, &weakest.tests))
        return false;
    tables->tests[weakest.tests.first] = (PfCombatTest){PF_TEST_HP_BELOW, .number = 1};
    return pf_add_selector(loader, weakest, place, &rule->selector);
}

static bool suits(PfCombatScope among, PfCombatScope aim)
{
    if (aim == PF_SCOPE_ENEMIES)
        return among == PF_SCOPE_TARGET || among == PF_SCOPE_ENEMIES || among == PF_SCOPE_EVERYONE;
    if (aim == PF_SCOPE_ALLIES)
        return among == PF_SCOPE_SELF || among == PF_SCOPE_ALLIES ||
               among == PF_SCOPE_OTHER_ALLIES || among == PF_SCOPE_DOWNED_ALLIES;
    return among == aim || (aim == PF_SCOPE_FALLEN_ALLIES && among == PF_SCOPE_DOWNED_ALLIES);
}

static bool read_use(PfCombatLoader *loader, const PfNode *use, const PfNode *node,
                     PfCombatRule *rule)
{
    const PfCombatTables *tables = loader->tables;
    const PfNode *on = pf_node_get(node, "on"), *if_self = pf_node_get(node, "if_self");
    if (!pf_find_skill(loader, use, &rule->skill) ||
        !pf_find_skill(loader, if_self, &rule->self_skill))
        return false;
    if (if_self != NULL && tables->skills[rule->self_skill].aim == PF_SCOPE_ENEMIES)
        return pf_refuse(loader->error, if_self->place, "'%s' is used on an enemy, not on oneself",
                         if_self->text);
    const PfCombatScope aim = tables->skills[rule->skill].aim;
    rule->selector = tables->rules[tables->skills[rule->skill].rule].selector;
    if (on == NULL)
        return true;
    return pf_read_selector(loader, on, &rule->selector) &&
           (suits(tables->selectors[rule->selector].among, aim) ||
            pf_refuse(loader->error, on->place,
                      "'%s' is used on %s; change 'on', or the skill's 'target'",
                      tables->skill_names[rule->skill],
                      aim == PF_SCOPE_SELF      ? "oneself"
                      : aim == PF_SCOPE_ENEMIES ? "an enemy"
                      : aim == PF_SCOPE_ALLIES  ? "an ally"
                                                : "a fallen ally"));
}

static bool read_deed(PfCombatLoader *loader, const PfNode *node, PfCombatRule *rule)
{
    const PfNode *use = pf_node_get(node, "use"), *move = pf_node_get(node, "move_to");
    const PfNode *play = pf_node_get(node, "play");
    const bool is_scored = pf_node_get(node, "by_score") != NULL;
    if ((use != NULL) + (move != NULL) + (play != NULL) + is_scored +
            (pf_node_get(node, "wait") != NULL) !=
        1)
        return pf_refuse(loader->error, node->place,
                         "a rule needs exactly one of 'use', 'move_to', 'wait', 'play', 'by_score' "
                         "and 'one_of'");
    if ((use == NULL && (pf_node_get(node, "on") ?: pf_node_get(node, "if_self")) != NULL) ||
        (move == NULL && pf_node_get(node, "within") != NULL))
        return pf_refuse(loader->error, node->place,
                         "'on' and 'if_self' go with 'use', and 'within' with 'move_to'");
    if (use != NULL)
        return read_use(loader, use, node, rule);
    int32_t chooser = -1;
    if (!pf_read_word(loader, play, "player", pf_chooser_names, &chooser))
        return false;
    rule->chooser = (PfCombatChooser)(chooser + 1);
    rule->type = move != NULL   ? PF_RULE_MOVE
                 : play != NULL ? PF_RULE_ASK
                 : is_scored    ? PF_RULE_SCORED
                                : PF_RULE_WAIT;
    rule->selector = PF_AT_SELF;
    return move == NULL || pf_read_selector(loader, move, &rule->selector);
}

static bool read_rule(PfCombatLoader *loader, const PfNode *node, bool is_weighted,
                      PfCombatRule *rule)
{
    static const char *const keys[] = {"use", "on",     "if_self", "move_to", "if",
                                       "for", "one_of", "play",    NULL};
    const bool is_bare = node->kind == PF_NODE_SCALAR;
    if (pf_node_get(node, "one_of") != NULL)
        return pf_refuse(loader->error, node->place, "a 'one_of' cannot hold another");
    if (pf_node_get(node, is_weighted ? "chance" : "weight") != NULL)
        return pf_refuse(loader->error, node->place,
                         "'weight' is for the rules of a 'one_of' in which none has a 'chance'");
    if (!pf_read_fields(loader, is_bare ? NULL : node, rule_fields, keys, rule))
        return false;
    if (is_weighted && pf_node_get(node, "by_score") != NULL)
        return pf_refuse(loader->error, node->place, "'by_score' cannot have a weight");
    if (is_bare)
        return read_use(loader, node, NULL, rule);
    if (!read_deed(loader, node, rule) ||
        !pf_read_tests(loader, pf_node_get(node, "if"), &rule->tests))
        return false;
    const PfCombatTestType first =
        rule->tests.count > 0 ? loader->tables->tests[rule->tests.first].type : PF_TEST_IS;
    rule->asks_first = first == PF_TEST_HP_BELOW ? PF_ASKS_HP_BELOW
                       : first == PF_TEST_HAS && loader->tables->tests[rule->tests.first].whole <= 0
                           ? PF_ASKS_STATUS
                           : PF_ASKS_OTHER;
    return pf_read_tags(loader, pf_node_get(node, "for"), &rule->only_for);
}

static bool has_chances(const PfNode *options)
{
    return pf_entry_count(options) > 0 && pf_node_get(options->children[0], "chance") != NULL;
}

/** The rules of a `one_of` by chance stand in the list itself, and share one draw. */
static bool read_by_chance(PfCombatLoader *loader, const PfNode *options, PfCombatRule *rules,
                           int32_t position)
{
    const uint64_t roll = (((uint64_t)1 << options->n_children) - 1) << position;
    double total = 0;
    for (size_t i = 0; i < options->n_children; i++) {
        const PfNode *node = options->children[i];
        if ((pf_node_get(node, "one_of") == NULL &&
             pf_node_require(node, "chance", loader->error) == NULL) ||
            !read_rule(loader, node, false, &rules[i]))
            return false;
        if (rules[i].chance.formula != 0)
            return pf_refuse(
                loader->error, node->place,
                "the chances of a 'one_of' are numbers; for formulas, give each a 'weight'");
        rules[i].roll = roll;
        total += rules[i].chance.value;
    }
    return total < 1 + PF_CHANCE_ROUNDING ||
           pf_refuse(loader->error, options->place,
                     "the chances of a 'one_of' add up to %g, more than 1", total);
}

static bool read_by_weight(PfCombatLoader *loader, const PfNode *options, PfCombatRule *group)
{
    group->type = PF_RULE_WEIGHTED;
    if (options->n_children > PF_COMBAT_MAX_KNOWN)
        return pf_refuse(loader->error, options->place, "a 'one_of' has at most %d rules",
                         PF_COMBAT_MAX_KNOWN);
    if (!PF_RESERVE(loader, rules, options->n_children, "rules", options->place, &group->members))
        return false;
    for (int32_t i = 0; i < group->members.count; i++)
        if (!read_rule(loader, options->children[i], true,
                       &loader->tables->rules[group->members.first + i]))
            return false;
    return true;
}

static size_t length_of(const PfNode *entry)
{
    const PfNode *options = pf_node_get(entry, "one_of");
    return options != NULL && has_chances(options) ? options->n_children : 1;
}

static bool read_entry(PfCombatLoader *loader, const PfNode *node, PfCombatRule *rules,
                       int32_t position)
{
    static const char *const keys[] = {"one_of", NULL}, *const weighted_keys[] = {"one_of",
                                                                                  "spread", NULL};
    static const PfParameterField spread =
        PF_REAL(PfCombatRule, spread, 0, PF_MAX_POINTS, 0,
                "How far below the highest a weight still counts");
    const PfNode *options = pf_node_get(node, "one_of");
    PfCombatRule *rule = &rules[position];
    if (options != NULL)
        return pf_node_check_keys(node, has_chances(options) ? keys : weighted_keys,
                                  loader->error) &&
               pf_node_expect(options, PF_NODE_LIST, loader->error) &&
               pf_read_field(loader, pf_node_get(node, "spread"), &spread, NULL, rule) &&
               (has_chances(options) ? read_by_chance(loader, options, rule, position)
                                     : read_by_weight(loader, options, rule));
    if (!read_rule(loader, node, false, rule))
        return false;
    if (pf_node_get(node, "chance") != NULL && rule->chance.formula == 0)
        rule->roll = (uint64_t)1 << position;
    return true;
}

static bool read_rules(PfCombatLoader *loader, const PfNode *ai, PfCombatBehaviour *behaviour)
{
    const PfCombatBehaviour *known = g_hash_table_lookup(loader->compiled, ai);
    if (known != NULL) {
        behaviour->list = known->list;
        return true;
    }
    const bool lone = ai->kind != PF_NODE_LIST;
    const size_t n_entries = lone ? 1 : ai->n_children;
    size_t length = 0;
    for (size_t i = 0; i < n_entries; i++)
        length += length_of(lone ? ai : ai->children[i]);
    if (length > PF_COMBAT_MAX_RULES)
        return pf_refuse(loader->error, ai->place, "an 'ai' has at most %d rules",
                         PF_COMBAT_MAX_RULES);
    if (!PF_RESERVE(loader, rules, length + 1, "rules", ai->place, &behaviour->list))
        return false;
    PfCombatRule *rules = &loader->tables->rules[behaviour->list.first];
    rules[--behaviour->list.count].type = PF_RULE_KNOWN;
    for (size_t i = 0, position = 0; i < n_entries; i++) {
        const PfNode *entry = lone ? ai : ai->children[i];
        if (!read_entry(loader, entry, rules, (int32_t)position))
            return false;
        position += length_of(entry);
    }
    g_hash_table_insert(loader->compiled, (void *)ai, behaviour);
    return true;
}

static PfCombatTargeting targeting_of(const PfCombatSelector *selector)
{
    const bool is_plain = !selector->narrows && !selector->keep && selector->by == 0;
    if (selector->among != PF_SCOPE_ENEMIES)
        return PF_AIM_BY_SELECTOR;
    if (is_plain && selector->pick == PF_PICK_NEAREST)
        return PF_AIM_NEAREST;
    if (is_plain && selector->pick == PF_PICK_RANDOM)
        return PF_AIM_RANDOM;
    if (is_plain && selector->pick == PF_PICK_LOWEST_HP)
        return PF_AIM_LOWEST_HP;
    if (selector->pick == PF_PICK_FIRST && selector->tests.count + selector->avoid.count == 0)
        return PF_AIM_PREFERRED;
    return PF_AIM_BY_SELECTOR;
}

bool pf_read_behaviour(PfCombatLoader *loader, const PfNode *target, const PfNode *ai,
                       bool may_turn, PfPlace place)
{
    PfCombatTables *tables = loader->tables;
    PfCombatSpan span;
    if (!PF_RESERVE(loader, behaviours, 1, "behaviours", place, &span))
        return false;
    PfCombatBehaviour *behaviour = &tables->behaviours[span.first];
    if (target != NULL && !pf_read_selector(loader, target, &behaviour->target))
        return false;
    const PfCombatScope among = tables->selectors[behaviour->target].among;
    const bool is_other =
        among == PF_SCOPE_ALLIES || among == PF_SCOPE_OTHER_ALLIES || among == PF_SCOPE_EVERYONE;
    if (target != NULL && among != PF_SCOPE_ENEMIES && !(may_turn && is_other))
        return pf_refuse(loader->error, target->place,
                         "a unit's 'target' is an enemy, such as 'nearest enemy'") ||
               pf_blame(loader, target);
    behaviour->aim = targeting_of(&tables->selectors[behaviour->target]);
    return ai == NULL || read_rules(loader, ai, behaviour);
}
