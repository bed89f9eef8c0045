/* path_lengths MAP: for each "x y x y" on standard input, prints the shortest path's length. */
#include "models/level/sim/space/path_search.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    const PfAssignment map = {"level.map", argv[1], PF_NOWHERE};
    g_autoptr(PfInputs) inputs = pf_inputs_new_recording();
    g_autoptr(PfSetup) setup = pf_setup_new(&map, 1, inputs);
    g_autoptr(GError) error = NULL;
    g_autoptr(PfLevel) level = pf_level_read(setup, &(PfLevelRequest){0}, &error);
    if (level == NULL) {
        fprintf(stderr, "%s\n", error->message);
        return 2;
    }
    g_autoptr(PfObstacles) walls = pf_obstacles_new(level, PF_TILE_BLOCKS_WALKING, NULL, 0);
    g_autoptr(PfPathSearch) search = pf_path_search_new(walls);
    PfTile from, to;
    while (scanf("%d %d %d %d", &from.x, &from.y, &to.x, &to.y) == 4)
        printf("%.9f\n", pf_path_find(search, walls, from, to));
    return 0;
}
