/*
 * Files that format 1 of each kind really stored, in the folder 1. They are never made again: a
 * later format gets a folder of its own. The keys guard nothing.
 */
#include "tests/support/farm.h"

#include <playfarm/encounter.h>

static void enter(void)
{
    farm_enter();
    shell_ok("cp -r '%s'/* .", source_path("tests/formats/1"));
}

TestSuite(first_formats, .init = enter, .fini = farm_leave, .timeout = 240);

/* Other library versions may change the bytes, but never the values. */
static void assert_same_values(const char *path)
{
    const char *const names[] = {"runs", "value", "value_ci95", "hit_std", "value_p50"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        cr_assert_arr_eq(dataset(path, names[i]), dataset("result.h5", names[i]),
                         4 * sizeof(double), "%s differs in %s", names[i], path);
}

Test(first_formats, a_result_is_read_and_replayed)
{
    assert_contains(shell_ok("playfarm export result.h5"), "rare");
    assert_contains(shell_ok("toyfarm replay result.h5 --cell size=1,kind=rare --run 1"),
                    text_of("value = %.6g\n", dataset("result.h5", "value_runs")[1]));
}

Test(first_formats, a_journal_resumes)
{
    assert_contains(shell("toyfarm run job.yaml -j32 -o resumed.h5").err, "Resuming with 188 runs");
    assert_same_values("resumed.h5");
}

Test(first_formats, a_state_folder_and_keys_serve_again)
{
    g_setenv("PLAYFARM_KEY", "test.key", TRUE);
    g_setenv("PLAYFARM_COORDINATOR_KEY", "test.pub", TRUE);
    start_coordinator("--key test.key --allow-workers test.pub --allow-clients test.pub");
    cr_assert_eq(job_figure("a1", "runs_done"), 196);
    start("worker.log", "toyfarm worker -j32");
    shell_ok("playfarm fetch d0 -o done.h5 && playfarm wait a1 -o finished.h5");
    assert_same_values("done.h5");
    assert_same_values("finished.h5");
}

Test(first_formats, an_encounter_file_and_its_player_give_the_same_estimates)
{
    PfEncounterModel *model;
    cr_assert_eq(pf_encounter_load_file("game.encounter", &model), PF_ENCOUNTER_OK);
    cr_assert_str_eq(pf_encounter_name(model, PF_ENCOUNTER_TYPES, 1), "wolf");
    PfEncounterPlayer player = {0};
    const PfEncounterParty party = {.heroes = &(PfEncounterHero){60, 6.5F}, .player = &player};
    const uint16_t group[] = {1, 2};
    cr_assert_float_eq(pf_encounter_estimate(model, &party, group), 0.3042, 1e-4);
    cr_assert_eq(pf_encounter_load_player(model, read_file("default.player"),
                                          PF_ENCOUNTER_PLAYER_BYTES, &player),
                 PF_ENCOUNTER_OK);
    cr_assert_float_eq(pf_encounter_estimate(model, &party, group), 0.5954, 1e-4);
    pf_encounter_free(model);
}

Test(first_formats, a_player_of_the_thesis_is_remembered)
{
    assert_contains(shell_ok("playfarm encounter estimate matrix.h5 --player thesis.player --json "
                             "--set enemies.rat=1 --set enemies.wolf=2"),
                    "\"estimate\": 0.922");
}

Test(first_formats, a_dungeon_loses_nothing)
{
    shell_ok("playfarm room convert crypt.dungeon -o again.dungeon");
    cr_assert_str_eq(strstr(read_file("again.dungeon"), "name:"),
                     strstr(read_file("crypt.dungeon"), "name:"));
}
