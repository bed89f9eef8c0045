/* The `party` and `enemies` axes. */
#include "tests/models/combat/stage.h"

CombatSuite(combat_generators);

static double value(const PfCases *cases, const char *name, size_t index)
{
    for (guint i = 0; i < cases->columns->len; i++)
        if (strcmp(((PfCaseColumn *)cases->columns->pdata[i])->name, name) == 0)
            return pf_case_number(cases->columns->pdata[i], index);
    cr_assert_fail("no column %s", name);
    return NAN;
}

static const PfCases *thesis(const char *axis, const char *spec)
{
    return generate(stage_new("thesis-quest", ""), axis, spec, NULL);
}

Test(combat_generators, small_budgets_give_every_group_once)
{
    /* Four wares cost 1 and four cost 2, of which one is a leader; four more cost 4. */
    cr_assert_eq(thesis("enemies", "{budgets: [1], sample: 999}")->length, 4);
    cr_assert_eq(thesis("enemies", "{budgets: [2], sample: 999}")->length, 10 + 4);
    const PfCases *cases = thesis("enemies", "{budgets: 4, sample: 999}");
    cr_assert_eq(cases->length, 35 + 10 * 4 + (10 - 1) + 4);
    g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < cases->length; i++)
        cr_assert(g_hash_table_add(labels, (void *)pf_cases_label(cases, i)));
    cr_assert(g_hash_table_contains(labels, "2 brute + 1 sniper_elite"));
    cr_assert(g_hash_table_contains(labels, "16 minion"));
}

Test(combat_generators, a_sample_is_the_start_of_a_larger_one)
{
    const PfCases *few = thesis("enemies", "{budgets: [12], sample: 50}");
    const PfCases *many = thesis("enemies", "{budgets: {from: 11, to: 12, step: 1}, sample: 100}");
    cr_assert(few->length == 50 && many->length == 200);
    for (size_t i = 0; i < few->length; i++) {
        cr_assert_str_eq(pf_cases_label(few, i), pf_cases_label(many, 100 + i));
        cr_assert_leq(fmax(value(few, "enemies.leader_elite", i), 0) +
                          fmax(value(few, "enemies.leader_boss", i), 0),
                      1);
    }
}

static const PfCases *sample_with(const char *last_monsters, int sample)
{
    const char *rules =
        text_of("defaults: {hp: 9, attack: 1}\nheroes: {knight: {}}\n"
                "monsters: {a: {cost: 1}, b: {cost: 1}, c: {cost: 2}, d: {cost: 1}, "
                "e: {cost: 4}, f: {cost: 2}, %s}",
                last_monsters);
    return generate(stage_new(rules, ""), "enemies",
                    text_of("{budgets: [6, 7, 8, 9], sample: %d}", sample), NULL);
}

static double count_shared(const PfCases *a, const PfCases *b)
{
    double shared = 0;
    for (size_t i = 0; i < a->length; i++)
        for (size_t j = 0; j < b->length; j++)
            shared += strcmp(pf_cases_label(a, i), pf_cases_label(b, j)) == 0;
    return shared;
}

/* An even sample can keep no more than the share of all groups that the two rules have in common.
 */
Test(combat_generators, a_new_monster_or_cost_keeps_most_of_a_sample)
{
    static const char *const edits[] = {"g: {cost: 3}, h: {cost: 4}", "g: {cost: 4}"};
    const PfCases *before = sample_with("g: {cost: 3}", 30),
                  *all = sample_with("g: {cost: 3}", 999);
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        const PfCases *now_all = sample_with(edits[i], 999);
        const double most = count_shared(all, now_all) / (double)MAX(all->length, now_all->length);
        const double kept = count_shared(before, sample_with(edits[i], 30)) / 120;
        cr_assert_gt(kept, 0.9 * most, "%g of %g", kept, most);
    }
}

Test(combat_generators, strategies_hand_out_every_upgrade)
{
    const PfCases *cases = thesis(
        "party", "{upgrades: [0, 6], strategies: [balanced, ranger, min_max, random], sample: 3}");
    cr_assert_eq(cases->length, 1 + 3 + 3);
    cr_assert_str_eq(pf_cases_label(cases, 0), "no upgrades");
    cr_assert_str_eq(pf_cases_label(cases, 5), "random +6 #2");
    assert_near(value(cases, "heroes.cleric.hp_upgrades", 1), 2, 0);
    assert_near(value(cases, "heroes.ranger.hp_upgrades", 2), 6, 0);
    cr_assert(value(cases, "heroes.knight.hp_upgrades", 3) == 6 &&
              value(cases, "heroes.ranger.attack_upgrades", 3) == 6);
    for (size_t i = 1; i < cases->length; i++)
        assert_near(value(cases, "heroes.knight.attack_upgrades", i) +
                        value(cases, "heroes.ranger.attack_upgrades", i) +
                        value(cases, "heroes.cleric.attack_upgrades", i),
                    6, 0);
}

Test(combat_generators, wounds_have_their_chance_and_depth)
{
    const PfCases *cases = thesis("party", "{wounds: {chance: 0.75, least: 0.2}, sample: 2000}");
    double sum = 0;
    for (size_t i = 0; i < cases->length; i++)
        sum += value(cases, "heroes.ranger.condition", i);
    assert_near(sum / 2000, 0.25 + 0.75 * 0.6, 0.02);
}

Test(combat_generators, a_roster_gives_every_choice_at_every_level)
{
    const Stage *stage = stage_new(source_path("examples/combat/drowned-bell/rules.yaml"), "");
    const PfCases *cases = generate(stage, "party", "{choose: 2, levels: [1, 6]}", NULL);
    cr_assert_eq(cases->length, 6 * 2);
    cr_assert_str_eq(pf_cases_label(cases, 11), "lamplighter + bellringer, level 6");
    cr_assert(value(cases, "heroes.ferryman.in_party", 11) == 0 &&
              value(cases, "heroes.bellringer.level", 11) == 6);
}

Test(combat_generators, impossible_requests_are_refused)
{
    static const char *const cases[][3] = {
        {"enemies", "{budget: 3}", "did you mean 'budgets'?"},
        {"enemies", "{budgets: [2, 2]}", "'budgets' has 2 twice"},
        {"enemies", "{budgets: [3], types: [brute_elite]}", "no group costs exactly 3"},
        {"enemies", "{budgets: [90], sample: 10000000, types: [brut]}", "did you mean 'brute'?"},
        {"enemies", "{budgets: [90, 91], sample: 10000000}", "more than 10,000,000 cases"},
        {"party", "{upgrades: [3], strategies: [knigt]}", "did you mean 'knight'?"},
        {"party", "{upgrades: [1.5]}", "whole numbers"},
        {"party", "{levels: [2]}", "give hero 'knight' its 'growth'"},
        {"party", "{choose: 2}", "'party: fixed'"},
    };
    const Stage *stage = stage_new("thesis-quest", "");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *message = "";
        generate(stage, cases[i][0], cases[i][1], &message);
        assert_contains(message, cases[i][2]);
    }
}
