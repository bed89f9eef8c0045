#include "models/level/sim/settings.h"

#include "common/model/binder.h"
#include "models/level/sim/words.h"

#include <math.h>
#include <string.h>

enum { MAX_RULES = 2000 };

#define SETTING(member, ...) PF_FIELD(PfLevelSettings, member, __VA_ARGS__)
#define UNSET(member, path, help, unit) SETTING(member, path, NUMBER, help, unit, .number = NAN)

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name takes none. */
#define SELECTOR(name, effect)                                                                     \
    SETTING(name.layer, #name ".layer", TEXT, .help = "Layers whose contents " effect),            \
    SETTING(name.tiles, #name ".tiles", TEXT, .help = "Ids of the tiles that " effect),            \
    SETTING(name.tileset, #name ".tileset", TEXT, .help = "Tilesets whose tiles " effect),         \
    SETTING(name.values, #name ".values", TEXT, .help = "IntGrid values or colours that " effect), \
    SETTING(name.property, #name ".property", TEXT, .help = "Property of the tiles that " effect), \
    SETTING(name.type, #name ".type", TEXT, .help = "Types of the shapes or tiles that " effect)
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

static const char *const UP_AXES[] = {"auto", "y", "z", NULL};

static const PfParameterField FIELDS[] = {
    SETTING(map, "map", PATH,
            .help = "A mesh, a map or world of Tiled, LDtk or RPG Maker, a text grid or a mask"),
    SETTING(name, "name", TEXT, .help = "Which levels or world of LDtk, or maps of RPG Maker"),
    SETTING(entities, "entities", PATH,
            .help = "A CSV file with name, type, x, y and always_known"),
    SETTING(legend, "legend", PATH,
            .help = "Characters of a text grid: plain, zelda, doom or a file"),
    SETTING(other_properties, "other_properties", TEXT,
            .help = "Properties and columns of your own that look like misspellings"),
    SELECTOR(walls, "block walking and sight"),
    SELECTOR(obstacles, "block walking only"),
    SELECTOR(dark, "are dark"),
    UNSET(start.x, "start.x", "Column of the start, from 0 at the left", "cells"),
    UNSET(start.y, "start.y", "Row of the start, from 0 at the top", "cells"),
    UNSET(start_z, "start.z", "On a mesh, where x, y and z are the file's own", "m"),
    SETTING(start_floor, "start.floor", TEXT, .help = "The floor or map of the start"),
    UNSET(heading, "start.heading", "Direction faced first, clockwise from north", "degrees"),
    SETTING(tile_size, "tile_size", NUMBER, "Side of one cell of the map", "m", 0.01, 100,
            .number = 1),
    UNSET(origin_x, "origin.x", "The engine's x at the left edge, for logs", "m"),
    UNSET(origin_z, "origin.z", "The engine's z at the top edge, for logs", "m"),
    SETTING(map_entities, "map_entities", FLAG, "Whether the map's own objects become entities",
            .number = 1),
    SETTING(mesh.scale, "mesh.scale", NUMBER,
            "Metres to a unit of the mesh; by default the file's own", NULL, 1e-6, 1e6,
            .number = NAN),
    SETTING(mesh.up, "mesh.up", CHOICE, "The mesh's axis of height", .choices = UP_AXES),
    SETTING(mesh.navigation, "mesh.navigation", FLAG,
            "Whether it is a navigation mesh; by default, if its name says so", .number = NAN),
    SETTING(mesh.radius, "body.radius", NUMBER, "How far a player keeps from a mesh's walls", "m",
            0, 10, .number = 0.4),
    SETTING(mesh.height, "body.height", NUMBER, "The headroom that she needs", "m", 0.1, 50,
            .number = 1.8),
    SETTING(mesh.climb, "body.climb", NUMBER, "The highest step that she takes", "m", 0, 20,
            .number = 0.5),
    SETTING(mesh.slope, "body.slope", NUMBER, "The steepest ground that she walks on", "degrees", 1,
            89, .number = 45),
    {0},
};

static PfAssignment read_text(PfSetup *setup, const char *path, const char *help)
{
    return pf_setup_read_text(setup, &(PfParameterSpec){path, PF_KIND__TEXT, .help = help});
}

bool pf_selector_is_given(const PfMapSelector *selector)
{
    return pf_is_given(selector->layer) || pf_is_given(selector->tiles) ||
           pf_is_given(selector->values) || pf_is_given(selector->tileset) ||
           pf_is_given(selector->property) || pf_is_given(selector->type);
}

static void free_rule(void *data)
{
    PfTypeRule *rule = data;
    g_free(rule->key);
    g_free(rule->detail);
    g_array_unref(rule->properties);
    g_free(rule);
}

static PfTypeRule *rule_for(PfLevelSettings *settings, const char *name, PfPlace place)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", 2);
    const char *key = parts[0] != NULL ? parts[0] : "";
    const char *detail = parts[0] != NULL ? parts[1] : NULL;
    for (guint i = 0; i < settings->rules->len; i++) {
        PfTypeRule *rule = settings->rules->pdata[i];
        if (pf_words_equal(rule->key, key) &&
            (rule->detail == detail || pf_words_equal(rule->detail, detail)))
            return rule;
    }
    PfTypeRule *rule = g_new0(PfTypeRule, 1);
    rule->key = g_strdup(key);
    rule->detail = g_strdup(detail);
    rule->properties = g_array_new(false, false, sizeof(PfLevelProperty));
    rule->place = place;
    g_ptr_array_add(settings->rules, rule);
    return rule;
}

/** @rest is "Chest", or "Chest.count" and the like. */
static void read_rule(PfLevelSettings *settings, PfSetup *setup, const char *path, const char *rest)
{
    const PfAssignment given = read_text(setup, path, "What the map's objects of this type become");
    const size_t length = strcspn(rest, ".");
    g_autofree char *name = g_strndup(rest, length);
    const char *field = rest[length] == '.' ? rest + length + 1 : "type";
    PfTypeRule *rule = rule_for(settings, name, given.place);
    if (pf_words_equal(field, "type")) {
        rule->type = given;
    } else if (pf_words_equal(field, "count")) {
        rule->count = given;
    } else if (pf_is_given(given)) {
        const PfLevelProperty property = {field, given.text};
        g_array_append_val(rule->properties, property);
    }
}

static const char *after_prefix(const char *path, const char *prefix)
{
    const size_t length = strlen(prefix);
    return g_ascii_strncasecmp(path, prefix, length) == 0 ? path + length : NULL;
}

/** Floors are kept in the order of their names, so that the order of a job's lines cannot matter.
 */
static void read_floor(PfLevelSettings *settings, PfSetup *setup, const char *path,
                       const char *name)
{
    PfAssignment file = pf_setup_read_text(
        setup, &(PfParameterSpec){path, PF_KIND__PATH, .help = "The map of this floor"});
    file.path = name;
    guint index = 0;
    int order = 1;
    while (index < settings->floors->len &&
           (order = strverscmp(name, g_array_index(settings->floors, PfAssignment, index).path)) >
               0)
        index++;
    if (order != 0)
        g_array_insert_val(settings->floors, index, file);
}

/** Reads the parameters whose names the user chooses. */
static bool read_families(PfLevelSettings *settings, PfSetup *setup, GError **error)
{
    size_t count;
    const PfAssignment *all = pf_setup_assignments(setup, &count);
    for (size_t i = 0; i < count; i++) {
        const char *type = after_prefix(all[i].path, "level.types.");
        const char *character = after_prefix(all[i].path, "level.legend.");
        const char *storey = after_prefix(all[i].path, "level.floors.");
        settings->has_tile_size |= g_ascii_strcasecmp(all[i].path, "level.tile_size") == 0;
        if (storey != NULL)
            read_floor(settings, setup, all[i].path, storey);
        if (type != NULL)
            read_rule(settings, setup, all[i].path, type);
        if (settings->rules->len > MAX_RULES)
            return pf_refuse(error, all[i].place, "at most %d types can be mapped", MAX_RULES);
        if (character == NULL)
            continue;
        read_text(setup, all[i].path, "What this character of a text grid means");
        const PfAssignment entry = {character, all[i].text, all[i].place};
        g_array_append_val(settings->characters, entry);
    }
    return true;
}

static bool check_start(PfLevelSettings *settings, PfSetup *setup, GError **error)
{
    size_t count;
    const PfAssignment *all = pf_setup_assignments(setup, &count);
    for (size_t i = 0; i < count; i++)
        if (after_prefix(all[i].path, "level.start.x") ||
            after_prefix(all[i].path, "level.start.y"))
            settings->start_place = all[i].place;
    return !isnan(settings->start.x) == !(isnan(settings->start.y) && isnan(settings->start_z)) ||
           pf_refuse(error, settings->start_place, "set both level.start.x and level.start.y");
}

PfLevelSettings *pf_level_settings_read(PfSetup *setup, GError **error)
{
    g_autoptr(PfLevelSettings) settings = g_new0(PfLevelSettings, 1);
    settings->characters = g_array_new(false, false, sizeof(PfAssignment));
    settings->floors = g_array_new(false, false, sizeof(PfAssignment));
    settings->rules = g_ptr_array_new_with_free_func(free_rule);
    if (!pf_fields_read(setup, FIELDS, "level.", settings, error) ||
        !check_start(settings, setup, error) || !read_families(settings, setup, error))
        return NULL;
    return g_steal_pointer(&settings);
}

void pf_level_settings_free(PfLevelSettings *settings)
{
    if (settings == NULL)
        return;
    g_array_unref(settings->characters);
    g_array_unref(settings->floors);
    g_ptr_array_unref(settings->rules);
    g_free(settings);
}

PfPosition pf_level_typed(const PfLevel *level, PfPosition typed)
{
    if (level->up != PF_UP_NONE)
        return typed;
    return (PfPosition){pf_level_coordinate(typed.x), pf_level_coordinate(typed.y), NAN,
                        typed.floor};
}

double pf_level_coordinate(double typed)
{
    return typed == floor(typed) ? typed + 0.5 : typed;
}
