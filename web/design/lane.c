#include "web/design/lane.h"

static void replace_newest(PfLane *lane, gint *cancelled)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lane->guard);
    if (lane->newest != NULL)
        g_atomic_int_set(lane->newest, 1);
    lane->newest = cancelled;
}

void pf_lane_enter(PfLane *lane, gint *cancelled)
{
    replace_newest(lane, cancelled);
    g_mutex_lock(&lane->turn);
}

void pf_lane_leave(PfLane *lane, const gint *cancelled)
{
    g_mutex_unlock(&lane->turn);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lane->guard);
    if (lane->newest == cancelled)
        lane->newest = NULL;
}

void pf_lane_clear(PfLane *lane)
{
    replace_newest(lane, NULL);
}
