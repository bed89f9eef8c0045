/* The arena's findings: each on a level built to have the fault, and none on a sound one. */
#include "tests/support/sandbox.h"

SandboxSuite(findings_arena);

static const char *findings_of(const char *job, const char *options)
{
    shell_ok("rm -f result.h5 && playfarm run '%s' %s -o result.h5", job, options);
    return shell_ok("playfarm findings result.h5");
}

static const char *findings_on(const char *level, const char *params, int runs)
{
    write_file("level.txt", level);
    write_file("job.yaml", text_of("model: arena\nruns: %d\nparams:\n  level:\n    map: level.txt\n"
                                   "    legend: {S: spawn, '~': obstacle, ',': dark}\n%s",
                                   runs, params));
    return findings_of("job.yaml", "");
}

static const char HALL[] = "S....#.........#....S\n"
                           ".....#.........#.....\n"
                           ".....................\n"
                           ".....#.........#.....\n"
                           "S....#.........#....S\n";

Test(findings_arena, a_symmetric_level_has_none)
{
    const char *found = findings_on(HALL, "", 200);
    for (const char *const *kind = (const char *[]){"unfair-spawn", "dominant-weapon",
                                                    "camping-spot", "dead-space", NULL};
         *kind != NULL; kind++)
        cr_expect_null(strstr(found, *kind), "%s", found);
}

Test(findings_arena, the_best_weapon_beside_a_spawn_is_unfair)
{
    assert_contains(findings_of(source_path("examples/arena/unfair.yaml"), "--runs 500"),
                    "The spawn 'north-west' is an advantage");
}

Test(findings_arena, a_spawn_in_the_open_is_a_trap)
{
    assert_contains(findings_on("S.#.........#.S\n"
                                "#.#.........#.#\n"
                                "#.#....S....#.#\n"
                                "#.#.........#.#\n"
                                "#.............#\n",
                                "  players: 4\n  spawning: random\n  early_death: 2\n"
                                "  weapons.pistol.damage: 50\n",
                                150),
                    "The spawn 'spawn 3' is a trap");
}

Test(findings_arena, a_dominant_weapon_is_named_once_with_the_cells_that_show_it)
{
    const char *found = findings_of(source_path("examples/arena/duel.yaml"),
                                    "--runs 40 --sweep weapons.rocket.damage=30,150,300");
    assert_contains(found, "The weapon 'rocket' dominates");
    cr_expect_null(strstr(strstr(found, "'rocket' dominates") + 1, "'rocket' dominates"));
    const char *json = shell_ok("playfarm findings result.h5 --json");
    assert_contains(json, "\"weapons.rocket.damage = 150\"");
    assert_contains(json, "\"weapons.rocket.damage = 300\"");
}

Test(findings_arena, a_nook_over_a_hall_is_a_camping_spot_only_in_the_dark)
{
    static const char NOOK[] = "S...................S\n"
                               ".....................\n"
                               ".....................\n"
                               ".....................\n"
                               "~~~~~~~~~~,~~~~~~~~~~\n"
                               "~~~~~~~~~~,~~~~~~~~~~\n"
                               "~~~~~~~~~,,,~~~~~~~~~\n"
                               "~~~~~~~~~,,,~~~~~~~~~\n";
    static const char PARAMS[] = "    entities: places.csv\n  players: 3\n"
                                 "  weapons.pistol: {damage: 100, loudness: 0}\n";
    write_file("places.csv", "type,x,y\nkey_place,9,7\nkey_place,10,7\nkey_place,11,7\n");
    assert_contains(findings_on(NOOK, text_of("%s  body.dark_sight: 0\n", PARAMS), 150),
                    "One spot rewards camping");
    cr_expect_null(
        strstr(findings_on(NOOK, text_of("%s  body.dark_sight: 60\n", PARAMS), 150), "camping"));
}

Test(findings_arena, a_far_empty_wing_is_dead_space)
{
    const char *wing = "##########.##########\n"
                       "...........##########\n"
                       ".####################\n"
                       ".....................\n"
                       "####################.\n"
                       ".....................\n"
                       ".....................\n"
                       ".....................\n"
                       ".....................\n";
    assert_contains(findings_on(text_of("%s%s", HALL, wing), "  players: 4\n", 150),
                    "is dead space");
}

Test(findings_arena, what_the_result_lacks_is_said)
{
    findings_of(source_path("examples/arena/weapons.yaml"), "--runs 2");
    assert_contains(shell("playfarm findings result.h5").err, "Not checked: camping-spot");
}
