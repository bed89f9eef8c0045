#include "models/explore/sim/action/doors.h"

#include "models/explore/sim/record/narration.h"

void pf_doors_init(PfExploreDoors *doors, const PfExploreWorld *world)
{
    if (world->n_doors == 0)
        return;
    doors->solid = pf_obstacles_copy(world->solid_shut);
    doors->opaque = pf_obstacles_copy(world->opaque_shut);
    doors->opened = g_new(uint32_t, world->n_doors);
}

void pf_doors_clear(PfExploreDoors *doors)
{
    pf_obstacles_free(doors->solid);
    pf_obstacles_free(doors->opaque);
    g_free(doors->opened);
}

void pf_doors_configure(PfExplorePlay *play)
{
    PfExploreDoors *doors = &play->doors;
    doors->matter = play->is_standard && play->world->n_doors > 0;
    play->ground.obstacles = doors->matter ? doors->solid : play->world->terrain.solid;
    play->senses.opaque = doors->matter ? doors->opaque : play->world->terrain.opaque;
}

static void swing(PfExplorePlay *play, uint32_t door, bool shut)
{
    const PfLevelRect gate = pf_entity(play, door)->zone;
    const PfLevel *level = play->world->level;
    pf_obstacles_set_gate(play->doors.solid, level, PF_TILE_BLOCKS_WALKING, gate, shut);
    pf_obstacles_set_gate(play->doors.opaque, level, PF_TILE_BLOCKS_SIGHT, gate, shut);
}

void pf_doors_begin(PfExplorePlay *play)
{
    PfExploreDoors *doors = &play->doors;
    while (doors->n_opened > 0)
        swing(play, doors->opened[--doors->n_opened], true);
}

void pf_doors_open(PfExplorePlay *play, uint32_t door)
{
    swing(play, door, false);
    play->doors.opened[play->doors.n_opened++] = door;
    pf_access_open(play, door);
    play->senses.scanned.range = NAN;
    pf_note(play, "open", door, 0);
}
