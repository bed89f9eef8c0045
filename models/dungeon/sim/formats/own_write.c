#include "models/dungeon/sim/formats/formats.h"

#include <jansson.h>

/** Plain where YAML would read it back as the same text, and quoted as in JSON otherwise. */
static void put_text(GString *out, const char *before, const char *text, const char *after)
{
    g_string_append(out, before);
    if (g_regex_match_simple("^(?!null$)[A-Za-z0-9][\\w.-]*\\z", text, G_REGEX_RAW, 0)) {
        g_string_append(out, text);
    } else {
        json_t *string = json_string(text);
        char *quoted = json_dumps(string, JSON_ENCODE_ANY);
        g_string_append(out, quoted);
        free(quoted);
        json_decref(string);
    }
    g_string_append(out, after);
}

static void put_spot(GString *out, const char *before, const PfDungeon *dungeon, PfDungeonSpot spot)
{
    g_string_append(out, before);
    put_text(out, "{room: ", pf_dungeon_room(dungeon, spot.room)->name, "");
    g_string_append_printf(out, ", at: [%d, %d]}\n", spot.at.x, spot.at.y);
}

static void put_grids(GString *out, const PfRoom *room)
{
    g_string_append(out, "    tiles: |\n");
    for (int y = 0; y < room->height; y++)
        g_string_append_printf(out, "      %s\n", pf_room_row(room, y).text);
    if (!pf_room_has_locks(room))
        return;
    g_string_append(out, "    locks: |\n");
    for (int y = 0; y < room->height; y++)
        g_string_append_printf(out, "      %s\n", pf_room_lock_row(room, y).text);
}

static void put_room(GString *out, const PfDungeonRoom *room)
{
    put_text(out, "  - name: ", room->name, "\n");
    if (room->has_cell)
        g_string_append_printf(out, "    cell: [%d, %d]\n", room->cell.x, room->cell.y);
    if (room->is_disabled)
        g_string_append(out, "    disabled: true\n");
    if (room->preset != PF_PRESET_DEFAULT)
        put_text(out, "    preset: ", pf_preset_names[room->preset], "\n");
    if (room->room.entrance != PF_NO_TILE) {
        const PfRoomSpot entrance = pf_room_spot(&room->room, room->room.entrance);
        g_string_append_printf(out, "    entrance: [%d, %d]\n", entrance.x, entrance.y);
    }
    if (*room->time != '\0')
        put_text(out, "    time: ", room->time, "\n");
    put_grids(out, &room->room);
    for (int i = 0; i < room->n_entities; i++) {
        const PfDungeonEntity *entity = &room->entities[i];
        put_text(out, i == 0 ? "    entities:\n      - {type: " : "      - {type: ", entity->type,
                 "");
        g_string_append_printf(out, ", at: [%d, %d]}\n", entity->at.x, entity->at.y);
    }
}

char *pf_dungeon_format(const PfDungeon *dungeon)
{
    GString *out = g_string_new(
        "# A playfarm dungeon: . floor, # wall, T treasure, E enemy, D door, B boss.\n");
    g_string_append_printf(out, "format: %d\n", PF_DUNGEON_FORMAT);
    if (*dungeon->name != '\0')
        put_text(out, "name: ", dungeon->name, "\n");
    if (dungeon->columns > 0)
        g_string_append_printf(out, "grid: [%d, %d]\n", dungeon->columns, dungeon->rows);
    if (pf_dungeon_saved_start(dungeon).room != PF_NO_ROOM)
        put_spot(out, "start: ", dungeon, pf_dungeon_saved_start(dungeon));
    g_string_append(out, "rooms:\n");
    for (int i = 0; i < pf_dungeon_size(dungeon); i++)
        put_room(out, pf_dungeon_room(dungeon, i));
    for (size_t i = 0; pf_dungeon_saved_link(dungeon, i) != NULL; i++) {
        const PfDungeonLink *link = pf_dungeon_saved_link(dungeon, i);
        put_spot(out, i == 0 ? "links:\n  - from: " : "  - from: ", dungeon, link->ends[0]);
        put_spot(out, "    to: ", dungeon, link->ends[1]);
        if (*link->id != '\0')
            put_text(out, "    id: ", link->id, "\n");
    }
    return g_string_free(out, FALSE);
}
