#include "models/level/sim/meaning/spawn.h"

#include "common/base/number.h"
#include "models/level/sim/words.h"

#include <math.h>
#include <string.h>

enum { MAX_NAME_LENGTH = 120, MAX_TRIES = 1000 };

PfSpawner pf_spawner_start(PfParsedLevel *parsed)
{
    return (PfSpawner){.parsed = parsed,
                       .entities = g_array_new(false, false, sizeof(PfLevelEntity)),
                       .names = g_hash_table_new(g_str_hash, g_str_equal),
                       .texts = g_hash_table_new(NULL, NULL)};
}

void pf_spawner_finish(PfSpawner *spawner)
{
    spawner->parsed->level->n_entities = spawner->entities->len;
    spawner->parsed->level->entities = (void *)g_array_free(spawner->entities, false);
    g_hash_table_unref(spawner->names);
    g_hash_table_unref(spawner->texts);
}

static void *keep(PfSpawner *spawner, void *block)
{
    g_ptr_array_add(spawner->parsed->level->pool, block);
    return block;
}

static const char *keep_text(PfSpawner *spawner, const char *text)
{
    char *copy = g_hash_table_lookup(spawner->texts, text);
    if (copy == NULL) {
        copy = keep(spawner, g_strdup(text));
        g_hash_table_insert(spawner->texts, (char *)text, copy);
    }
    return copy;
}

/** The second "bat" is "bat 2". */
static const char *distinct_name(PfSpawner *spawner, const char *wanted)
{
    g_autofree char *cut = g_strndup(wanted, MAX_NAME_LENGTH);
    g_autofree char *base = g_strdelimit(g_utf8_make_valid(cut, -1), "\t\r\n", ' ');
    void *taken = NULL, *last = NULL;
    char *name = g_strdup(base);
    if (g_hash_table_lookup_extended(spawner->names, base, &taken, &last)) {
        guint number = GPOINTER_TO_UINT(last);
        while (g_hash_table_contains(spawner->names, name)) {
            g_free(name);
            name = g_strdup_printf("%s %u", base, ++number);
        }
        g_hash_table_insert(spawner->names, taken, GUINT_TO_POINTER(number));
    }
    g_hash_table_insert(spawner->names, name, GUINT_TO_POINTER(1));
    return keep(spawner, name);
}

/** A range such as "2,4" or "2-4" stands for its middle. */
static bool parse_count(const char *text, double *count)
{
    g_auto(GStrv) ends = g_strsplit_set(text, ",-", -1);
    const guint length = g_strv_length(ends);
    double low, high;
    if (length < 1 || length > 2 || !pf_number_parse(g_strstrip(ends[0]), &low) ||
        !pf_number_parse(g_strstrip(ends[length - 1]), &high) || low != floor(low) ||
        high != floor(high))
        return false;
    *count = ceil((low + high) / 2);
    return true;
}

static bool read_count(const PfMapObject *object, const PfTypeRule *rule, double *count,
                       GError **error)
{
    *count = 1;
    const bool is_given = rule != NULL && pf_is_given(rule->count);
    if (is_given && parse_count(rule->count.text, count))
        return true;
    const char *name = is_given ? rule->count.text : "count";
    const char *text = pf_properties_get(object->properties, name);
    if (text == NULL || (!is_given && object->layer != NULL) || parse_count(text, count))
        return true;
    return pf_refuse(error, object->place, "%s is '%s', but must be a whole number or a range",
                     name, text);
}

static void copy_properties(PfSpawner *spawner, PfLevelEntity *entity, const PfMapObject *object,
                            const PfTypeRule *rule)
{
    const size_t own = object->properties.count;
    entity->n_properties = own + (rule != NULL ? rule->properties->len : 0);
    PfLevelProperty *items = keep(spawner, g_new(PfLevelProperty, entity->n_properties));
    for (size_t i = 0; i < entity->n_properties; i++) {
        const PfLevelProperty *from =
            i < own || rule == NULL ? &object->properties.items[i]
                                    : &g_array_index(rule->properties, PfLevelProperty, i - own);
        items[i] =
            (PfLevelProperty){keep_text(spawner, from->name), keep_text(spawner, from->text)};
    }
    entity->properties = items;
}

static bool read_always_known(PfLevelEntity *entity, GError **error)
{
    for (size_t i = 0; i < entity->n_properties; i++)
        if (pf_words_equal(entity->properties[i].name, "always_known"))
            return pf_words_flag(entity->properties[i].text, &entity->always_known) ||
                   pf_refuse(error, entity->place, "always_known is '%s', but must be 1 or 0",
                             entity->properties[i].text);
    return true;
}

/** Reads "3 4", "3,4" or "3,5 4,5" on the floor of @post; on a mesh, "3 0 4". */
static bool parse_point(const PfLevel *level, PfLevelPoint post, const char *text,
                        PfLevelPoint *point)
{
    g_auto(GStrv) parts = g_regex_split_simple(",?\\s+", text, 0, 0);
    if (g_strv_length(parts) == 1) {
        g_strfreev(parts);
        parts = g_strsplit(text, ",", -1);
    }
    double numbers[3] = {NAN, NAN, NAN};
    if (g_strv_length(parts) != (level->up == PF_UP_NONE ? 2 : 3))
        return false;
    for (size_t i = 0; parts[i] != NULL; i++)
        if (!pf_number_parse(g_strdelimit(parts[i], ",", '.'), &numbers[i]))
            return false;
    const PfPosition typed = {numbers[0], numbers[1], numbers[2],
                              pf_level_position(level, post).floor};
    return pf_level_locate(level, pf_level_typed(level, typed), PF_NOWHERE, point, NULL);
}

static bool read_patrol(PfSpawner *spawner, PfLevelEntity *entity, const PfMapObject *object,
                        GError **error)
{
    const char *text = pf_level_property(entity->properties, entity->n_properties, "patrol");
    bool flag;
    if (object->n_route > 0 || text == NULL || pf_words_flag(text, &flag)) {
        entity->n_patrol = object->n_route;
        entity->patrol =
            keep(spawner, g_memdup2(object->route, object->n_route * sizeof *object->route));
        return true;
    }
    g_auto(GStrv) stops = g_strsplit_set(text, ";|", -1);
    PfLevelPoint *points = keep(spawner, g_new(PfLevelPoint, g_strv_length(stops) + 1));
    points[entity->n_patrol++] = entity->at;
    entity->patrol = points;
    for (char **stop = stops; *stop != NULL; stop++)
        if (*g_strstrip(*stop) != '\0' &&
            !parse_point(spawner->parsed->level, entity->at, *stop, &points[entity->n_patrol++]))
            return pf_refuse(error, entity->place,
                             "patrol is '%s', but must be places on its floor, such as '3 4; 10 4'",
                             text);
    return true;
}

/** Spreads a group evenly over the floor of its area, along a low-discrepancy sequence. */
static PfLevelPoint next_spot(const PfLevel *level, const PfLevelEntity *group, uint32_t *step)
{
    const PfLevelBox box = group->area;
    for (int tries = 0; tries < MAX_TRIES; tries++) {
        const double u = 0.5 + *step * 0.7548776662466927, v = 0.5 + *step * 0.5698402909980532;
        const double x = floor(box.left + (u - floor(u)) * (box.right - box.left));
        const double y = floor(box.top + (v - floor(v)) * (box.bottom - box.top));
        ++*step;
        if (!(pf_level_tile(level, (int64_t)x, (int64_t)y) & PF_TILE_BLOCKS_WALKING))
            return (PfLevelPoint){x + 0.5, y + 0.5};
    }
    return group->at;
}

/** Notes a problem, and returns false, for an entity that leaves the map. */
static bool place_entity(PfParsedLevel *parsed, PfLevelEntity *entity, const PfMapObject *object,
                         bool is_group)
{
    const PfLevel *level = parsed->level;
    const PfLevelBox box = object->area;
    entity->area = (PfLevelBox){fmax(box.left, 0), fmax(box.top, 0), fmin(box.right, level->width),
                                fmin(box.bottom, level->height)};
    entity->has_area = object->has_area && entity->area.left < entity->area.right &&
                       entity->area.top < entity->area.bottom;
    if (entity->has_area && !pf_level_contains(level, entity->at))
        entity->at = (PfLevelPoint){(entity->area.left + entity->area.right) / 2,
                                    (entity->area.top + entity->area.bottom) / 2};
    /* A group with no size, parked in the corner, roams the whole map. */
    if (is_group && !entity->has_area && entity->at.x == 0 && entity->at.y == 0) {
        entity->has_area = true;
        entity->area = (PfLevelBox){0, 0, level->width, level->height};
    }
    for (size_t i = 0; i <= entity->n_patrol; i++) {
        const PfLevelPoint point = i == 0 ? entity->at : entity->patrol[i - 1];
        if (pf_level_contains(level, point))
            continue;
        pf_parsed_level_add_problem(
            parsed, entity->place,
            "'%s' %s outside the map, at x %g, y %g; the map is %u x %u cells", entity->name,
            i == 0 ? "is" : "patrols", floor(point.x), floor(point.y), level->width, level->height);
        return false;
    }
    return true;
}

static bool check_room(PfSpawner *spawner, const PfLevelEntity *entity, double count,
                       GError **error)
{
    spawner->n_copied += entity->n_properties + entity->n_patrol;
    if (spawner->n_copied > PF_MAP_MAX_PROPERTIES)
        return pf_refuse(error, entity->place, "the entities have more than %s properties in all",
                         pf_count_text(PF_MAP_MAX_PROPERTIES).text);
    return spawner->entities->len + count <= PF_LEVEL_MAX_ENTITIES ||
           pf_refuse(error, entity->place, "a level can have at most %s entities",
                     pf_count_text(PF_LEVEL_MAX_ENTITIES).text);
}

bool pf_spawn(PfSpawner *spawner, const PfMapObject *object, const PfTypeRule *rule,
              const PfLevelRequest *request, uint32_t type_index, GError **error)
{
    const PfLevelType *type = &request->types[type_index];
    const char *name = *object->name ? object->name : *object->type ? object->type : type->name;
    PfLevelEntity entity = {.name = name,
                            .type = keep_text(spawner, type->name),
                            .type_index = type_index,
                            .role = type->role,
                            .at = object->at,
                            .place = object->place};
    double count;
    copy_properties(spawner, &entity, object, rule);
    if (!read_count(object, rule, &count, error) || !read_always_known(&entity, error) ||
        !read_patrol(spawner, &entity, object, error) ||
        !check_room(spawner, &entity, count, error))
        return false;
    const bool is_group = count != 1 || (rule != NULL && pf_is_given(rule->count));
    if (!place_entity(spawner->parsed, &entity, object, is_group))
        return true;

    for (uint32_t i = 0, step = 0; i < count; i++) {
        PfLevelEntity member = entity;
        member.name = distinct_name(spawner, name);
        if (is_group && entity.has_area) {
            member.at = next_spot(spawner->parsed->level, &entity, &step);
            member.has_area = false;
        }
        g_array_append_val(spawner->entities, member);
    }
    return true;
}
