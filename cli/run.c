#include "cli/commands.h"

#include "cli/job_options.h"
#include "cli/reuse_options.h"
#include "cli/server_options.h"
#include "cli/terminal.h"
#include "cli/worker_options.h"
#include "client/farm/local.h"
#include "client/farm/output.h"
#include "common/base/process.h"
#include "web/dashboard/dashboard.h"

#include <jansson.h>
#include <stdio.h>

static char *output;
static gboolean quiet, json, serves;

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
     "The result (default: the job's name with .h5)", "FILE"},
    {"quiet", 'q', 0, G_OPTION_ARG_NONE, &quiet, "Say nothing unless something is wrong", NULL},
    {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Report what was done as JSON", NULL},
    {"serve", 0, 0, G_OPTION_ARG_NONE, &serves,
     "Serve a dashboard of it to this machine, until Ctrl-C", NULL},
    {0},
};

static void report(uint64_t n_cells, uint64_t n_runs, uint64_t n_reused, double seconds)
{
    if (json) {
        json_auto_t *summary = json_pack("{s:s?, s:I, s:I, s:I, s:f}", "output",
                                         g_utf8_validate(output, -1, NULL) ? output : NULL, "cells",
                                         (json_int_t)n_cells, "runs", (json_int_t)n_runs,
                                         "reused_runs", (json_int_t)n_reused, "seconds", seconds);
        json_dumpf(summary, stdout, JSON_REAL_PRECISION(6));
        putchar('\n');
    } else if (!quiet) {
        printf("%s: %s run%s in %s cell%s, in %s\n", output, pf_count_text(n_runs).text,
               n_runs == 1 ? "" : "s", pf_count_text(n_cells).text, n_cells == 1 ? "" : "s",
               pf_duration_text(seconds).text);
    }
}

static GMutex hdf5_lock;

static bool run_watched(PfLocalFarm *farm, const PfLocalJob *job, GError **error)
{
    g_autoptr(PfRemote) for_status = pf_local_farm_connect(farm, 0, error);
    g_autoptr(PfRemote) for_results = for_status ? pf_local_farm_connect(farm, 0, error) : NULL;
    const PfDashboardParts parts = {job->name, for_status, for_results, &hdf5_lock};
    g_autoptr(PfDashboard) dashboard =
        for_results ? pf_dashboard_start(parts, stdout, error) : NULL;
    return dashboard != NULL && pf_local_farm_run(farm, job, NULL, error);
}

static bool run(char **operands, GError **error)
{
    const double start = pf_now();
    PfLocalOptions local = {.server = pf_chosen_server(), .quiet = quiet, .hdf5_lock = &hdf5_lock};
    local.server.is_watched = serves;
    if (serves && json)
        return pf_refuse(error, PF_NOWHERE, "--serve prints an address; drop it or --json");
    if (!pf_chosen_threads(local.server.listener.listen == NULL, &local.threads, error) ||
        !pf_chosen_placement(&local.tags, &local.memory, error))
        return false;
    g_autoptr(PfCompiled) compiled = pf_compile_operand(operands[0], error);
    if (compiled == NULL || !pf_chosen_reuse(compiled, &local.server.store, error))
        return false;
    local.models = pf_offered_models(NULL);
    output = output != NULL ? output : pf_output_default(operands[0]);

    g_autofree char *quoted = g_shell_quote(operands[0]);
    g_autofree char *changes = pf_overrides_text(pf_job_overrides());
    g_autofree char *simulators = pf_simulator_options_text();
    g_autofree char *replay = g_strconcat("playfarm replay ", quoted, changes, simulators, NULL);
    const PfLocalJob job = {compiled, operands[0], replay, output};
    uint64_t n_runs = 0;
    pf_catch_stop_signals();
    pf_catch_run_crashes();
    g_autoptr(PfLocalFarm) farm = pf_local_farm_new(&local, error);
    if (farm == NULL || !(serves ? run_watched(farm, &job, error)
                                 : pf_local_farm_run(farm, &job, &n_runs, error))) {
        if (farm == NULL || !pf_local_farm_wants_restart(farm) || pf_stop_requested())
            return false;
        /* The journal has the failure, and a new process goes on from there. */
        g_clear_error(error);
        g_clear_pointer(&farm, pf_local_farm_free);
        return pf_start_again(error);
    }
    if (!serves)
        report(compiled->layout->n_cells, n_runs, pf_local_farm_reused_runs(farm),
               pf_now() - start);
    return true;
}

const PfCommand pf_run_command = {
    .name = "run",
    .operands = "JOB",
    .summary = "Run a job on this machine, and write its result.\n"
               "If it is interrupted, the same command resumes.",
    .example = "playfarm run job.yaml --sweep heroes.knight.attack=10:30:5 -o result.h5",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, pf_thread_options, pf_job_options, pf_reuse_options, pf_server_options,
                pf_placement_options, pf_simulator_options, pf_force_options},
    .run = run,
};
