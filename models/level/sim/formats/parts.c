/* Several maps as one, and moving what is on them. */
#include "models/level/sim/floors.h"
#include "models/level/sim/formats/map.h"

#include <math.h>

/** Measures from @corner, in tiles of @size. */
typedef struct {
    PfLevelPoint corner;
    double size;
    GHashTable *moved; /* Objects may share their points. */
} Move;

static void move_points(const Move *move, PfLevelPoint *points, size_t count)
{
    for (size_t i = 0; i < count; i++)
        points[i] = (PfLevelPoint){(points[i].x - move->corner.x) / move->size,
                                   (points[i].y - move->corner.y) / move->size};
}

static void move_once(const Move *move, PfLevelPoint *points, size_t count)
{
    if (count > 0 && g_hash_table_add(move->moved, points))
        move_points(move, points, count);
}

static void move_object(const Move *move, PfMapObject *object)
{
    PfLevelPoint ends[] = {{object->area.left, object->area.top},
                           {object->area.right, object->area.bottom}};
    move_points(move, ends, 2);
    object->area = (PfLevelBox){ends[0].x, ends[0].y, ends[1].x, ends[1].y};
    move_points(move, &object->at, 1);
    move_once(move, object->outline, object->n_outline);
    move_once(move, object->route, object->n_route);
    move_once(move, object->line.points, object->line.count);
    for (size_t i = 0; i < object->collision.count; i++)
        move_once(move, object->collision.items[i].points, object->collision.items[i].count);
}

static PfMapPart *part_at(const PfMap *map, guint index)
{
    return &g_array_index(map->parts, PfMapPart, index);
}

static void move_part(PfMap *map, guint index, PfLevelPoint corner, double size)
{
    g_autoptr(GHashTable) moved = g_hash_table_new(NULL, NULL);
    const Move move = {corner, size, moved};
    const bool is_last = index + 1 == map->parts->len;
    const PfMapPart *part = part_at(map, index);
    for (guint i = part->first_layer; i < (is_last ? map->layers->len : part[1].first_layer); i++) {
        PfLayer *layer = map->layers->pdata[i];
        move_points(&move, &layer->corner, 1);
        layer->tile_size /= size;
    }
    for (guint i = part->first_object; i < (is_last ? map->objects->len : part[1].first_object);
         i++) {
        move_object(&move, pf_map_object_at(map, i));
        pf_map_object_at(map, i)->part = index;
    }
}

void pf_map_adopt_grid(PfMap *map, const PfLayer *layer)
{
    const PfLevelPoint corner = layer->corner;
    const double size = layer->tile_size;
    for (guint i = 0; i < map->parts->len; i++) {
        PfMapPart *part = part_at(map, i);
        part->x = llround((double)part->x / size);
        part->y = llround((double)part->y / size);
        part->width = map->parts->len == 1 ? layer->width
                                           : (uint32_t)fmin(ceil(part->width / size), UINT16_MAX);
        part->height = map->parts->len == 1 ? layer->height
                                            : (uint32_t)fmin(ceil(part->height / size), UINT16_MAX);
        move_part(map, i, corner, size);
    }
}

bool pf_map_end_part(PfMap *map, PfMapPart part, GError **error)
{
    if (map->parts->len == PF_LEVEL_MAX_FLOORS)
        return pf_refuse(error, map->place, "a level can have at most %d maps",
                         PF_LEVEL_MAX_FLOORS);
    part.name = pf_map_text(map, part.name);
    part.floor = pf_map_text(map, part.floor ?: part.name);
    part.width = map->width;
    part.height = map->height;
    part.first_layer = map->n_ended_layers;
    part.first_object = map->n_ended_objects;
    map->n_ended_layers = map->layers->len;
    map->n_ended_objects = map->objects->len;
    g_array_append_val(map->parts, part);
    return true;
}

static bool overlap(const PfMapPart *a, const PfMapPart *b)
{
    return a->floor == b->floor && a->x < b->x + b->width && b->x < a->x + a->width &&
           a->y < b->y + b->height && b->y < a->y + a->height;
}

/** Adds the floor of the part @first, and sets its parts' corners within it. */
static bool add_floor(PfMap *map, guint first, guint *floor_of, GError **error)
{
    PfLevelBox box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    guint count = 0;
    for (guint i = first; i < map->parts->len; i++) {
        const PfMapPart *part = part_at(map, i);
        if (part->floor != part_at(map, first)->floor)
            continue;
        box = (PfLevelBox){fmin(box.left, (double)part->x), fmin(box.top, (double)part->y),
                           fmax(box.right, (double)(part->x + part->width)),
                           fmax(box.bottom, (double)(part->y + part->height))};
        floor_of[i] = map->floors->len + 1;
        count++;
    }
    if (!pf_map_check_size(box.right - box.left, box.bottom - box.top, map->place, error))
        return false;
    for (guint i = first; i < map->parts->len; i++) {
        if (floor_of[i] != floor_of[first])
            continue;
        part_at(map, i)->left = (uint32_t)((double)part_at(map, i)->x - box.left);
        part_at(map, i)->top = (uint32_t)((double)part_at(map, i)->y - box.top);
    }
    const PfLevelFloor made = {.name = count > 1 ? part_at(map, first)->floor
                                                 : part_at(map, first)->name,
                               .width = (uint32_t)(box.right - box.left),
                               .height = (uint32_t)(box.bottom - box.top)};
    for (guint i = 0; i < map->floors->len; i++)
        if (g_ascii_strcasecmp(g_array_index(map->floors, PfLevelFloor, i).name, made.name) == 0)
            return pf_refuse(error, map->place, "two floors are called '%s'; rename one",
                             made.name);
    g_array_append_val(map->floors, made);
    return true;
}

bool pf_map_join_parts(PfMap *map, double tile_size, GError **error)
{
    for (guint i = 0; i < map->parts->len; i++)
        for (guint earlier = 0; earlier < i; earlier++)
            if (overlap(part_at(map, earlier), part_at(map, i)))
                part_at(map, i)->floor = part_at(map, i)->name;
    g_autofree guint *floor_of = g_new0(guint, map->parts->len);
    for (guint i = 0; i < map->parts->len; i++)
        if (floor_of[i] == 0 && !add_floor(map, i, floor_of, error))
            return false;
    map->n_floors = map->floors->len;
    PfLevelPoint size;
    if (!pf_floors_arrange((PfLevelFloor *)map->floors->data, map->n_floors, tile_size, &size,
                           map->place, error))
        return false;
    map->width = (uint32_t)size.x;
    map->height = (uint32_t)size.y;
    for (guint i = 0; i < map->parts->len; i++) {
        PfMapPart *part = part_at(map, i);
        const PfLevelFloor whole = g_array_index(map->floors, PfLevelFloor, floor_of[i] - 1);
        part->left += whole.left;
        part->top += whole.top;
        move_part(map, i, (PfLevelPoint){-(double)part->left, -(double)part->top}, 1);
        if (part->name != whole.name)
            g_array_append_vals(
                map->floors,
                &(PfLevelFloor){part->name, part->left, part->top, part->width, part->height, 0, 0},
                1);
    }
    return true;
}
