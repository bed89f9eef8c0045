#include "models/tools.h"

#include "analysis/phrase.h"
#include "client/farm/local.h"
#include "models/logs/sim/logs.h"
#include "models/logs/tools/import.h"

#include <limits.h>
#include <stdio.h>

static char *level;
static char **settings;
static char *output;

static const GOptionEntry options[] = {
    {"level", 0, 0, G_OPTION_ARG_FILENAME, &level, "The map that was played", "FILE"},
    {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &settings,
     "A setting of the level, or scale, time_unit, up, visit_radius or grid.cell_size",
     "NAME=VALUE"},
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "The result (default: logs.h5)", "FILE"},
    {0},
};

static bool run(const PfToolCall *call, GError **error)
{
    const char *path = output != NULL ? output : "logs.h5";
    g_autoptr(PfCompiled) compiled = pf_import_compile(call->operands, level, settings, error);
    if (compiled == NULL)
        return false;

    const PfLocalOptions local = {
        .models = (const PfModel *const[]){&pf_logs_model, NULL}, .threads = 1, .quiet = true};
    uint64_t n_players;
    g_autoptr(PfLocalFarm) farm = pf_local_farm_new(&local, error);
    if (farm == NULL ||
        !pf_local_farm_run(farm, &(PfLocalJob){compiled, "import", "playfarm replay", path},
                           &n_players, error))
        return false;
    g_autofree char *players = pf_phrase_count(n_players, "session");
    fprintf(call->out, "%s: %s\n", path, players);
    return true;
}

const PfCommand pf_import_command = {
    .name = "import",
    .operands = "LOG|FOLDER...",
    .summary = "Turn logs of real players, or of PathOS, into a result.",
    .example = "playfarm import playtest.csv --level keep.tmx -o real.h5",
    .min_operands = 1,
    .max_operands = UINT_MAX,
    .options = {options, pf_force_options},
    .run_tool = run,
    .stops_in_order = true,
};
