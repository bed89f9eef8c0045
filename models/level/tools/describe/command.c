#include "models/tools.h"

#include "analysis/draw/canvas.h"
#include "analysis/json.h"
#include "models/level/tools/describe/summary.h"

#include <stdio.h>

static char **settings;
static char *picture, *pairs;
static gboolean as_json;

static const GOptionEntry options[] = {
    {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &settings,
     "A level.* parameter without the prefix, such as walls.layer=Collision", "NAME=VALUE"},
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &picture, "Draw the level to a .png or .svg", "FILE"},
    {"paths", 0, 0, G_OPTION_ARG_FILENAME, &pairs,
     "Measure the walk for each row of a CSV file: x1,y1,z1,x2,y2,z2", "FILE"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON, for scripts", NULL},
    {0},
};

static void print_walks(FILE *out, const json_t *walks)
{
    for (size_t i = 0; i < json_array_size(walks); i++)
        if (json_is_null(json_array_get(walks, i)))
            fputs("no way\n", out);
        else
            fprintf(out, "%.1f m\n", json_number_value(json_array_get(walks, i)));
}

static bool run(const PfToolCall *call, GError **error)
{
    if (picture != NULL && !pf_canvas_check_name(picture, error))
        return false;
    g_autoptr(PfLevelSummary) summary = pf_level_summarise(call->operands[0], settings, error);
    if (summary == NULL || (picture != NULL && !pf_level_summary_draw(summary, picture, error)))
        return false;
    json_t *walks = pairs != NULL ? pf_level_summary_walks(summary, pairs, error) : NULL;
    if (pairs != NULL && walks == NULL)
        return false;
    if (as_json) {
        json_t *root = pf_level_summary_json(summary);
        if (walks != NULL)
            json_object_set(root, "paths", walks);
        pf_json_print(call->out, root);
    } else if (walks != NULL) {
        print_walks(call->out, walks);
    } else {
        g_autofree char *text = pf_level_summary_text(summary);
        fputs(text, call->out);
    }
    json_decref(walks);
    return true;
}

const PfCommand pf_level_command = {
    .name = "level",
    .operands = "FILE",
    .summary = "Say what is understood of a map, or draw it.",
    .example = "playfarm level keep.tmx --set walls.layer=Collision -o map.png",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, pf_force_options},
    .run_tool = run,
};
