/* Where the player is and faces: walking, turning, and stopping to look around. */
#pragma once

#include "models/explore/sim/part.h"

typedef struct {
    PfVector at, facing;
    float stride, top_stride; /* Her speed, in metres a tick. */
    float acceleration;
    PfVector turn, quick_turn; /* The most that she turns in a tick: looking, and walking. */
    float since_look;          /* Ticks. */
    float look_interval;       /* Ticks, when no danger is near. */
    float least_interval;      /* Ticks, amid danger. */
    int look_ticks;            /* Spent in the present look; 0 between looks. */
    PfVector facing_at_rest;   /* Before that look. */
    uint16_t floor;
    int32_t crossing_ticks; /* Left until she is through @way; 0 while she is on foot. */
    const PfWay *way;
} PfExploreBody;

void pf_body_configure(PfExplorePlay *play);
void pf_body_begin(PfExplorePlay *play);
void pf_body_move(PfExplorePlay *play);
