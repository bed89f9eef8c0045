#include "models/dungeon/tools/designer/latest_request.h"

static void cancel(const PfLatestRequest *latest, int tab)
{
    for (const GSList *each = latest->requests; each != NULL; each = each->next) {
        PfTabRequest *request = each->data;
        if (tab == PF_EVERY_TAB || request->tab == tab)
            g_atomic_int_set(&request->cancelled, 1);
    }
}

void pf_latest_request_enter(PfLatestRequest *latest, PfTabRequest *request)
{
    g_mutex_lock(&latest->guard);
    cancel(latest, request->tab);
    latest->requests = g_slist_prepend(latest->requests, request);
    g_mutex_unlock(&latest->guard);
    g_mutex_lock(&latest->turn);
}

void pf_latest_request_leave(PfLatestRequest *latest, PfTabRequest *request)
{
    g_mutex_unlock(&latest->turn);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&latest->guard);
    latest->requests = g_slist_remove(latest->requests, request);
}

void pf_latest_request_clear(PfLatestRequest *latest, int tab)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&latest->guard);
    cancel(latest, tab);
}
