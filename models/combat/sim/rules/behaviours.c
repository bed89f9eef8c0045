/* A unit's `target` and its `ai`, the ordered list of rules. */
#include "models/combat/sim/rules/loader.h"

/** A list of rules while it is being read. */
typedef struct {
    PfCombatLoader *loader;
    int32_t first;
    int32_t skills[2 * PF_COMBAT_MAX_RULES]; /* Each has the cooldown of its index. */
    int32_t n_skills;
} List;

static const PfCombatField rule_fields[] = {
    {PF_MEMBER(PfCombatRule, chance), PF_AS_REAL, 0, 1, 1, "Chance that the rule is tried"},
    {PF_MEMBER(PfCombatRule, within), PF_AS_LENGTH, 0, PF_MAX_CELLS, 1.5, "Near enough to stop"},
    {PF_MEMBER(PfCombatRule, wait), PF_AS_TIME, 0.001, PF_COMBAT_MAX_SECONDS, 0,
     "Time to do nothing"},
    {0},
};

static int32_t cooldown_for(List *list, int32_t skill)
{
    for (int32_t i = 0; i < list->n_skills; i++)
        if (list->skills[i] == skill)
            return i;
    list->skills[list->n_skills] = skill;
    return list->n_skills++;
}

/** Unless told otherwise, a skill for allies goes to the most wounded one. */
static bool aim_naturally(PfCombatLoader *loader, PfCombatScope aim, PfPlace place,
                          PfCombatRule *rule)
{
    rule->selector = aim == PF_SCOPE_SELF ? PF_ON_SELF : PF_ON_TARGET;
    if (aim != PF_SCOPE_ALLIES)
        return true;
    PfCombatSelector weakest = {.among = PF_SCOPE_ALLIES, .pick = PF_PICK_WEAKEST};
    if (!pf_reserve(loader, &loader->tables->n_tests, 1, PF_COMBAT_MAX_PARTS, "tests", place,
                    &weakest.tests))
        return false;
    loader->tables->tests[weakest.tests.first] = (PfCombatTest){PF_TEST_HP_BELOW, .number = 1};
    return pf_add_selector(loader, weakest, place, &rule->selector);
}

static bool check_aim(PfCombatLoader *loader, const PfNode *on, const PfCombatRule *rule)
{
    const PfCombatScope among = loader->tables->selectors[rule->selector].among;
    const PfCombatScope aim = loader->tables->skills[rule->skill].aim;
    const bool at_enemy = among == PF_SCOPE_TARGET || among == PF_SCOPE_ENEMIES;
    if (aim == PF_SCOPE_SELF ? among == PF_SCOPE_SELF : at_enemy == (aim == PF_SCOPE_ENEMIES))
        return true;
    return pf_refuse(loader->error, on->place,
                     "'%s' is used on %s; change 'on', or the skill's 'target'",
                     loader->game->names.skills[rule->skill],
                     aim == PF_SCOPE_SELF      ? "oneself"
                     : aim == PF_SCOPE_ENEMIES ? "an enemy"
                                               : "an ally");
}

static bool read_use(List *list, const PfNode *use, const PfNode *node, PfCombatRule *rule)
{
    PfCombatLoader *loader = list->loader;
    const PfCombatSkill *skills = loader->tables->skills;
    const PfNode *on = pf_node_get(node, "on"), *if_self = pf_node_get(node, "if_self");
    if (!pf_find_skill(loader, use, &rule->skill) ||
        !pf_find_skill(loader, if_self, &rule->self_skill))
        return false;
    if (if_self != NULL && skills[rule->self_skill].aim == PF_SCOPE_ENEMIES)
        return pf_refuse(loader->error, if_self->place, "'%s' is used on an enemy, not on oneself",
                         if_self->text);
    rule->timer = cooldown_for(list, rule->skill);
    rule->self_timer = cooldown_for(list, rule->self_skill);
    if (on == NULL)
        return aim_naturally(loader, skills[rule->skill].aim, use->place, rule);
    return pf_read_selector(loader, on, &rule->selector) && check_aim(loader, on, rule);
}

static bool read_deed(List *list, const PfNode *node, PfCombatRule *rule)
{
    PfCombatLoader *loader = list->loader;
    const PfNode *use = pf_node_get(node, "use"), *move = pf_node_get(node, "move_to");
    if ((use != NULL) + (move != NULL) + (pf_node_get(node, "wait") != NULL) != 1)
        return pf_refuse(loader->error, node->place,
                         "a rule needs exactly one of 'use', 'move_to', 'wait' and 'one_of'");
    if ((use == NULL &&
         (pf_node_get(node, "on") != NULL || pf_node_get(node, "if_self") != NULL)) ||
        (move == NULL && pf_node_get(node, "within") != NULL))
        return pf_refuse(loader->error, node->place,
                         "'on' and 'if_self' go with 'use', and 'within' with 'move_to'");
    if (use != NULL)
        return read_use(list, use, node, rule);
    rule->type = move != NULL ? PF_RULE_MOVE : PF_RULE_WAIT;
    rule->selector = PF_ON_SELF;
    return move == NULL || pf_read_selector(loader, move, &rule->selector);
}

/** Lets the last @count rules share one draw, and returns the sum of their chances. */
static double share_roll(const List *list, int32_t count)
{
    PfCombatTables *tables = list->loader->tables;
    PfCombatRule *rules = &tables->rules[tables->n_rules - count];
    const uint64_t roll = (((uint64_t)1 << count) - 1) << (tables->n_rules - count - list->first);
    double total = 0;
    for (int32_t i = 0; i < count; i++) {
        rules[i].roll = (uint32_t)roll;
        total += rules[i].chance;
    }
    return total;
}

static bool read_rule(List *list, const PfNode *node, bool needs_chance)
{
    static const char *const keys[] = {"use", "on",  "if_self", "move_to",
                                       "if",  "for", "one_of",  NULL};
    PfCombatLoader *loader = list->loader;
    PfCombatSpan span;
    if (loader->tables->n_rules - list->first == PF_COMBAT_MAX_RULES)
        return pf_refuse(loader->error, node->place, "an 'ai' has at most %d rules",
                         PF_COMBAT_MAX_RULES);
    if (!pf_reserve(loader, &loader->tables->n_rules, 1, PF_COMBAT_MAX_PARTS, "rules", node->place,
                    &span))
        return false;
    PfCombatRule *rule = &loader->tables->rules[span.first];
    if (needs_chance && pf_node_require(node, "chance", loader->error) == NULL)
        return false;
    if (node->kind == PF_NODE_SCALAR)
        return read_use(list, node, NULL, rule);

    if (!pf_read_fields(loader, node, rule_fields, keys, rule))
        return false;
    if (pf_node_get(node, "chance") != NULL)
        share_roll(list, 1);
    return read_deed(list, node, rule) &&
           pf_read_tests(loader, pf_node_get(node, "if"), &rule->tests) &&
           pf_read_tags(loader, pf_node_get(node, "for"), &rule->only_for);
}

static bool read_one_of(List *list, const PfNode *node)
{
    static const char *const keys[] = {"one_of", NULL};
    PfCombatLoader *loader = list->loader;
    const PfNode *options = pf_node_get(node, "one_of");
    if (!pf_node_check_keys(node, keys, loader->error) ||
        !pf_node_expect(options, PF_NODE_LIST, loader->error))
        return false;
    for (size_t i = 0; i < options->n_children; i++) {
        if (pf_node_get(options->children[i], "one_of") != NULL)
            return pf_refuse(loader->error, options->children[i]->place,
                             "a 'one_of' cannot hold another");
        if (!read_rule(list, options->children[i], true))
            return false;
    }
    const double total = share_roll(list, (int32_t)options->n_children);
    return total < 1 + PF_CHANCE_ROUNDING ||
           pf_refuse(loader->error, node->place,
                     "the chances of a 'one_of' add up to %g, more than 1", total);
}

static bool read_rules(PfCombatLoader *loader, const PfNode *ai, PfCombatBehaviour *behaviour)
{
    const PfCombatBehaviour *known = g_hash_table_lookup(loader->compiled, ai);
    if (known != NULL) {
        behaviour->first_rule = known->first_rule;
        behaviour->rules = known->rules;
        return true;
    }
    List list = {.loader = loader, .first = loader->tables->n_rules};
    const bool lone = ai->kind != PF_NODE_LIST;
    for (size_t i = 0; i < (lone ? 1 : ai->n_children); i++) {
        const PfNode *node = lone ? ai : ai->children[i];
        if (!(pf_node_get(node, "one_of") != NULL ? read_one_of(&list, node)
                                                  : read_rule(&list, node, false)))
            return false;
    }
    behaviour->first_rule = list.first;
    behaviour->rules = (uint32_t)(((uint64_t)1 << (loader->tables->n_rules - list.first)) - 1);
    g_hash_table_insert(loader->compiled, (void *)ai, behaviour);
    return true;
}

static PfCombatTargeting targeting_of(const PfCombatSelector *selector)
{
    const bool is_plain = !selector->narrows && !selector->keep;
    if (is_plain && selector->pick == PF_PICK_NEAREST)
        return PF_AIM_NEAREST;
    if (is_plain && selector->pick == PF_PICK_RANDOM)
        return PF_AIM_RANDOM;
    if (selector->pick == PF_PICK_FIRST && selector->tests.count + selector->avoid.count == 0)
        return PF_AIM_PREFERRED;
    return PF_AIM_BY_SELECTOR;
}

bool pf_read_behaviour(PfCombatLoader *loader, const PfNode *target, const PfNode *ai,
                       PfPlace place)
{
    PfCombatTables *tables = loader->tables;
    PfCombatSpan span;
    if (!pf_reserve(loader, &tables->n_behaviours, 1, PF_COMBAT_MAX_PARTS, "behaviours", place,
                    &span))
        return false;
    PfCombatBehaviour *behaviour = &tables->behaviours[span.first];
    const PfCombatSelector usual = {.among = PF_SCOPE_ENEMIES,
                                    .pick =
                                        tables->arena.width > 0 ? PF_PICK_NEAREST : PF_PICK_RANDOM};
    if (target == NULL ? !pf_add_selector(loader, usual, place, &behaviour->target)
                       : !pf_read_selector(loader, target, &behaviour->target))
        return false;
    const PfCombatSelector *selector = &tables->selectors[behaviour->target];
    if (target != NULL && selector->among != PF_SCOPE_ENEMIES)
        return pf_refuse(loader->error, target->place,
                         "a unit's 'target' is an enemy, such as 'nearest enemy'") ||
               pf_blame(loader, target);
    behaviour->aim = targeting_of(selector);
    return ai == NULL || read_rules(loader, ai, behaviour);
}

static PfCombatFirstTest first_test_of(const PfCombatTables *tables, const PfCombatRule *rule)
{
    if (rule->tests.count == 0)
        return PF_ASKS_OTHER;
    const PfCombatTestType type = tables->tests[rule->tests.first].type;
    return type == PF_TEST_HP_BELOW ? PF_ASKS_HP_BELOW
           : type == PF_TEST_HAS    ? PF_ASKS_STATUS
                                    : PF_ASKS_OTHER;
}

void pf_finish_behaviour(PfCombatTables *tables, PfCombatBehaviour *behaviour, PfCombatTags tags)
{
    PfCombatRule *rules = &tables->rules[behaviour->first_rule];
    for (uint32_t left = behaviour->rules; left != 0; left &= left - 1) {
        PfCombatRule *rule = &rules[__builtin_ctz(left)];
        rule->asks_first = first_test_of(tables, rule);
        if (rule->only_for != 0 && (rule->only_for & tags) == 0)
            behaviour->rules &= ~(left & -left);
        else if (rule->type != PF_RULE_USE || rule->skill == PF_SKILL_ATTACK)
            behaviour->cooling_rules |= left & -left;
    }
}
