#include "models/dungeon/tools/designer/latest_request.h"

static void replace_newest(PfLatestRequest *latest, gint *cancelled)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&latest->guard);
    if (latest->newest != NULL)
        g_atomic_int_set(latest->newest, 1);
    latest->newest = cancelled;
}

void pf_latest_request_enter(PfLatestRequest *latest, gint *cancelled)
{
    replace_newest(latest, cancelled);
    g_mutex_lock(&latest->turn);
}

void pf_latest_request_leave(PfLatestRequest *latest, const gint *cancelled)
{
    g_mutex_unlock(&latest->turn);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&latest->guard);
    if (latest->newest == cancelled)
        latest->newest = NULL;
}

void pf_latest_request_clear(PfLatestRequest *latest)
{
    replace_newest(latest, NULL);
}
