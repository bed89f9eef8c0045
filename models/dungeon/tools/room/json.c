#include "models/dungeon/tools/room/json.h"

#include "analysis/json.h"
#include "models/dungeon/sim/formats/files.h"

json_t *pf_spot_json(PfRoomSpot spot)
{
    return json_pack("[i,i]", spot.x, spot.y);
}

json_t *pf_tile_set_json(const PfRoom *room, const PfRoomTileSet *tiles)
{
    json_t *list = json_array();
    for (int i = 0; i < pf_room_area(room); i++)
        if (pf_tile_set_has(tiles, i))
            json_array_append_new(list, pf_spot_json(pf_room_spot(room, i)));
    return list;
}

static json_t *rows_json(const PfRoom *room, PfRoomRow (*row)(const PfRoom *, int))
{
    json_t *rows = json_array();
    for (int y = 0; y < room->height; y++)
        json_array_append_new(rows, json_string(row(room, y).text));
    return rows;
}

json_t *pf_room_json(const PfRoom *room)
{
    return json_pack("{s:o,s:o*,s:o*}", "tiles", rows_json(room, pf_room_row), "locks",
                     pf_room_has_locks(room) ? rows_json(room, pf_room_lock_row) : NULL, "entrance",
                     room->entrance != PF_NO_TILE ? pf_spot_json(pf_room_spot(room, room->entrance))
                                                  : NULL);
}

static const char *unless_empty(const char *text)
{
    return *text != '\0' ? text : NULL;
}

static json_t *dungeon_spot_json(const PfDungeon *dungeon, PfDungeonSpot spot)
{
    if (spot.room == PF_NO_ROOM)
        return NULL;
    return json_pack("{s:s,s:o}", "room", pf_dungeon_room(dungeon, spot.room)->name, "at",
                     pf_spot_json(spot.at));
}

static json_t *entities_json(const PfDungeonRoom *room)
{
    json_t *list = room->n_entities > 0 ? json_array() : NULL;
    for (int i = 0; i < room->n_entities; i++)
        json_array_append_new(list, json_pack("{s:s,s:o}", "type", room->entities[i].type, "at",
                                              pf_spot_json(room->entities[i].at)));
    return list;
}

json_t *pf_dungeon_json(const PfDungeon *dungeon)
{
    json_t *rooms = json_array(), *links = json_array();
    for (int i = 0; i < pf_dungeon_size(dungeon); i++) {
        const PfDungeonRoom *room = pf_dungeon_room(dungeon, i);
        json_t *entry = json_pack(
            "{s:s,s:o*,s:o*,s:b,s:s,s:s*}", "name", room->name, "entities", entities_json(room),
            "cell", room->has_cell ? pf_spot_json(room->cell) : NULL, "disabled", room->is_disabled,
            "preset", pf_preset_names[room->preset], "time", unless_empty(room->time));
        json_object_update_new(entry, pf_room_json(&room->room));
        json_array_append_new(rooms, entry);
    }
    for (size_t i = 0; pf_dungeon_saved_link(dungeon, i) != NULL; i++) {
        const PfDungeonLink *link = pf_dungeon_saved_link(dungeon, i);
        json_array_append_new(links, json_pack("{s:o,s:o,s:s*}", "from",
                                               dungeon_spot_json(dungeon, link->ends[0]), "to",
                                               dungeon_spot_json(dungeon, link->ends[1]), "id",
                                               unless_empty(link->id)));
    }
    return json_pack(
        "{s:i,s:s*,s:o*,s:o*,s:o,s:o}", "format", PF_DUNGEON_FORMAT, "name",
        unless_empty(dungeon->name), "grid",
        dungeon->columns > 0 ? pf_spot_json((PfRoomSpot){dungeon->columns, dungeon->rows}) : NULL,
        "start", dungeon_spot_json(dungeon, pf_dungeon_saved_start(dungeon)), "rooms", rooms,
        "links", links);
}

PfDungeon *pf_dungeon_from_json(const json_t *root, const char *source, GError **error)
{
    char *text = json_dumps(root, JSON_ENCODE_ANY) ?: strdup("{}");
    g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(text, strlen(text), free, text);
    return pf_dungeon_parse(bytes, source, error);
}

bool pf_room_from_json(const json_t *root, const char *source, PfRoom *room, GError **error)
{
    json_t *wrapped = json_pack("{s:[O?]}", "rooms", root);
    g_autoptr(PfDungeon) dungeon = pf_dungeon_from_json(wrapped, source, error);
    json_decref(wrapped);
    if (dungeon != NULL)
        *room = pf_dungeon_room(dungeon, 0)->room;
    return dungeon != NULL;
}

json_t *pf_flaw_json(const PfRoom *room, const PfDungeonFlaw *flaw)
{
    return json_pack("{s:s,s:s,s:o}", "kind", pf_flaw_names[flaw->kind], "reason", flaw->reason,
                     "tiles", pf_tile_set_json(room, &flaw->tiles));
}

json_t *pf_traversal_json(const PfDungeonTraversal *traversal, const PfDungeon *dungeon,
                          const PfRoomOverrides *overrides)
{
    json_t *rooms = json_array(), *problems = json_array();
    if (traversal->reason != NULL)
        json_array_append_new(problems, json_pack("{s:n,s:s,s:s,s:[]}", "room", "kind", "no_start",
                                                  "reason", traversal->reason, "tiles"));
    for (int i = 0; i < pf_dungeon_size(dungeon); i++) {
        const PfDungeonRoom *room = pf_dungeon_room(dungeon, i);
        const PfDungeonTraversedRoom *toured = &traversal->rooms[i];
        if (room->is_disabled)
            continue;
        json_t *entry =
            json_pack("{s:s,s:o?,s:o?}", "name", room->name, "cell",
                      room->has_cell ? pf_spot_json(room->cell) : NULL, "steps",
                      toured->steps != PF_NOT_REACHED ? json_integer(toured->steps) : NULL);
        g_autofree PfDungeonScore *score =
            pf_traversal_score(traversal, dungeon, i, overrides, NULL);
        json_object_update_new(entry, pf_score_json(score));
        json_array_append_new(rooms, entry);
        if (toured->has_flaw) {
            json_t *problem = json_pack("{s:s}", "room", room->name);
            json_object_update_new(problem, pf_flaw_json(&room->room, &toured->flaw));
            json_array_append_new(problems, problem);
        }
    }
    return json_pack("{s:b,s:o,s:o?,s:i,s:o}", "feasible", traversal->is_feasible, "problems",
                     problems, "start", dungeon_spot_json(dungeon, traversal->start),
                     "longest_walk", traversal->longest_walk, "rooms", rooms);
}

json_t *pf_suggestion_json(const PfDungeonSuggestion *suggestion, const PfRoom *original)
{
    g_autofree PfDungeonScore *score =
        pf_score_room(&suggestion->room, &suggestion->objective, original, NULL);
    return json_pack("{s:s,s:o*,s:o,s:o,s:o}", "origin", suggestion->origin, "bin",
                     g_str_equal(suggestion->origin, "elite") ? pf_spot_json(suggestion->bin)
                                                              : NULL,
                     "fitness", pf_json_number(suggestion->fitness), "room",
                     pf_room_json(&suggestion->room), "score", pf_score_json(score));
}
