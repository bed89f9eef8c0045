#include "models/tools.h"

#include "analysis/draw/canvas.h"
#include "analysis/json.h"
#include "models/level/tools/describe/summary.h"

#include <stdio.h>

static char **settings;
static char *picture;
static gboolean as_json;

static const GOptionEntry options[] = {
    {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &settings,
     "A level.* parameter without the prefix, such as walls.layer=Collision", "NAME=VALUE"},
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &picture, "Draw the level to a .png or .svg", "FILE"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON, for scripts", NULL},
    {0},
};

static bool run(const PfToolCall *call, GError **error)
{
    if (picture != NULL && !pf_canvas_check_name(picture, error))
        return false;
    g_autoptr(PfLevelSummary) summary = pf_level_summarise(call->operands[0], settings, error);
    if (summary == NULL || (picture != NULL && !pf_level_summary_draw(summary, picture, error)))
        return false;
    if (as_json) {
        pf_json_print(call->out, pf_level_summary_json(summary));
    } else {
        g_autofree char *text = pf_level_summary_text(summary);
        fputs(text, call->out);
    }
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
