/* A dungeon laid flat: its rooms set in rock, and a passage dug for each link. */
#pragma once

#include "models/dungeon/sim/dungeon.h"

typedef struct {
    int width, height;
    uint8_t *tiles;  /* PfTile, row by row. Disabled rooms are rock. */
    PfSpot *corners; /* The top left of each room. */
    int stuck_link;  /* The first for which no passage could be dug without a crossing, or -1. */
} PfFloorPlan;

/** Refuses, at @place, a dungeon that would be too large. */
PfFloorPlan *pf_floor_plan_new(const PfDungeon *dungeon, PfPlace place, GError **error);
void pf_floor_plan_free(PfFloorPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfFloorPlan, pf_floor_plan_free)

static inline PfSpot pf_floor_plan_spot(const PfFloorPlan *plan, PfDungeonSpot spot)
{
    return (PfSpot){plan->corners[spot.room].x + spot.at.x, plan->corners[spot.room].y + spot.at.y};
}
