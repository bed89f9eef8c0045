#include "models/level/sim/formats/legend.h"

#include "models/level/sim/formats/document.h"
#include "models/level/sim/words.h"

#include <string.h>

typedef struct {
    const char *name;
    const char *telltales;   /* A grid that has all of these, and no stranger, is of this kind. */
    const char *entries[18]; /* The character, then its meaning. */
} BuiltIn;

static const BuiltIn BUILT_IN[] = {
    {"plain", "", {"#wall", ".floor"}},
    {"zelda",
     "WFD",
     {"Wwall", "-wall", "Bobstacle", "Pobstacle", "Iobstacle", "Ffloor", "Ofloor", "Dpassage",
      "Sstairs", "Mmonster"}},
    {"doom",
     "X.-<",
     {"Xwall", "-wall", ".floor", ",floor", ":floor", "+passage", "Llocked_door", "Kkey", "Eenemy",
      "Hhealth", "Aammo", "Wweapon", "Bbarrel", "<start", ">exit", "Tteleport_destination",
      "tteleport_source"}},
    {"movingai", NULL, {".floor", "Gfloor", "Sfloor", "@wall", "Owall", "Twall", "Wobstacle"}},
};

static const char WALL_WORDS[] = "wall solid void outofbounds";
static const char OBSTACLE_WORDS[] = "obstacle block element water lava pit";
static const char FLOOR_WORDS[] = "floor walkable passable empty ground passage";

static bool explains(const BuiltIn *legend, const bool used[128])
{
    bool known[128] = {['\n'] = true, ['\r'] = true, [' '] = true, ['\t'] = true};
    for (const char *const *entry = legend->entries; *entry != NULL; entry++)
        known[(unsigned char)**entry] = true;
    for (int character = 1; character < 128; character++)
        if (used[character] ? !known[character] : strchr(legend->telltales, character) != NULL)
            return false;
    return true;
}

const char *pf_grid_legend_recognise(const bool used[128])
{
    for (size_t i = 0; i < G_N_ELEMENTS(BUILT_IN); i++)
        if (BUILT_IN[i].telltales != NULL && explains(&BUILT_IN[i], used))
            return BUILT_IN[i].name;
    return "plain";
}

static void free_entry(void *data)
{
    g_free(((PfGridLegendEntry *)data)->type);
    g_free(data);
}

/** @meaning is words such as "wall", "enemy, dark" or "ELEMENT + FLOOR (LAVA)". */
static void define(PfGridLegend *legend, gunichar character, const char *meaning)
{
    g_autofree char *list = g_strdelimit(g_strndup(meaning, strcspn(meaning, "(")), "+", ',');
    g_auto(GStrv) words = pf_words_split(list);
    PfGridLegendEntry *entry = g_new0(PfGridLegendEntry, 1);
    bool is_floor = false, is_obstacle = false;
    for (size_t i = 0; words[i] != NULL; i++) {
        if (pf_words_contain(WALL_WORDS, words[i]))
            entry->flags |= PF_TILE_WALL;
        else if (pf_words_equal(words[i], "dark"))
            entry->flags |= PF_TILE_DARK;
        else if (pf_words_contain(OBSTACLE_WORDS, words[i]))
            is_obstacle = true;
        else if (pf_words_contain(FLOOR_WORDS, words[i]))
            is_floor = true;
        else if (i == 0)
            entry->type = g_ascii_strdown(words[i], -1);
    }
    if (is_obstacle && !is_floor)
        entry->flags |= PF_TILE_BLOCKS_WALKING;
    g_hash_table_insert(legend, GUINT_TO_POINTER(character), entry);
}

static bool define_written(PfGridLegend *legend, const char *key, const char *meaning,
                           PfPlace place, GError **error)
{
    if (g_ascii_strcasecmp(key, "space") == 0)
        key = " ";
    if (g_utf8_strlen(key, -1) != 1 || *meaning == '\0')
        return pf_refuse(error, place,
                         "a legend gives one character a meaning, as in \"#\": wall; '%s' is '%s'",
                         key, meaning);
    define(legend, g_utf8_get_char(key), meaning);
    return true;
}

/** Reads {"tiles": {"X": ["solid", "wall"]}}, with or without the outer map. */
static bool read_json(PfGridLegend *legend, const char *text, size_t length, PfPlace place,
                      GError **error)
{
    json_error_t failure;
    g_autoptr(json_t) root = json_loadb(text, length, 0, &failure);
    if (root == NULL)
        return pf_refuse(error, pf_place(place.file, (uint32_t)MAX(failure.line, 0)), "%s",
                         failure.text);
    json_t *tiles = json_object_get(root, "tiles") ?: root;
    for (void *at = json_object_iter(tiles); at != NULL; at = json_object_iter_next(tiles, at)) {
        const json_t *value = json_object_iter_value(at);
        g_autoptr(GString) meaning = g_string_new(json_string_value(value));
        for (size_t i = 0; i < json_array_size(value); i++)
            pf_words_append(meaning, "%s", json_string_value(json_array_get(value, i)) ?: "");
        if (!define_written(legend, json_object_iter_key(at), meaning->str, place, error))
            return false;
    }
    return true;
}

/** Reads lines such as "W = wall". */
static bool read_lines(PfGridLegend *legend, const char *text, size_t length, PfPlace place,
                       GError **error)
{
    g_autofree char *copy = g_strndup(text, length);
    g_auto(GStrv) lines = g_regex_split_simple("\\R", copy, 0, 0);
    for (place.line = 1; lines[place.line - 1] != NULL; place.line++) {
        char *line = g_strstrip(lines[place.line - 1]);
        if (*line == '\0')
            continue;
        char *mark = strpbrk(g_utf8_next_char(line), "=:");
        if (mark == NULL)
            return pf_refuse(error, place, "a line of a legend reads like 'W = wall'");
        *mark = '\0';
        if (!define_written(legend, g_strstrip(line), g_strstrip(mark + 1), place, error))
            return false;
    }
    return true;
}

static bool define_built_in(PfGridLegend *legend, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(BUILT_IN); i++) {
        if (g_ascii_strcasecmp(name, BUILT_IN[i].name) != 0)
            continue;
        for (const char *const *entry = BUILT_IN[i].entries; *entry != NULL; entry++)
            define(legend, (unsigned char)**entry, *entry + 1);
        return true;
    }
    return false;
}

static bool read_base(PfGridLegend *legend, PfAssignment setting, PfInputs *inputs, GError **error)
{
    if (define_built_in(legend, setting.text))
        return true;
    define_built_in(legend, "plain");
    const PfInput *file = pf_inputs_open(inputs, setting.place, setting.text, error);
    size_t length;
    const char *text = file != NULL ? pf_file_text(file->bytes, file->path, &length, error) : NULL;
    if (text == NULL)
        return false;
    g_autofree char *head = g_strndup(text, MIN(length, 64));
    const bool is_json = g_regex_match_simple("^\\s*\\{\\s*\"", head, G_REGEX_RAW, 0);
    return (is_json ? read_json : read_lines)(legend, text, length, pf_place(file->path, 0), error);
}

PfGridLegend *pf_grid_legend_read(const PfLevelSettings *settings, const char *fallback,
                                  PfInputs *inputs, GError **error)
{
    g_autoptr(PfGridLegend) legend = g_hash_table_new_full(NULL, NULL, NULL, free_entry);
    const PfAssignment base =
        pf_is_given(settings->legend) ? settings->legend : (PfAssignment){.text = fallback};
    if (!read_base(legend, base, inputs, error))
        return NULL;
    for (guint i = 0; i < settings->characters->len; i++) {
        const PfAssignment *entry = &g_array_index(settings->characters, PfAssignment, i);
        if (!define_written(legend, entry->path, entry->text, entry->place, error))
            return NULL;
    }
    return g_steal_pointer(&legend);
}
