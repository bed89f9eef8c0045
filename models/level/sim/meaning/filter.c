#include "models/level/sim/meaning/filter.h"

#include "common/base/suggest.h"
#include "models/level/sim/words.h"

#include <string.h>

enum { MAX_ITEMS = 4096 };

typedef struct {
    guint64 first, last;
} Range;

struct PfMapFilter {
    GHashTable *layers;
    GArray *ranges;   /* Of the ids and values that are given as numbers. */
    GPtrArray *names; /* Of the other values. */
    char **tilesets, **types;
    char **property; /* Its name, and perhaps the value that it must have. */
};

static char **split(PfAssignment setting)
{
    return pf_words_split(pf_is_given(setting) ? setting.text : "");
}

static bool is_listed(char *const *list, const char *word)
{
    for (; *list != NULL; list++)
        if (pf_words_equal(*list, word))
            return true;
    return false;
}

static bool pick_named(PfMapFilter *filter, const PfMap *map, const char *name)
{
    bool found = false;
    /* An exact spelling goes first, for maps that have both "walls" and "Walls". */
    for (int exact = 1; exact >= 0 && !found; exact--) {
        for (guint i = 0; i < map->layers->len; i++) {
            PfLayer *layer = map->layers->pdata[i];
            const size_t length = strlen(name);
            int (*compare)(const char *, const char *, size_t) =
                exact ? strncmp : g_ascii_strncasecmp;
            if (compare(layer->name, name, length + 1) != 0 &&
                (compare(layer->path, name, length) != 0 || !strchr("/", layer->path[length])))
                continue;
            g_hash_table_add(filter->layers, layer);
            found = true;
        }
    }
    return found;
}

static bool pick_layers(PfMapFilter *filter, PfAssignment setting, const PfMap *map, GError **error)
{
    if (!pf_is_given(setting)) {
        for (guint i = 0; i < map->layers->len; i++)
            g_hash_table_add(filter->layers, map->layers->pdata[i]);
        return true;
    }
    if (pick_named(filter, map, setting.text) || pf_words_equal(setting.text, "none"))
        return true;
    g_auto(GStrv) names = split(setting);
    for (char **name = names; *name != NULL; name++) {
        if (pick_named(filter, map, *name))
            continue;
        g_autofree const char **known = g_new0(const char *, map->layers->len + 1);
        for (guint i = 0; i < map->layers->len; i++)
            known[i] = ((PfLayer *)map->layers->pdata[i])->name;
        return pf_refuse_unknown(error, setting.place, "layer", *name, known);
    }
    return true;
}

static bool parse_range(const char *text, Range *range)
{
    if (text[0] == '#' && strlen(text) == 7) {
        const bool is_colour =
            g_ascii_string_to_unsigned(text + 1, 16, 0, 0xFFFFFF, &range->first, NULL);
        range->last = range->first;
        return is_colour;
    }
    g_auto(GStrv) ends = g_strsplit(text, strstr(text, "..") != NULL ? ".." : "-", 2);
    const char *last = g_strstrip(ends[ends[1] != NULL]);
    return g_ascii_string_to_unsigned(g_strstrip(ends[0]), 10, 0, UINT32_MAX, &range->first,
                                      NULL) &&
           g_ascii_string_to_unsigned(last, 10, range->first, UINT32_MAX, &range->last, NULL);
}

typedef enum { NAME, TILESET, TYPE, PROPERTY } Feature;

static void add_feature(GHashTable *known, const char *text)
{
    if (text != NULL && *text != '\0')
        g_hash_table_add(known, (char *)text);
}

static void add_property_names(GHashTable *known, PfProperties properties)
{
    for (size_t i = 0; i < properties.count; i++)
        add_feature(known, properties.items[i].name);
}

static GHashTable *features_of(const PfMapFilter *filter, const PfMap *map, Feature feature)
{
    GHashTable *known = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < map->layers->len; i++) {
        const PfLayer *layer = map->layers->pdata[i];
        for (guint p = 0; pf_map_filter_has_layer(filter, layer) && p < layer->paints->len; p++) {
            const PfPaint *paint = pf_layer_paint_at(layer, p);
            if (feature == PROPERTY)
                add_property_names(known, paint->properties);
            else
                add_feature(known,
                            (const char *[]){paint->name, paint->tileset, paint->type}[feature]);
        }
    }
    for (guint i = 0; i < map->objects->len; i++) {
        const PfMapObject *object = pf_map_object_at(map, i);
        if (feature == TYPE && pf_map_filter_has_layer(filter, object->layer))
            add_feature(known, object->type);
        if (feature == PROPERTY && pf_map_filter_has_layer(filter, object->layer))
            add_property_names(known, object->properties);
    }
    return known;
}

static int compare_texts(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

static bool check_names(const PfMapFilter *filter, const PfMap *map, Feature feature,
                        char *const *names, PfPlace place, GError **error)
{
    static const char *const nouns[] = {"value", "tileset", "type", "property"};
    if (names[0] == NULL)
        return true;
    g_autoptr(GHashTable) set = features_of(filter, map, feature);
    guint count;
    g_autofree char **known = (char **)g_hash_table_get_keys_as_array(set, &count);
    qsort(known, count, sizeof *known, compare_texts);
    for (; *names != NULL; names++) {
        if (count == 0)
            return pf_refuse(error, place, "nothing on the chosen layers has the %s '%s'",
                             nouns[feature], *names);
        if (!is_listed(known, *names))
            return pf_refuse_unknown(error, place, nouns[feature], *names,
                                     (const char *const *)known);
    }
    return true;
}

static bool is_text_grid(const PfMap *map)
{
    return map->layers->len > 0 && ((PfLayer *)map->layers->pdata[0])->kind == PF_LAYER_CHARACTERS;
}

static bool pick_values(PfMapFilter *filter, PfAssignment setting, const PfMap *map,
                        bool takes_names, GError **error)
{
    g_auto(GStrv) items = split(setting);
    if (g_strv_length(items) > MAX_ITEMS)
        return pf_refuse(error, setting.place, "at most %d can be listed; use ranges", MAX_ITEMS);
    for (char **item = items; *item != NULL; item++) {
        Range range = {g_utf8_get_char(*item), g_utf8_get_char(*item)};
        if ((is_text_grid(map) && g_utf8_strlen(*item, -1) == 1) || parse_range(*item, &range))
            g_array_append_val(filter->ranges, range);
        else if (takes_names)
            g_ptr_array_insert(filter->names, 0, g_strdup(*item));
        else
            return pf_refuse(error, setting.place,
                             "'%s' is not a tile id or a range of them, such as 8-15", *item);
    }
    return true;
}

PfMapFilter *pf_map_filter_new(const PfMapSelector *selector, const PfMap *map, GError **error)
{
    g_autoptr(PfMapFilter) filter = g_new0(PfMapFilter, 1);
    filter->layers = g_hash_table_new(NULL, NULL);
    filter->ranges = g_array_new(false, false, sizeof(Range));
    filter->names = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(filter->names, NULL);
    filter->tilesets = split(selector->tileset);
    filter->types = split(selector->type);
    filter->property =
        g_strsplit(pf_is_given(selector->property) ? selector->property.text : "", "=", 2);
    for (char **part = filter->property; *part != NULL; part++)
        g_strstrip(*part);

    char *const property[] = {filter->property[0], NULL};
    if (!pick_layers(filter, selector->layer, map, error) ||
        !pick_values(filter, selector->tiles, map, false, error) ||
        !pick_values(filter, selector->values, map, true, error) ||
        !check_names(filter, map, NAME, (char **)filter->names->pdata, selector->values.place,
                     error) ||
        !check_names(filter, map, TILESET, filter->tilesets, selector->tileset.place, error) ||
        !check_names(filter, map, TYPE, filter->types, selector->type.place, error) ||
        !check_names(filter, map, PROPERTY, property, selector->property.place, error))
        return NULL;
    return g_steal_pointer(&filter);
}

bool pf_map_filter_has_layer(const PfMapFilter *filter, const PfLayer *layer)
{
    return g_hash_table_contains(filter->layers, layer);
}

static bool has_property(const PfMapFilter *filter, PfProperties properties)
{
    if (filter->property[0] == NULL)
        return true;
    const char *wanted = filter->property[1];
    for (size_t i = 0; i < properties.count; i++) {
        const char *text = properties.items[i].text;
        bool flag;
        if (pf_words_equal(properties.items[i].name, filter->property[0]))
            return wanted != NULL ? g_ascii_strcasecmp(text, wanted) == 0
                                  : !pf_words_flag(text, &flag) || flag;
    }
    return false;
}

static bool lists_values(const PfMapFilter *filter)
{
    return filter->ranges->len > 0 || filter->names->pdata[0] != NULL;
}

static bool has_value(const PfMapFilter *filter, const PfPaint *paint)
{
    for (guint i = 0; i < filter->ranges->len; i++) {
        const Range *range = &g_array_index(filter->ranges, Range, i);
        if (paint->id >= range->first && paint->id <= range->last)
            return true;
    }
    return !lists_values(filter) || is_listed((char **)filter->names->pdata, paint->name);
}

bool pf_map_filter_has_paint(const PfMapFilter *filter, const PfPaint *paint)
{
    return has_value(filter, paint) && has_property(filter, paint->properties) &&
           (filter->tilesets[0] == NULL || is_listed(filter->tilesets, paint->tileset)) &&
           (filter->types[0] == NULL || is_listed(filter->types, paint->type));
}

bool pf_map_filter_has_object(const PfMapFilter *filter, const PfMapObject *object)
{
    return pf_map_filter_has_layer(filter, object->layer) && !lists_values(filter) &&
           filter->tilesets[0] == NULL && has_property(filter, object->properties) &&
           (filter->types[0] == NULL || is_listed(filter->types, object->type));
}

bool pf_map_filter_is_by_layer(const PfMapFilter *filter)
{
    return filter->property[0] == NULL && filter->types[0] == NULL;
}

bool pf_map_filter_wants_collision(const PfMapFilter *filter)
{
    return pf_words_equal(filter->property[0], PF_COLLISION_SHAPE);
}

void pf_map_filter_free(PfMapFilter *filter)
{
    if (filter == NULL)
        return;
    g_hash_table_unref(filter->layers);
    g_array_unref(filter->ranges);
    g_ptr_array_unref(filter->names);
    g_strfreev(filter->tilesets);
    g_strfreev(filter->types);
    g_strfreev(filter->property);
    g_free(filter);
}
