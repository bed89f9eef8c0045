#include "models/level/tools/describe/summary.h"

#include "analysis/json.h"

enum { MAX_CONTENTS = 4096 };

static json_t *layer_json(const PfLayer *layer)
{
    json_t *contents = json_array();
    for (guint i = 0; i < MIN(layer->paints->len, MAX_CONTENTS); i++) {
        const PfPaint *paint = pf_layer_paint_at(layer, i);
        json_array_append_new(contents,
                              json_pack("{s:I,s:s*,s:s*,s:I}", "id", (json_int_t)paint->id, "name",
                                        paint->name, "tileset", paint->tileset, "cells",
                                        (json_int_t)paint->tiles));
    }
    return json_pack("{s:s,s:s,s:s,s:I,s:o}", "name", layer->name, "path", layer->path, "kind",
                     pf_layer_kind_name(layer->kind), "count", (json_int_t)layer->count, "contents",
                     contents);
}

/** Adds x and y, and z or floor where the level has them, as a job would give them. */
static json_t *with_place(json_t *object, const PfLevel *level, PfLevelPoint point)
{
    const PfPosition at = pf_level_position(level, point);
    json_object_update_new(object, json_pack("{s:f,s:f,s:o*,s:s*}", "x", at.x, "y", at.y, "z",
                                             json_real(at.z), "floor", at.floor));
    return object;
}

static json_t *entity_json(const PfLevel *level, const PfLevelEntity *entity)
{
    json_t *object = with_place(json_pack("{s:s,s:s}", "name", entity->name, "type", entity->type),
                                level, entity->at);
    json_object_set_new(object, "always_known", json_boolean(entity->always_known));
    const PfLevelBox box = entity->area;
    if (entity->has_area)
        json_object_set_new(object, "area",
                            json_pack("{s:f,s:f,s:f,s:f}", "left", box.left, "top", box.top,
                                      "right", box.right, "bottom", box.bottom));
    json_t *patrol = json_array(), *properties = json_object();
    for (size_t i = 0; i < entity->n_patrol; i++)
        json_array_append_new(patrol, json_pack("[f,f]", entity->patrol[i].x, entity->patrol[i].y));
    for (size_t i = entity->n_properties; i-- > 0;)
        json_object_set_new(properties, entity->properties[i].name,
                            pf_json_text(entity->properties[i].text));
    json_object_set_new(object, "patrol", patrol);
    json_object_set_new(object, "properties", properties);
    return object;
}

static json_t *add_list(json_t *root, const char *key)
{
    json_object_set_new(root, key, json_array());
    return json_object_get(root, key);
}

static void add_map(json_t *root, const PfParsedLevel *parsed)
{
    const PfMap *map = parsed->map;
    if (map->is_infinite)
        json_object_set_new(
            root, "first_tile",
            json_pack("{s:I,s:I}", "x", (json_int_t)map->left, "y", (json_int_t)map->top));
    json_t *list = add_list(root, "levels");
    for (guint i = 0; i < map->levels->len; i++)
        json_array_append_new(list, pf_json_text(map->levels->pdata[i]));
    list = add_list(root, "layers");
    for (guint i = 0; i < map->layers->len; i++)
        json_array_append_new(list, layer_json(map->layers->pdata[i]));
    list = add_list(root, "wall_candidates");
    for (guint i = 0; i < parsed->wall_candidates->len; i++) {
        const PfWallCandidate *next = &g_array_index(parsed->wall_candidates, PfWallCandidate, i);
        json_array_append_new(list, json_pack("{s:s*,s:s*,s:s*,s:b}", "layer", next->layer,
                                              "values", next->values, "property", next->property,
                                              "taken", next == parsed->walls));
    }
}

static void add_count(json_t *counts, const char *key, size_t count)
{
    json_object_set_new(
        counts, key,
        json_integer(json_integer_value(json_object_get(counts, key)) + (json_int_t)count));
}

static void add_objects(json_t *root, const PfParsedLevel *parsed)
{
    json_t *objects = json_object(), *unmapped = json_object();
    for (guint i = 0; i < parsed->tallies->len; i++) {
        const PfObjectTally *tally = &g_array_index(parsed->tallies, PfObjectTally, i);
        add_count(objects, tally->is_name ? "" : tally->type, tally->count);
        if (tally->becomes == NULL)
            add_count(unmapped, tally->type, tally->count);
    }
    json_object_set_new(root, "objects", objects);
    json_object_set_new(root, "unmapped", unmapped);
    json_t *list = add_list(root, "start_candidates");
    for (guint i = 0; i < parsed->starts->len; i++) {
        const PfStartCandidate *start = &g_array_index(parsed->starts, PfStartCandidate, i);
        json_array_append_new(
            list, with_place(json_pack("{s:s}", "name", start->name), parsed->level, start->at));
    }
    list = add_list(root, "entities");
    for (size_t i = 0; i < parsed->level->n_entities; i++)
        json_array_append_new(list, entity_json(parsed->level, &parsed->level->entities[i]));
}

static void add_floors(json_t *root, const PfLevel *level)
{
    json_t *list = add_list(root, "floors");
    for (const PfLevelFloor *own = level->floors;
         level->n_floors > 1 && own < level->floors + level->n_floors; own++)
        json_array_append_new(list,
                              json_pack("{s:o,s:i,s:i}", "name", pf_json_text(own->name), "width",
                                        (int)own->width, "height", (int)own->height));
    list = add_list(root, "links");
    for (size_t i = 0; i < level->n_links; i++) {
        const PfLevelLink *link = &level->links[i];
        json_array_append_new(
            list, json_pack("{s:s?,s:o,s:o,s:f}", "name",
                            link->entity >= 0 ? level->entities[link->entity].name : NULL, "from",
                            with_place(json_object(), level, link->from), "to",
                            with_place(json_object(), level, link->to), "time", link->time));
    }
}

json_t *pf_level_summary_json(const PfLevelSummary *summary)
{
    const PfParsedLevel *parsed = summary->parsed;
    const PfLevel *level = parsed->level;
    json_t *root = json_pack(
        "{s:s,s:s,s:o,s:o,s:i,s:i,s:f,s:I,s:I,s:I}", "format", parsed->map->format, "orientation",
        parsed->map->orientation, "name", pf_json_text(parsed->map->name), "legend",
        pf_json_text(parsed->map->legend), "width", (int)level->width, "height", (int)level->height,
        "tile_size", level->tile_size, "walls", (json_int_t)summary->walls, "obstacles",
        (json_int_t)summary->obstacles, "dark", (json_int_t)summary->dark);
    json_object_set_new(root, "start",
                        level->has_start
                            ? with_place(json_pack("{s:o?}", "heading", json_real(level->heading)),
                                         level, level->start)
                            : json_null());
    add_count(root, "edges", summary->edges);
    add_map(root, parsed);
    add_objects(root, parsed);
    add_floors(root, level);
    add_count(root, "reachable_cells", summary->reached_tiles);

    json_object_set_new(root, "unreachable_cells",
                        json_integer((json_int_t)summary->cut_off_tiles));
    json_t *list = add_list(root, "unreachable");
    for (guint i = 0; i < summary->unreachable->len; i++)
        json_array_append_new(
            list, pf_json_text(((PfLevelEntity *)summary->unreachable->pdata[i])->name));
    list = add_list(root, "problems");
    for (guint i = 0; i < parsed->problems->len; i++)
        json_array_append_new(list, pf_json_text(((GError *)parsed->problems->pdata[i])->message));
    return root;
}
