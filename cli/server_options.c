#include "cli/server_options.h"

static PfServerOptions options;

const GOptionEntry pf_server_options[] = {
    {"listen", 0, 0, G_OPTION_ARG_FILENAME, &options.listener.listen,
     "Let workers join at tcp://HOST:PORT or ipc://PATH; * for any", "ADDRESS"},
    {"address-file", 0, 0, G_OPTION_ARG_FILENAME, &options.listener.address_file,
     "Write the address there, for --connect @FILE", "FILE"},
    {"advertise", 0, 0, G_OPTION_ARG_FILENAME, &options.listener.advertise,
     "The host in that address (default: this machine's name)", "HOST"},
    {"key", 0, 0, G_OPTION_ARG_FILENAME, &options.listener.key, "The coordinator's secret key",
     "FILE"},
    {"allow-workers", 0, 0, G_OPTION_ARG_FILENAME, &options.listener.allowed[PF_ROLE_WORKER],
     "The public keys that may work", "FILE"},
    {"allow-clients", 0, 0, G_OPTION_ARG_FILENAME, &options.listener.allowed[PF_ROLE_CLIENT],
     "The public keys that may submit and manage jobs", "FILE"},
    {"insecure", 0, 0, G_OPTION_ARG_NONE, &options.listener.insecure,
     "Without keys, admit other machines and other users", NULL},
    {"spot-check", 0, 0, G_OPTION_ARG_DOUBLE, &options.spot_check,
     "Repeat this share of tasks on a second worker", "FRACTION"},
    {"task-runs", 0, 0, G_OPTION_ARG_INT, &options.task_runs,
     "The most runs in one task (default: by measured time)", "N"},
    {"metrics", 0, 0, G_OPTION_ARG_FILENAME, &options.metrics,
     "Serve /metrics and /health at HOST:PORT", "ADDRESS"},
    {"metrics-user", 0, 0, G_OPTION_ARG_FILENAME, &options.metrics_user,
     "Who else may read /metrics over loopback", "USER"},
    {0},
};

PfServerOptions pf_chosen_server(void)
{
    return options;
}
