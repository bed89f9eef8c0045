#include "common/base/random.h"
#include "models/combat/sim/encounter/model.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

enum { RAT, WOLF, CHIEF, DRAGON, N_TYPES };

static const PfEncounterHero heroes[] = {{100, 10}, {50, 20}};
static const PfEncounterParty party = {.heroes = heroes};
static PfEncounterModel *model;

/** The log-odds of harm are 2 ln(1 + rating) - 9, and 2 less for the second style. */
static void make_model(void)
{
    static const char names[] = "tank\0mage\0rat\0wolf\0chief\0dragon\0plain\0deft";
    static const PfEncounterMonster monsters[] = {{3, 1, 1, 0.5F, 0, 0, false, false},
                                                  {11, 1, 1, 2, 1, 0, false, false},
                                                  {29, 1, 1, 1, 2, 1, true, false},
                                                  {70, 1, 1, 1, 3, 0, false, true}};
    model = pf_model_new((PfEncounterModelShape){2, N_TYPES, 0, 2, 0, sizeof names});
    memcpy(model->names, names, sizeof names);
    memcpy(model->monsters, monsters, sizeof monsters);
    for (uint32_t i = 0; i < model->at.end; i++)
        model->covers[i] = (PfEncounterCover){0, 8};
    model->first[model->at.group + 1][0] = 4;
    model->first[model->at.styles + 1][0] = -4;
    model->layers->first_bias[0] = 10;
    model->layers->second[0][0] = model->layers->last[0] = 1;
    model->layers->last_bias = -19;
    pf_model_seal(model);
}

static void free_model(void)
{
    pf_encounter_free(model);
}

TestSuite(encounter_library, .init = make_model, .fini = free_model);

static double expected(double rating, double shift)
{
    return 2 / (1 + exp(9 - shift - 2 * log(1 + rating)));
}

Test(encounter_library, estimates_by_its_network)
{
    const uint16_t group[N_TYPES] = {[WOLF] = 2, [DRAGON] = 1}, nobody[N_TYPES] = {0};
    cr_assert_float_eq(pf_encounter_estimate(model, &party, group), expected(92, 0), 1e-5);
    cr_assert_eq(pf_encounter_estimate(model, &party, nobody), 0);
    cr_assert_eq(pf_encounter_outside(model, &party, group), 0);
    cr_assert_eq(pf_encounter_outside(model, &party, (uint16_t[N_TYPES]){100}),
                 PF_ENCOUNTER_OUTSIDE_GROUP);
    cr_assert_eq(pf_encounter_find(model, PF_ENCOUNTER_TYPES, "chief"), CHIEF);
    cr_assert_str_eq(pf_encounter_name(model, PF_ENCOUNTER_STYLES, 1), "deft");
}

Test(encounter_library, refuses_every_cut_and_changed_file)
{
    PfEncounterModel *loaded;
    char *bytes = (char *)model->header;
    for (size_t at = 0; at < model->size; at += at < 80 ? 1 : 97) {
        cr_assert_neq(pf_encounter_load(bytes, at, &loaded), PF_ENCOUNTER_OK);
        bytes[at] ^= 1;
        cr_assert_neq(pf_encounter_load(bytes, model->size, &loaded), PF_ENCOUNTER_OK);
        bytes[at] ^= 1;
    }
    cr_assert_eq(pf_encounter_load("a poem about dragons", 20, &loaded), PF_ENCOUNTER_FOREIGN);
    cr_assert_eq(pf_encounter_load(bytes, model->size, &loaded), PF_ENCOUNTER_OK);
    pf_encounter_free(loaded);
}

Test(encounter_library, never_breaks_a_wish)
{
    const PfEncounterCombination forbidden[] = {{2, {RAT, DRAGON}}, {3, {DRAGON, DRAGON, DRAGON}}};
    PfRandom random = pf_random_stream(1, 2, 3);
    PfEncounterGenerator generator;
    pf_encounter_seed(&generator, 1);
    for (int trial = 0; trial < 200; trial++) {
        const bool allowed[N_TYPES] = {trial % 2, true, true, true};
        PfEncounterWishes wishes = {.allowed = allowed, .forbidden = forbidden, .n_forbidden = 2};
        wishes.target = (float)(2 * pf_random_unit(&random));
        wishes.min_size = pf_random_below(&random, 6);
        wishes.max_size = wishes.min_size + 2 + pf_random_below(&random, 9);
        wishes.leader = pf_random_below(&random, 3);
        wishes.boss = pf_random_below(&random, 3);
        uint16_t group[N_TYPES];
        float estimate;
        const PfEncounterStatus status =
            pf_encounter_generate(model, &generator, &party, &wishes, group, &estimate);
        const uint32_t size = group[RAT] + group[WOLF] + group[CHIEF] + group[DRAGON];
        cr_assert(size > 0 && size >= wishes.min_size && size <= wishes.max_size);
        cr_assert(group[RAT] == 0 || (allowed[RAT] && group[DRAGON] == 0));
        cr_assert(group[CHIEF] <= 1 && group[DRAGON] < 3);
        cr_assert(!wishes.leader || (group[CHIEF] > 0) == (wishes.leader == PF_ENCOUNTER_WITH));
        cr_assert(!wishes.boss || (group[DRAGON] > 0) == (wishes.boss == PF_ENCOUNTER_WITH));
        cr_assert_eq(estimate, pf_encounter_estimate(model, &party, group));
        cr_assert_eq(status == PF_ENCOUNTER_OK, fabsf(estimate - wishes.target) <= 0.1F);
    }
}

Test(encounter_library, meets_target_and_ratio_with_new_groups)
{
    PfEncounterGenerator generator;
    pf_encounter_seed(&generator, 1);
    uint16_t group[N_TYPES], last[N_TYPES] = {0};
    for (int i = 0; i < 20; i++) {
        const PfEncounterWishes wishes = {.target = 1, .ratio = i < 10 ? 0.7F : 1.6F};
        cr_assert_eq(pf_encounter_generate(model, &generator, &party, &wishes, group, NULL),
                     PF_ENCOUNTER_OK);
        cr_assert_float_eq(pf_encounter_ratio(model, group) / wishes.ratio, 1, 0.25);
        cr_assert_arr_neq(group, last, sizeof group);
        memcpy(last, group, sizeof group);
    }
    const PfEncounterWishes hopeless = {.allowed = (bool[N_TYPES]){true},
                                        .boss = PF_ENCOUNTER_WITH};
    cr_assert_eq(pf_encounter_generate(model, &generator, &party, &hopeless, group, NULL),
                 PF_ENCOUNTER_IMPOSSIBLE);
}

Test(encounter_library, learns_a_shift_or_a_style)
{
    const uint16_t group[N_TYPES] = {[WOLF] = 2, [DRAGON] = 1};
    const double shifts[] = {0, 1.5, -2};
    for (int i = 0; i < 3; i++) {
        PfEncounterPlayer player = {0}, copy = {0};
        for (int fight = 0; fight < 30; fight++)
            pf_encounter_learn(model, &player, &party, group, (float)expected(92, shifts[i]));
        char bytes[PF_ENCOUNTER_PLAYER_BYTES];
        pf_encounter_save_player(model, &player, bytes);
        cr_assert_neq(pf_encounter_load_player(model, bytes, 99, &copy), PF_ENCOUNTER_OK);
        cr_assert_eq(pf_encounter_load_player(model, bytes, sizeof bytes, &copy), PF_ENCOUNTER_OK);
        const PfEncounterParty known = {.heroes = heroes, .player = &copy};
        cr_assert_float_eq(pf_encounter_estimate(model, &known, group), expected(92, shifts[i]),
                           0.05);
        cr_assert_eq(copy.style, shifts[i] < 0);
    }
}
