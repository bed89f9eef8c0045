#include "models/level/sim/formats/tiled/tiled.h"

#include <math.h>

enum { MAX_CLASS_PATH = 200 };

typedef struct {
    double first_gid;
    const PfTiledFile *file;
} Use;

void pf_tiled_free_file(void *data)
{
    PfTiledFile *file = data;
    json_decref(file->root);
    g_hash_table_unref(file->tiles);
    g_array_unref(file->tilesets);
    g_free(file);
}

static PfTiledFile *new_file(PfTiled *tiled, const json_t *root, PfPlace place)
{
    PfTiledFile *file = g_new(PfTiledFile, 1);
    *file = (PfTiledFile){json_incref((json_t *)root), place, g_hash_table_new(NULL, NULL),
                          g_array_new(false, false, sizeof(Use))};
    g_ptr_array_add(tiled->files, file);
    return file;
}

static void index_tile(PfTiledFile *file, double id, json_t *details)
{
    if (id >= 0 && id <= PF_TILED_GID_MASK)
        g_hash_table_insert(file->tiles, GUINT_TO_POINTER((guint)id), details);
}

static PfTiledFile *add_tileset(PfTiled *tiled, const json_t *root, PfPlace place,
                                GError **error G_GNUC_UNUSED)
{
    PfTiledFile *file = new_file(tiled, root, place);
    const json_t *tiles = json_object_get(root, "tiles");
    for (size_t i = 0; i < json_array_size(tiles); i++)
        index_tile(file, pf_member_number(json_array_get(tiles, i), "id", -1),
                   json_array_get(tiles, i));

    /* Before Tiled 1.2, JSON kept the tiles' properties in a map of their own. */
    json_t *old = json_object_get(root, "tileproperties");
    for (void *at = json_object_iter(old); at != NULL; at = json_object_iter_next(old, at)) {
        json_t *details = json_pack("{s:O}", "properties", json_object_iter_value(at));
        json_object_iter_set_new(old, at, details);
        index_tile(file, g_ascii_strtod(json_object_iter_key(at), NULL), details);
    }
    return file;
}

typedef PfTiledFile *Adder(PfTiled *tiled, const json_t *root, PfPlace place, GError **error);

/** Reads each file once, however often it is named. */
static const PfTiledFile *open_file(PfTiled *tiled, const char *reference, PfPlace from,
                                    const char *what, Adder *add, GError **error)
{
    g_autofree char *path = g_strdelimit(g_strdup(reference), "\\", '/');
    const PfInput *input = pf_inputs_open(tiled->inputs, from, path, error);
    if (input == NULL) {
        if (error != NULL && *error != NULL) {
            g_autofree char *cause = (*error)->message;
            (*error)->message = g_strdup_printf("%s; the map needs this %s", cause, what);
        }
        return NULL;
    }
    PfTiledFile *file = g_hash_table_lookup(tiled->opened, input);
    if (file != NULL)
        return file;
    g_autoptr(json_t) root = pf_document_parse(input, error);
    file = root != NULL ? add(tiled, root, pf_place(input->path, 0), error) : NULL;
    g_hash_table_insert(tiled->opened, (void *)input, file);
    return file;
}

static bool use_tileset(PfTiled *tiled, PfTiledFile *user, const json_t *entry, GError **error)
{
    const PfPlace place = pf_element_place(entry, user->place);
    const char *source = pf_member_text(entry, "source");
    Use use = {.first_gid = pf_member_number(entry, "firstgid", 1)};
    if (!(use.first_gid >= 1))
        return pf_refuse(error, place, "a tileset's firstgid must be 1 or more");
    /* Tiled's own tileset for automapping rules is built into the editor. */
    if (*source == '\0' || g_str_has_prefix(source, ":/") || g_str_has_prefix(source, "qrc:"))
        use.file = add_tileset(tiled, entry, user->place, error);
    else
        use.file = open_file(tiled, source, place, "tileset", add_tileset, error);
    g_array_append_val(user->tilesets, use);
    return use.file != NULL;
}

static int compare_uses(const void *first, const void *second)
{
    const double a = ((const Use *)first)->first_gid, b = ((const Use *)second)->first_gid;
    return (a > b) - (a < b);
}

PfTiledFile *pf_tiled_add_file(PfTiled *tiled, const json_t *root, PfPlace place, GError **error)
{
    PfTiledFile *file = new_file(tiled, root, place);
    const json_t *list = json_object_get(root, "tilesets");
    const json_t *only = json_object_get(root, "tileset");
    if (json_is_object(only) && !use_tileset(tiled, file, only, error))
        return NULL;
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!use_tileset(tiled, file, json_array_get(list, i), error))
            return NULL;
    g_array_sort(file->tilesets, compare_uses);
    return file;
}

const PfTiledFile *pf_tiled_open_template(PfTiled *tiled, const char *reference, PfPlace from,
                                          GError **error)
{
    return open_file(tiled, reference, from, "template", pf_tiled_add_file, error);
}

bool pf_tiled_find_tile(const PfTiledFile *file, uint32_t gid, PfPlace place, PfTiledTile *tile,
                        GError **error)
{
    guint low = 0, high = file->tilesets->len;
    while (low < high) {
        const guint middle = (low + high) / 2;
        if (g_array_index(file->tilesets, Use, middle).first_gid <= gid)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return pf_refuse(error, place, "tile %u belongs to no tileset", gid);
    const Use *use = &g_array_index(file->tilesets, Use, low - 1);
    tile->id = gid - (uint32_t)use->first_gid;
    tile->tileset = use->file->root;
    tile->details = g_hash_table_lookup(use->file->tiles, GUINT_TO_POINTER(tile->id));
    return true;
}

PfLevelPoint pf_tiled_tile_size(const PfTiled *tiled, const PfTiledTile *tile)
{
    /* In a collection of images each tile has its own, of which it may use a part. */
    const json_t *own = tile->details;
    const double width = pf_member_number(tile->tileset, "tilewidth", tiled->tile.x);
    const double height = pf_member_number(tile->tileset, "tileheight", tiled->tile.y);
    return (PfLevelPoint){
        pf_member_number(own, "width", pf_member_number(own, "imagewidth", width)),
        pf_member_number(own, "height", pf_member_number(own, "imageheight", height))};
}

const json_t *pf_tiled_collision_objects(const PfTiledTile *tile)
{
    const json_t *group = json_object_get(tile->details, "objectgroup")
                              ?: json_array_get(json_object_get(tile->details, "layers"), 0);
    return json_object_get(group, "objects");
}

const char *pf_tiled_type(const json_t *owner)
{
    return pf_member_text(owner, *pf_member_text(owner, "class") != '\0' ? "class" : "type");
}

static void add_members(PfMap *map, GArray *list, const char *prefix, json_t *members);

/** The members of a class become properties of their own, as in "gives.key". */
static void add_property(PfMap *map, GArray *list, const char *prefix, const char *name,
                         json_t *value)
{
    g_autofree char *path = g_strconcat(prefix, name, NULL);
    if (json_is_object(value) || *pf_member_text(json_array_get(value, 0), "name") != '\0') {
        g_autofree char *inner = g_strdup_printf("%.*s.", MAX_CLASS_PATH, path);
        add_members(map, list, inner, value);
        return;
    }
    g_autofree char *text = pf_value_text(value);
    pf_map_add_property(map, list, path, text);
}

/** A list of {name, value}; or a map, as in JSON for a class, and before Tiled 1.2 for all. */
static void add_members(PfMap *map, GArray *list, const char *prefix, json_t *members)
{
    for (size_t i = 0; i < json_array_size(members); i++) {
        const json_t *member = json_array_get(members, i);
        add_property(map, list, prefix, pf_member_text(member, "name"),
                     json_object_get(member, "properties") ?: json_object_get(member, "value"));
    }
    for (void *at = json_object_iter(members); at != NULL; at = json_object_iter_next(members, at))
        add_property(map, list, prefix, json_object_iter_key(at), json_object_iter_value(at));
}

void pf_tiled_add_properties(PfMap *map, GArray *list, const json_t *owner)
{
    add_members(map, list, "", json_object_get(owner, "properties"));
}
