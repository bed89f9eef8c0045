#include "models/dungeon/sim/formats/formats.h"

#include "common/base/suggest.h"
#include "common/input/node.h"

#include <libxml/parser.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlParserCtxt, xmlFreeParserCtxt)

const char *const pf_eddy_tile_names[] = {"FLOOR",      "WALL", "TREASURE", "ENEMY", "DOOR",
                                          "ENEMY_BOSS", "HERO", "NONE",     NULL};

/** Runs the statement that follows for each element under the child of @parent called @list. */
#define FOR_EACH_MEMBER(item, parent, list)                                           \
    for (xmlNodePtr item = xmlFirstElementChild(child(parent, list)); (item) != NULL; \
         (item) = xmlNextElementSibling(item))

static bool is_called(const xmlChar *name, const char *wanted)
{
    return g_ascii_strcasecmp((const char *)name, wanted) == 0;
}

static xmlNode *child(xmlNode *parent, const char *name)
{
    xmlNode *node = xmlFirstElementChild(parent);
    while (node != NULL && !is_called(node->name, name))
        node = xmlNextElementSibling(node);
    return node;
}

static PfPlace place_of(const xmlNode *node)
{
    return (PfPlace){node->doc->_private, (uint32_t)xmlGetLineNo(node)};
}

/** Returns "" for one that is absent. */
static const char *attribute(const xmlNode *node, const char *name)
{
    for (const xmlAttr *each = node->properties; each != NULL; each = each->next)
        if (is_called(each->name, name) && each->children != NULL &&
            each->children->content != NULL)
            return (const char *)each->children->content;
    return "";
}

static bool read_number(const xmlNode *node, const char *name, int *value, GError **error)
{
    gint64 number;
    if (!g_ascii_string_to_signed(attribute(node, name), 10, -1000000, 1000000, &number, NULL))
        return pf_refuse(error, place_of(node), "<%s> needs a whole number in %s", node->name,
                         name);
    *value = (int)number;
    return true;
}

static bool read_spot(const xmlNode *node, const char *prefix, const PfRoom *room, PfRoomSpot *spot,
                      GError **error)
{
    g_autofree char *x = g_strconcat(prefix, "X", NULL), *y = g_strconcat(prefix, "Y", NULL);
    if (!read_number(node, x, &spot->x, error) || !read_number(node, y, &spot->y, error))
        return false;
    return pf_room_contains(room, *spot) ||
           pf_refuse(error, place_of(node), "%d, %d is outside the room, which is %d x %d", spot->x,
                     spot->y, room->width, room->height);
}

static void *start_library(void *unused)
{
    xmlInitParser();
    return unused;
}

/** Loads no DTD and expands no entity. */
static xmlDoc *parse(const PfInput *file, GError **error)
{
    static GOnce once = G_ONCE_INIT;
    g_once(&once, start_library, NULL);
    size_t size;
    const char *data = g_bytes_get_data(file->bytes, &size);
    if (size == 0 || size > PF_DUNGEON_MAX_BYTES || memmem(data, size, "<!ENTITY", 8) != NULL) {
        pf_refuse(error, pf_place(file->path, 0),
                  "this is none of Eddy's files: it is empty, is over %d MB "
                  "or declares XML entities",
                  PF_DUNGEON_MAX_BYTES >> 20);
        return NULL;
    }
    g_autoptr(xmlParserCtxt) parser = xmlNewParserCtxt();
    xmlDoc *document = xmlCtxtReadMemory(parser, data, (int)size, NULL, "UTF-8",
                                         XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING |
                                             XML_PARSE_BIG_LINES);
    if (document != NULL) {
        document->_private = (void *)file->path;
        return document;
    }
    const xmlError *trouble = xmlCtxtGetLastError(parser) ?: &(xmlError){0};
    const char *cause = trouble->message ?: "";
    g_autofree char *valid = g_utf8_make_valid(cause, (gssize)strcspn(cause, "\n"));
    pf_refuse(error, pf_place(file->path, (uint32_t)trouble->line), "this is not valid XML: %s",
              valid);
    return NULL;
}

typedef struct {
    PfRoom room;
    PfRoomTileSet given;
    int hero;
} Draft;

static bool read_tile(const xmlNode *node, Draft *draft, GError **error)
{
    PfRoomSpot spot;
    if (!read_spot(node, "Pos", &draft->room, &spot, error))
        return false;
    const int index = pf_room_index(&draft->room, spot);
    const int kind = pf_name_index(attribute(node, "value"), pf_eddy_tile_names);
    if (kind < 0)
        return pf_refuse_unknown(error, place_of(node), "tile", attribute(node, "value"),
                                 pf_eddy_tile_names);
    if (pf_tile_set_has(&draft->given, index))
        return pf_refuse(error, place_of(node), "the tile at %d, %d is given twice", spot.x,
                         spot.y);
    pf_tile_set_add(&draft->given, index);
    draft->room.tiles[index] = (uint8_t)(kind < PF_ROOM_TILE_KINDS ? kind : PF_ROOM_TILE_FLOOR);
    if (kind == PF_EDDY_HERO)
        draft->hero = index;
    const char *lock = attribute(node, "immutable");
    return *lock == '\0' ||
           pf_text_flag(lock, "immutable", place_of(node), &draft->room.locked[index], error);
}

static bool read_boss(const xmlNode *node, PfRoom *room, GError **error)
{
    PfRoomSpot centre;
    if (g_ascii_strcasecmp(attribute(node, "value"), pf_eddy_tile_names[PF_ROOM_TILE_BOSS]) != 0)
        return pf_refuse(error, place_of(node),
                         "unknown custom tile '%s'; the only one is ENEMY_BOSS",
                         attribute(node, "value"));
    if (!read_spot(node, "center", room, &centre, error))
        return false;
    if (pf_room_side_of(room, centre) != PF_NO_SIDE)
        return pf_refuse(error, place_of(node),
                         "a boss centred on the border does not fit in the room");
    for (int i = 0; i < 9; i++)
        room->tiles[pf_room_index(room, (PfRoomSpot){centre.x + i / 3 - 1, centre.y + i % 3 - 1})] =
            PF_ROOM_TILE_BOSS;
    return true;
}

static bool read_draft(xmlNode *root, Draft *draft, GError **error)
{
    int width, height;
    if (!is_called(root->name, "Room"))
        return pf_refuse(error, place_of(root), "expected Eddy's <Room>, but found <%s>",
                         root->name);
    if (!read_number(root, "width", &width, error) ||
        !read_number(root, "height", &height, error) ||
        !pf_room_check_size(width, height, place_of(root), error))
        return false;
    *draft = (Draft){.room = pf_room_blank(width, height, 0), .hero = PF_NO_TILE};
    FOR_EACH_MEMBER (tile, root, "Tiles")
        if (!read_tile(tile, draft, error))
            return false;
    for (int i = 0; i < width * height; i++)
        if (!pf_tile_set_has(&draft->given, i))
            return pf_refuse(error, place_of(root),
                             "the grid is ragged: the room is %d x %d, but has "
                             "no tile at %d, %d",
                             width, height, i / height, i % height);
    FOR_EACH_MEMBER (custom, root, "Customs")
        if (!read_boss(custom, &draft->room, error))
            return false;
    return true;
}

static bool add_room(xmlNode *root, const char *name, PfDungeon *dungeon, GError **error)
{
    Draft draft;
    if (!read_draft(root, &draft, error))
        return false;
    PfDungeonRoom *room =
        pf_dungeon_add(dungeon, *name != '\0' ? name : "room", &draft.room, place_of(root), error);
    if (room == NULL)
        return false;
    if (strlen(attribute(root, "time")) < sizeof room->time)
        g_strlcpy(room->time, attribute(root, "time"), sizeof room->time);
    if (draft.hero != PF_NO_TILE)
        dungeon->start =
            (PfDungeonSpot){pf_dungeon_size(dungeon) - 1, pf_room_spot(&draft.room, draft.hero)};
    return true;
}

/** The N of a file called room-@id_N.xml, or -1. */
static int64_t state_of(const char *name, const char *id)
{
    g_autofree char *prefix = g_strdup_printf("room-%s_", id);
    if (g_ascii_strncasecmp(name, prefix, strlen(prefix)) != 0)
        return -1;
    const char *number = name + strlen(prefix);
    const size_t digits = strspn(number, "0123456789");
    return digits > 0 && digits < 18 && g_ascii_strcasecmp(number + digits, ".xml") == 0
               ? g_ascii_strtoll(number, NULL, 10)
               : -1;
}

int64_t pf_eddy_latest_state(const char *folder, const char *id, char **name)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    int64_t latest = -1;
    for (const char *entry; listing != NULL && (entry = g_dir_read_name(listing)) != NULL;) {
        if (state_of(entry, id) > latest) {
            latest = state_of(entry, id);
            g_free(*name);
            *name = g_strdup(entry);
        }
    }
    return latest;
}

/** A worker has no folder to look in, but the job holds just the file that the client found. */
static const PfInput *open_room(const xmlNode *node, PfInputs *inputs, const GPtrArray *recorded,
                                GError **error)
{
    const char *id = attribute(node, "ID");
    for (guint i = 0; i < recorded->len; i++) {
        const char *path = ((const PfInput *)recorded->pdata[i])->name;
        const char *name = strrchr(path, '/') != NULL ? strrchr(path, '/') + 1 : path;
        if (state_of(name, id) >= 0 && pf_inputs_find(inputs, place_of(node), name) != NULL)
            return pf_inputs_find(inputs, place_of(node), name);
    }
    g_autofree char *folder = g_path_get_dirname(place_of(node).file), *name = NULL;
    if (pf_eddy_latest_state(folder, id, &name) >= 0)
        return pf_inputs_open(inputs, place_of(node), name, error);
    pf_refuse(error, place_of(node),
              "the room's file is missing: there is no room-%s_N.xml beside this one", id);
    return NULL;
}

static bool read_end(const xmlNode *node, const char *room_key, const char *prefix,
                     const PfDungeon *dungeon, PfDungeonSpot *end, GError **error)
{
    end->room = pf_dungeon_find(dungeon, attribute(node, room_key));
    if (end->room == PF_NO_ROOM)
        return pf_refuse(error, place_of(node),
                         "%s names '%s', which is not among the dungeon's rooms", room_key,
                         attribute(node, room_key));
    return read_spot(node, prefix, &pf_dungeon_room(dungeon, end->room)->room, &end->at, error);
}

static void keep_id(const xmlNode *node, char id[PF_DUNGEON_MAX_NAME + 1])
{
    if (strlen(attribute(node, "ID")) <= PF_DUNGEON_MAX_NAME)
        g_strlcpy(id, attribute(node, "ID"), PF_DUNGEON_MAX_NAME + 1);
}

static bool read_dungeon(xmlNode *root, PfInputs *inputs, PfDungeon *dungeon, GError **error)
{
    g_autoptr(GPtrArray) recorded = pf_inputs_list(inputs);
    keep_id(root, dungeon->name);
    FOR_EACH_MEMBER (room, root, "Rooms") {
        const PfInput *file = open_room(room, inputs, recorded, error);
        g_autoptr(xmlDoc) document = file == NULL ? NULL : parse(file, error);
        if (document == NULL ||
            !add_room(xmlDocGetRootElement(document), attribute(room, "ID"), dungeon, error))
            return false;
    }
    FOR_EACH_MEMBER (connection, root, "Connections") {
        PfDungeonSpot from, to;
        if (!read_end(connection, "From", "FromPos", dungeon, &from, error) ||
            !read_end(connection, "to", "toPos", dungeon, &to, error))
            return false;
        PfDungeonLink *link = pf_dungeon_join(dungeon, from, to, place_of(connection), error);
        if (link == NULL)
            return false;
        keep_id(connection, link->id);
    }
    const xmlNode *start = child(root, "Init");
    return start == NULL || g_ascii_strcasecmp(attribute(start, "ROOM_ID"), "NULL") == 0 ||
           read_end(start, "ROOM_ID", "Pos", dungeon, &dungeon->start, error);
}

PfDungeon *pf_read_eddy_xml(const PfInput *file, PfInputs *inputs, GError **error)
{
    g_autoptr(xmlDoc) document = parse(file, error);
    if (document == NULL)
        return NULL;
    xmlNode *root = xmlDocGetRootElement(document);
    g_autoptr(PfDungeon) dungeon = pf_dungeon_new();
    const bool is_read = is_called(root->name, "Dungeon")
                             ? read_dungeon(root, inputs, dungeon, error)
                             : add_room(root, attribute(root, "ID"), dungeon, error);
    return is_read ? g_steal_pointer(&dungeon) : NULL;
}
