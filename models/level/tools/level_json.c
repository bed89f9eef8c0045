#include "models/level/tools/level_json.h"

#include "analysis/json.h"

static const char *const ROLES[] = {
    [PF_ROLE_OTHER] = "other",       [PF_ROLE_GOAL] = "goal",   [PF_ROLE_ITEM] = "item",
    [PF_ROLE_HEALTH] = "health",     [PF_ROLE_ENEMY] = "enemy", [PF_ROLE_HAZARD] = "hazard",
    [PF_ROLE_LANDMARK] = "landmark", [PF_ROLE_DOOR] = "door",   [PF_ROLE_LINK] = "link",
};

const char *pf_page_role(PfLevelRole role)
{
    return ROLES[role];
}

static json_t *entity_in_metres(const PfLevelEntity *entity, double tile)
{
    json_t *patrol = json_array();
    for (size_t i = 0; i < entity->n_patrol; i++)
        json_array_append_new(patrol, json_pack("{s:f,s:f}", "x", entity->patrol[i].x * tile, "y",
                                                entity->patrol[i].y * tile));
    const PfLevelBox box = entity->area;
    json_t *area = entity->has_area ? json_pack("{s:f,s:f,s:f,s:f}", "left", box.left * tile, "top",
                                                box.top * tile, "right", box.right * tile, "bottom",
                                                box.bottom * tile)
                                    : json_null();
    return json_pack("{s:o,s:o,s:s,s:f,s:f,s:o,s:o}", "name", pf_json_text(entity->name), "type",
                     pf_json_text(entity->type), "role", ROLES[entity->role], "x",
                     entity->at.x * tile, "y", entity->at.y * tile, "area", area, "patrol", patrol);
}

static json_t *point_json(PfLevelPoint at, double tile)
{
    return json_pack("{s:f,s:f}", "x", at.x * tile, "y", at.y * tile);
}

static json_t *floors_json(const PfLevel *level)
{
    json_t *floors = json_array();
    for (const PfLevelFloor *own = level->floors;
         level->n_floors > 1 && own < level->floors + level->n_floors; own++) {
        const PfLevelPoint origin = {(double)own->left - own->offset_x,
                                     (double)own->top - own->offset_y};
        json_array_append_new(
            floors, json_pack("{s:o,s:o,s:o}", "name", pf_json_text(own->name), "corner",
                              point_json((PfLevelPoint){own->left, own->top}, level->tile_size),
                              "origin", point_json(origin, level->tile_size)));
    }
    return floors;
}

static json_t *links_json(const PfLevel *level)
{
    json_t *links = json_array();
    for (size_t i = 0; i < level->n_links; i++) {
        const PfLevelLink *link = &level->links[i];
        json_array_append_new(links, json_pack("{s:o,s:o,s:b}", "from",
                                               point_json(link->from, level->tile_size), "to",
                                               point_json(link->to, level->tile_size), "isSeam",
                                               link->entity < 0));
    }
    return links;
}

json_t *pf_page_level(const PfLevel *level)
{
    const double tile = level->tile_size;
    const size_t n_tiles = (size_t)level->width * level->height;
    g_autofree char *digits = g_malloc(n_tiles);
    for (size_t i = 0; i < n_tiles; i++)
        digits[i] = (char)('0' + level->tiles[i]);
    json_t *entities = json_array();
    for (size_t i = 0; i < level->n_entities; i++)
        json_array_append_new(entities, entity_in_metres(&level->entities[i], tile));
    json_t *start = level->has_start ? json_pack("{s:f,s:f}", "x", level->start.x * tile, "y",
                                                 level->start.y * tile)
                                     : json_null();
    return json_pack("{s:i,s:i,s:f,s:s%,s:o,s:o,s:o,s:o}", "columns", (int)level->width, "rows",
                     (int)level->height, "tileSize", tile, "cells", digits, n_tiles, "entities",
                     entities, "start", start, "floors", floors_json(level), "links",
                     links_json(level));
}
