/* A dungeon laid flat: its rooms set in rock, and a passage dug for each link. */
#pragma once

#include "models/dungeon/sim/dungeon.h"

typedef struct {
    int width, height;
    uint8_t *tiles;      /* PfRoomTile, row by row. Disabled rooms are rock. */
    PfRoomSpot *corners; /* The top left of each room. */
    int stuck_link; /* The first for which no passage could be dug without a crossing, or -1. */
} PfDungeonFloorPlan;

/** Refuses, at @place, a dungeon that would be too large. */
PfDungeonFloorPlan *pf_floor_plan_new(const PfDungeon *dungeon, PfPlace place, GError **error);
void pf_floor_plan_free(PfDungeonFloorPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfDungeonFloorPlan, pf_floor_plan_free)

static inline PfRoomSpot pf_floor_plan_spot(const PfDungeonFloorPlan *plan, PfDungeonSpot spot)
{
    return (PfRoomSpot){plan->corners[spot.room].x + spot.at.x,
                        plan->corners[spot.room].y + spot.at.y};
}
