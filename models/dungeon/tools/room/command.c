#include "models/dungeon/tools/room/command.h"

#include "analysis/json.h"
#include "common/base/process.h"
#include "models/dungeon/tools/room/json.h"
#include "models/dungeon/tools/room/result_rooms.h"
#include "models/dungeon/tools/room/text.h"

PfRoomOptions pf_room_options;
static char *reference_path, *bin_text;
static char **where;

const GOptionEntry pf_room_scoring_options[] = {
    {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &pf_room_options.settings,
     "scoring, preset, symmetry, similarity, or one of targets.*, weights.* and search.*",
     "NAME=VALUE"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &pf_room_options.as_json, "Print JSON, for scripts", NULL},
    {0},
};

const GOptionEntry pf_room_choice_options[] = {
    {"room", 0, 0, G_OPTION_ARG_FILENAME, &pf_room_options.name, "One room of a dungeon", "NAME"},
    {0},
};

static const GOptionEntry score_options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &pf_room_options.output,
     "Draw the patterns to a .png or .svg", "FILE"},
    {"reference", 0, 0, G_OPTION_ARG_FILENAME, &reference_path,
     "The room to measure similarity against", "FILE"},
    {0},
};

static const GOptionEntry file_options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &pf_room_options.output,
     "A .dungeon, Eddy's .map or .xml, or Tiled's .tmx or .tmj (default: print ours)", "FILE"},
    {0},
};

static const GOptionEntry export_options[] = {
    {"where", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &where, "Look only in these cells", "NAME=VALUE"},
    {"bin", 0, 0, G_OPTION_ARG_FILENAME, &bin_text, "The elite of this bin, counted from 0", "X,Y"},
    {0},
};

GArray *pf_room_assignments(char **texts, const char *option, GError **error)
{
    g_autoptr(GArray) assignments = g_array_new(FALSE, FALSE, sizeof(PfAssignment));
    for (; texts != NULL && *texts != NULL; texts++) {
        char *sign = strchr(*texts, '=');
        if (sign == NULL) {
            pf_refuse(error, pf_place(option, 0), "expected NAME=VALUE, not '%s'", *texts);
            return NULL;
        }
        *sign = '\0';
        const PfAssignment assignment = {g_strstrip(*texts), g_strstrip(sign + 1),
                                         pf_place(option, 0)};
        g_array_append_val(assignments, assignment);
    }
    return g_steal_pointer(&assignments);
}

bool pf_room_given_overrides(PfRoomOverrides *overrides, GError **error)
{
    *overrides = pf_room_overrides_none();
    g_autoptr(GArray) assignments = pf_room_assignments(pf_room_options.settings, "--set", error);
    for (guint i = 0; assignments != NULL && i < assignments->len; i++)
        if (!pf_fields_set(pf_room_override_fields, g_array_index(assignments, PfAssignment, i),
                           overrides, error))
            return false;
    return assignments != NULL && pf_room_overrides_check(overrides, error);
}

bool pf_room_save(FILE *out, const PfDungeon *dungeon, const char *path, GError **error)
{
    g_autofree char *text = path == NULL ? pf_dungeon_format(dungeon) : NULL, *losses = NULL;
    if (path == NULL)
        return fputs(text, out) >= 0 || pf_fail(error, "cannot write to standard output");
    if (!pf_dungeon_save(dungeon, path, &(PfOutputKind){.noun = "a room"}, &losses, error))
        return false;
    pf_remark("Wrote %s%s%s", path, losses != NULL ? "; its format cannot hold " : "",
              losses ?: "");
    return true;
}

static bool read_reference(const PfRoom *room, PfRoom *reference, GError **error)
{
    const PfPlace place = pf_place(reference_path, 0);
    g_autoptr(PfDungeon) dungeon = pf_dungeon_load(reference_path, error);
    int index;
    if (dungeon == NULL ||
        !pf_dungeon_choose(dungeon, pf_dungeon_size(dungeon) > 1 ? pf_room_options.name : NULL,
                           place, &index, error))
        return false;
    *reference = pf_dungeon_room(dungeon, index)->room;
    return (reference->width == room->width && reference->height == room->height) ||
           pf_refuse(error, place, "the reference must be %d x %d, like the room", room->width,
                     room->height);
}

static bool score_room(FILE *out, const PfDungeon *dungeon, const PfDungeonTraversal *traversal,
                       const PfRoomOverrides *overrides, const char *path, GError **error)
{
    int index;
    PfRoom reference;
    if (!pf_dungeon_choose(dungeon, pf_room_options.name, pf_place(path, 0), &index, error) ||
        (reference_path != NULL &&
         !read_reference(&pf_dungeon_room(dungeon, index)->room, &reference, error)))
        return false;
    if (overrides->similarity && reference_path == NULL)
        return pf_refuse(error, PF_NOWHERE,
                         "similarity needs a room to compare with; give --reference");
    g_autofree PfDungeonScore *score = pf_traversal_score(
        traversal, dungeon, index, overrides, reference_path != NULL ? &reference : NULL);
    g_autofree char *title = g_filename_display_basename(pf_room_options.name ?: path);
    if (pf_room_options.output != NULL &&
        !pf_score_picture(score, title, pf_room_options.output, error))
        return false;
    if (pf_room_options.as_json)
        pf_json_print(out, pf_score_json(score));
    else
        pf_score_print(out, score);
    return true;
}

static bool score(const PfToolCall *call, GError **error)
{
    PfRoomOverrides overrides;
    g_autoptr(PfDungeon) dungeon = pf_room_given_overrides(&overrides, error)
                                       ? pf_dungeon_load(call->operands[0], error)
                                       : NULL;
    if (dungeon == NULL)
        return false;
    g_autofree PfDungeonTraversal *traversal = pf_traversal_dungeon(dungeon);
    if (pf_dungeon_size(dungeon) <= 1 || pf_room_options.name != NULL || reference_path != NULL)
        return score_room(call->out, dungeon, traversal, &overrides, call->operands[0], error);
    g_autofree char *title = g_filename_display_basename(call->operands[0]);
    if (pf_room_options.output != NULL &&
        !pf_dungeon_picture(dungeon, &overrides, title, pf_room_options.output, error))
        return false;
    if (pf_room_options.as_json)
        pf_json_print(call->out, pf_traversal_json(traversal, dungeon, &overrides));
    else
        pf_traversal_print(call->out, traversal, dungeon, &overrides);
    return true;
}

static bool convert(const PfToolCall *call, GError **error)
{
    const char *path = call->operands[1] ?: pf_room_options.output;
    g_autoptr(PfDungeon) dungeon = pf_dungeon_load(call->operands[0], error);
    if (dungeon == NULL || pf_room_options.name == NULL)
        return dungeon != NULL && pf_room_save(call->out, dungeon, path, error);
    int index;
    if (!pf_dungeon_choose(dungeon, pf_room_options.name, pf_place(call->operands[0], 0), &index,
                           error))
        return false;
    const PfDungeonRoom *chosen = pf_dungeon_room(dungeon, index);
    g_autoptr(PfDungeon) alone = pf_dungeon_of_room(&chosen->room, chosen->name);
    pf_dungeon_room(alone, 0)->preset = chosen->preset;
    return pf_room_save(call->out, alone, path, error);
}

static bool export(const PfToolCall *call, GError **error)
{
    PfRoomSpot bin = {0};
    if (bin_text != NULL &&
        !g_regex_match_simple("^\\d{1,4}, *\\d{1,4}$", bin_text, G_REGEX_RAW, 0))
        return pf_refuse(error, pf_place("--bin", 0), "expected two numbers from 0, such as 4,0");
    if (bin_text != NULL)
        bin = (PfRoomSpot){atoi(bin_text), atoi(strchr(bin_text, ',') + 1)};
    g_autoptr(PfResult) result = pf_result_open(call->operands[0], error);
    PfRoom room;
    if (result == NULL ||
        !pf_result_room(result, where, bin_text != NULL ? &bin : NULL, &room, error))
        return false;
    g_autoptr(PfDungeon) dungeon = pf_dungeon_of_room(&room, "room");
    return pf_room_save(call->out, dungeon, pf_room_options.output, error);
}

static const PfCommand score_command = {
    .name = "score",
    .operands = "FILE",
    .summary = "Give a room's or a dungeon's feasibility, patterns and fitness.",
    .example = "playfarm room score hall.map --set preset=small -o hall.png",
    .min_operands = 1,
    .max_operands = 1,
    .options = {score_options, pf_room_scoring_options, pf_room_choice_options, pf_force_options},
    .run_tool = score,
};

static const PfCommand convert_command = {
    .name = "convert",
    .operands = "FILE [OUTPUT]",
    .summary = "Write a room or a dungeon in another format.",
    .example = "playfarm room convert crypt.map -o crypt.tmx",
    .min_operands = 1,
    .max_operands = 2,
    .options = {file_options, pf_room_choice_options, pf_force_options},
    .run_tool = convert,
};

static const PfCommand export_command = {
    .name = "export",
    .operands = "RESULT",
    .summary = "Write the best room of a result, or the elite of a bin.",
    .example = "playfarm room export rooms.h5 --where preset=small -o small.tmx",
    .min_operands = 1,
    .max_operands = 1,
    .options = {file_options, export_options, pf_force_options},
    .run_tool = export,
};

const PfCommand pf_room_command = {
    .name = "room",
    .summary = "Score, evolve and convert dungeon rooms.",
    .example = "playfarm room suggest -o ideas.png",
    .commands = (const PfCommand *const[]){&score_command, &pf_room_suggest_command,
                                           &convert_command, &export_command, NULL},
};
