#include "models/level/sim/formats/mesh.h"

#include "models/level/sim/meaning/meaning.h"
#include "models/level/sim/words.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <zstd.h>

/** What a job holds under the mesh's own name. */
static const char STAND_IN[] =
    "playfarm baked this mesh; the .floors files beside it hold its ground.\n";

static PfMeshBaker *baker;

void pf_set_mesh_baker(PfMeshBaker *bake)
{
    baker = bake;
}

bool pf_is_mesh_name(const char *path)
{
    return pf_words_contain("glb gltf obj fbx", strrchr(path, '.'));
}

/** Editors number the copies of a node: "Coin.001", "Coin (2)" and "Coin_3" are of one type. */
static char *type_of(const char *name)
{
    size_t length = strlen(name);
    while (length > 1 && strchr("0123456789()._- ", name[length - 1]) != NULL)
        length--;
    return g_strndup(name, length);
}

typedef struct {
    const PfLevelSettings *settings;
    const PfLevelRequest *request;
} Meanings;

static bool is_ground(const char *name, const void *data)
{
    const Meanings *meanings = data;
    g_autofree char *type = type_of(name);
    return pf_is_part_of_ground(meanings->settings, meanings->request,
                                &(PfMapObject){.name = name, .type = type});
}

/** The name of the baked file. It differs for all settings that bake otherwise. */
static char *baked_name(const char *path, const PfLevelSettings *settings)
{
    const PfMeshSettings *mesh = &settings->mesh;
    const double numbers[] = {mesh->scale,  mesh->navigation,
                              mesh->up,     mesh->radius,
                              mesh->height, mesh->climb,
                              mesh->slope,  settings->has_tile_size ? settings->tile_size : 0};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        g_string_append_printf(text, "%.0f ", isnan(numbers[i]) ? -1 : numbers[i] * 1e9);
    guint rules = 0; /* In any order. */
    for (guint i = 0; i < settings->rules->len; i++) {
        const PfTypeRule *rule = settings->rules->pdata[i];
        g_autofree char *line =
            g_strconcat(rule->key, "/", rule->detail ?: "", "=", rule->type.text, NULL);
        g_autofree char *folded = pf_words_fold(line);
        rules += g_str_hash(folded) * g_str_hash(folded);
    }
    g_string_append_printf(text, "%u", rules);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
    g_autofree char *name = g_path_get_basename(path);
    return g_strdup_printf("%s.%.10s.floors", name, digest);
}

static bool is_stand_in(const char *path)
{
    char head[sizeof STAND_IN] = "";
    FILE *file = fopen(path, "rbe");
    const size_t length = file != NULL ? fread(head, 1, sizeof head - 1, file) : 0;
    if (file != NULL)
        fclose(file);
    return length == sizeof head - 1 && strcmp(head, STAND_IN) == 0;
}

static GBytes *pack(GBytes *bytes)
{
    const size_t room = ZSTD_compressBound(g_bytes_get_size(bytes));
    void *packed = g_malloc(room);
    const size_t size =
        ZSTD_compress(packed, room, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 3);
    return g_bytes_new_take(g_realloc(packed, size), size);
}

/** Returns the baked file, and sets @place to the mesh's. */
static const PfInput *open_baked(PfInputs *inputs, const Meanings *meanings, PfPlace *place,
                                 GError **error)
{
    const PfLevelSettings *settings = meanings->settings;
    const PfAssignment mesh = settings->map;
    g_autofree char *path = pf_input_path(mesh.place, mesh.text);
    const bool can_bake = baker != NULL && !pf_inputs_are_sealed(inputs) &&
                          g_file_test(path, G_FILE_TEST_IS_REGULAR) && !is_stand_in(path);
    if (baker == NULL && !pf_inputs_are_sealed(inputs)) {
        pf_refuse(error, mesh.place,
                  "this playfarm was built without Assimp and Recast, which read meshes; in its "
                  "source folder, run: deploy/install-deps.sh meshes && make");
        return NULL;
    }
    g_autoptr(GBytes) stand_in = g_bytes_new_static(STAND_IN, strlen(STAND_IN));
    const PfInput *file = pf_inputs_find(inputs, mesh.place, mesh.text);
    if (file == NULL)
        file = can_bake ? pf_inputs_put(inputs, mesh.place, mesh.text, stand_in, error)
                        : pf_inputs_open(inputs, mesh.place, mesh.text, error);
    if (file == NULL)
        return NULL;
    *place = pf_place(file->path, 0);
    g_autofree char *name = baked_name(file->path, settings);
    if (!can_bake || pf_inputs_find(inputs, *place, name) != NULL)
        return pf_inputs_open(inputs, *place, name, error);
    const PfBakeRequest request = {path, settings->mesh,
                                   settings->has_tile_size ? settings->tile_size : NAN, is_ground,
                                   meanings};
    g_autoptr(GBytes) baked = baker(&request, error);
    g_autoptr(GBytes) packed = baked != NULL ? pack(baked) : NULL;
    return packed != NULL ? pf_inputs_put(inputs, *place, name, packed, error) : NULL;
}

static GVariant *unpack(GBytes *packed)
{
    const void *data = g_bytes_get_data(packed, NULL);
    const unsigned long long size = ZSTD_getFrameContentSize(data, g_bytes_get_size(packed));
    if (size > PF_INPUT_MAX_BYTES)
        return NULL;
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_malloc0(size), size);
    if (ZSTD_decompress((void *)g_bytes_get_data(bytes, NULL), size, data,
                        g_bytes_get_size(packed)) != size)
        return NULL;
    return g_variant_ref_sink(
        g_variant_new_from_bytes(G_VARIANT_TYPE(PF_BAKED_MESH), bytes, false));
}

typedef struct {
    uint32_t up;
    double tile_size, east, north, base, unit, eye;
    GVariant *floors, *seams, *nodes;

    PfLevelFloor kept[PF_MESH_MAX_FLOORS];
    uint32_t n_kept;
    const PfLevelFloor *of_source[PF_MESH_MAX_FLOORS]; /* NULL for one that is not wanted. */
    uint32_t left, top;                                /* Of those that are, in the baked frame. */
} Baked;

static void clear_baked(Baked *baked)
{
    g_clear_pointer(&baked->floors, g_variant_unref);
    g_clear_pointer(&baked->seams, g_variant_unref);
    g_clear_pointer(&baked->nodes, g_variant_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Baked, clear_baked)

/** Returns false if the floors make no sense. */
static bool choose_floors(Baked *baked, PfMap *map, uint64_t wanted)
{
    const size_t count = g_variant_n_children(baked->floors);
    baked->left = baked->top = UINT32_MAX;
    for (size_t i = 0; i < MIN(count, PF_MESH_MAX_FLOORS); i++) {
        if (!(wanted >> i & 1))
            continue;
        PfLevelFloor *next = &baked->kept[baked->n_kept++];
        g_autoptr(GVariant) tiles = NULL, heights = NULL;
        g_variant_get_child(baked->floors, i, "(uuuu@ay@aq)", &next->offset_x, &next->offset_y,
                            &next->width, &next->height, &tiles, &heights);
        const size_t size = (size_t)next->width * next->height;
        if (size == 0 || g_variant_n_children(tiles) != size ||
            g_variant_n_children(heights) != size ||
            MAX(next->offset_x, next->offset_y) > PF_LEVEL_MAX_SIDE)
            return false;
        g_autofree char *name = g_strdup_printf("%zu", i + 1);
        next->name = pf_map_text(map, name);
        baked->of_source[i] = next;
        baked->left = MIN(baked->left, next->offset_x);
        baked->top = MIN(baked->top, next->offset_y);
    }
    for (uint32_t i = 0; i < baked->n_kept; i++) {
        baked->kept[i].offset_x -= baked->left;
        baked->kept[i].offset_y -= baked->top;
    }
    return baked->n_kept > 0 && (baked->up == PF_UP_Y || baked->up == PF_UP_Z) &&
           baked->tile_size >= 0.01 && baked->tile_size <= 100 &&
           fabs(baked->east) + fabs(baked->north) + fabs(baked->base) + baked->unit +
                   fabs(baked->eye) <
               1e12;
}

static void copy_floor(const Baked *baked, size_t source, PfLevel *level, float *heights)
{
    const PfLevelFloor *own = baked->of_source[source];
    g_autoptr(GVariant) tiles = NULL, steps = NULL;
    g_variant_get_child(baked->floors, source, "(uuuu@ay@aq)", NULL, NULL, NULL, NULL, &tiles,
                        &steps);
    size_t count;
    const uint8_t *flags = g_variant_get_fixed_array(tiles, &count, 1);
    const uint16_t *units = g_variant_get_fixed_array(steps, &count, 2);
    for (size_t i = 0; i < count; i++) {
        const size_t tile = (own->top + i / own->width) * level->width + own->left + i % own->width;
        level->tiles[tile] = flags[i] & PF_TILE_WALL;
        heights[tile] = (float)(baked->base + units[i] * baked->unit);
    }
}

static bool place_end(const Baked *baked, const uint32_t end[3], PfLevelPoint *at)
{
    const PfLevelFloor *own = end[0] < PF_MESH_MAX_FLOORS ? baked->of_source[end[0]] : NULL;
    if (own == NULL)
        return false;
    const uint32_t x = end[1] - baked->left - own->offset_x,
                   y = end[2] - baked->top - own->offset_y;
    *at = (PfLevelPoint){own->left + x + 0.5, own->top + y + 0.5};
    return x < own->width && y < own->height;
}

static void add_seams(const Baked *baked, PfLevel *level)
{
    size_t count;
    const uint32_t(*seams)[2][3] = g_variant_get_fixed_array(baked->seams, &count, sizeof *seams);
    level->links = g_new(PfLevelLink, 2 * count + 1);
    for (size_t i = 0; i < count; i++) {
        PfLevelPoint one, other;
        if (!place_end(baked, seams[i][0], &one) || !place_end(baked, seams[i][1], &other))
            continue;
        level->links[level->n_links++] = (PfLevelLink){one, other, 0, -1};
        level->links[level->n_links++] = (PfLevelLink){other, one, 0, -1};
    }
}

static bool make_level(Baked *baked, PfMap *map, GError **error)
{
    PfLevelPoint size;
    if (!pf_floors_arrange(baked->kept, baked->n_kept, baked->tile_size, &size, map->place,
                           error) ||
        !pf_map_set_size(map, size.x, size.y, map->place, error))
        return false;
    PfLevel *level = map->baked = pf_level_new(map->width, map->height);
    level->place = map->place;
    level->up = baked->up;
    level->tile_size = baked->tile_size;
    level->origin_x = baked->east + baked->left * baked->tile_size;
    level->origin_z = baked->north - baked->top * baked->tile_size;
    level->eye_height = (float)baked->eye;
    pf_level_set_floors(level, baked->kept, baked->n_kept, 0);
    float *heights = g_new0(float, (size_t)level->width * level->height);
    g_ptr_array_add(level->pool, heights);
    level->heights = heights;
    memset(level->tiles, PF_TILE_WALL, (size_t)level->width * level->height);
    for (size_t i = 0; i < PF_MESH_MAX_FLOORS; i++)
        if (baked->of_source[i] != NULL)
            copy_floor(baked, i, level, heights);
    add_seams(baked, level);
    return true;
}

static bool add_node(PfMap *map, PfLayer *layer, GVariant *node, GError **error)
{
    const PfLevel *level = map->baked;
    const char *name, *key, *text;
    gboolean is_geometry;
    PfPosition position = {0};
    PfLevelPoint size;
    g_autoptr(GVariantIter) properties = NULL;
    g_variant_get(node, "(&sbddddda{ss})", &name, &is_geometry, &position.x, &position.y,
                  &position.z, &size.x, &size.y, &properties);
    g_autofree char *type = type_of(name);
    PfMapObject object = {.name = pf_map_text(map, name),
                          .type = pf_map_text(map, type),
                          .is_geometry = is_geometry,
                          .place = map->place};
    object.is_off_ground = !pf_level_locate(level, position, PF_NOWHERE, &object.at, NULL);
    const double across = size.x / level->tile_size / 2, down = size.y / level->tile_size / 2;
    object.has_area = !is_geometry && across > 0 && down > 0;
    object.area = (PfLevelBox){object.at.x - across, object.at.y - down, object.at.x + across,
                               object.at.y + down};
    g_autoptr(GArray) list = g_array_new(false, false, sizeof(PfLevelProperty));
    while (g_variant_iter_next(properties, "{&s&s}", &key, &text))
        pf_map_add_property(map, list, key, text);
    return pf_map_keep_properties(map, list, &object.properties, error) &&
           pf_map_add_object(map, layer, &object, error);
}

PfMap *pf_mesh_open(PfInputs *inputs, const PfLevelSettings *settings,
                    const PfLevelRequest *request, uint64_t floors, GError **error)
{
    PfPlace place;
    const PfInput *file = open_baked(inputs, &(Meanings){settings, request}, &place, error);
    if (file == NULL)
        return NULL;
    g_autoptr(PfMap) map = pf_map_new(place);
    map->format = "mesh";
    g_autoptr(GVariant) whole = unpack(file->bytes);
    g_auto(Baked) baked = {0};
    if (whole != NULL)
        g_variant_get(whole, "(udddddd@*@*@*)", &baked.up, &baked.tile_size, &baked.east,
                      &baked.north, &baked.base, &baked.unit, &baked.eye, &baked.floors,
                      &baked.seams, &baked.nodes);
    if (whole == NULL || !choose_floors(&baked, map, floors)) {
        pf_error_set(error, PF_ERROR_INPUT, pf_place(file->path, 0), "this baked mesh is damaged");
        return NULL;
    }
    PfLayer *layer = make_level(&baked, map, error)
                         ? pf_map_add_layer(map, PF_LAYER_OBJECTS, "nodes", error)
                         : NULL;
    for (size_t i = 0; layer != NULL && i < g_variant_n_children(baked.nodes); i++) {
        g_autoptr(GVariant) node = g_variant_get_child_value(baked.nodes, i);
        if (!add_node(map, layer, node, error))
            return NULL;
    }
    return layer != NULL ? g_steal_pointer(&map) : NULL;
}
