#include "models/dungeon/sim/formats/formats.h"

#define PROLOGUE(root)                                                              \
    "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"no\"?>\n<!DOCTYPE " root \
    " SYSTEM \"room.dtd\">\n"

static void put(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void put(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, escaped);
}

/** Eddy wants a UUID. Any other name gives one that is the same whenever this file is written. */
static char *id_for(const char *name, const PfDungeonOutput *output)
{
    if (g_uuid_string_is_valid(name))
        return g_strdup(name);
    g_autofree char *file = g_path_get_basename(output->path),
                    *key = g_strconcat(file, "/", name, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    return g_strdup_printf("%.8s-%.4s-4%.3s-8%.3s-%.12s", hash, hash + 8, hash + 12, hash + 15,
                           hash + 18);
}

static void put_bosses(GString *out, const PfRoom *room)
{
    PfRoomSpot centres[PF_ROOM_MAX_BOSSES];
    const int count = pf_room_bosses(room, centres);
    g_string_append(out, count == 0 ? "    <Customs/>\n" : "    <Customs>\n");
    for (int i = 0; i < count; i++)
        put(out,
            "        <Custom centerX=\"%d\" centerY=\"%d\" immutable=\"true\" "
            "value=\"ENEMY_BOSS\"/>\n",
            centres[i].x, centres[i].y);
    g_string_append(out, count == 0 ? "" : "    </Customs>\n");
}

static void put_room(GString *out, const PfDungeon *dungeon, int index, PfDungeonOutput *output)
{
    const PfDungeonRoom *entry = pf_dungeon_room(dungeon, index);
    const PfRoom *room = &entry->room;
    g_autofree char *id = id_for(entry->name, output);
    put(out,
        PROLOGUE("Room") "<Room ID=\"%s\" height=\"%d\" time=\"%s\" width=\"%d\">\n"
                         "    <Dimensions>\n"
                         "        <Dimension name=\"SIMILARITY\" value=\"-1.0\"/>\n"
                         "        <Dimension name=\"SYMMETRY\" value=\"-1.0\"/>\n"
                         "    </Dimensions>\n    <Tiles>\n",
        id, room->height, *entry->time != '\0' ? entry->time : "1970-01-01 00:00:00.0",
        room->width);
    for (int i = 0; i < pf_room_area(room); i++) {
        const PfRoomSpot spot = {i % room->width, i / room->width};
        const PfRoomTile tile = pf_room_tile(room, spot);
        const bool is_start =
            dungeon->start.room == index && pf_spot_equal(dungeon->start.at, spot);
        put(out, "        <Tile PosX=\"%d\" PosY=\"%d\" immutable=\"%s\" value=\"%s\"/>\n", spot.x,
            spot.y, room->locked[pf_room_index(room, spot)] ? "true" : "false",
            pf_eddy_tile_names[is_start && tile == PF_ROOM_TILE_FLOOR ? PF_EDDY_HERO : tile]);
        pf_output_lose(output,
                       is_start && tile != PF_ROOM_TILE_FLOOR && pf_dungeon_is_lone_room(dungeon),
                       "the start");
    }
    g_string_append(out, "    </Tiles>\n");
    put_bosses(out, room);
    g_string_append(out, "</Room>\n");

    PfRoom unchosen = *room;
    unchosen.entrance = PF_NO_TILE;
    pf_output_lose(output, pf_room_entrance(&unchosen) != pf_room_entrance(room),
                   "chosen entrances");
    pf_output_lose(output, entry->preset != PF_PRESET_DEFAULT, "presets");
}

/** Becomes the room's latest state in the folder, so no earlier one is replaced. */
static void put_room_file(const PfDungeon *dungeon, int index, PfDungeonOutput *output)
{
    const PfDungeonRoom *room = pf_dungeon_room(dungeon, index);
    pf_output_lose(output, room->is_disabled, "disabled rooms");
    if (room->is_disabled)
        return;
    g_autofree char *id = id_for(room->name, output), *folder = g_path_get_dirname(output->path),
                    *latest = NULL;
    const long long state = pf_eddy_latest_state(folder, id, &latest) + 1;
    GString *text = g_string_new(NULL);
    put_room(text, dungeon, index, output);
    g_hash_table_insert(output->others, g_strdup_printf("room-%s_%lld.xml", id, state),
                        g_string_free_to_bytes(text));
    put(output->text, "        <Room ID=\"%s\"/>\n", id);
    pf_output_lose(output, !g_str_equal(id, room->name), "the rooms' names");
    pf_output_lose(output, room->has_cell, "the rooms' cells");
}

static void put_link(const PfDungeon *dungeon, size_t index, PfDungeonOutput *output)
{
    const PfDungeonLink *link = pf_dungeon_link_at(dungeon, index);
    g_autofree char *from = id_for(pf_dungeon_room(dungeon, link->ends[0].room)->name, output);
    g_autofree char *to = id_for(pf_dungeon_room(dungeon, link->ends[1].room)->name, output);
    g_autofree char *id =
        *link->id != '\0' ? g_strdup(link->id) : g_strdup_printf("link%zu", index + 1);
    put(output->text,
        "        <Connection From=\"%s\" FromPosX=\"%d\" FromPosY=\"%d\" ID=\"%s\" to=\"%s\" "
        "toPosX=\"%d\" toPosY=\"%d\"/>\n",
        from, link->ends[0].at.x, link->ends[0].at.y, id, to, link->ends[1].at.x,
        link->ends[1].at.y);
}

bool pf_write_eddy_xml(const PfDungeon *dungeon, PfDungeonOutput *output,
                       GError **error G_GNUC_UNUSED)
{
    GString *out = output->text;
    if (pf_dungeon_is_lone_room(dungeon)) {
        put_room(out, dungeon, 0, output);
        return true;
    }
    g_autofree char *id = id_for(dungeon->name, output);
    put(out, PROLOGUE("Dungeon") "<Dungeon ID=\"%s\">\n    <Rooms>\n", id);
    for (int i = 0; i < pf_dungeon_size(dungeon); i++)
        put_room_file(dungeon, i, output);
    g_string_append(out, "    </Rooms>\n    <Connections>\n");
    for (size_t i = 0; i < dungeon->links->len; i++)
        put_link(dungeon, i, output);
    g_string_append(out, "    </Connections>\n");
    if (dungeon->start.room == PF_NO_ROOM) {
        g_string_append(out, "    <Init ROOM_ID=\"NULL\"/>\n");
    } else {
        g_autofree char *room = id_for(pf_dungeon_room(dungeon, dungeon->start.room)->name, output);
        put(out, "    <Init PosX=\"%d\" PosY=\"%d\" ROOM_ID=\"%s\"/>\n", dungeon->start.at.x,
            dungeon->start.at.y, room);
    }
    g_string_append(out, "</Dungeon>\n");
    return true;
}
