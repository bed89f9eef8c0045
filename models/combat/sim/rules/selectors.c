/* Tests, such as {hp_below: 50%}, and selectors, such as "nearest enemy". */
#include "models/combat/sim/rules/fields.h"

#include <string.h>

/* In the order of PfCombatTestType. A selector may also have the keys that follow the tests. */
enum { N_TESTS = PF_TEST_FORMULA + 1 };
#define TEST_NAMES                                                                               \
    "is", "has", "lacks", "awaits", "forced_onto", "hp_below", "hp_at_least", "max_hp_at_least", \
        "mana_below", "danger_at_least", "within", "farther_than", "allies_at_least",            \
        "enemies_at_least", "before", "after", "asleep", "stuck", "killable", "target",          \
        "any_ally", "any_enemy", "if"

static const char *const test_names[N_TESTS + 1] = {TEST_NAMES};
static const char *const selector_keys[] = {TEST_NAMES, "pick", "prefer", "avoid",
                                            "keep",     "by",   NULL};

static const PfParameterField thresholds[N_TESTS] = {
    [PF_TEST_HP_BELOW] = PF_REAL(PfCombatTest, number, 0, 1, 0, "Share of max HP"),
    [PF_TEST_HP_AT_LEAST] = PF_REAL(PfCombatTest, number, 0, 1, 0, "Share of max HP"),
    [PF_TEST_MAX_HP_AT_LEAST] =
        PF_REAL(PfCombatTest, number, 0, 1, 0, "Share of the starting max HP"),
    [PF_TEST_MANA_BELOW] = PF_REAL(PfCombatTest, number, 0, PF_MAX_POINTS, 0, "Mana"),
    [PF_TEST_DANGER_AT_LEAST] = PF_REAL(PfCombatTest, number, 0, PF_MAX_POINTS, 0, "Danger"),
    [PF_TEST_WITHIN] = PF_LENGTH(PfCombatTest, whole, 0, PF_MAX_TILES, 0, "Distance between feet"),
    [PF_TEST_FARTHER_THAN] =
        PF_LENGTH(PfCombatTest, whole, 0, PF_MAX_TILES, 0, "Distance between feet"),
    [PF_TEST_ALLIES_AT_LEAST] =
        PF_WHOLE(PfCombatTest, whole, 0, PF_COMBAT_MAX_UNITS, 0, "Allies alive, with oneself"),
    [PF_TEST_ENEMIES_AT_LEAST] =
        PF_WHOLE(PfCombatTest, whole, 0, PF_COMBAT_MAX_UNITS, 0, "Enemies alive"),
    [PF_TEST_BEFORE] =
        PF_TIME(PfCombatTest, whole, 0, PF_COMBAT_MAX_SECONDS, 0, "Time since the start"),
    [PF_TEST_AFTER] =
        PF_TIME(PfCombatTest, whole, 0, PF_COMBAT_MAX_SECONDS, 0, "Time since the start"),
    [PF_TEST_ASLEEP] = PF_FLAG(PfCombatTest, whole, 0, "Whether it is asleep"),
    [PF_TEST_STUCK] = PF_FLAG(PfCombatTest, whole, 0, "Whether it is stuck"),
    [PF_TEST_KILLABLE] =
        PF_FLAG(PfCombatTest, whole, 0, "Whether it has less HP than one blow takes"),
};

static void add_tags(GPtrArray *names, const PfNode *layer)
{
    const PfNode *tags = pf_node_get(layer, "tags");
    for (size_t i = 0; i < pf_node_count(tags); i++)
        if (pf_node_item(tags, i)->text != NULL)
            g_ptr_array_add(names, pf_node_item(tags, i)->text);
}

static void add_names(GPtrArray *names, const PfNode *map)
{
    for (size_t i = 0; i < pf_entry_count(map); i++) {
        g_ptr_array_add(names, map->children[i]->key);
        add_tags(names, map->children[i]);
        add_names(names, pf_node_get(map->children[i], "variants"));
    }
}

/** The names of all heroes, monsters, variants, roles, ranks and tags, then NULL. */
const char *const *pf_all_unit_names(PfCombatLoader *loader)
{
    GPtrArray *names = loader->unit_names;
    if (names->len == 0) {
        add_names(names, pf_node_get(loader->root, "heroes"));
        add_names(names, pf_node_get(loader->root, "monsters"));
        add_names(names, pf_node_get(loader->root, "roles"));
        add_tags(names, pf_node_get(loader->root, "defaults"));
        g_ptr_array_extend(names, loader->game->ranks, NULL, NULL);
    }
    return (const char *const *)names->pdata;
}

bool pf_find_tag(PfCombatLoader *loader, const char *name, PfPlace place, int32_t *bit)
{
    const char *const *names = pf_all_unit_names(loader);
    const int index = pf_find_name(name, names);
    if (index < 0)
        return pf_refuse_unknown(loader->error, place, "unit, role, rank or tag", name, names);
    *bit = pf_name_index(names[index], pf_name_list(loader->tags));
    if (*bit >= 0)
        return true;
    *bit = (int32_t)loader->tags->len;
    g_ptr_array_add(loader->tags, (char *)names[index]);
    return *bit < 64 || pf_refuse(loader->error, place,
                                  "rules can test for at most 64 names; group the units by role");
}

/** A status or an item of that name comes first, then a skill, and then any other word. */
bool pf_find_mark(PfCombatLoader *loader, const char *name, PfPlace place, PfCombatMark *mark)
{
    const bool is_feature = pf_node_get(pf_node_get(loader->root, "statuses"), name) != NULL ||
                            pf_node_get(pf_node_get(loader->root, "equipment"), name) != NULL;
    *mark = -pf_find_name(name, loader->tables->skill_names);
    return (*mark <= 0 && !is_feature) ||
           pf_find_word(loader, name, place, "status, item, skill or tag", mark);
}

static bool read_tag(PfCombatLoader *loader, const PfNode *node, PfCombatTags *tags)
{
    int32_t bit = 0;
    if (!pf_node_expect(node, PF_NODE_SCALAR, loader->error) ||
        !pf_find_tag(loader, node->text, node->place, &bit))
        return false;
    *tags |= (PfCombatTags)1 << bit;
    return true;
}

bool pf_read_tags(PfCombatLoader *loader, const PfNode *names, PfCombatTags *tags)
{
    if (names != NULL && names->kind == PF_NODE_MAP)
        return pf_node_expect(names, PF_NODE_LIST, loader->error);
    for (size_t i = 0; i < pf_node_count(names); i++)
        if (!read_tag(loader, pf_node_item(names, i), tags))
            return false;
    return true;
}

static bool read_test(PfCombatLoader *loader, const PfNode *node, PfCombatTest *test)
{
    test->type = (PfCombatTestType)pf_name_index(node->key, test_names);
    loader->tables->rich_damage |= test->type == PF_TEST_MANA_BELOW;
    if (test->type == PF_TEST_FORMULA)
        return pf_read_formula(loader, node, "Whether the unit passes", PF_FORM_ACTION,
                               &test->whole);
    if (test->type == PF_TEST_HAS || test->type == PF_TEST_LACKS)
        return pf_node_expect(node, PF_NODE_SCALAR, loader->error) &&
               pf_find_mark(loader, node->text, node->place, &test->whole);
    if (test->type == PF_TEST_IS || test->type == PF_TEST_FORCED_ONTO)
        return pf_read_tags(loader, node, &test->tags);
    if (test->type == PF_TEST_AWAITS)
        return pf_find_skill(loader, node, &test->whole);
    if (test->type >= PF_TEST_TARGET)
        return pf_read_tests(loader, node, &test->tests);
    return pf_read_field(loader, node, &thresholds[test->type], NULL, test);
}

/** Reads those entries of @map that are tests. */
static bool read_some_tests(PfCombatLoader *loader, const PfNode *map, PfCombatSpan *tests)
{
    size_t count = 0;
    for (size_t i = 0; i < map->n_children; i++)
        count += pf_name_index(map->children[i]->key, test_names) >= 0;
    if (!PF_RESERVE(loader, tests, count, "tests", map->place, tests))
        return false;
    PfCombatTest *test = &loader->tables->tests[tests->first];
    for (size_t i = 0; i < map->n_children; i++)
        if (pf_name_index(map->children[i]->key, test_names) >= 0 &&
            !read_test(loader, map->children[i], test++))
            return false;
    return true;
}

/** A formula stands for one test, whose b is the decider's target. */
bool pf_read_tests(PfCombatLoader *loader, const PfNode *node, PfCombatSpan *tests)
{
    if (node == NULL || node->kind != PF_NODE_SCALAR)
        return node == NULL || (pf_node_check_keys(node, test_names, loader->error) &&
                                read_some_tests(loader, node, tests));
    if (!PF_RESERVE(loader, tests, 1, "tests", node->place, tests))
        return false;
    PfCombatTest *test = &loader->tables->tests[tests->first];
    test->type =
        g_ascii_strcasecmp(node->key, "if") == 0 ? PF_TEST_FORMULA_ON_TARGET : PF_TEST_FORMULA;
    return pf_read_formula(loader, node, "Whether it applies", PF_FORM_ACTION, &test->whole);
}

static bool read_phrase(PfCombatLoader *loader, const PfNode *node, PfCombatSelector *selector)
{
    static const char *const picks[] = {"nearest",    "farthest",       "random",
                                        "first",      "weakest",        "lowest hp",
                                        "highest hp", "most dangerous", "best"};
    static const char *const groups[] = {"enemy",       "ally",        "other ally",
                                         "fallen ally", "downed ally", "unit"};
    enum { N_PICKS = G_N_ELEMENTS(picks), N_GROUPS = G_N_ELEMENTS(groups), N_LONE = 2 };
    if (!pf_node_expect(node, PF_NODE_SCALAR, loader->error))
        return false;

    char texts[N_PICKS * N_GROUPS][32];
    const char *phrases[N_LONE + N_PICKS * N_GROUPS + 1] = {"target", "self"};
    for (int i = 0; i < N_PICKS * N_GROUPS; i++) {
        stpcpy(stpcpy(stpcpy(texts[i], picks[i % N_PICKS]), " "), groups[i / N_PICKS]);
        phrases[N_LONE + i] = texts[i];
    }
    g_autofree char *phrase = g_strdelimit(g_strdup(node->text), "_", ' ');
    const int index = pf_name_index(phrase, phrases);
    if (index < 0)
        return pf_refuse_unknown(loader->error, node->place, "choice of unit", node->text,
                                 phrases) ||
               pf_blame(loader, node);
    selector->among = (PfCombatScope)(index < N_LONE ? index : N_LONE + (index - N_LONE) / N_PICKS);
    selector->pick = (PfCombatPick)(MAX(index - N_LONE, 0) % N_PICKS);
    return true;
}

static bool read_details(PfCombatLoader *loader, const PfNode *map, PfCombatSelector *selector)
{
    if (!pf_node_check_keys(map, selector_keys, loader->error))
        return false;
    const PfNode *pick = pf_node_require(map, "pick", loader->error);
    const PfNode *prefer = pf_node_get(map, "prefer");
    if (pick == NULL || !read_phrase(loader, pick, selector) ||
        !read_some_tests(loader, map, &selector->tests) ||
        !pf_read_formula(loader, pf_node_get(map, "by"), "A unit's score or weight", PF_FORM_ACTION,
                         &selector->by) ||
        !pf_read_tests(loader, pf_node_get(map, "avoid"), &selector->avoid) ||
        !pf_node_flag(pf_node_get(map, "keep"), &selector->keep, loader->error))
        return false;
    if (pf_node_count(prefer) > PF_COMBAT_MAX_PREFERENCES)
        return pf_refuse(loader->error, prefer->place, "'prefer' takes at most %d names",
                         PF_COMBAT_MAX_PREFERENCES);
    for (size_t i = 0; i < pf_node_count(prefer); i++)
        if (!read_tag(loader, pf_node_item(prefer, i),
                      &selector->preferences[selector->n_preferences++]))
            return false;
    return true;
}

bool pf_add_selector(PfCombatLoader *loader, PfCombatSelector selector, PfPlace place,
                     int32_t *index)
{
    PfCombatSpan span;
    if (selector.by != 0 ? selector.pick != PF_PICK_BEST && selector.pick != PF_PICK_RANDOM
                         : selector.pick == PF_PICK_BEST)
        return pf_refuse(
            loader->error, place,
            "a pick of the 'best' needs 'by', a formula; a 'random' one may have it as a weight");
    if (!PF_RESERVE(loader, selectors, 1, "choices of unit", place, &span))
        return false;
    selector.narrows = selector.among >= PF_SCOPE_OTHER_ALLIES ||
                       selector.tests.count + selector.avoid.count + selector.n_preferences > 0;
    loader->tables->selectors[span.first] = selector;
    *index = span.first;
    return true;
}

bool pf_read_selector(PfCombatLoader *loader, const PfNode *node, int32_t *index)
{
    void *known = NULL;
    if (g_hash_table_lookup_extended(loader->compiled, node, NULL, &known)) {
        *index = GPOINTER_TO_INT(known);
        return true;
    }
    PfCombatSelector selector = {0};
    if (!(node->kind == PF_NODE_MAP ? read_details(loader, node, &selector)
                                    : read_phrase(loader, node, &selector)) ||
        !pf_add_selector(loader, selector, node->place, index))
        return false;
    g_hash_table_insert(loader->compiled, (void *)node, GINT_TO_POINTER(*index));
    return true;
}
