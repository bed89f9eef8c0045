/* Tests, such as {hp_below: 50%}, and selectors, such as "nearest enemy". */
#include "models/combat/sim/rules/loader.h"

#include <string.h>

/* In the order of PfCombatTestType. A selector may also have the keys that follow the tests. */
enum { N_TESTS = PF_TEST_ANY_ENEMY + 1 };
#define TEST_NAMES                                                                               \
    "is", "has", "lacks", "awaits", "forced_onto", "hp_below", "hp_at_least", "max_hp_at_least", \
        "mana_below", "danger_at_least", "within", "farther_than", "allies_at_least",            \
        "enemies_at_least", "before", "after", "asleep", "stuck", "killable", "target",          \
        "any_ally", "any_enemy"

static const char *const test_names[N_TESTS + 1] = {TEST_NAMES};
static const char *const selector_keys[] = {TEST_NAMES, "pick", "prefer", "avoid", "keep", NULL};

#define REAL(max, help)                                              \
    {                                                                \
        PF_MEMBER(PfCombatTest, number), PF_AS_REAL, 0, max, 0, help \
    }
#define WHOLE(storage, max, help)                                \
    {                                                            \
        PF_MEMBER(PfCombatTest, whole), storage, 0, max, 0, help \
    }

static const PfCombatField thresholds[N_TESTS] = {
    [PF_TEST_HP_BELOW] = REAL(1, "Share of max HP"),
    [PF_TEST_HP_AT_LEAST] = REAL(1, "Share of max HP"),
    [PF_TEST_MAX_HP_AT_LEAST] = REAL(1, "Share of the starting max HP"),
    [PF_TEST_MANA_BELOW] = REAL(PF_MAX_POINTS, "Mana"),
    [PF_TEST_DANGER_AT_LEAST] = REAL(PF_MAX_POINTS, "Danger"),
    [PF_TEST_WITHIN] = WHOLE(PF_AS_LENGTH, PF_MAX_CELLS, "Distance between feet"),
    [PF_TEST_FARTHER_THAN] = WHOLE(PF_AS_LENGTH, PF_MAX_CELLS, "Distance between feet"),
    [PF_TEST_ALLIES_AT_LEAST] =
        WHOLE(PF_AS_COUNT, PF_COMBAT_MAX_UNITS, "Allies alive, with oneself"),
    [PF_TEST_ENEMIES_AT_LEAST] = WHOLE(PF_AS_COUNT, PF_COMBAT_MAX_UNITS, "Enemies alive"),
    [PF_TEST_BEFORE] = WHOLE(PF_AS_TIME, PF_COMBAT_MAX_SECONDS, "Time since the start"),
    [PF_TEST_AFTER] = WHOLE(PF_AS_TIME, PF_COMBAT_MAX_SECONDS, "Time since the start"),
    [PF_TEST_ASLEEP] = WHOLE(PF_AS_FLAG, 0, "Whether it is asleep"),
    [PF_TEST_STUCK] = WHOLE(PF_AS_FLAG, 0, "Whether it is stuck"),
    [PF_TEST_KILLABLE] = WHOLE(PF_AS_FLAG, 0, "Whether it has less HP than one blow takes"),
};

static void add_keys(GPtrArray *names, const PfNode *map)
{
    for (size_t i = 0; i < pf_entry_count(map); i++)
        g_ptr_array_add(names, map->children[i]->key);
}

/** The names of all heroes, monsters, variants, roles and ranks, then NULL. */
static GPtrArray *unit_names(const PfCombatLoader *loader)
{
    GPtrArray *names = g_ptr_array_new();
    const PfNode *monsters = pf_node_get(loader->root, "monsters");
    add_keys(names, pf_node_get(loader->root, "heroes"));
    add_keys(names, monsters);
    add_keys(names, pf_node_get(loader->root, "roles"));
    for (size_t i = 0; i < monsters->n_children; i++) {
        const PfNode *variants = pf_node_get(monsters->children[i], "variants");
        if (variants != NULL && variants->kind == PF_NODE_MAP)
            add_keys(names, variants);
    }
    g_ptr_array_extend(names, loader->game->ranks, NULL, NULL);
    return names;
}

static bool read_tag(PfCombatLoader *loader, const PfNode *node, PfCombatTags *tags)
{
    g_autoptr(GPtrArray) names = unit_names(loader);
    int32_t index = 0;
    if (!pf_read_word(loader, node, "unit, role or rank", (const char *const *)names->pdata,
                      &index))
        return false;
    guint bit = 0;
    if (!g_ptr_array_find_with_equal_func(loader->tags, names->pdata[index], g_str_equal, &bit)) {
        bit = loader->tags->len;
        if (bit == 64)
            return pf_refuse(loader->error, node->place,
                             "rules can test for at most 64 names; group the units by role");
        g_ptr_array_add(loader->tags, names->pdata[index]);
    }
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
    loader->tables->has_reserves |= test->type == PF_TEST_MANA_BELOW;
    if (test->type == PF_TEST_IS || test->type == PF_TEST_FORCED_ONTO)
        return pf_read_tags(loader, node, &test->tags);
    if (test->type <= PF_TEST_AWAITS)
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
    if (!pf_reserve(loader, &loader->tables->n_tests, count, PF_COMBAT_MAX_PARTS, "tests",
                    map->place, tests))
        return false;
    PfCombatTest *test = &loader->tables->tests[tests->first];
    for (size_t i = 0; i < map->n_children; i++)
        if (pf_name_index(map->children[i]->key, test_names) >= 0 &&
            !read_test(loader, map->children[i], test++))
            return false;
    return true;
}

bool pf_read_tests(PfCombatLoader *loader, const PfNode *map, PfCombatSpan *tests)
{
    return map == NULL || (pf_node_check_keys(map, test_names, loader->error) &&
                           read_some_tests(loader, map, tests));
}

static bool read_phrase(PfCombatLoader *loader, const PfNode *node, PfCombatSelector *selector)
{
    static const char *const picks[] = {"nearest", "farthest",  "random",     "first",
                                        "weakest", "lowest_hp", "highest_hp", "most_dangerous"};
    static const char *const groups[] = {"enemy", "ally", "other ally"};
    enum { N_PICKS = G_N_ELEMENTS(picks), N_GROUPS = G_N_ELEMENTS(groups), N_LONE = 2 };
    if (!pf_node_expect(node, PF_NODE_SCALAR, loader->error))
        return false;

    g_auto(GStrv) phrases = g_new0(char *, N_LONE + N_PICKS * N_GROUPS + 1);
    phrases[PF_SCOPE_TARGET] = g_strdup("target");
    phrases[PF_SCOPE_SELF] = g_strdup("self");
    for (int i = 0; i < N_PICKS * N_GROUPS; i++)
        phrases[N_LONE + i] =
            g_strdelimit(g_strconcat(picks[i % N_PICKS], " ", groups[i / N_PICKS], NULL), "_", ' ');
    g_autofree char *phrase = g_strdelimit(g_strdup(node->text), "_", ' ');
    const int index = pf_name_index(phrase, (const char *const *)phrases);
    if (index < 0)
        return pf_refuse_unknown(loader->error, node->place, "choice of unit", node->text,
                                 (const char *const *)phrases) ||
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
    if (!pf_reserve(loader, &loader->tables->n_selectors, 1, PF_COMBAT_MAX_PARTS, "choices of unit",
                    place, &span))
        return false;
    selector.narrows = selector.among == PF_SCOPE_OTHER_ALLIES ||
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
