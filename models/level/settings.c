#include "models/level/settings.h"

#include "models/level/words.h"

#include <math.h>
#include <string.h>

enum { MAX_RULES = 2000 };

static PfAssignment read_text(PfSetup *setup, PfKind kind, const char *path, const char *help)
{
    return pf_setup_read_text(
        setup, &(PfParameterSpec){.path = path, .kind = kind, .help = help, .text = ""});
}

static PfAssignment read_part(PfSetup *setup, const char *prefix, const char *part,
                              const char *help, const char *effect)
{
    g_autofree char *path = g_strconcat(prefix, ".", part, NULL);
    g_autofree char *sentence = g_strconcat(help, " ", effect, NULL);
    return read_text(setup, PF_KIND__TEXT, path, sentence);
}

static PfSelector read_selector(PfSetup *setup, const char *path, const char *effect)
{
    PfSelector selector = {.path = path};
    selector.layer = read_part(setup, path, "layer", "Layers whose contents", effect);
    selector.tiles = read_part(setup, path, "tiles", "Ids of the tiles that", effect);
    selector.tileset = read_part(setup, path, "tileset", "Tilesets whose tiles", effect);
    selector.values = read_part(setup, path, "values", "IntGrid values or colours that", effect);
    selector.property = read_part(setup, path, "property", "Property of the tiles that", effect);
    selector.type = read_part(setup, path, "type", "Types of the shapes or tiles that", effect);
    return selector;
}

bool pf_selector_is_given(const PfSelector *selector)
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
    const PfAssignment given =
        read_text(setup, PF_KIND__TEXT, path, "What the map's objects of this type become");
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

/** Reads the parameters whose names the user chooses. */
static bool read_families(PfLevelSettings *settings, PfSetup *setup, GError **error)
{
    size_t count;
    const PfAssignment *all = pf_setup_assignments(setup, &count);
    for (size_t i = 0; i < count; i++) {
        const char *type = after_prefix(all[i].path, "level.types.");
        const char *character = after_prefix(all[i].path, "level.legend.");
        if (type != NULL)
            read_rule(settings, setup, all[i].path, type);
        if (settings->rules->len > MAX_RULES)
            return pf_refuse(error, all[i].place, "at most %d types can be mapped", MAX_RULES);
        if (character == NULL)
            continue;
        read_text(setup, PF_KIND__TEXT, all[i].path, "What this character of a text grid means");
        const PfAssignment entry = {character, all[i].text, all[i].place};
        g_array_append_val(settings->characters, entry);
    }
    return true;
}

static bool read_number(PfSetup *setup, const char *path, const char *help, const char *unit,
                        double *value, GError **error)
{
    const PfParameterSpec spec = {
        .path = path, .kind = PF_KIND__NUMBER, .help = help, .unit = unit, .number = NAN};
    return pf_setup_read_number(setup, &spec, value, error);
}

static bool read_start(PfLevelSettings *settings, PfSetup *setup, GError **error)
{
    if (!read_number(setup, "level.start.x", "Column of the start, from 0 at the left", "cells",
                     &settings->start.x, error) ||
        !read_number(setup, "level.start.y", "Row of the start, from 0 at the top", "cells",
                     &settings->start.y, error) ||
        !read_number(setup, "level.start.heading", "Direction faced first, clockwise from north",
                     "degrees", &settings->heading, error))
        return false;
    size_t count;
    const PfAssignment *all = pf_setup_assignments(setup, &count);
    for (size_t i = 0; i < count; i++)
        if (after_prefix(all[i].path, "level.start.x") ||
            after_prefix(all[i].path, "level.start.y"))
            settings->start_place = all[i].place;
    return !isnan(settings->start.x) == !isnan(settings->start.y) ||
           pf_refuse(error, settings->start_place, "set both level.start.x and level.start.y");
}

static bool read_scale(PfLevelSettings *settings, PfSetup *setup, GError **error)
{
    const PfParameterSpec tile_size = {.path = "level.tile_size",
                                       .kind = PF_KIND__NUMBER,
                                       .help = "Side of one cell of the map",
                                       .unit = "m",
                                       .min = 0.01,
                                       .max = 100,
                                       .number = 1};
    return pf_setup_read_number(setup, &tile_size, &settings->tile_size, error) &&
           read_number(setup, "level.origin.x", "The engine's x at the left edge, for logs", "m",
                       &settings->origin_x, error) &&
           read_number(setup, "level.origin.z", "The engine's z at the top edge, for logs", "m",
                       &settings->origin_z, error);
}

static bool read_map_entities(PfLevelSettings *settings, PfSetup *setup, GError **error)
{
    const PfParameterSpec spec = {.path = "level.map_entities",
                                  .kind = PF_KIND__FLAG,
                                  .help = "Whether the map's own objects become entities",
                                  .max = 1,
                                  .number = 1};
    double flag = 1;
    const bool is_read = pf_setup_read_number(setup, &spec, &flag, error);
    settings->map_entities = flag != 0;
    return is_read;
}

PfLevelSettings *pf_level_settings_read(PfSetup *setup, GError **error)
{
    g_autoptr(PfLevelSettings) settings = g_new0(PfLevelSettings, 1);
    settings->characters = g_array_new(false, false, sizeof(PfAssignment));
    settings->rules = g_ptr_array_new_with_free_func(free_rule);
    settings->map = read_text(setup, PF_KIND__PATH, "level.map",
                              "A Tiled, LDtk or Moving AI map, a text grid or a PNG mask");
    settings->name = read_text(setup, PF_KIND__TEXT, "level.name", "Which level of an LDtk file");
    settings->entities = read_text(setup, PF_KIND__PATH, "level.entities",
                                   "A CSV file with name, type, x, y and always_known");
    settings->legend = read_text(setup, PF_KIND__PATH, "level.legend",
                                 "Characters of a text grid: plain, zelda, doom or a file");
    settings->other_properties =
        read_text(setup, PF_KIND__TEXT, "level.other_properties",
                  "Properties and columns of your own that look like misspellings");
    settings->walls = read_selector(setup, "level.walls", "block walking and sight");
    settings->obstacles = read_selector(setup, "level.obstacles", "block walking only");
    settings->dark = read_selector(setup, "level.dark", "are dark");
    if (!read_start(settings, setup, error) || !read_scale(settings, setup, error) ||
        !read_map_entities(settings, setup, error) || !read_families(settings, setup, error))
        return NULL;
    return g_steal_pointer(&settings);
}

void pf_level_settings_free(PfLevelSettings *settings)
{
    if (settings == NULL)
        return;
    g_array_unref(settings->characters);
    g_ptr_array_unref(settings->rules);
    g_free(settings);
}

double pf_level_coordinate(double typed)
{
    return typed == floor(typed) ? typed + 0.5 : typed;
}
