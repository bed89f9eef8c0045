#include "models/dungeon/tools/designer/suggestions.h"

#include "analysis/json.h"
#include "models/dungeon/sim/evolve/suggest.h"
#include "models/dungeon/sim/traversal.h"
#include "models/dungeon/tools/designer/entities.h"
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

/* A search knows only the doors, so the start and the entities keep their tiles by locks. */
static bool lock_placed(const PfDungeon *dungeon, int index, PfRoom *room)
{
    const PfDungeonRoom *whole = pf_dungeon_room(dungeon, index);
    for (int i = 0; i < whole->n_entities; i++)
        room->locked[pf_room_index(room, whole->entities[i].at)] = true;
    if (dungeon->start.room == index)
        room->locked[pf_room_index(room, dungeon->start.at)] = true;
    return whole->n_entities > 0 || dungeon->start.room == index;
}

static bool reaches_everything(PfDungeon *dungeon, int index, const PfRoom *offer)
{
    PfDungeonRoom *whole = pf_dungeon_room(dungeon, index);
    memcpy(whole->room.tiles, offer->tiles, sizeof offer->tiles);
    g_autofree PfDungeonTraversal *traversal = pf_traversal_dungeon(dungeon);
    for (int i = 0; i < whole->n_entities; i++)
        if (traversal->rooms[index].tile_steps[pf_room_index(offer, whole->entities[i].at)] ==
            PF_NOT_REACHED)
            return false;
    return traversal->reason == NULL && !traversal->rooms[index].has_flaw;
}

/** Keeps up to @count that wall nothing in, if the room as it stands does not. Spoils @dungeon. */
static void keep_open_ones(PfDungeon *dungeon, int index, GArray *found, guint count)
{
    const PfRoom before = pf_dungeon_room(dungeon, index)->room;
    const bool is_open =
        dungeon->start.room == index || reaches_everything(dungeon, index, &before);
    for (guint i = found->len; is_open && i-- > 0;)
        if (!reaches_everything(dungeon, index, &g_array_index(found, PfDungeonSuggestion, i).room))
            g_array_remove_index(found, i);
    g_array_set_size(found, MIN(found->len, count));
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
    PfRoom room = pf_traversal_room(traversal, dungeon, index);
    wanted.preset = pf_dungeon_room(dungeon, index)->preset;
    wanted.is_fresh = pf_room_is_blank(&room);
    const json_t *grid = json_object_get(request, "grid");
    const guint count = json_is_object(grid) ? MAX_BINS * MAX_BINS : (guint)wanted.count;
    const bool has_placed = lock_placed(dungeon, index, &room);
    wanted.count *= has_placed ? 2 : 1;
    g_autoptr(GArray) found = search(&room, &wanted, grid, error);
    if (found != NULL && has_placed)
        keep_open_ones(dungeon, index, found, count);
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
    return json_pack("{s:o,s:o,s:o}", "types", pf_design_types(), "settings", settings,
                     "dimensions", dimensions);
}
