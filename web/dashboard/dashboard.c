#include "web/dashboard/dashboard.h"

#include "analysis/json.h"
#include "analysis/status_json.h"
#include "common/base/message.h"
#include "common/job/job.h"
#include "web/dashboard/picture.h"
#include "web/dashboard/snapshot.h"
#include "web/page/page.h"
#include "web/server/server.h"

struct PfDashboard {
    PfDashboardParts parts;
    PfSnapshot *snapshot;
    PfWebServer *server;
};

static bool read_id(const PfWebCall *call, uint64_t *id, GError **error)
{
    return pf_job_id_parse(pf_web_argument(call, "job") ?: "", id, error);
}

static bool answer_page(void *data, PfWebCall *call, G_GNUC_UNUSED GError **error)
{
    const PfDashboard *dashboard = data;
    json_auto_t *facts = json_pack("{s:o}", "title", pf_json_text(dashboard->parts.title));
    g_autofree char *title = g_strconcat(dashboard->parts.title, " - playfarm", NULL);
    return pf_web_reply(
        call, PF_PAGE_TYPE,
        pf_page_new((const char *const[]){"dashboard/main.js", NULL}, title, facts));
}

/* To lose the coordinator is news like any other, and no failure of the page's request. */
static bool answer_status(void *data, PfWebCall *call, G_GNUC_UNUSED GError **error)
{
    const PfDashboard *dashboard = data;
    PfJobId all = PF_JOB_ID__INIT;
    all.with_history = true;
    g_autoptr(GError) trouble = NULL;
    pf_automessage PfEnvelope *reply =
        pf_remote_ask(dashboard->parts.for_status, &PF_ENVELOPE(QUERY, query, &all),
                      PF_ENVELOPE__BODY_STATUS, &trouble);
    return pf_web_reply_json(
        call, reply != NULL ? pf_status_json(reply->status)
                            : json_pack("{s:o}", "lost", pf_json_text(trouble->message)));
}

static bool answer_change(void *data, PfWebCall *call, GError **error)
{
    PfRemote *remote = ((PfDashboard *)data)->parts.for_status;
    uint64_t id;
    if (!read_id(call, &id, error))
        return false;
    pf_automessage PfStatus *status =
        g_str_equal(pf_web_path(call), "cancel")
            ? pf_remote_manage(remote, PF_REMOTE_CANCEL, id, error)
            : pf_remote_resume(remote, id, pf_web_argument(call, "max_failures"), error);
    return status != NULL;
}

static char *chosen(const PfWebCall *call, const char *name)
{
    const char *text = pf_web_argument(call, name);
    return text != NULL && text[0] != '\0' ? (char *)text : NULL;
}

static bool answer_picture(void *data, PfWebCall *call, GError **error)
{
    const PfDashboard *dashboard = data;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(dashboard->parts.hdf5_lock);
    uint64_t id;
    if (!read_id(call, &id, error))
        return false;
    g_autoptr(GError) trouble = NULL;
    const PfResult *result =
        pf_snapshot_take(dashboard->snapshot, id, PF_SNAPSHOT_RECENT, &trouble);
    const PfViewRequest request = {
        .measure = chosen(call, "measure"), .x = chosen(call, "x"), .y = chosen(call, "y")};
    json_t *picture =
        result != NULL ? pf_picture_json(result, request, chosen(call, "narrow") != NULL, &trouble)
                       : NULL;
    if (picture != NULL)
        json_object_set_new(picture, "isBehind",
                            json_boolean(pf_snapshot_is_behind(dashboard->snapshot)));
    return pf_web_reply_json(
        call, picture ?: json_pack("{s:o}", "trouble", pf_json_text(trouble->message)));
}

static bool answer_result(void *data, PfWebCall *call, GError **error)
{
    const PfDashboard *dashboard = data;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(dashboard->parts.hdf5_lock);
    uint64_t id;
    const PfResult *result =
        read_id(call, &id, error)
            ? pf_snapshot_take(dashboard->snapshot, id, PF_SNAPSHOT_CURRENT, error)
            : NULL;
    g_autoptr(GMappedFile) file =
        result != NULL ? g_mapped_file_new(result->path, FALSE, error) : NULL;
    return file != NULL && pf_web_reply(call, "application/x-hdf5", g_mapped_file_get_bytes(file));
}

static const PfWebRoute ROUTES[] = {
    {"GET", "", answer_page, .is_concurrent = true},
    {"GET", "status", .answer = answer_status},
    {"POST", "cancel", answer_change, .max_body = 16},
    {"POST", "resume", answer_change, .max_body = 16},
    {"GET", "picture", answer_picture, .is_concurrent = true},
    {"GET", "result", answer_result, .is_concurrent = true},
    {0},
};

PfDashboard *pf_dashboard_start(PfDashboardParts parts, FILE *out, GError **error)
{
    g_autoptr(PfDashboard) dashboard = g_new(PfDashboard, 1);
    *dashboard = (PfDashboard){.parts = parts};
    pf_remote_keep_first_patience(parts.for_status);
    pf_remote_keep_first_patience(parts.for_results);
    dashboard->snapshot = pf_snapshot_new(parts.for_results, error);
    if (dashboard->snapshot == NULL ||
        (dashboard->server = pf_web_server_start("dashboard", ROUTES, dashboard, error)) == NULL)
        return NULL;
    pf_web_server_announce(dashboard->server, out);
    return g_steal_pointer(&dashboard);
}

void pf_dashboard_free(PfDashboard *dashboard)
{
    pf_web_server_free(dashboard->server);
    g_clear_pointer(&dashboard->snapshot, pf_snapshot_free);
    g_free(dashboard);
}
