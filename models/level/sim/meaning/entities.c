#include "models/level/sim/meaning/meaning.h"

#include "common/base/number.h"
#include "common/base/suggest.h"
#include "models/level/sim/meaning/links.h"
#include "models/level/sim/meaning/spawn.h"
#include "models/level/sim/words.h"

#include <math.h>

enum { MAX_TYPES_COMPARED = 500 };

int pf_level_find_type(const PfLevelRequest *request, const char *name)
{
    for (size_t i = 0; i < request->n_types; i++)
        if (pf_words_equal(request->types[i].name, name))
            return (int)i;
    for (size_t i = 0; i < request->n_types; i++)
        if (pf_words_contain(request->types[i].aliases, name))
            return (int)i;
    return PF_UNMAPPED;
}

static int meaning_of(const PfLevelRequest *request, const char *name)
{
    const int type = pf_level_find_type(request, name);
    if (type != PF_UNMAPPED)
        return type;
    if (pf_is_start_word(name))
        return PF_START;
    return pf_words_contain("ignore none et_none", name) ? PF_IGNORED : PF_UNMAPPED;
}

static bool refuse_type(const PfLevelRequest *request, const char *name, PfPlace place,
                        GError **error)
{
    g_autofree const char **known = g_new0(const char *, request->n_types + 3);
    for (size_t i = 0; i < request->n_types; i++)
        known[i] = request->types[i].name;
    known[request->n_types] = "start";
    known[request->n_types + 1] = "ignore";
    return pf_refuse_unknown(error, place, "entity type", name, known);
}

/** An object without a type goes by its name, and failing that by its layer's. */
static bool has_key(const PfMapObject *object, const char *key)
{
    if (*object->type != '\0')
        return pf_words_equal(object->type, key);
    return pf_words_equal(object->name, key) ||
           (object->layer != NULL && pf_words_equal(object->layer->name, key));
}

static bool has_detail(const PfMapObject *object, const char *detail)
{
    for (size_t i = 0; i < object->properties.count; i++)
        if (pf_words_equal(object->properties.items[i].text, detail))
            return true;
    return pf_words_equal(object->name, detail);
}

static const PfTypeRule *find_rule(const PfLevelSettings *settings, const PfMapObject *object)
{
    const PfTypeRule *general = NULL;
    for (guint i = 0; i < settings->rules->len; i++) {
        const PfTypeRule *rule = settings->rules->pdata[i];
        if (!has_key(object, rule->key))
            continue;
        if (rule->detail != NULL && has_detail(object, rule->detail))
            return rule;
        if (rule->detail == NULL && (general == NULL || pf_words_equal(object->name, rule->key)))
            general = rule;
    }
    return general;
}

static const PfMapObject *first_with(const PfMap *map, const char *key, const char *property)
{
    for (guint i = 0; i < map->objects->len; i++) {
        const PfMapObject *object = pf_map_object_at(map, i);
        if (has_key(object, key) &&
            (property == NULL || pf_properties_get(object->properties, property) != NULL))
            return object;
    }
    return NULL;
}

static bool check_rule(const PfParsedLevel *parsed, const PfLevelRequest *request,
                       const PfTypeRule *rule, GError **error)
{
    if (!pf_is_given(rule->type) && meaning_of(request, rule->key) == PF_UNMAPPED)
        return pf_refuse(error, rule->place, "level.types.%s needs an entity type", rule->key);
    if (pf_is_given(rule->type) && meaning_of(request, rule->type.text) == PF_UNMAPPED)
        return refuse_type(request, rule->type.text, rule->type.place, error);
    if (pf_is_given(rule->count) && !g_ascii_isdigit(*rule->count.text) &&
        first_with(parsed->map, rule->key, NULL) != NULL &&
        first_with(parsed->map, rule->key, rule->count.text) == NULL)
        return pf_refuse(error, rule->count.place,
                         "the count '%s' is neither a whole number nor a property of any '%s'",
                         rule->count.text, rule->key);
    return true;
}

static int meaning_by_rule(const PfLevelRequest *request, const PfTypeRule *rule)
{
    return meaning_of(request, pf_is_given(rule->type) ? rule->type.text : rule->key);
}

static const char *own_key(const PfMapObject *object)
{
    return *object->type != '\0' ? object->type : object->name;
}

bool pf_parsed_level_is_entity(const PfParsedLevel *parsed, const PfLevelRequest *request,
                               const PfMapObject *object)
{
    const PfTypeRule *rule = find_rule(parsed->settings, object);
    if (rule != NULL && !pf_words_equal(rule->key, own_key(object)))
        return false;
    const int meaning =
        rule != NULL ? meaning_by_rule(request, rule) : meaning_of(request, own_key(object));
    return meaning >= 0 || meaning == PF_START;
}

bool pf_is_part_of_ground(const PfLevelSettings *settings, const PfLevelRequest *request,
                          const PfMapObject *node)
{
    const PfTypeRule *rule = find_rule(settings, node);
    const int meaning =
        rule != NULL ? meaning_by_rule(request, rule) : meaning_of(request, node->type);
    return meaning == PF_UNMAPPED || (meaning >= 0 && request->types[meaning].role == PF_ROLE_LINK);
}

static int decide(const PfParsedLevel *parsed, const PfLevelRequest *request,
                  const PfTypeRule *rule, guint index)
{
    const PfMapObject *object = pf_map_object_at(parsed->map, index);
    if (object->layer != NULL && !parsed->settings->map_entities)
        return PF_IGNORED;
    if (rule != NULL)
        return meaning_by_rule(request, rule);
    if (object->is_geometry || (object->layer != NULL && parsed->is_terrain[index]))
        return PF_TERRAIN;
    return meaning_of(request, own_key(object));
}

static void tally(PfParsedLevel *parsed, GHashTable *positions, const PfMapObject *object,
                  const PfTypeRule *rule, const char *becomes)
{
    const bool is_name = *object->type == '\0' && becomes != NULL &&
                         (rule != NULL ? pf_words_equal(rule->key, object->name)
                                       : !pf_words_contain("terrain ignore", becomes));
    const PfObjectTally fresh = {.type = is_name ? object->name : object->type,
                                 .is_name = is_name,
                                 .becomes = becomes,
                                 .first = object};
    char *key = g_strdup_printf("%d %s\n%s", is_name, becomes ?: "", fresh.type);
    const guint position = GPOINTER_TO_UINT(g_hash_table_lookup(positions, key))
                               ?: g_array_append_val(parsed->tallies, fresh)->len;
    g_hash_table_insert(positions, key, GUINT_TO_POINTER(position));
    g_array_index(parsed->tallies, PfObjectTally, position - 1).count++;
    if (becomes == NULL && !object->is_off_ground)
        g_array_append_val(parsed->unmapped, object->at);
}

/** A property that nothing reads is the game's own, unless it is a slip away from one of ours. */
static void check_spelling(PfParsedLevel *parsed, const char *known, GHashTable *checked,
                           PfProperties properties, PfPlace place)
{
    for (size_t i = 0; i < properties.count; i++) {
        const char *name = properties.items[i].name;
        if (!g_hash_table_add(checked, (char *)name))
            continue;
        g_autofree char *head = g_strndup(name, strcspn(name, "."));
        g_autofree char *meant = pf_words_misspelt(known, head);
        g_auto(GStrv) others = pf_words_split(parsed->settings->other_properties.text);
        if (meant != NULL && !pf_words_contain(known, name) &&
            pf_name_index(head, (const char *const *)others) < 0)
            pf_parsed_level_add_problem(parsed, place,
                                        "unknown property '%s'; did you mean '%s'? If it is your "
                                        "game's own, list it in level.other_properties",
                                        head, meant);
    }
}

static void check_properties(PfParsedLevel *parsed, const PfLevelRequest *request,
                             const bool *is_used)
{
    g_autofree char *known =
        g_strconcat("name type width height count always_known patrol heading world_x world_y "
                    "world_z floor one_way to_floor to_map to_x to_y to_z ",
                    request->properties, NULL);
    g_autoptr(GHashTable) checked = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < parsed->settings->rules->len; i++) {
        const PfTypeRule *rule = parsed->settings->rules->pdata[i];
        check_spelling(parsed, known, checked,
                       (PfProperties){(void *)rule->properties->data, rule->properties->len},
                       rule->place);
    }
    for (guint i = 0; i < parsed->map->objects->len; i++)
        if (is_used[i])
            check_spelling(parsed, known, checked, pf_map_object_at(parsed->map, i)->properties,
                           pf_map_object_at(parsed->map, i)->place);
}

static bool add_start(PfParsedLevel *parsed, const PfMapObject *object, GError **error)
{
    PfStartCandidate start = {*object->name ? object->name : object->type, object->at, NAN,
                              object->place};
    const char *heading = pf_properties_get(object->properties, "heading");
    if (heading != NULL && !pf_number_parse(heading, &start.heading))
        return pf_refuse(error, object->place,
                         "heading is '%s', but must be degrees clockwise from north", heading);
    g_array_append_val(parsed->starts, start);
    return true;
}

/** A sweep's maps may lack a type, but one that is a slip away from an unmapped type is a slip. */
static void check_idle_rule(PfParsedLevel *parsed, const PfTypeRule *rule)
{
    g_ptr_array_add(parsed->idle_rules, g_strjoin("/", rule->key, rule->detail, NULL));
    for (guint i = 0; i < MIN(parsed->tallies->len, MAX_TYPES_COMPARED); i++) {
        const PfObjectTally *objects = &g_array_index(parsed->tallies, PfObjectTally, i);
        g_autofree char *type = pf_words_fold(objects->type);
        g_autofree char *meant = pf_words_misspelt(type, rule->key);
        if (objects->becomes == NULL && meant != NULL)
            pf_parsed_level_add_problem(
                parsed, rule->place,
                "no object is a '%s'; did you mean '%s'? If not, map that to "
                "ignore",
                rule->key, objects->type);
    }
}

static const PfAssignment *character_of(const PfLevelSettings *settings, const char *type)
{
    for (guint i = 0; i < settings->characters->len; i++) {
        const PfAssignment *entry = &g_array_index(settings->characters, PfAssignment, i);
        g_auto(GStrv) words = pf_words_split(entry->text);
        if (pf_words_equal(type, words[0]))
            return entry;
    }
    return NULL;
}

/** An editor's objects may be left out, but a word that the job itself gives must mean something.
 */
static void check_legend(PfParsedLevel *parsed, const PfLevelRequest *request)
{
    for (guint i = 0; parsed->map->legend != NULL && i < parsed->tallies->len; i++) {
        PfObjectTally *objects = &g_array_index(parsed->tallies, PfObjectTally, i);
        const PfAssignment *entry = character_of(parsed->settings, objects->type);
        if (objects->becomes != NULL || entry == NULL)
            continue;
        if (meaning_of(request, objects->type) != PF_UNMAPPED) {
            pf_parsed_level_add_problem(
                parsed, entry->place,
                "the legend's '%s' leads nowhere; draw it in two places, or set level.types.%s.to",
                entry->path, objects->type);
            continue;
        }
        g_autoptr(GError) unknown = NULL;
        refuse_type(request, objects->type, PF_NOWHERE, &unknown);
        objects->problem = pf_parsed_level_add_problem(
            parsed, entry->place, "the legend's '%s' is an %s", entry->path, unknown->message);
    }
}

static GArray *decide_all(const PfParsedLevel *parsed, const PfLevelRequest *request)
{
    GArray *fates = g_array_new(false, false, sizeof(PfObjectFate));
    for (guint i = 0; i < parsed->map->objects->len; i++) {
        const PfTypeRule *rule = find_rule(parsed->settings, pf_map_object_at(parsed->map, i));
        g_array_append_vals(fates, &(PfObjectFate){decide(parsed, request, rule, i), rule}, 1);
    }
    return fates;
}

/** Sets @entities[i] to the index of the entity that object i became, or to -1. */
static bool spawn_all(PfParsedLevel *parsed, const PfLevelRequest *request, const GArray *fates,
                      int32_t *entities, GError **error)
{
    static const char *const words[] = {NULL, "start", "ignore", "terrain", "arrival"};
    g_auto(PfSpawner) spawner = pf_spawner_start(parsed);
    g_autoptr(GHashTable) positions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < fates->len; i++) {
        const PfMapObject *object = pf_map_object_at(parsed->map, i);
        const PfObjectFate fate = g_array_index(fates, PfObjectFate, i);
        const guint before = spawner.entities->len;
        if (object->layer != NULL)
            tally(parsed, positions, object, fate.rule,
                  fate.meaning >= 0 ? request->types[fate.meaning].name : words[-1 - fate.meaning]);
        else if (fate.meaning == PF_UNMAPPED)
            return refuse_type(request, object->type, object->place, error);
        if (object->is_off_ground && (fate.meaning >= 0 || fate.meaning == PF_START))
            pf_parsed_level_add_problem(parsed, object->place,
                                        "there is no ground to stand on near '%s'; move it, or set "
                                        "level.types.%s to ignore",
                                        object->name, object->type);
        else if ((fate.meaning == PF_START && !add_start(parsed, object, error)) ||
                 (fate.meaning >= 0 &&
                  !pf_spawn(&spawner, object, fate.rule, request, (uint32_t)fate.meaning, error)))
            return false;
        entities[i] = spawner.entities->len > before ? (int32_t)before : -1;
    }
    return true;
}

static void check_leftovers(PfParsedLevel *parsed, const PfLevelRequest *request,
                            const GArray *fates)
{
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    g_autofree bool *is_used = g_new0(bool, fates->len + 1);
    for (guint i = 0; i < fates->len; i++) {
        const PfObjectFate fate = g_array_index(fates, PfObjectFate, i);
        g_hash_table_add(used, (void *)fate.rule);
        is_used[i] = fate.meaning >= 0 || fate.meaning == PF_START;
    }
    for (guint i = 0; i < parsed->settings->rules->len; i++)
        if (!g_hash_table_contains(used, parsed->settings->rules->pdata[i]))
            check_idle_rule(parsed, parsed->settings->rules->pdata[i]);
    check_properties(parsed, request, is_used);
    check_legend(parsed, request);
}

bool pf_parsed_level_entities(PfParsedLevel *parsed, const PfLevelRequest *request, GError **error)
{
    for (guint i = 0; i < parsed->settings->rules->len; i++)
        if (!check_rule(parsed, request, parsed->settings->rules->pdata[i], error))
            return false;
    g_autoptr(GArray) fates = decide_all(parsed, request);
    if (!pf_resolve_links(parsed, request, fates, error))
        return false;
    g_autofree int32_t *entities = g_new(int32_t, fates->len + 1);
    if (!spawn_all(parsed, request, fates, entities, error))
        return false;
    PfLevel *level = parsed->level;
    for (size_t i = 0; i < level->n_links; i++)
        level->links[i].entity = level->links[i].entity < 0 ? -1 : entities[level->links[i].entity];
    check_leftovers(parsed, request, fates);
    return true;
}
