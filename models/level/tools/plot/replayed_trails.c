#include "models/level/tools/plot/gather.h"

#include "models/level/tools/picture/trails.h"
#include "models/level/tools/plot/run_list.h"

#include <math.h>
#include <string.h>

enum { TRAILS_BY_DEFAULT = 4, MAX_TRAILS = 2000 };

typedef struct {
    PfTrace trace;
    PfTrail *trail;
    double tile_size;
} Follower;

static void follow(PfTrace *trace, const PfEvent *event, const char *sentence G_GNUC_UNUSED)
{
    const Follower *follower = (Follower *)trace;
    PfTrail *trail = follower->trail;
    const PfLevelPoint at = {event->x / follower->tile_size, event->y / follower->tile_size};
    /* PathOS's dead walk on, but a path is about the living. */
    if (!trail->died && (strcmp(event->kind, "move") == 0 || strcmp(event->kind, "death") == 0))
        g_array_append_val(trail->points, at);
    if (!trail->died && strcmp(event->kind, "link") == 0)
        g_array_append_vals(trail->points, &(PfLevelPoint){NAN, NAN}, 1);
    trail->died |= strcmp(event->kind, "death") == 0;
    if (strcmp(event->kind, "start") == 0 && event->target != NULL && trail->label == NULL)
        trail->label = g_path_get_basename(event->target);
}

bool pf_gather_trails(const PfMapCells *map_cells, PfPlayback *playback, const char *runs,
                      PfMapPanel *panel, GError **error)
{
    for (size_t d = 0; d < map_cells->slicing->result->n_axes; d++) {
        const char *axis = map_cells->slicing->dimensions[d]->name;
        if (map_cells->slice->kept[d]->len > 1)
            return pf_refuse(
                error, PF_NOWHERE,
                "paths come from one cell to a panel; pick a value with --where %s=VALUE", axis);
    }
    g_autofree char *first_few =
        g_strdup_printf("0-%.0f", CLAMP(map_cells->runs, 1, TRAILS_BY_DEFAULT) - 1);
    g_autoptr(GArray) numbers =
        pf_run_list_parse(runs ?: first_few, (uint64_t)map_cells->runs, MAX_TRAILS, error);
    if (numbers == NULL ||
        pf_playback_seek(playback, g_array_index(map_cells->cells, size_t, 0), NULL, error) == NULL)
        return false;
    panel->level = map_cells->level;
    panel->trails = g_ptr_array_new_with_free_func(pf_trail_free);
    for (guint i = 0; i < numbers->len; i++) {
        const uint64_t number = g_array_index(numbers, uint64_t, i);
        Follower follower = {{follow}, pf_trail_new(), map_cells->level->tile_size};
        g_ptr_array_add(panel->trails, follower.trail);
        if (pf_playback_run(playback, (uint32_t)number, &follower.trace, error) == NULL)
            return false;
        if (follower.trail->label == NULL)
            follower.trail->label = g_strdup_printf("run %" G_GUINT64_FORMAT, number);
    }
    return true;
}
