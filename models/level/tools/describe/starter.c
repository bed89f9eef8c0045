#include "models/level/tools/describe/starter.h"

#include "analysis/phrase.h"
#include "common/base/folder.h"
#include "common/base/process.h"
#include "models/level/sim/space/distances.h"
#include "models/level/sim/words.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum { MAX_CHOICES = 40, COMMENT_COLUMN = 40, N_SPAWNS = 8 };

/** Words that games use, besides the names and aliases that explore knows by itself. */
static const struct {
    const char *words, *type;
} SYNONYMS[] = {
    {"monster mob creature foe guard", "enemy_low"},
    {"coin gem diamond gold treasure chest loot pickup item collectable key ammo weapon",
     "collectible"},
    {"potion heart medkit healthpack", "health_low"},
    {"trap spike spikes lava poison fire", "hazard"},
    {"finish end levelend levelexit", "final_goal"},
    {"sign statue", "poi"},
    {"lockeddoor gate", "door"},
};

static char *quoted(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    if (g_regex_match_simple("^[\\w./][\\w./-]*\\z", valid, 0, 0))
        return g_steal_pointer(&valid);
    json_t *string = json_string(valid);
    char *escaped = json_dumps(string, JSON_ENCODE_ANY);
    json_decref(string);
    return escaped;
}

/** Writes `key: value  # remark`, as a comment unless @is_active. @value is YAML already. */
static void put_raw(GString *job, bool is_active, const char *key, const char *value,
                    const char *remark)
{
    g_autofree char *name = quoted(key);
    g_autofree char *line = g_strdup_printf("    %s%s: %s", is_active ? "" : "# ", name, value);
    g_autofree char *clean = pf_phrase_line(remark ?: "", 200);
    if (remark == NULL)
        g_string_append_printf(job, "%s\n", line);
    else
        g_string_append_printf(job, "%-*s # %s\n", COMMENT_COLUMN, line, clean);
}

static void put(GString *job, bool is_active, const char *key, const char *value,
                const char *remark)
{
    g_autofree char *text = quoted(value);
    put_raw(job, is_active, key, text, remark);
}

static void put_given(GString *job, const PfLevelSummary *summary, const char *folder)
{
    size_t count;
    const PfAssignment *given = pf_setup_assignments(summary->setup, &count);
    for (size_t i = 0; i < count; i++) {
        const char *key = strchr(given[i].path, '.') + 1;
        bool is_replaced = false;
        for (size_t later = i + 1; later < count; later++)
            is_replaced |= strcmp(given[later].path, given[i].path) == 0;
        const PfInput *file = pf_words_contain("map entities legend", key)
                                  ? pf_inputs_find(summary->inputs, given[i].place, given[i].text)
                                  : NULL;
        g_autofree char *value = file ? pf_path_from(folder, file->path) : g_strdup(given[i].text);
        if (!is_replaced)
            put(job, true, key, value, NULL);
    }
}

static void put_map(GString *job, const PfParsedLevel *parsed)
{
    const PfMap *map = parsed->map;
    const bool is_named = parsed->unnamed == NULL;
    for (guint i = 0; !is_named && map->levels->len > 1 && i < MIN(map->levels->len, MAX_CHOICES);
         i++)
        put(job, i == 0, "name", map->levels->pdata[i],
            i == 0 ? "the first of the file's levels, which what follows is about" : NULL);
    if (map->legend != NULL && !pf_is_given(parsed->settings->legend))
        put(job, true, "legend", map->legend, "recognised by its characters");
    if (parsed->level->up != PF_UP_NONE) {
        const PfMeshSettings *mesh = &parsed->settings->mesh;
        g_autofree char *body =
            g_strdup_printf("{radius: %g, height: %g, climb: %g, slope: %g}", mesh->radius,
                            mesh->height, mesh->climb, mesh->slope);
        put_raw(job, false, "body", body, "what ground can be walked on");
        put(job, false, "mesh.scale", "1", "metres to one of the file's units");
    } else if (parsed->settings->tile_size == 1) {
        put(job, false, "tile_size", "1", "metres to a cell; agents walk 3.5 m a second");
    }
}

static char *layer_remark(const PfMap *map, const char *name)
{
    for (guint i = 0; i < map->layers->len; i++) {
        const PfLayer *layer = map->layers->pdata[i];
        if (layer->name != name)
            continue;
        g_autofree char *summary = pf_layer_text(layer);
        return g_strconcat(summary, layer->paints->len > 1 ? "; walls.tiles narrows them" : "",
                           NULL);
    }
    return g_strdup("set on tiles");
}

static void put_walls(GString *job, const PfParsedLevel *parsed)
{
    if (parsed->walls == NULL && !parsed->walls_are_unclear)
        return;
    g_string_append(job, parsed->walls_are_unclear
                             ? "\n    # CHOOSE: the map does not say what is a wall. Take one:\n"
                             : "\n");
    for (guint i = 0; i < parsed->wall_candidates->len; i++) {
        const PfWallCandidate *next = &g_array_index(parsed->wall_candidates, PfWallCandidate, i);
        const bool is_taken = parsed->walls != NULL && next == parsed->walls;
        if (!is_taken && (parsed->walls != NULL || i >= MAX_CHOICES))
            continue;
        g_autofree char *remark = layer_remark(parsed->map, next->layer);
        put(job, is_taken, next->layer != NULL ? "walls.layer" : "walls.property",
            next->layer ?: next->property, remark);
        if (next->values != NULL)
            put(job, is_taken, "walls.values", next->values, NULL);
    }
    if (parsed->walls_are_unclear) {
        put_raw(job, false, "walls.tiles", "[0, 8-15]", "ids in the tileset, on any layer");
        put(job, false, "walls.layer", "none", "open ground");
    }
    put_raw(job, false, "obstacles.tiles", "[1]", "block walking but not sight");
}

static void put_start_at(GString *job, bool is_active, const PfLevel *level, PfLevelPoint point,
                         const char *remark)
{
    const PfPosition at = pf_level_position(level, point);
    g_autofree char *name = quoted(at.floor ?: "");
    g_autofree char *value =
        level->up != PF_UP_NONE
            ? g_strdup_printf("{x: %.2f, y: %.2f, z: %.2f}", at.x, at.y, at.z)
            : g_strdup_printf("{x: %.0f, y: %.0f%s%s}", floor(at.x), floor(at.y),
                              at.floor ? ", floor: " : "", at.floor ? name : "");
    put_raw(job, is_active, "start", value, remark);
}

static bool is_reached(const PfLevelSummary *summary, int64_t x, int64_t y)
{
    const PfLevel *level = summary->parsed->level;
    return !(pf_level_tile(level, x, y) & PF_TILE_BLOCKS_WALKING) &&
           !summary->is_cut_off[y * level->width + x];
}

/** If it can be, it is a metre from the walls. */
static PfLevelPoint middle_of_floor(const PfLevelSummary *summary)
{
    const PfLevel *level = summary->parsed->level;
    PfLevelPoint middle = {0}, best = {0};
    for (uint32_t y = 0; y < level->height; y++)
        for (uint32_t x = 0; x < level->width; x++)
            if (is_reached(summary, x, y))
                middle = (PfLevelPoint){middle.x + x / (double)MAX(summary->reached_tiles, 1),
                                        middle.y + y / (double)MAX(summary->reached_tiles, 1)};
    const int64_t step = (int64_t)(0.99 / level->tile_size);
    double least = INFINITY;
    for (int64_t y = 0; y < level->height; y++) {
        for (int64_t x = 0; x < level->width; x++) {
            const bool is_roomy = is_reached(summary, x - step, y - step) &&
                                  is_reached(summary, x + step, y + step) &&
                                  is_reached(summary, x - step, y + step) &&
                                  is_reached(summary, x + step, y - step);
            const double distance = fabs((double)x - middle.x) + fabs((double)y - middle.y) +
                                    (is_roomy ? 0 : PF_LEVEL_MAX_SIDE);
            if (distance < least && is_reached(summary, x, y)) {
                least = distance;
                best = (PfLevelPoint){(double)x + 0.5, (double)y + 0.5};
            }
        }
    }
    return best;
}

static void put_start(GString *job, const PfLevelSummary *summary)
{
    const PfParsedLevel *parsed = summary->parsed;
    if (!isnan(parsed->settings->start.x))
        return;
    g_string_append_c(job, '\n');
    if (parsed->level->has_start) {
        put_start_at(job, false, parsed->level, parsed->level->start,
                     "the map's own; set it to start elsewhere");
        return;
    }
    if (parsed->level->up != PF_UP_NONE && parsed->starts->len == 0) {
        put_start_at(job, true, parsed->level, middle_of_floor(summary),
                     "a guess: ground near the middle");
        return;
    }
    g_string_append(job, "    # CHOOSE: the map does not say where to start. Take one:\n");
    for (guint i = 0; i < MIN(parsed->starts->len, MAX_CHOICES); i++) {
        const PfStartCandidate *start = &g_array_index(parsed->starts, PfStartCandidate, i);
        put_start_at(job, false, parsed->level, start->at, start->name);
    }
    for (guint i = 0, listed = 0; i < parsed->map->objects->len && listed < MAX_CHOICES; i++) {
        const PfMapObject *object = pf_map_object_at(parsed->map, i);
        if (pf_level_contains(parsed->level, object->at) &&
            pf_words_contain("warp entrance entry teleport teleporter spawnpoint stairs",
                             object->type)) {
            put_start_at(job, false, parsed->level, object->at,
                         *object->name != '\0' ? object->name : object->type);
            listed++;
        }
    }
    put_start_at(job, false, parsed->level, middle_of_floor(summary), "floor near the middle");
}

static const char *synonym_of(const char *word)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SYNONYMS); i++)
        if (pf_words_contain(SYNONYMS[i].words, word))
            return SYNONYMS[i].type;
    return NULL;
}

static bool has_rule(const PfLevelSettings *settings, const char *type)
{
    for (guint i = 0; i < settings->rules->len; i++)
        if (pf_words_equal(((PfTypeRule *)settings->rules->pdata[i])->key, type))
            return true;
    return false;
}

static void put_type(GString *job, const PfObjectTally *tally)
{
    const char *meaning = tally->becomes ?: synonym_of(tally->type);
    g_autofree char *name = g_strdelimit(g_strdup(tally->type), "./", '_');
    g_autofree char *key = g_strconcat("types.", name, NULL);
    g_autofree char *count = pf_phrase_count(tally->count, "object");
    g_autofree char *remark =
        g_strconcat(count, *tally->first->name ? ", such as " : "", tally->first->name, NULL);
    g_autofree char *value = g_strdup(meaning ?: "poi");
    for (size_t i = 0; i < tally->first->properties.count; i++) {
        const char *property = tally->first->properties.items[i].name;
        if (*value == '{' || !pf_words_contain("count number maxbeings spawncount", property))
            continue;
        g_autofree char *safe = quoted(property);
        g_free(value);
        value = g_strdup_printf("{type: %s, count: %s}", meaning ?: "enemy_low", safe);
    }
    put_raw(job, meaning != NULL, key, value, remark);
}

static void put_types(GString *job, const PfParsedLevel *parsed)
{
    const size_t length = job->len;
    for (guint i = 0; i < parsed->tallies->len; i++) {
        const PfObjectTally *tally = &g_array_index(parsed->tallies, PfObjectTally, i);
        if (*tally->type != '\0' && g_strcmp0(tally->becomes, "terrain") != 0 && !tally->is_name &&
            !has_rule(parsed->settings, tally->type))
            put_type(job, tally);
    }
    if (job->len > length)
        g_string_insert(
            job, (gssize)length,
            "\n    # What the map's objects become; those in comments are left out. The types:\n"
            "    # final_goal, mandatory_goal, optional_goal, collectible, health_low (or "
            "_medium,\n"
            "    # _high), enemy_low (or _medium, _high), boss, hazard, poi, npc, door, link, "
            "start.\n");
}

static char *compose(const PfLevelSummary *summary, const char *folder)
{
    const PfParsedLevel *parsed = summary->parsed;
    GString *job = g_string_new(
        "# Where do players go in this level, what do they miss, and where do they die?\n"
        "#\n"
        "#   playfarm run job.yaml -o result.h5\n"
        "#   playfarm plot result.h5 -o heat.png\n"
        "model: explore\n"
        "runs: 1000\n"
        "params:\n"
        "  profile: random\n"
        "  time_limit: 180\n"
        "  level:\n");
    put_given(job, summary, folder);
    put_map(job, parsed);
    if (!pf_is_given(parsed->settings->entities))
        put(job, false, "entities", "entities.csv",
            parsed->level->up != PF_UP_NONE ? "columns: name,type,x,y,z,always_known"
                                            : "columns: name,type,x,y,always_known");
    put_walls(job, parsed);
    put_start(job, summary);
    put_types(job, parsed);
    g_string_append(job, "\n# sweep:\n"
                         "#   profile: [explorer, completionist, aggressor, novice]\n");
    return g_string_free(job, false);
}

static bool check_folder(const char *folder, const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return pf_refuse(error, pf_place(path, 0), "this file exists; choose another folder");
    return g_mkdir_with_parents(folder, 0777) == 0 ||
           pf_refuse(error, pf_place(folder, 0), "cannot make this folder: %s", g_strerror(errno));
}

static char *path_in(const char *folder, const char *name)
{
    return g_build_filename(g_str_equal(folder, ".") ? "" : folder, name, NULL);
}

static bool write_text(const char *path, char *taken, GError **error)
{
    g_autofree char *text = taken;
    g_autoptr(GError) failure = NULL;
    return g_file_set_contents(path, text, -1, &failure) ||
           pf_refuse(error, PF_NOWHERE, "%s", failure->message);
}

static bool job_settles(const PfParsedLevel *parsed, const GError *problem)
{
    for (guint i = 0; i < parsed->tallies->len; i++) {
        const PfObjectTally *tally = &g_array_index(parsed->tallies, PfObjectTally, i);
        if (tally->problem == problem)
            return synonym_of(tally->type) != NULL;
    }
    return false;
}

char *pf_start_level_job(const char *map, char **settings, const char *folder, GError **error)
{
    g_autoptr(PfLevelSummary) summary = pf_level_summarise(map, settings, error);
    g_autofree char *path = path_in(folder, "job.yaml");
    if (summary == NULL || !check_folder(folder, path, error) ||
        !write_text(path, compose(summary, folder), error))
        return NULL;
    const PfParsedLevel *parsed = summary->parsed;
    for (guint i = 0; i < parsed->problems->len; i++) {
        const GError *problem = parsed->problems->pdata[i];
        if (problem == parsed->unnamed)
            pf_remark("The job is for the first of %u levels; --set name=NAME picks another.",
                      parsed->map->levels->len);
        else if (parsed->level->up != PF_UP_NONE && parsed->starts->len == 0 &&
                 strstr(problem->message, "start") != NULL)
            pf_remark("The mesh does not say where to start, so the job starts near the middle.");
        else if (!job_settles(parsed, problem))
            pf_remark("Still to settle: %s", problem->message);
    }
    return g_steal_pointer(&path);
}

/** Each as long a walk from the others as it can be, and a step away from the walls. */
static char *spread_spawns(const PfLevelSummary *summary)
{
    const PfTerrain *terrain = &summary->terrain;
    const PfLevel *level = terrain->level;
    const PfLevelPoint middle = middle_of_floor(summary);
    size_t tiles[N_SPAWNS] = {(size_t)(middle.y * level->subdivision) * level->width +
                              (size_t)(middle.x * level->subdivision)};
    g_autofree float *back = pf_walking_distances(terrain, tiles, 1, PF_TO_SOURCES, INFINITY);
    GString *text =
        g_string_new(level->up != PF_UP_NONE ? "name,type,x,y,z\n" : "name,type,x,y,floor\n");
    for (size_t count = 0; count < N_SPAWNS; count++) {
        g_autofree float *walks =
            pf_walking_distances(terrain, tiles, MAX(count, 1), PF_FROM_SOURCES, INFINITY);
        double best = 0;
        for (size_t i = 0; count > 0 && i < (size_t)level->width * level->height; i++) {
            const int64_t x = (int64_t)(i % level->width), y = (int64_t)(i / level->width),
                          step = (int64_t)ceil(0.6 / level->tile_size);
            const bool is_roomy =
                !((pf_level_tile(level, x - step, y) | pf_level_tile(level, x + step, y) |
                   pf_level_tile(level, x, y - step) | pf_level_tile(level, x, y + step)) &
                  PF_TILE_BLOCKS_WALKING);
            const double merit = isfinite(walks[i] + back[i]) ? walks[i] * (is_roomy ? 1 : 0.5) : 0;
            tiles[count] = merit > best ? i : tiles[count];
            best = fmax(best, merit);
        }
        const size_t column = tiles[count] % level->width, row = tiles[count] / level->width;
        const PfPosition at =
            pf_level_position(level, (PfLevelPoint){(double)column + 0.5, (double)row + 0.5});
        if (count > 0 && best == 0)
            break;
        if (level->up != PF_UP_NONE)
            g_string_append_printf(text, "spawn %zu,spawn,%.2f,%.2f,%.2f\n", count + 1, at.x, at.y,
                                   at.z);
        else
            g_string_append_printf(text, "spawn %zu,spawn,%.0f,%.0f,\"%s\"\n", count + 1,
                                   floor(at.x), floor(at.y), at.floor ?: "");
    }
    return g_string_free(text, false);
}

static bool lacks_spawns(const PfLevelSummary *summary, const char *spawn_words)
{
    const PfParsedLevel *parsed = summary->parsed;
    size_t count = 0;
    for (guint i = 0; i < parsed->map->objects->len; i++)
        count += pf_words_contain(spawn_words, pf_map_object_at(parsed->map, i)->type);
    return count < 2 && !pf_is_given(parsed->settings->entities) && summary->reached_tiles > 0;
}

char *pf_start_match_job(const char *map, char **settings, const char *folder,
                         const char *spawn_words, GError **error)
{
    g_autoptr(PfLevelSummary) summary = pf_level_summarise(map, settings, error);
    g_autofree char *path = path_in(folder, "job.yaml"),
                    *entities = path_in(folder, "entities.csv");
    if (summary == NULL || !check_folder(folder, path, error))
        return NULL;
    const bool adds_spawns = lacks_spawns(summary, spawn_words);
    if (adds_spawns && (!check_folder(folder, entities, error) ||
                        !write_text(entities, spread_spawns(summary), error)))
        return NULL;
    GString *job = g_string_new("# Where do players die in this level, and which spawn is unfair?\n"
                                "#\n"
                                "#   playfarm run job.yaml -o result.h5\n"
                                "#   playfarm plot result.h5 --measure death_map -o deaths.png\n"
                                "model: arena\nruns: 200\nparams:\n  players: 4\n  level:\n");
    put_given(job, summary, folder);
    put_map(job, summary->parsed);
    if (adds_spawns) {
        put(job, true, "entities", "entities.csv", "add rows of health, armour, ammo and weapon");
        pf_remark("The level has no spawns, so %s spreads some over it.", entities);
    }
    put_walls(job, summary->parsed);
    return write_text(path, g_string_free(job, false), error) ? g_steal_pointer(&path) : NULL;
}
