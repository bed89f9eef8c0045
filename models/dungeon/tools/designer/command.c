#include "models/tools.h"

#include "client/farm/link_options.h"
#include "models/dungeon/tools/designer/designer.h"

static char **settings;
static gboolean as_map;

static const GOptionEntry options[] = {
    {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &settings,
     "A parameter of the playtests, such as level.walls.layer=Collision", "PATH=VALUE"},
    {"entities", 0, 0, G_OPTION_ARG_NONE, &as_map,
     "Edit the entities of a map that could also be read as a dungeon", NULL},
    {0},
};

static bool run(const PfToolCall *call, GError **error)
{
    const PfDesignDocumentChoice choice = {
        .path = call->operands[0], .settings = settings, .as_map = as_map};
    if (as_map && choice.path == NULL)
        return pf_refuse(error, PF_NOWHERE, "--entities needs a map");
    return pf_design(&choice, pf_chosen_link(), call, error);
}

const PfCommand pf_design_command = {
    .name = "design",
    .operands = "[FILE]",
    .summary = "Draw a dungeon in the browser, with suggestions and playtests as you go.\n"
               "Given any other map, it edits the entities. Open the address that it prints.",
    .example = "playfarm design crypt.dungeon",
    .max_operands = 1,
    .options = {options, pf_link_options},
    .run_tool = run,
    .stops_in_order = true,
};
