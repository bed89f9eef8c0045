/* The arena's world: outcomes, weapons, pick-ups and books that balance. */
#include "tests/models/arena/contest.h"

SandboxSuite(arena_matches);

static const char HALL[] = "##############\n#S..........S#\n##############\n";
static const char MARKSMEN[] = "abilities.aim_error.expert=0 skill=1 weapons.pistol.spread=0";

Test(arena_matches, the_books_balance)
{
    static const char *const SETTINGS[] = {"players=2", "players=5 spawning=random",
                                           "players=16 teams=3 spawning=farthest",
                                           "players=3 player.2.brain=classic"};
    for (size_t i = 0; i < G_N_ELEMENTS(SETTINGS); i++) {
        g_autoptr(Contest) played = contest(6, "%s", SETTINGS[i]);
        const double frags = contest_total(played, "frags"),
                     deaths = contest_total(played, "deaths");
        const double alive = contest_total(played, "threat_time");
        const double all = pf_arena_match(played->scratch)->n_seats * contest_total(played, "time");
        cr_expect_geq(frags, 10);
        cr_expect_float_eq(frags + contest_total(played, "suicides"), deaths, 1e-9);
        cr_expect_float_eq(contest_total(played, "weapon_kills"), frags, 1e-9);
        cr_expect_float_eq(contest_total(played, "kill_map"), frags, 1e-9);
        cr_expect_float_eq(contest_total(played, "death_map"), deaths, 1e-9);
        cr_expect_float_eq(contest_total(played, "heat"), alive, alive * 1e-5);
        cr_expect_float_eq(contest_total(played, "weapon_time"), alive, 1e-6);
        cr_expect_float_eq(contest_total(played, "state_time"), all, 1e-6);
        cr_expect_float_eq(contest_total(played, "group_time"), all, 1e-6);
    }
}

Test(arena_matches, a_timeout_is_no_win_even_for_who_leads)
{
    g_autoptr(Contest) played = contest(30, "time_limit=60 frag_limit=1000");
    cr_expect_eq(contest_total(played, "timeout"), 1);
    cr_expect_eq(contest_total(played, "time"), 60);
    cr_expect_eq(contest_total(played, "win") + contest_total(played, "draw"), 0);
    cr_expect_gt(contest_total(played, "lead"), 0.5);
}

Test(arena_matches, players_who_kill_each_other_at_once_draw)
{
    g_autoptr(Contest) played =
        contest(20,
                "%s %s brain=classic frag_limit=1 weapons.pistol.damage=100 body.speed=0.1 "
                "abilities.reaction.expert=0 abilities.turning.expert=9000",
                contest_level(HALL), MARKSMEN);
    cr_expect_eq(contest_total(played, "draw"), 1);
    cr_expect_eq(contest_total(played, "win"), 0);
    cr_expect_eq(contest_total(played, "early_death_share"), 2);
}

Test(arena_matches, a_team_wins_together_and_spawns_at_home)
{
    const char *level = contest_level("############\n#..........#\n#..........#\n############\n");
    write_file("spawns.csv", "name,type,x,y,team\na,spawn,1,1,1\nb,spawn,10,1,2\n");
    g_autoptr(Contest) played = contest(
        10, "%s level.entities=spawns.csv players=4 teams=2 player.4.team=1 frag_limit=5", level);
    cr_expect_geq(contest_mean(played, "win", 0), 0.8);
    cr_expect_eq(contest_mean(played, "win", 0), contest_mean(played, "win", 3));
    cr_expect_eq(contest_mean(played, "spawn_win", 1), contest_mean(played, "win", 1));
    cr_expect_float_eq(contest_total(played, "frags") - contest_mean(played, "frags", 1),
                       contest_mean(played, "deaths", 1), 1e-9, "nobody kills a team mate");
}

Test(arena_matches, a_shot_does_its_damage_at_its_rate_until_the_ammunition_is_gone)
{
    const char *duel = text_of("%s %s brain=classic body.health=1000000 body.speed=0.1 "
                               "time_limit=100 weapons.pistol.interval=0.25",
                               contest_level(HALL), MARKSMEN);
    g_autoptr(Contest) endless = contest(1, "%s", duel);
    const double shots = contest_mean(endless, "weapon_shots", 0);
    cr_expect_float_eq(shots, 800, 8);
    cr_expect_eq(contest_total(endless, "damage"), 12 * shots);
    cr_expect_eq(contest_mean(endless, "accuracy", 0), 1);
    g_autoptr(Contest) scarce = contest(1, "%s weapons.pistol.ammo=7", duel);
    cr_expect_eq(contest_mean(scarce, "weapon_shots", 0), 14);
}

Test(arena_matches, slow_projectiles_are_dodged_and_bursts_still_hurt)
{
    double accuracy[3];
    static const char *const KINDS[] = {"instant", "projectile", "splash"};
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        g_autoptr(Contest) played = contest(
            10, "%s weapons.pistol.kind=%s weapons.pistol.speed=10 time_limit=60 %s",
            contest_level("S...........\n............\n............\n............\n...........S\n"),
            KINDS[i], MARKSMEN);
        accuracy[i] = contest_mean(played, "accuracy", 0);
    }
    cr_expect_gt(accuracy[0], accuracy[1] + 0.2);
    cr_expect_gt(accuracy[2], accuracy[1] + 0.2);
}

Test(arena_matches, a_pickup_is_away_for_its_time_and_one_out_of_reach_is_never_taken)
{
    g_autoptr(Contest) played =
        contest(5, "%s pickups.weapon.respawn=40 time_limit=100 frag_limit=999",
                contest_level("S....w....S#w\n...........#.\n"));
    cr_expect_eq(contest_mean(played, "taken", 0) + contest_mean(played, "taken", 1), 3);
    cr_expect_eq(contest_total(played, "taken"), 3);
}

Test(arena_matches, nobody_enters_a_wall_or_exceeds_the_speeds)
{
    g_autoptr(Contest) played = contest(0, "players=6 player.1.brain=classic skill=0");
    for (int number = 0; number < 6; number++) {
        PfArenaMatch *match = contest_begin(played, number);
        PfArenaFighter before[6] = {0};
        int faults = 0;
        while (pf_match_step(match)) {
            for (int i = 0; i < 6; i++) {
                const PfArenaFighter *body = &match->seats[i].body;
                faults += !pf_arena_level_reaches(match->arena, body->at);
                faults += body->health > 100 || body->armour < 0 || body->ammo[body->weapon] < 0;
                faults += before[i].health > 0 && (pf_distance(before[i].at, body->at) > 0.67F ||
                                                   pf_dot(before[i].facing, body->facing) < 0.939F);
                before[i] = *body;
            }
        }
        cr_expect_eq(faults, 0);
    }
}

Test(arena_matches, no_number_in_the_list_of_players_is_favoured)
{
    g_autoptr(Contest) played = contest(1200, "players=4 frag_limit=1");
    for (size_t player = 0; player < 4; player++)
        cr_expect_float_eq(contest_mean(played, "win", player), 0.25, 0.045);
}
