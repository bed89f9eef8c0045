#include "models/level/sim/meaning/links.h"

#include "common/base/number.h"
#include "models/level/sim/formats/formats.h"
#include "models/level/sim/meaning/meaning.h"
#include "models/level/sim/words.h"

#include <math.h>

enum { NO_OBJECT = -1, MOST_LISTED = 5 };

typedef struct {
    const char *words;
    double time;
    bool is_one_way;
} Kind;

static const Kind KINDS[] = {
    {"stairs stair staircase", 2, false},
    {"ladder", 3, false},
    {"lift elevator", 5, false},
    {"teleporter teleport teleport_source warp portal transfer door", 0.5, true},
    {"drop", 0.5, true},
    {NULL, 1, false},
};

typedef struct {
    PfParsedLevel *parsed;
    const PfLevelRequest *request;
    GArray *fates, *links;
    int link_type;
    guint n_objects;          /* Before any was added. */
    GHashTable *by_key;       /* From an id, a name or a type to a GArray of objects. */
    bool *leads, *is_arrival; /* By object. */
} Resolver;

static PfMapObject *object_at(const Resolver *resolver, guint index)
{
    return pf_map_object_at(resolver->parsed->map, index);
}

static PfObjectFate *fate_of(const Resolver *resolver, guint index)
{
    return &g_array_index(resolver->fates, PfObjectFate, index);
}

static bool is_link_at(const Resolver *resolver, guint index)
{
    const int meaning = fate_of(resolver, index)->meaning;
    return meaning >= 0 && resolver->request->types[meaning].role == PF_ROLE_LINK;
}

/** The object's own property with one of these @names, or else its rule's. */
static const char *property_of(const Resolver *resolver, guint index, const char *names)
{
    const PfProperties own = object_at(resolver, index)->properties;
    const PfTypeRule *rule = fate_of(resolver, index)->rule;
    for (size_t i = 0; i < own.count + (rule != NULL ? rule->properties->len : 0); i++) {
        const PfLevelProperty *next =
            i < own.count ? &own.items[i]
                          : &g_array_index(rule->properties, PfLevelProperty, i - own.count);
        if (pf_words_contain(names, next->name))
            return next->text;
    }
    return NULL;
}

static const char *target_of(const Resolver *resolver, guint index)
{
    const char *text = property_of(resolver, index, "to destination dest target");
    return g_strcmp0(text, "0") == 0 ? NULL : text; /* Tiled's reference to no object. */
}

static bool says_where(const Resolver *resolver, guint index)
{
    return target_of(resolver, index) != NULL ||
           property_of(resolver, index, "to_x dest_x") != NULL;
}

static const char *kind_word(const Resolver *resolver, guint index)
{
    const PfTypeRule *rule = fate_of(resolver, index)->rule;
    const PfMapObject *object = object_at(resolver, index);
    return rule != NULL && pf_is_given(rule->type) ? rule->type.text
           : *object->type                         ? object->type
                                                   : object->name;
}

static bool read_kind(const Resolver *resolver, guint index, Kind *kind, GError **error)
{
    const Kind *usual = KINDS;
    while (usual->words != NULL && !pf_words_contain(usual->words, kind_word(resolver, index)))
        usual++;
    *kind = *usual;
    const char *time = property_of(resolver, index, "time"),
               *one_way = property_of(resolver, index, "one_way");
    const PfPlace place = object_at(resolver, index)->place;
    if (time != NULL &&
        (!pf_number_parse(time, &kind->time) || kind->time < 0 || kind->time > 3600))
        return pf_refuse(error, place, "time is '%s', but must be 0 to 3,600 seconds", time);
    return one_way == NULL || pf_words_flag(one_way, &kind->is_one_way) ||
           pf_refuse(error, place, "one_way is '%s', but must be 1 or 0", one_way);
}

static void file_under(Resolver *resolver, const char *prefix, const char *word, guint index)
{
    if (word == NULL || *word == '\0')
        return;
    g_autofree char *folded = *prefix == '+' ? g_strdup(word) : pf_words_fold(word);
    g_autofree char *key = g_strconcat(prefix, folded, NULL);
    GArray *list = g_hash_table_lookup(resolver->by_key, key);
    if (list == NULL) {
        list = g_array_new(false, false, sizeof(guint));
        g_hash_table_insert(resolver->by_key, g_steal_pointer(&key), list);
    }
    g_array_append_val(list, index);
}

static const GArray *look_up(const Resolver *resolver, const char *prefix, const char *word)
{
    g_autofree char *folded = *prefix == '+' ? g_strdup(word) : pf_words_fold(word);
    g_autofree char *key = g_strconcat(prefix, folded, NULL);
    return g_hash_table_lookup(resolver->by_key, key);
}

static const char *pair_of(const PfMapObject *object)
{
    return object->pair ?: object->name;
}

static void file_objects(Resolver *resolver)
{
    for (guint i = 0; i < resolver->n_objects; i++) {
        const PfMapObject *object = object_at(resolver, i);
        if (object->is_off_ground || !pf_level_contains(resolver->parsed->level, object->at) ||
            (object->layer != NULL && !resolver->parsed->settings->map_entities))
            continue;
        file_under(resolver, "#", object->id, i);
        file_under(resolver, "=", pair_of(object), i);
        file_under(resolver, ":", object->type, i);
        if (is_link_at(resolver, i) && !says_where(resolver, i))
            file_under(resolver, "+", pair_of(object), i);
    }
}

/** The objects that @text names, from the object @index. Tiled's ids hold only within one map. */
static GArray *find_targets(const Resolver *resolver, guint index, const char *text,
                            const char *map_name)
{
    GArray *found = g_array_new(false, false, sizeof(guint));
    const PfMap *map = resolver->parsed->map;
    g_auto(GStrv) words = pf_words_split(text);
    for (char **word = words; *word != NULL; word++) {
        const guint before = found->len;
        for (const char *const *prefix = (const char *const[]){"#", "=", ":", NULL};
             *prefix != NULL && found->len == before; prefix++) {
            const GArray *list = look_up(resolver, *prefix, *word);
            for (guint i = 0; list != NULL && i < list->len && found->len <= PF_LEVEL_MAX_LINKS;
                 i++) {
                const guint other = g_array_index(list, guint, i),
                            part = object_at(resolver, other)->part;
                const bool is_in_scope =
                    map_name != NULL
                        ? map->parts->len > 0 &&
                              pf_words_equal(g_array_index(map->parts, PfMapPart, part).name,
                                             map_name)
                        : **prefix != '#' || !g_str_equal(map->format, "tiled") ||
                              part == object_at(resolver, index)->part;
                if (other != index && is_in_scope)
                    g_array_append_val(found, other);
            }
        }
    }
    return found;
}

static void add_link(Resolver *resolver, guint index, PfLevelPoint to, double time)
{
    const PfLevelLink link = {object_at(resolver, index)->at, to, time, (int32_t)index};
    g_array_append_val(resolver->links, link);
}

/** Adds the link, and the way back: from @other if that is a link with no word of its own. */
static bool join(Resolver *resolver, guint index, int64_t other, PfLevelPoint to, Kind kind,
                 GError **error)
{
    add_link(resolver, index, to, kind.time);
    resolver->leads[index] = true;
    if (!is_link_at(resolver, index))
        fate_of(resolver, index)->meaning = resolver->link_type;
    const bool is_link = other != NO_OBJECT && is_link_at(resolver, (guint)other);
    if (other != NO_OBJECT)
        resolver->is_arrival[other] = true;
    if (kind.is_one_way || (is_link && says_where(resolver, (guint)other)))
        return true;
    PfMapObject back = *object_at(resolver, index);
    const PfLevelPoint origin = back.at;
    if (is_link) {
        resolver->leads[other] = true;
        add_link(resolver, (guint)other, origin, kind.time);
        return true;
    }
    PfMap *map = resolver->parsed->map;
    g_autofree char *name = g_strconcat(*back.name ? back.name : back.type, " back", NULL);
    back = (PfMapObject){.name = pf_map_text(map, name),
                         .type = back.type,
                         .at = to,
                         .properties = back.properties,
                         .place = back.place};
    const PfObjectFate fate = *fate_of(resolver, index);
    g_array_append_val(resolver->fates, fate);
    if (!pf_map_add_object(map, NULL, &back, error))
        return false;
    add_link(resolver, map->objects->len - 1, origin, kind.time);
    return true;
}

static bool has_floor_named(const PfLevel *level, const char *name)
{
    for (uint32_t i = 0; i < level->n_floors + level->n_joined_maps; i++)
        if (pf_words_equal(level->floors[i].name, name))
            return true;
    return false;
}

/** Returns false for a place that the level does not have. */
static bool find_place(const Resolver *resolver, guint index, const char *map_name,
                       PfLevelPoint *to)
{
    static const char *const NAMES[] = {"to_x dest_x", "to_y dest_y", "to_z dest_z"};
    const PfLevel *level = resolver->parsed->level;
    const PfMapObject *object = object_at(resolver, index);
    double numbers[3] = {NAN, NAN, NAN};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        if (!pf_number_parse(property_of(resolver, index, NAMES[i]) ?: "", &numbers[i]))
            numbers[i] = NAN;
    const GArray *parts = resolver->parsed->map->parts;
    const char *own = level->up != PF_UP_NONE ? NULL
                      : object->layer != NULL ? g_array_index(parts, PfMapPart, object->part).name
                                              : pf_level_position(level, object->at).floor;
    const PfPosition typed = {numbers[0], numbers[1], numbers[2], map_name ?: own};
    return (map_name == NULL || has_floor_named(level, map_name)) &&
           pf_level_locate(level, pf_level_typed(level, typed), PF_NOWHERE, to, NULL) &&
           pf_level_contains(level, *to);
}

/** Two links of one name lead to each other. Doom's teleporters are plain if there is one arrival.
 */
static bool follow_custom(Resolver *resolver, guint index, Kind kind, GError **error)
{
    const PfMapObject *object = object_at(resolver, index);
    const GArray *pair = look_up(resolver, "+", pair_of(object));
    const GArray *arrivals = look_up(resolver, ":", "teleport_destination");
    if (pf_words_equal(object->type, "teleport_source") && arrivals != NULL && arrivals->len == 1)
        pair = arrivals;
    else if (pair == NULL || pair->len != 2 || pf_words_equal(kind_word(resolver, index), "drop"))
        return true;
    const guint first = g_array_index(pair, guint, 0);
    const guint other = first != index ? first : g_array_index(pair, guint, 1);
    kind.is_one_way = true;
    return join(resolver, index, other, object_at(resolver, other)->at, kind, error);
}

static bool follow(Resolver *resolver, guint index, GError **error)
{
    Kind kind;
    if (!read_kind(resolver, index, &kind, error))
        return false;
    if (!says_where(resolver, index))
        return follow_custom(resolver, index, kind, error);
    const char *target = target_of(resolver, index);
    const char *written = property_of(resolver, index, "to_floor to_map dest_map");
    g_autofree char *map_name =
        written != NULL && g_regex_match_simple("\\.(tm[xj]|json)$", written, 0, 0)
            ? pf_map_name_of(written)
            : g_strdup(written);
    PfLevelPoint to;
    if (property_of(resolver, index, "to_x dest_x") != NULL)
        return !find_place(resolver, index, map_name, &to) ||
               join(resolver, index, NO_OBJECT, to, kind, error);
    g_autoptr(GArray) targets = find_targets(resolver, index, target, map_name);
    for (guint i = 0; i < targets->len; i++) {
        const guint other = g_array_index(targets, guint, i);
        if (!join(resolver, index, other, object_at(resolver, other)->at, kind, error))
            return false;
    }
    return true;
}

/** An editor's stairs may lead to a map that is not played. What the job itself says must hold. */
static void settle(Resolver *resolver, guint index, GHashTable *left_out)
{
    PfObjectFate *fate = fate_of(resolver, index);
    const PfMapObject *object = object_at(resolver, index);
    if (resolver->leads[index])
        return;
    const bool is_link = is_link_at(resolver, index);
    if (resolver->is_arrival[index] && (is_link || fate->meaning == PF_UNMAPPED) &&
        !says_where(resolver, index)) {
        fate->meaning = PF_ARRIVAL;
    } else if (is_link && object->layer == NULL) {
        pf_parsed_level_add_problem(
            resolver->parsed, object->place,
            "'%s' leads nowhere; give it `to`, with the name of another entity, or to_x and to_y",
            *object->name ? object->name : object->type);
        fate->meaning = PF_IGNORED;
    } else if (is_link) {
        fate->meaning = object->is_geometry ? PF_TERRAIN : PF_UNMAPPED;
        if (!object->is_geometry || fate->rule != NULL)
            g_hash_table_add(left_out, (char *)(*object->type ? object->type : object->name));
    }
}

static void name_left_out(PfLevel *level, GHashTable *types)
{
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(types), (GCompareFunc)g_strcmp0);
    g_autoptr(GString) text = g_string_new(NULL);
    const GList *name = names;
    for (int count = 0; name != NULL && count < MOST_LISTED; name = name->next, count++)
        pf_words_append(text, "%s", (char *)name->data);
    level->left_out = text->len > 0 ? g_strdup(text->str) : NULL;
    g_ptr_array_add(level->pool, (char *)level->left_out);
}

/** A map that scrolls round joins each tile of one edge to that of the other. */
static void add_wraps(Resolver *resolver, const PfMapPart *part, const PfLayer *layer, bool is_down)
{
    const uint32_t near_side = is_down ? 8 : 2, far_side = is_down ? 1 : 4;
    for (uint32_t i = 0; i < (is_down ? part->width : part->height); i++) {
        const PfLevelPoint near = {part->left + (is_down ? i : 0) + 0.5,
                                   part->top + (is_down ? 0 : i) + 0.5};
        const PfLevelPoint far = {near.x + (is_down ? 0 : part->width - 1),
                                  near.y + (is_down ? part->height - 1 : 0)};
        const PfPaint *first = pf_layer_paint_at(
            layer, pf_layer_sample(layer, (uint32_t)near.x, (uint32_t)near.y) - 1);
        const PfPaint *last =
            pf_layer_paint_at(layer, pf_layer_sample(layer, (uint32_t)far.x, (uint32_t)far.y) - 1);
        if ((first->flags | last->flags) & PF_TILE_BLOCKS_WALKING ||
            first->closed_sides & near_side || last->closed_sides & far_side)
            continue;
        g_array_append_vals(resolver->links,
                            (PfLevelLink[]){{near, far, 0, -1}, {far, near, 0, -1}}, 2);
    }
}

static bool follow_all(Resolver *resolver, GError **error)
{
    const PfMap *map = resolver->parsed->map;
    for (guint i = 0; i < resolver->n_objects && resolver->links->len <= PF_LEVEL_MAX_LINKS; i++) {
        const int meaning = fate_of(resolver, i)->meaning;
        const bool is_door = meaning >= 0 &&
                             resolver->request->types[meaning].role == PF_ROLE_DOOR &&
                             says_where(resolver, i);
        if ((!is_link_at(resolver, i) && !is_door) || object_at(resolver, i)->is_off_ground ||
            !pf_level_contains(resolver->parsed->level, object_at(resolver, i)->at))
            continue;
        if (!follow(resolver, i, error))
            return false;
    }
    for (guint i = 0; i < 2 * map->parts->len; i++) {
        const PfMapPart *part = &g_array_index(map->parts, PfMapPart, i / 2);
        if (part->wraps[i % 2])
            add_wraps(resolver, part, map->layers->pdata[part->first_layer], i % 2);
    }
    return resolver->links->len <= PF_LEVEL_MAX_LINKS ||
           pf_refuse(error, map->place, "a level can have at most %d links", PF_LEVEL_MAX_LINKS);
}

bool pf_resolve_links(PfParsedLevel *parsed, const PfLevelRequest *request, GArray *fates,
                      GError **error)
{
    PfLevel *level = parsed->level;
    const guint count = fates->len;
    g_autoptr(GArray) links = g_array_new(false, false, sizeof(PfLevelLink));
    g_autoptr(GHashTable) by_key =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    g_autofree bool *marks = g_new0(bool, 2 * (size_t)count + 1);
    Resolver resolver = {parsed, request, fates, links,        pf_level_find_type(request, "link"),
                         count,  by_key,  marks, marks + count};
    if (resolver.link_type < 0)
        return true;
    g_array_append_vals(links, level->links, (guint)level->n_links);
    file_objects(&resolver);
    if (!follow_all(&resolver, error))
        return false;
    g_autoptr(GHashTable) left_out = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < count; i++)
        settle(&resolver, i, left_out);
    name_left_out(level, left_out);
    g_free(level->links);
    level->links = g_array_steal(links, &level->n_links);
    return true;
}
