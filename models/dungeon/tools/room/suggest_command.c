#include "models/dungeon/tools/room/command.h"

#include "analysis/json.h"
#include "common/base/suggest.h"
#include "models/dungeon/tools/room/json.h"
#include "models/dungeon/tools/room/playtest.h"
#include "models/dungeon/tools/room/text.h"

enum { CANDIDATES_PER_SUGGESTION = 4 };

static char *doors, *elites, *save_path;
static char **aims, **play_settings;
static int width = PF_ROOM_USUAL_SIDE, height = PF_ROOM_USUAL_SIDE, count = PF_USUAL_SUGGESTIONS;
static int bins = PF_ELITES_USUAL_BINS, candidates, runs = 200;
static gint64 seed;
static gboolean is_fresh;

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &pf_room_options.output,
     "Draw them to a .png or .svg", "FILE"},
    {"save", 0, 0, G_OPTION_ARG_FILENAME, &save_path,
     "Write each to a file: a.map gives a-1.map, a-2.map ...", "FILE"},
    {"count", 'n', 0, G_OPTION_ARG_INT, &count, "How many (default: 6)", "N"},
    {"seed", 0, 0, G_OPTION_ARG_INT64, &seed, "The seed (default: 0)", "N"},
    {"width", 0, 0, G_OPTION_ARG_INT, &width, "Without a file: tiles across (default: 11)", "N"},
    {"height", 0, 0, G_OPTION_ARG_INT, &height, "Without a file: tiles down (default: 11)", "N"},
    {"doors", 0, 0, G_OPTION_ARG_FILENAME, &doors,
     "Without a file: such as north,south (default: all)", "SIDES"},
    {"fresh", 0, 0, G_OPTION_ARG_NONE, &is_fresh, "Keep only the file's size, doors and locks",
     NULL},
    {"elites", 0, 0, G_OPTION_ARG_FILENAME, &elites,
     "MAP-Elites over two dimensions, such as symmetry,leniency", "X,Y"},
    {"bins", 0, 0, G_OPTION_ARG_INT, &bins, "With --elites: bins along each (default: 5)", "N"},
    {"want", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &aims,
     "Rank by simulated play, such as died=0.2 or finish_time=30", "MEASURE=VALUE"},
    {"play", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &play_settings,
     "With --want: set a parameter of explore", "PATH=VALUE"},
    {"candidates", 0, 0, G_OPTION_ARG_INT, &candidates,
     "With --want: rooms to play (default: 4 per suggestion)", "N"},
    {"runs", 0, 0, G_OPTION_ARG_INT, &runs, "With --want: players in each (default: 200)", "N"},
    {0},
};

static bool check_range(const char *option, int value, int low, int high, GError **error)
{
    return (value >= low && value <= high) ||
           pf_refuse(error, pf_place(option, 0), "must be from %d to %d", low, high);
}

static bool check_options(GError **error)
{
    return check_range("--count", count, 1, PF_MAX_SUGGESTIONS, error) &&
           check_range("--candidates", candidates, 0, PF_MAX_SUGGESTIONS, error) &&
           check_range("--bins", bins, 1, PF_ELITES_MAX_BINS, error) &&
           check_range("--runs", runs, 1, 1000000, error) &&
           (pf_room_options.output == NULL ||
            pf_canvas_check_name(pf_room_options.output, error)) &&
           (save_path == NULL || pf_dungeon_check_name(save_path, error));
}

static bool read_room(const char *path, PfRoom *room, PfDungeonPreset *preset, GError **error)
{
    if (path == NULL) {
        unsigned sides = PF_EVERY_SIDE;
        if (!pf_room_check_size(width, height, PF_NOWHERE, error) ||
            (doors != NULL && !pf_sides_parse(doors, pf_place("--doors", 0), &sides, error)))
            return false;
        *room = pf_room_blank(width, height, sides);
        return true;
    }
    g_autoptr(PfDungeon) dungeon = pf_dungeon_load(path, error);
    int index;
    if (dungeon == NULL ||
        !pf_dungeon_choose(dungeon, pf_room_options.name, pf_place(path, 0), &index, error))
        return false;
    g_autofree PfDungeonTraversal *traversal = pf_traversal_dungeon(dungeon);
    *room = pf_traversal_room(traversal, dungeon, index);
    *preset = pf_dungeon_room(dungeon, index)->preset;
    return true;
}

static GArray *search(const PfRoom *room, const PfDungeonSuggestRequest *request, GError **error)
{
    if (elites == NULL)
        return pf_suggest_rooms(room, request, error);
    g_auto(GStrv) names = g_strsplit(elites, ",", 2);
    int dimensions[2];
    for (guint i = 0; i < 2; i++) {
        const char *name = i < g_strv_length(names) ? g_strstrip(names[i]) : "";
        if ((dimensions[i] = pf_name_index(name, pf_room_dimension_names)) < 0) {
            pf_refuse_unknown(error, pf_place("--elites", 0), "dimension", name,
                              pf_room_dimension_names);
            return NULL;
        }
    }
    return pf_suggest_elites(
        room, request,
        (PfDungeonElitesGrid){(PfRoomDimension)dimensions[0], (PfRoomDimension)dimensions[1], bins},
        error);
}

static bool save_room(FILE *out, const PfRoom *room, guint number, GError **error)
{
    const char *ending = strrchr(save_path, '.');
    g_autofree char *path =
        g_strdup_printf("%.*s-%u%s", (int)(ending - save_path), save_path, number, ending);
    g_autoptr(PfDungeon) dungeon = pf_dungeon_of_room(room, "room");
    return pf_room_save(out, dungeon, path, error);
}

static json_t *describe(const PfDungeonPlaytestResult *result, const PfDungeonPlaytest *playtest,
                        const PfRoom *original, PfDungeonPanel *panel)
{
    const PfDungeonSuggestion *found = &result->suggestion;
    json_t *entry = pf_suggestion_json(found, original), *play = json_object();
    g_autoptr(GString) caption = g_string_new(found->origin);
    if (elites != NULL)
        g_string_printf(caption, "bin %d,%d", found->bin.x, found->bin.y);
    g_string_append_printf(caption, ": %.3f", found->fitness);
    for (guint i = 0; i < playtest->aims->len; i++) {
        const char *measure = g_array_index(playtest->aims, PfAssignment, i).path;
        g_string_append_printf(caption, ", %s %.3g", measure, result->means[i]);
        json_object_set_new(play, measure, pf_json_number(result->means[i]));
    }
    json_object_set_new(entry, "play", play);
    *panel = (PfDungeonPanel){.room = found->room, .cell = {found->bin.x, bins - 1 - found->bin.y}};
    g_strlcpy(panel->caption, caption->str, sizeof panel->caption);
    return entry;
}

static bool present(FILE *out, const GArray *results, const PfDungeonPlaytest *playtest,
                    const PfRoom *original, GError **error)
{
    const bool is_grid = elites != NULL && aims == NULL;
    g_autoptr(GArray) panels = g_array_new(FALSE, TRUE, sizeof(PfDungeonPanel));
    g_array_set_size(panels, is_grid ? results->len : MIN(results->len, (guint)count));
    json_t *list = json_array();
    for (guint i = 0; i < panels->len; i++)
        json_array_append_new(list, describe(&g_array_index(results, PfDungeonPlaytestResult, i),
                                             playtest, original,
                                             &g_array_index(panels, PfDungeonPanel, i)));
    if (pf_room_options.as_json) {
        pf_json_print(out, json_pack("{s:o}", "suggestions", list));
    } else {
        pf_gallery_print(out, panels);
        json_decref(list);
    }
    for (guint i = 0; save_path != NULL && i < panels->len; i++)
        if (!save_room(out, &g_array_index(panels, PfDungeonPanel, i).room, i + 1, error))
            return false;
    if (!is_grid)
        pf_gallery_arrange(panels);
    return pf_room_options.output == NULL ||
           pf_gallery_picture(panels, "Suggestions", "Where each comes from, and its fitness",
                              pf_room_options.output, error);
}

static bool run(const PfToolCall *call, GError **error)
{
    PfDungeonSuggestRequest request = {.seed = (uint64_t)seed, .count = count};
    PfRoom room;
    if (!check_options(error) || !pf_room_given_overrides(&request.overrides, error) ||
        !read_room(call->operands[0], &room, &request.preset, error))
        return false;
    request.is_fresh = is_fresh || pf_room_is_blank(&room);
    if (aims != NULL)
        request.count = candidates > 0 ? MAX(candidates, count) : CANDIDATES_PER_SUGGESTION * count;
    g_autoptr(GArray) wanted = pf_room_assignments(aims, "--want", error);
    g_autoptr(GArray) settings =
        wanted == NULL ? NULL : pf_room_assignments(play_settings, "--play", error);
    g_autoptr(GArray) found = settings == NULL ? NULL : search(&room, &request, error);
    const PfDungeonPlaytest playtest = {wanted, settings, (uint32_t)runs, request.seed};
    g_autoptr(GArray) results = found == NULL ? NULL : pf_trial_rank(&playtest, found, error);
    return results != NULL && present(call->out, results, &playtest, &room, error);
}

const PfCommand pf_room_suggest_command = {
    .name = "suggest",
    .operands = "[FILE]",
    .summary = "Evolve six rooms to start from, or variations of a room.",
    .example =
        "playfarm room suggest hall.dungeon --set symmetry=true --want died=0.2 -o ideas.png",
    .max_operands = 1,
    .options = {options, pf_room_scoring_options, pf_room_choice_options, pf_force_options},
    .run_tool = run,
};
