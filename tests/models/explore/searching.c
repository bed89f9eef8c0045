/* How a `standard` player searches, and how she walks. */
#include "tests/models/explore/playing.h"

SandboxSuite(explore_searching);

enum { N_WINGS = 4, PITCH = 20, WIDTH = 41, HEIGHT = N_WINGS * PITCH + 12 };

/** A corridor from the top, with a room to either side of it four times. The west ones hold gems.
 */
static void write_wings(void)
{
    g_autoptr(GString) map = g_string_new(NULL), gems = g_string_new(NULL);
    for (int y = 0; y < HEIGHT; y++) {
        const int along = (y + PITCH - 10) % PITCH;
        for (int x = 0; x < WIDTH; x++) {
            const int aside = abs(x - WIDTH / 2);
            const bool is_wing = y >= 10 && y < HEIGHT - 4 &&
                                 (aside < 9 ? along >= 4 && along < 8 : aside < 20 && along < 12);
            g_string_append_c(map, aside < 4 || is_wing ? '.' : '#');
        }
        g_string_append_c(map, '\n');
    }
    for (int wing = 0; wing < N_WINGS; wing++)
        g_string_append_printf(gems, "gem %d,mandatory_goal,11,%d,0\n", wing, 10 + wing * PITCH);
    write_file("level.txt", map->str);
    write_entities(gems->str);
}

#define SEEKER "profile=seeker\nlevel.start.x=20\nlevel.start.heading=180\n"

Test(explore_searching, a_seeker_takes_the_wings_in_order_and_misses_little)
{
    write_wings();
    g_autoptr(Playing) playing = explore(60, SEEKER "time_limit=150");
    cr_expect_gt(total(playing, "visited"), N_WINGS - 0.75);
    for (size_t wing = 1; wing < N_WINGS; wing++)
        cr_expect_gt(mean_at(playing, "first_visit", wing),
                     mean_at(playing, "first_visit", wing - 1) + 5);
}

Test(explore_searching, players_keep_clear_of_corners)
{
    write_wings();
    g_autoptr(Playing) playing = explore(60, SEEKER "time_limit=60");
    const size_t in_doorway = 14 * WIDTH + 14;
    cr_expect_gt(mean_at(playing, "passed_map", in_doorway + WIDTH),
                 2 * mean_at(playing, "passed_map", in_doorway));
    cr_expect_float_eq(total(playing, "sector_time"), mean(playing, "time"), 1e-6);
}
