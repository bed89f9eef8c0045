#include "models/dungeon/tools/designer/suggestions.h"

#include "analysis/json.h"
#include "models/dungeon/sim/evolve/suggest.h"
#include "models/dungeon/sim/traversal.h"
#include "models/dungeon/tools/designer/request.h"
#include "models/dungeon/tools/room/json.h"

enum { MAX_COUNT = 24, MAX_BINS = 8 };

/** The effort of a search is not the page's to set. */
static bool is_offered(const char *path)
{
    return !g_str_has_prefix(path, "search.");
}

static bool read_overrides(json_t *settings, PfRoomOverrides *overrides, GError **error)
{
    const char *path;
    json_t *value;
    json_object_foreach(settings, path, value)
    {
        const PfAssignment override = {path, json_string_value(value) ?: "", PF_NOWHERE};
        if (!is_offered(path))
            return pf_refuse(error, PF_NOWHERE, "%s cannot be set from the page", path);
        if (!pf_fields_set(pf_room_override_fields, override, overrides, error))
            return false;
    }
    return pf_room_overrides_check(overrides, error);
}

static bool read_dimension(const char *name, PfRoomDimension *dimension, GError **error)
{
    for (*dimension = 0; *dimension < PF_ROOM_DIMENSIONS; ++*dimension)
        if (g_str_equal(pf_room_dimension_names[*dimension], name))
            return true;
    return pf_refuse(error, PF_NOWHERE, "there is no dimension called '%s'", name);
}

static GArray *search(const PfRoom *room, const PfDungeonSuggestRequest *wanted, const json_t *grid,
                      GError **error)
{
    if (!json_is_object(grid))
        return pf_suggest_rooms(room, wanted, error);
    PfDungeonElitesGrid axes = {.bins = pf_asked_number(grid, "bins", 2, MAX_BINS)};
    if (!read_dimension(pf_asked_text(grid, "x"), &axes.x, error) ||
        !read_dimension(pf_asked_text(grid, "y"), &axes.y, error))
        return NULL;
    return pf_suggest_elites(room, wanted, axes, error);
}

static json_t *offers_json(const GArray *suggestions)
{
    json_t *offers = json_array();
    for (guint i = 0; i < suggestions->len; i++) {
        const PfDungeonSuggestion *found = &g_array_index(suggestions, PfDungeonSuggestion, i);
        json_t *offer = json_pack("{s:s,s:o,s:o}", "origin", found->origin, "fitness",
                                  pf_json_number(found->fitness), "bin", pf_spot_json(found->bin));
        json_object_update_new(offer, pf_room_json(&found->room));
        json_array_append_new(offers, offer);
    }
    return offers;
}

json_t *pf_design_suggest(const json_t *request, const gint *cancelled, GError **error)
{
    PfDungeonSuggestRequest wanted = {.overrides = pf_room_overrides_none(),
                                      .count = pf_asked_number(request, "count", 1, MAX_COUNT),
                                      .seed =
                                          (uint64_t)pf_asked_number(request, "seed", 0, INT32_MAX),
                                      .cancelled = cancelled};
    g_autoptr(PfDungeon) dungeon =
        pf_dungeon_from_json(json_object_get(request, "document"), "the drawing", error);
    int index;
    if (dungeon == NULL ||
        !pf_dungeon_choose(dungeon, pf_asked_text(request, "room"), PF_NOWHERE, &index, error) ||
        !read_overrides(json_object_get(request, "settings"), &wanted.overrides, error))
        return NULL;
    g_autofree PfDungeonTraversal *traversal = pf_traversal_dungeon(dungeon);
    const PfRoom room = pf_traversal_room(traversal, dungeon, index);
    wanted.preset = pf_dungeon_room(dungeon, index)->preset;
    wanted.is_fresh = pf_room_is_blank(&room);
    g_autoptr(GArray) found = search(&room, &wanted, json_object_get(request, "grid"), error);
    return found != NULL ? offers_json(found) : NULL;
}

json_t *pf_design_controls(void)
{
    json_t *settings = json_array(), *dimensions = json_array();
    for (const PfParameterField *field = PF_TARGET_FIELDS; field->spec.path != NULL; field++) {
        const PfParameterSpec *spec = &field->spec;
        if (is_offered(spec->path))
            json_array_append_new(settings,
                                  json_pack("{s:s,s:s,s:f,s:f}", "path", spec->path, "help",
                                            spec->help, "min", spec->min, "max", spec->max));
    }
    for (PfRoomDimension i = 0; i < PF_ROOM_DIMENSIONS; i++)
        json_array_append_new(dimensions, json_string(pf_room_dimension_names[i]));
    return json_pack("{s:o,s:o}", "settings", settings, "dimensions", dimensions);
}
