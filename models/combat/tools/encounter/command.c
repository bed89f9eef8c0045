#include "models/tools.h"

#include "models/combat/tools/encounter/tasks.h"

static PfEncounterRequest request;
static PfEncounterGenerateOptions generating;
static PfEncounterLearnOptions learning;
static char *table, *output, *rows;

#define TEXT G_OPTION_ARG_FILENAME
#define TEXTS G_OPTION_ARG_FILENAME_ARRAY

static const GOptionEntry matrix_options[] = {
    {"where", 0, 0, TEXTS, &request.estimator.where, "Use only these cells of the matrix",
     "NAME=VALUE"},
    {0},
};

static const GOptionEntry model_options[] = {
    {"overrides", 0, 0, TEXT, &request.estimator.overrides,
     "A table of groups with your own difficulty for each", "FILE"},
    {"fit-seed", 0, 0, TEXT, &request.estimator.fit_seed, "The seed of the fit (default: 0)", "N"},
    {0},
};

static const GOptionEntry question_options[] = {
    {"set", 0, 0, TEXTS, &request.estimator.sets, "Set a parameter, such as heroes.knight.hp=300",
     "PATH=VALUE"},
    {"method", 0, 0, TEXT, &request.estimator.method, "default, or thesis for the original's",
     "NAME"},
    {"player", 0, 0, TEXT, &request.estimator.player, "The file of what is learnt of one player",
     "FILE"},
    {0},
};

static const GOptionEntry json_options[] = {
    {"json", 0, 0, G_OPTION_ARG_NONE, &request.as_json, "Print JSON, for scripts", NULL},
    {0},
};

static const GOptionEntry estimate_options[] = {
    {"table", 0, 0, TEXT, &table, "Answer each row of a table with a batch's columns", "FILE"},
    {0},
};

static const GOptionEntry generate_options[] = {
    {"target", 0, 0, TEXTS, &generating.targets,
     "A difficulty, easy, medium or hard; or a list, to pace a level", "D[,D...]"},
    {"count", 0, 0, TEXT, &generating.count, "Fights for each target (default: 1)", "N"},
    {"seed", 0, 0, TEXT, &generating.seed, "The seed (default: 0)", "S"},
    {"monsters", 0, 0, TEXTS, &generating.wishes.lists,
     "Only these types, roles or ranks; repeat it for lists that take turns", "A,B"},
    {"forbid", 0, 0, TEXTS, &generating.wishes.forbidden, "Never all of these together", "A+B"},
    {"min-size", 0, 0, TEXT, &generating.wishes.min_size, "At least so many monsters", "N"},
    {"max-size", 0, 0, TEXT, &generating.wishes.max_size, "At most so many monsters", "N"},
    {"leader", 0, 0, TEXT, &generating.wishes.leader, "With or without a leader", "yes|no"},
    {"boss", 0, 0, TEXT, &generating.wishes.boss, "With or without a boss", "yes|no"},
    {"ratio", 0, 0, TEXT, &generating.wishes.ratio,
     "Attack to defence: 0.5 is sturdy, 2 is deadly but frail", "R"},
    {"tolerance", 0, 0, TEXT, &generating.wishes.tolerance,
     "The miss that still counts as reached (default: 0.1)", "D"},
    {"verify", 0, 0, G_OPTION_ARG_NONE, &generating.verify, "Simulate each pick", NULL},
    {"runs", 0, 0, TEXT, &generating.runs, "Verify with so many runs (default: 256)", "N"},
    {0},
};

static const GOptionEntry learn_options[] = {
    {"rate", 0, 0, TEXT, &learning.rate, "The thesis's learning rate (default: 0.75)", "R"},
    {"plot", 0, 0, TEXT, &learning.error_plot,
     "Draw both rules' error, fight by fight, as .png or .svg", "FILE"},
    {"plot-matrix", 0, 0, TEXT, &learning.matrix_plot, "Draw the adapted matrix", "FILE"},
    {0},
};

static const GOptionEntry weights_options[] = {
    {"output", 'o', 0, TEXT, &output, "Also write a rules file with these ratings", "FILE"},
    {0},
};

static const GOptionEntry export_options[] = {
    {"output", 'o', 0, TEXT, &output,
     "The library's file or, if it ends in .txt, Thesis Quest's Matrix.txt", "FILE"},
    {"rows", 0, 0, TEXT, &rows, "Put an even sample of N cells in a Matrix.txt", "N"},
    {0},
};

static void take_call(const PfToolCall *call)
{
    request.matrix = call->operands[0];
    request.out = call->out;
}

static bool estimate(const PfToolCall *call, GError **error)
{
    take_call(call);
    return pf_run_estimate(&request, table, error);
}

static bool generate(const PfToolCall *call, GError **error)
{
    take_call(call);
    return pf_run_generate(&request, &generating, error);
}

static bool learn(const PfToolCall *call, GError **error)
{
    take_call(call);
    learning.fights = call->operands[1];
    return pf_run_learn(&request, &learning, error);
}

static bool weights(const PfToolCall *call, GError **error)
{
    take_call(call);
    return pf_run_weights(&request, output, error);
}

static bool export_model(const PfToolCall *call, GError **error)
{
    take_call(call);
    return pf_run_export(&request, output, rows, error);
}

static const PfCommand estimate_command = {
    .name = "estimate",
    .operands = "MATRIX",
    .summary = "Say how hard a fight will be.",
    .example =
        "playfarm encounter estimate matrix.h5 --set heroes.knight.hp=300 --set enemies.brute=4",
    .min_operands = 1,
    .max_operands = 1,
    .options = {estimate_options, question_options, model_options, matrix_options, json_options},
    .run_tool = estimate,
};

static const PfCommand generate_command = {
    .name = "generate",
    .operands = "MATRIX",
    .summary = "Make fights of a given difficulty for a party.",
    .example = "playfarm encounter generate matrix.h5 --target easy,medium,hard --boss no --verify",
    .min_operands = 1,
    .max_operands = 1,
    .options = {generate_options, question_options, model_options, matrix_options, json_options},
    .run_tool = generate,
};

static const PfCommand learn_command = {
    .name = "learn",
    .operands = "MATRIX FIGHTS",
    .summary = "Adapt the estimates to a player's real fights.\n"
               "FIGHTS has a batch's columns, with observed.difficulty.",
    .example = "playfarm encounter learn matrix.h5 fights.csv --player ada.player --plot error.png",
    .min_operands = 2,
    .max_operands = 2,
    .options = {question_options, learn_options, model_options, matrix_options, json_options},
    .run_tool = learn,
};

static const PfCommand weights_command = {
    .name = "weights",
    .operands = "MATRIX",
    .summary = "Fit a rating for each monster.",
    .example = "playfarm encounter weights matrix.h5 -o rated.yaml",
    .min_operands = 1,
    .max_operands = 1,
    .options = {weights_options, matrix_options, json_options, pf_force_options},
    .run_tool = weights,
};

static const PfCommand export_command = {
    .name = "export",
    .operands = "MATRIX",
    .summary = "Write the file that a game loads.",
    .example = "playfarm encounter export matrix.h5 -o game.encounter",
    .min_operands = 1,
    .max_operands = 1,
    .options = {export_options, model_options, matrix_options, pf_force_options},
    .run_tool = export_model,
};

static const PfCommand *const commands[] = {
    &estimate_command, &generate_command, &learn_command, &weights_command, &export_command, NULL,
};

const PfCommand pf_encounter_command = {
    .name = "encounter",
    .summary = "Estimate, generate and adapt fights from a combat matrix.",
    .example = "playfarm encounter generate matrix.h5 --target hard",
    .commands = commands,
};
