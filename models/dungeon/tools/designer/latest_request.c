#include "models/dungeon/tools/designer/latest_request.h"

static void replace_newest(PfLatestRequest *lane, gint *cancelled)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lane->guard);
    if (lane->newest != NULL)
        g_atomic_int_set(lane->newest, 1);
    lane->newest = cancelled;
}

void pf_latest_request_enter(PfLatestRequest *lane, gint *cancelled)
{
    replace_newest(lane, cancelled);
    g_mutex_lock(&lane->turn);
}

void pf_latest_request_leave(PfLatestRequest *lane, const gint *cancelled)
{
    g_mutex_unlock(&lane->turn);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lane->guard);
    if (lane->newest == cancelled)
        lane->newest = NULL;
}

void pf_latest_request_clear(PfLatestRequest *lane)
{
    replace_newest(lane, NULL);
}
