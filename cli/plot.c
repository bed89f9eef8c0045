#include "cli/commands.h"

#include "analysis/draw/canvas.h"
#include "analysis/plot/plot.h"
#include "cli/tools.h"
#include "cli/view_options.h"

#include <stdio.h>

static char *output;
static char *kind;
static char **minus;
static char *runs;

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
     "A .png or .svg file (default: the result's name with .png)", "FILE"},
    {"kind", 0, 0, G_OPTION_ARG_FILENAME, &kind,
     "heatmap, curves, bars, histogram, overview or observed; over a level: map, paths or "
     "entities; "
     "of a dungeon search: rooms or elites",
     "KIND"},
    {"minus", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &minus, "Over a level: subtract these cells",
     "NAME=VALUE"},
    {"runs", 0, 0, G_OPTION_ARG_FILENAME, &runs,
     "Over a level: draw the paths of these runs, such as 0-9", "LIST"},
    {0},
};

/* A job is often named after its map, which may be a PNG. */
static char *picture_beside(const char *result)
{
    const size_t stem = strlen(result) - (g_str_has_suffix(result, ".h5") ? 3 : 0);
    g_autofree char *path = g_strdup_printf("%.*s.png", (int)stem, result);
    return pf_overwrite_check(path, &pf_picture_kind, NULL)
               ? g_steal_pointer(&path)
               : g_strdup_printf("%.*s-plot.png", (int)stem, result);
}

static bool draw(const PfResult *result, const char *path, GError **error)
{
    const PfModelTools *tools = pf_tools_of(pf_model_tools, result->model);
    const PfPlotRequest request = {&pf_view_request, kind, minus, runs};
    if (tools->pictures != NULL && tools->pictures->suits(result, &request))
        return tools->pictures->draw(tools->model, result, &request, path, error);
    if (minus != NULL || runs != NULL)
        return pf_refuse(error, pf_place(result->path, 0), "the %s model has no level to draw on",
                         result->model);
    return pf_plot(result, &pf_view_request, kind, path, error);
}

static bool run(char **operands, GError **error)
{
    g_autofree char *path = output != NULL ? g_strdup(output) : picture_beside(operands[0]);
    g_autoptr(PfResult) result = pf_result_open(operands[0], error);
    if (result == NULL || !draw(result, path, error))
        return false;
    fprintf(stderr, "Wrote %s\n", path);
    return true;
}

const PfCommand pf_plot_command = {
    .name = "plot",
    .operands = "RESULT",
    .summary = "Draw a result as a PNG or SVG picture.",
    .example = "playfarm plot matrix.h5 --x enemy_rating --y party_strength -o matrix.png",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, pf_measure_options, pf_view_options, pf_force_options},
    .run = run,
};
