/* What players do, and how the three behaviours differ. */
#include "tests/models/explore/playing.h"

SandboxSuite(explore_behaviour);

#define BOLD "aggression=1\nadrenaline=1\ncaution=0\nexperience=0\n"
#define TIMID "aggression=0\nadrenaline=0\ncaution=1\nexperience=0\n"

Test(explore_behaviour, the_final_goal_waits_for_the_mandatory_ones)
{
    write_room(40, 12);
    write_entities("Exit,final_goal,6,2,1\nLever,mandatory_goal,36,9,1");
    for (const char *const *name = (const char *[]){"standard", "pathos", "pathos-plus", NULL};
         *name != NULL; name++) {
        g_autoptr(Playing) playing = explore(30, "behaviour=%s", *name);
        cr_expect_eq(mean(playing, "finished"), 1, "%s", *name);
        cr_expect_gt(mean_at(playing, "first_visit", 0), mean_at(playing, "first_visit", 1) + 7);
        cr_expect_eq(mean(playing, "finish_time"), mean(playing, "time"));
    }
    g_autoptr(Playing) lingering = explore(10, "stop_at_goal=false");
    cr_expect(mean(lingering, "finished") == 1 && mean(lingering, "time") == 180);
}

Test(explore_behaviour, any_final_goal_ends_a_standard_run_but_only_the_last_a_pathos_one)
{
    write_file("level.txt", "#########\n#......##\n#......#.\n#########\n");
    write_entities("Near,final_goal,5,2,1\nWalled up,final_goal,8,2,1");
    cr_expect_eq(explored_mean("finished", 10, "level.tile_size=2"), 1);
    cr_expect_eq(explored_mean("finished", 10, "level.tile_size=2\nbehaviour=pathos"), 0);
}

Test(explore_behaviour, caution_avoids_the_danger_that_aggression_seeks)
{
    write_room(50, 24);
    write_entities("Exit,mandatory_goal,46,12,1\nOut,final_goal,46,20,1\nA,enemy_low,14,12,0\n"
                   "B,hazard,24,12,0\nC,enemy_low,34,12,0\nD,enemy_low,25,4,0");
    const char *job = "level.start.y=12\ndamage_scale=0.1\nefficiency=0\n";
    cr_expect_lt(explored_mean("danger_visits", 100, text_of("%s" TIMID, job)), 0.05);
    cr_expect_gt(explored_mean("danger_visits", 100, text_of("%s" BOLD, job)), 3);
    g_autoptr(Playing) timid = explore(50, "%s" TIMID, job);
    cr_expect_eq(mean(timid, "finished"), 1);
    cr_expect_gt(missed(timid, "deterred", 2), 0.95);
}

static void write_corridor(const char *type)
{
    write_room(30, 3);
    write_entities(text_of("Exit,final_goal,27,1,1\nIn the way,%s,12,1,0", type));
}

#define CORRIDOR "level.start.y=1\nefficiency=1\n"

Test(explore_behaviour, a_hazard_hurts_whoever_walks_through_but_only_in_standard)
{
    write_corridor("hazard");
    const char *job = CORRIDOR TIMID "types.hazard.damage=15\n";
    cr_expect_eq(explored_mean("damage", 20, job), 15);
    cr_expect_lt(explored_mean("damage", 20, text_of("%sbehaviour=pathos-plus", job)), 5);
    cr_expect_eq(explored_mean("damage", 20, text_of("%sbehaviour=pathos", job)), 0);
    cr_expect_gt(explored_mean("danger_visits", 20, text_of("%sbehaviour=pathos", job)), 0.9);
}

Test(explore_behaviour, poison_works_inside_an_area_and_lingers)
{
    write_room(60, 3);
    write_file("entities.csv", "name,type,x,y,always_known,width,height\n"
                               "Exit,final_goal,57,1,1,,\nSwamp,hazard,15,1,0,14,1\n");
    const char *job = CORRIDOR TIMID "types.hazard.damage=0\ntypes.hazard.poison=5\n";
    /* 14 m at 3.5 m/s. */
    cr_expect_float_eq(explored_mean("damage", 20, job), 20, 0.6);
    cr_expect_float_eq(explored_mean("damage", 20, text_of("%stypes.hazard.poison_time=6", job)),
                       50, 0.6);
    g_autoptr(Playing) deadly = explore(10, "%stypes.hazard.poison=50", job);
    cr_expect_eq(mean_at(deadly, "entity_kills", 1), 1);
}

Test(explore_behaviour, the_dead_stop_unless_in_pathos_plus)
{
    write_room(30, 5);
    write_entities("Dragon,boss,6,2,1");
    const char *job = BOLD "types.boss.damage=500\ntime_limit=60\n";
    g_autoptr(Playing) standard = explore(10, "%s", job);
    g_autoptr(Playing) plus = explore(10, "%sbehaviour=pathos-plus", job);
    cr_expect(mean(standard, "died") == 1 && mean(standard, "time") < 10);
    cr_expect(mean(standard, "damage") == 100 && mean(standard, "health") == 0);
    cr_expect(mean(plus, "died") == 1 && mean(plus, "timeout") == 0 && mean(plus, "time") == 60);
}

Test(explore_behaviour, experience_lessens_damage_and_only_pathos_plus_punishes_the_best)
{
    write_corridor("boss");
    const char *job = CORRIDOR BOLD "types.boss.damage=80\nstop_at_goal=no\nexperience=";
    cr_expect_float_eq(explored_mean("damage", 5, text_of("%s0.5", job)), 40, 1e-9);
    cr_expect_float_eq(explored_mean("damage", 5, text_of("%s0.95", job)), 8, 1e-9);
    cr_expect_float_eq(explored_mean("damage", 5, text_of("%s0.95\nbehaviour=pathos-plus", job)), 4,
                       1e-9);
    cr_expect_float_eq(explored_mean("damage", 5, text_of("%s1\nbehaviour=pathos-plus", job)), 8,
                       1e-9);
}

Test(explore_behaviour, healing_beyond_full_health_is_wasted)
{
    write_room(30, 3);
    write_entities("Exit,final_goal,27,1,1\nRat,enemy_low,8,1,0\nSoup,health_high,16,1,0");
    g_autoptr(Playing) playing =
        explore(10, CORRIDOR BOLD "types.enemy_low.damage=30\ntypes.health_high.healing=80");
    cr_expect_eq(mean_at(playing, "entity_damage", 1), 30);
    cr_expect_eq(mean_at(playing, "entity_healing", 2), 30);
    cr_expect_eq(mean_at(playing, "entity_healing_wasted", 2), 50);
    cr_expect(mean(playing, "lowest_health") == 70 && mean(playing, "health") == 100);
}

Test(explore_behaviour, enemies_chase_and_patrol)
{
    write_room(40, 20);
    write_entities("Exit,final_goal,37,2,1\nWolf,enemy_low,20,12,0");
    const char *job = TIMID "efficiency=1\ntypes.enemy_low.speed=5\n";
    cr_expect_eq(explored_mean("danger_visits", 20, job), 0);
    cr_expect_eq(explored_mean("danger_visits", 20, text_of("%stypes.enemy_low.chase=20", job)), 1);

    write_room(30, 3);
    write_file("entities.csv", "name,type,x,y,patrol\nGuard,enemy_low,27,1,1 1\n");
    const char *waiting = TIMID "level.start.y=1\nspeed=0.1\ntime_limit=15\n";
    g_autoptr(Playing) patrolled = explore(5, "%s", waiting);
    cr_expect_float_eq(mean_at(patrolled, "first_visit", 0), 24 / 2.5, 0.6);
    cr_expect_float_eq(
        explored_mean("damage", 5, text_of("%ssight.range=2\ntypes.enemy_low.damage=9", waiting)),
        9, 0, "a patrol comes from afar too");
    cr_expect_eq(explored_mean("visits", 5, text_of("%stypes.enemy_low.speed=0", waiting)), 0);
}

static void write_vault(const char *key)
{
    write_file("level.txt", "##############################\n#..............#.............#\n"
                            "#............................#\n#..............#.............#\n"
                            "######.#######################\n#..............#.............#\n"
                            "##############################\n");
    write_entities(text_of("Exit,final_goal,27,2,0\nGate,door,15,2,0\n%s", key));
}

#define KEYS "resources.key.start=0\ntypes.key.like=none\ntypes.key.gives.key=1\n"

Test(explore_behaviour, a_key_opens_a_door)
{
    write_vault("Key,key,13,5,0");
    g_autoptr(Playing) playing = explore(50, KEYS "types.door.costs.key=1");
    cr_expect_eq(mean(playing, "finished"), 1);
    cr_expect_lt(mean_at(playing, "first_visit", 2), mean_at(playing, "first_visit", 1));
    cr_expect_geq(mean_at(playing, "first_seen", 0), mean_at(playing, "first_visit", 1));
    cr_expect(mean(playing, "key_gained") == 1 && mean(playing, "key_spent") == 1);
    cr_expect_eq(explored_mean("key_left", 10, KEYS "types.door.requires.key=1"), 1);

    write_vault("Key,key,20,5,0");
    g_autoptr(Playing) stuck = explore(10, KEYS "types.door.costs.key=1");
    cr_expect_eq(mean(stuck, "timeout"), 1);
    cr_expect(missed(stuck, "locked", 0) == 1 && missed(stuck, "locked", 1) == 1);
    cr_expect_eq(missed(stuck, "unreachable", 2), 1);
    cr_expect_eq(explored_mean("finished", 10, KEYS "types.door.costs.key=1\nbehaviour=pathos"), 1);
}

Test(explore_behaviour, a_door_shows_from_along_its_wall)
{
    write_file("level.txt", "##############################\n####################.#########\n"
                            "#............................#\n##############################\n");
    write_entities("Side door,door,20,1,0");
    g_autoptr(Playing) playing = explore(5, "time_limit=0.1");
    cr_expect_eq(mean(playing, "seen"), 1);
}

Test(explore_behaviour, ammunition_steers_and_its_lack_hurts)
{
    write_room(30, 14);
    write_entities("Orc,enemy_low,20,7,0");
    const char *job =
        BOLD "time_limit=20\ntypes.enemy_low.damage=10\ntypes.enemy_low.costs.ammo=5\n";
    cr_expect_eq(explored_mean("ammo_left", 20, text_of("%sresources.ammo.start=8", job)), 3);
    cr_expect_lt(explored_mean("danger_visits", 20, text_of("%sresources.ammo.start=4", job)), 0.1);
    write_corridor("enemy_low");
    cr_expect_eq(explored_mean("damage", 5, text_of(CORRIDOR "%sresources.ammo.start=4", job)), 20);
}

Test(explore_behaviour, darkness_shortens_sight)
{
    write_file("level.txt", "########################################\n"
                            "#...................,,,,,,,,,,,,,,,,,,,#\n"
                            "########################################\n");
    write_entities("Exit,final_goal,37,1,0");
    const char *job = "level.start.y=1\nlevel.legend.,=dark\n";
    g_autoptr(Playing) dark = explore(20, "%s", job);
    g_autoptr(Playing) lit = explore(20, "%ssight.dark_range=50", job);
    cr_expect_eq(mean_at(lit, "first_seen", 0), 0);
    cr_expect_gt(mean_at(dark, "first_seen", 0), (35 - 6) / 3.5);
    cr_expect_eq(mean(dark, "finished"), 1);
}

/** Corridors one tile wide, in which every row joins the next at alternate ends. */
static void write_serpentine(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int y = 0; y < 15; y++) {
        for (int x = 0; x < 21; x++) {
            const bool is_gap = y % 2 == 0 && y > 0 && y < 14 && x == (y % 4 == 0 ? 1 : 19);
            g_string_append_c(text, is_gap || (y % 2 == 1 && x > 0 && x < 20) ? '.' : '#');
        }
        g_string_append_c(text, '\n');
    }
    write_file("level.txt", text->str);
}

Test(explore_behaviour, standard_players_find_their_way_through_narrow_mazes)
{
    write_serpentine();
    write_entities("Sign on the wall,final_goal,12,14,0");
    for (const char *const *size = (const char *[]){"0.5", "1", "1.7", "4", NULL}; *size; size++)
        cr_expect_eq(
            explored_mean("finished", 20,
                          text_of("level.start.y=1\ntime_limit=600\nlevel.tile_size=%s", *size)),
            1, "tiles of %s m", *size);
}

Test(explore_behaviour, standard_backtracks_less_than_pathos_plus_and_the_curious_least)
{
    write_room(160, 120);
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int i = 0; i < 40; i++)
        g_string_append_printf(rows, "c%d,collectible,%d,%d,0\n", i, 3 + i * 61 % 155,
                               3 + i * i * 37 % 115);
    write_entities(rows->str);
    const double plus = explored_mean("backtracking", 40, "behaviour=pathos-plus");
    const double curious = explored_mean("backtracking", 150, "curiosity=1");
    const double incurious = explored_mean("backtracking", 150, "curiosity=0");
    cr_expect_lt(incurious, plus * 0.7, "%g against %g", incurious, plus);
    cr_expect_lt(curious, incurious * 0.8, "%g against %g", curious, incurious);
}

Test(explore_behaviour, a_symmetric_room_is_walked_symmetrically)
{
    enum { SIDE = 15 }; /* Odd, so that no lattice of 2 m is symmetric in it. */
    write_room(SIDE, SIDE);
    write_entities("");
    g_autoptr(Playing) playing = explore(400, "level.start.x=7\nlevel.start.y=7");
    double rows[SIDE] = {0};
    for (size_t i = 0; i < SIDE * SIDE; i++)
        rows[i / SIDE] += mean_at(playing, "heat", i);
    for (size_t y = 1; y < SIDE / 2; y++)
        cr_expect_float_eq(rows[y] / rows[SIDE - 1 - y], 1, 0.15, "row %zu: %g against %g", y,
                           rows[y], rows[SIDE - 1 - y]);
}
