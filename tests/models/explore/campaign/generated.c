/* The example, whose groups are generated, through the real program. */
#include "tests/support/farm.h"

#include <math.h>

FarmSuite(campaign_generated);

/* The example's cells. */
enum { FIXED_WEAK, FIXED_STRONG, GENERATED_WEAK, GENERATED_STRONG, LEARNING_WEAK, LEARNING_STRONG };

enum { N_FIGHTS = 8 };

/** Copies the example here, and exports an estimator from a small matrix of this @size. */
static void set_up(int size)
{
    shell_ok("cp '%s'/* .", source_path("examples/campaign"));
    shell_ok("sed -i 's/sample: [0-9]*/sample: %d/' matrix.yaml", size);
    shell_ok("playfarm run matrix.yaml --runs 2 -o matrix.h5");
    shell_ok("playfarm encounter export matrix.h5 -o thesis-quest.encounter");
}

/* How near the targets they come with a full matrix is for tests/validate/campaign.py. */
Test(campaign_generated, groups_follow_the_party_and_learning_follows_the_player)
{
    set_up(3);
    /* Upgrades must count for more than the noise of so small a matrix. */
    shell_ok("sed -i 's/_upgrades: 1/_upgrades: 3/g' campaign.yaml");
    shell_ok("playfarm run campaign.yaml --runs 100 -o r.h5");
    const double *miss = dataset("r.h5", "off_target");
    cr_expect(isnan(miss[FIXED_WEAK]) && isnan(miss[FIXED_STRONG]));
    cr_expect_lt(miss[GENERATED_STRONG], miss[GENERATED_WEAK] - 0.1);
    cr_expect_gt(miss[LEARNING_STRONG], miss[GENERATED_STRONG]);

    /* The first and the fifth fight have one target, with upgrades between them. */
    const size_t first = (size_t)GENERATED_WEAK * N_FIGHTS, fifth = first + 4;
    const double *estimate = dataset("r.h5", "fight_estimate");
    const double *rating = dataset("r.h5", "fight_rating");
    cr_expect_float_eq(estimate[first], 0.25, 0.1);
    cr_expect_float_eq(estimate[fifth], 0.25, 0.1);
    cr_expect_gt(rating[fifth], 1.2 * rating[first]);
}

Test(campaign_generated, the_same_bytes_on_workers_and_wishes_are_kept)
{
    set_up(1);
    assert_same_bytes_on_workers("campaign.yaml --runs 6");
    shell_ok("playfarm replay one.h5 --cell encounters=learning --cell skill=strong --run 5");

    const char *fights = shell_ok(
        "playfarm replay campaign.yaml --cell encounters=generated --cell skill=weak --set "
        "types.enemy_low.monsters=lurker --set campaign.max_group=1 | grep 'faces' | head -2");
    cr_expect(g_regex_match_simple("^(.*faces 1 lurker and .*asked.*\n){2}$", fights, 0, 0), "%s",
              fights);

    write_file("other.yaml", "extends: thesis-quest\nmonsters: {rat: {hp: 1, attack: 1}}\n");
    assert_refused("playfarm check campaign.yaml --set campaign.rules=other.yaml",
                   "only one of them has the monster 'rat'");
}
