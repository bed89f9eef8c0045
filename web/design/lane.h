/* Work of which only the newest matters: each comer cancels those before it, and waits its turn. */
#pragma once

#include <glib.h>

/** Starts as zeros. */
typedef struct {
    GMutex guard, turn;
    gint *newest;
} PfLane;

/** *@cancelled is set atomically if newer work comes before pf_lane_leave. */
void pf_lane_enter(PfLane *lane, gint *cancelled);
void pf_lane_leave(PfLane *lane, const gint *cancelled);

/** Cancels whatever is in the lane. */
void pf_lane_clear(PfLane *lane);
