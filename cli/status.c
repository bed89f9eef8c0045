#include "cli/commands.h"

#include "analysis/status_json.h"
#include "cli/client_options.h"
#include "cli/status_text.h"
#include "cli/terminal.h"
#include "common/base/message.h"
#include "common/base/process.h"
#include "common/base/suggest.h"
#include "common/job/job.h"
#include "web/dashboard/dashboard.h"

#include <math.h>
#include <unistd.h>

static gboolean watch, json, serves;
static char *owner, *label, *model, *version, *override, *state;
static double days = INFINITY, cpu_hours;

static const GOptionEntry options[] = {
    {"watch", 0, 0, G_OPTION_ARG_NONE, &watch, "Repeat each second; with an ID, until it ends",
     NULL},
    {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON, one line each time", NULL},
    {"serve", 0, 0, G_OPTION_ARG_NONE, &serves, "Serve a dashboard to this machine", NULL},
    {"owner", 0, 0, G_OPTION_ARG_FILENAME, &owner, "Only jobs from this person", "NAME"},
    {"label", 0, 0, G_OPTION_ARG_FILENAME, &label, "Only jobs whose label holds this", "TEXT"},
    {"override", 0, 0, G_OPTION_ARG_FILENAME, &override,
     "Only jobs whose --set and the like hold this", "TEXT"},
    {"model", 0, 0, G_OPTION_ARG_FILENAME, &model, "Only jobs of this model or simulator", "NAME"},
    {"version", 0, 0, G_OPTION_ARG_FILENAME, &version, "Only jobs of this version of it",
     "VERSION"},
    {"state", 0, 0, G_OPTION_ARG_FILENAME, &state,
     "Only jobs that are running, waiting, done, failed or cancelled", "STATE"},
    {"days", 0, 0, G_OPTION_ARG_DOUBLE, &days, "Only jobs sent in the last N days", "N"},
    {"cpu-hours", 0, 0, G_OPTION_ARG_DOUBLE, &cpu_hours, "Only jobs that took at least this long",
     "N"},
    {0},
};

static bool equals(const char *text, const char *wanted)
{
    return wanted == NULL || g_ascii_strcasecmp(text, wanted) == 0;
}

static bool is_wanted(const PfJobStatus *job)
{
    return equals(job->owner, owner) && equals(job->model, model) &&
           equals(job->version, version) && equals(pf_job_state_name(job->state), state) &&
           strcasestr(job->label, label ?: "") && strcasestr(job->overrides, override ?: "") &&
           job->cpu_seconds >= cpu_hours * 3600 &&
           (double)(time(NULL) - job->submitted_at) <= days * 86400;
}

static void print(PfStatus *status, bool filters)
{
    size_t count = 0;
    for (size_t i = 0; i < status->n_jobs; i++) {
        if (!filters || is_wanted(status->jobs[i]))
            status->jobs[count++] = status->jobs[i];
        else
            pf_message_free(status->jobs[i]);
    }
    status->n_jobs = count;
    if (!json) {
        fputs(watch && isatty(STDOUT_FILENO) ? "\033[H\033[J" : "", stdout);
        pf_status_print(status);
        return;
    }
    json_auto_t *all = pf_status_json(status);
    json_dumpf(all, stdout, JSON_REAL_PRECISION(6));
    putchar('\n');
}

static bool serve(GError **error)
{
    g_autoptr(PfRemote) first = pf_client_connect(NULL, NULL, error);
    pf_automessage PfStatus *status =
        first ? pf_remote_manage(first, PF_REMOTE_QUERY, 0, error) : NULL;
    if (status == NULL)
        return false;
    static GMutex hdf5_lock;
    pf_catch_stop_signals();
    g_autoptr(PfRemote) for_status = pf_remote_new(pf_chosen_link(), 0, error);
    g_autoptr(PfRemote) for_results = for_status ? pf_remote_new(pf_chosen_link(), 0, error) : NULL;
    if (for_results == NULL)
        return false;
    const PfDashboardParts parts = {"Farm", for_status, for_results, &hdf5_lock};
    g_autoptr(PfDashboard) dashboard = pf_dashboard_start(parts, stdout, error);
    while (dashboard != NULL && !pf_stop_requested())
        g_usleep(G_USEC_PER_SEC / 20);
    return dashboard != NULL;
}

static bool run(char **operands, GError **error)
{
    const bool filters =
        owner || label || model || version || override || state || isfinite(days) || cpu_hours > 0;
    if (serves && (operands[0] != NULL || watch || json || filters))
        return pf_refuse(error, PF_NOWHERE,
                         "--serve shows every job, and has a search of its own; drop the rest");
    if (serves)
        return serve(error);
    static const char *const states[] = {"running", "waiting", "done", "failed", "cancelled", NULL};
    if (state != NULL && pf_name_index(state, states) < 0)
        return pf_refuse_unknown(error, pf_place("--state", 0), "state", state, states);
    uint64_t id = 0;
    g_autoptr(PfRemote) remote = pf_client_connect(operands[0], operands[0] ? &id : NULL, error);
    for (; remote != NULL; sleep(1)) {
        pf_automessage PfStatus *status = pf_remote_manage(remote, PF_REMOTE_QUERY, id, error);
        if (status == NULL)
            break;
        print(status, id == 0);
        if (!watch || fflush(stdout) != 0 || (id != 0 && pf_job_has_ended(status->jobs[0])))
            return true;
    }
    return false;
}

const PfCommand pf_status_command = {
    .name = "status",
    .operands = "[ID]",
    .summary = "Show a coordinator's jobs and workers, or one job.",
    .example = "playfarm status --watch --connect tcp://127.0.0.1:7700",
    .max_operands = 1,
    .options = {options, pf_link_options, pf_client_options},
    .run = run,
};
