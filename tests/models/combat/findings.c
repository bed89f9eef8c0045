#include "tests/analysis/checks.h"

#include <string.h>

SandboxSuite(fight_findings);

static const char *findings_of(const char *job)
{
    shell_ok("rm -f r.h5");
    run_job("r", text_of("model: combat\n%s", job));
    return shell_ok("playfarm findings r.h5");
}

Test(fight_findings, a_steep_step_is_a_cliff_with_luck_on_its_face)
{
    assert_contains(findings_of("runs: 64\nsweep: {enemies.brute_elite: [0, 1, 12]}"),
                    "One step of enemies.brute_elite, from 1 to 12");
    const char *found = findings_of("runs: 256\nparams: {enemies.brute_elite: 4}\n"
                                    "sweep: {heroes.knight.attack: {from: 5, to: 100, step: 5}}");
    assert_contains(found, "coin-flip");
    cr_assert(!strstr(found, "difficulty-cliff") && !strstr(found, "stronger-does"), "%s", found);
}

Test(fight_findings, a_stalemate_never_ends)
{
    assert_contains(findings_of("runs: 32\nparams: {enemies.brute: 1, time_limit: 1}"),
                    "[high] endless-fight");
}

Test(fight_findings, parties_are_compared_with_their_peers)
{
    const char *form = "runs: 128\nparams: {enemies.brute_elite: 2}\nsweep: {team: {cases: {"
                       "plain: {heroes.knight.hp: 250, heroes.ranger.period: 0.7}, "
                       "slow: {heroes.knight.hp: %d, heroes.ranger.period: 50, "
                       "heroes.knight.period: 50}}}}";
    assert_contains(findings_of(text_of(form, 250)), "The party 'plain' dominates");
    assert_contains(findings_of(text_of(form, 300)), "stronger-does-worse");
}

Test(fight_findings, a_false_rating_is_found)
{
    const char *form = "runs: 32\nparams: {monsters.sniper.rating: %d}\nsweep: {enemies: "
                       "{budgets: [2, 3, 4, 5, 6], sample: 40, types: [brute, sniper, lurker]}}";
    assert_contains(findings_of(text_of(form, 100)), "'sniper' is stronger than its rating");
    cr_assert_null(strstr(findings_of(text_of(form, 470)), "'sniper'"));
}

Test(fight_findings, a_check_that_checked_nothing_does_not_pass)
{
    findings_of("runs: 4\nparams: {enemies.brute: 1}\nmeasures: [duration]");
    assert_refused("playfarm findings r.h5 --fail-on high", "nothing in this result was checked");
}
