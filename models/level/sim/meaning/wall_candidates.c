#include "models/level/sim/meaning/meaning.h"

#include "models/level/sim/words.h"

#include <string.h>

/* "Walls" is missing on purpose: a layer of that name is as often only artwork. */
static const char PLAIN_LAYERS[] = "collision collisions collider colliders collide collides "
                                   "collisionlayer collisionmap blocked blocking solid solids";
static const char PLAIN_PROPERTIES[] = "collides collide collision collidable solid blocked";
static const char WALL_VALUES[] = "wall walls solid collision collisions";

static bool is_set(const PfLevelProperty *property)
{
    return strcmp(property->text, "true") == 0;
}

static void add_layer(PfParsedLevel *parsed, const PfLayer *layer)
{
    PfWallCandidate candidate = {.layer = layer->name,
                                 .is_plain = pf_words_contain(PLAIN_LAYERS, layer->name)};
    if (layer->kind == PF_LAYER_VALUES) {
        for (guint i = 0; i < layer->paints->len; i++)
            if (pf_words_contain(WALL_VALUES, pf_layer_paint_at(layer, i)->name))
                candidate.values = pf_layer_paint_at(layer, i)->name;
        /* Other values may be water or ladders. */
        candidate.is_plain =
            candidate.values != NULL || (candidate.is_plain && layer->paints->len <= 1);
    }
    for (guint i = 0; i < parsed->wall_candidates->len; i++)
        if (g_array_index(parsed->wall_candidates, PfWallCandidate, i).layer == layer->name)
            return;
    g_array_append_val(parsed->wall_candidates, candidate);
}

static void add_properties(PfParsedLevel *parsed, const PfPaint *paint, GHashTable *seen)
{
    for (size_t i = 0; i < paint->properties.count; i++) {
        const PfLevelProperty *property = &paint->properties.items[i];
        if (!is_set(property) || !g_hash_table_add(seen, (char *)property->name))
            continue;
        const PfWallCandidate candidate = {.property = property->name,
                                           .is_plain =
                                               pf_words_contain(PLAIN_PROPERTIES, property->name)};
        g_array_append_val(parsed->wall_candidates, candidate);
    }
}

static GHashTable *layers_with_shapes(const PfMap *map)
{
    GHashTable *layers = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < map->objects->len; i++)
        if (pf_map_object_at(map, i)->n_outline > 0 ||
            (pf_map_object_at(map, i)->line.count > 0 &&
             pf_words_contain(PLAIN_LAYERS, pf_map_object_at(map, i)->layer->name)))
            g_hash_table_add(layers, (void *)pf_map_object_at(map, i)->layer);
    return layers;
}

/** Whether every tile with @property lies on the layer called @name, which then says it all. */
static bool is_confined(const PfMap *map, const char *property, const char *name)
{
    for (guint i = 0; i < map->layers->len; i++) {
        const PfLayer *layer = map->layers->pdata[i];
        for (guint p = 0; layer->name != name && p < layer->paints->len; p++)
            if (g_strcmp0(pf_properties_get(pf_layer_paint_at(layer, p)->properties, property),
                          "true") == 0)
                return false;
    }
    return true;
}

static const PfWallCandidate *only_plain_one(const PfParsedLevel *parsed)
{
    const PfWallCandidate *found = NULL;
    for (guint i = 0; i < parsed->wall_candidates->len; i++) {
        const PfWallCandidate *next = &g_array_index(parsed->wall_candidates, PfWallCandidate, i);
        if (!next->is_plain)
            continue;
        if (found == NULL)
            found = next;
        else if (found->layer == NULL || next->property == NULL ||
                 !is_confined(parsed->map, next->property, found->layer))
            return NULL;
    }
    return found;
}

void pf_parsed_level_find_walls(PfParsedLevel *parsed)
{
    const PfMap *map = parsed->map;
    g_autoptr(GHashTable) shaped = layers_with_shapes(map);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < map->layers->len; i++) {
        const PfLayer *layer = map->layers->pdata[i];
        if (layer->kind == PF_LAYER_OBJECTS ? g_hash_table_contains(shaped, layer)
                                            : layer->count > 0)
            add_layer(parsed, layer);
    }
    for (guint i = 0; i < map->layers->len; i++) {
        const PfLayer *layer = map->layers->pdata[i];
        for (guint p = 0; p < layer->paints->len; p++)
            add_properties(parsed, pf_layer_paint_at(layer, p), seen);
    }
    parsed->walls = only_plain_one(parsed);
    parsed->walls_are_unclear = parsed->walls == NULL;
}
