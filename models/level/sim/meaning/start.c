#include "models/level/sim/meaning/meaning.h"

#include "models/level/sim/formats/formats.h"
#include "models/level/sim/words.h"

#include <math.h>

enum { MAX_STARTS_LISTED = 12 };

bool pf_is_start_word(const char *word)
{
    return pf_words_contain("start player playerstart playerspawn playerspawnpoint startpoint "
                            "startposition hero infoplayerstart",
                            word);
}

static bool is_floor(const PfLevel *level, int64_t x, int64_t y)
{
    return !(pf_level_tile(level, x, y) & PF_TILE_BLOCKS_WALKING);
}

/** Returns @near if the level has no floor. */
static PfLevelPoint nearest_floor(const PfLevel *level, PfLevelPoint near)
{
    double least = INFINITY;
    PfLevelPoint best = near;
    for (uint32_t y = 0; y < level->height; y++) {
        for (uint32_t x = 0; x < level->width; x++) {
            const double dx = x + 0.5 - near.x, dy = y + 0.5 - near.y;
            if (is_floor(level, x, y) && dx * dx + dy * dy < least) {
                least = dx * dx + dy * dy;
                best = (PfLevelPoint){x + 0.5, y + 0.5};
            }
        }
    }
    return best;
}

static bool take_start(PfParsedLevel *parsed, const PfStartCandidate *start, GError **error)
{
    PfLevel *level = parsed->level;
    const double x = floor(start->at.x), y = floor(start->at.y);
    if (!pf_level_contains(level, start->at))
        return pf_refuse(error, start->place,
                         "the start (x %g, y %g) is outside the map, which is %u x %u cells", x, y,
                         level->width, level->height);
    const bool is_walled = !is_floor(level, (int64_t)x, (int64_t)y);
    const PfLevelPoint at = is_walled ? nearest_floor(level, start->at) : start->at;
    if (is_walled && !parsed->is_stored)
        return pf_refuse(error, start->place,
                         "the start (%s) is inside a wall of %s; the nearest floor is at %s",
                         pf_position_text(level, start->at).text, level->place.file,
                         pf_position_text(level, at).text);
    level->has_start = true;
    level->start = at;
    if (isnan(level->heading))
        level->heading = start->heading;
    return true;
}

/** Some games paint the start on a tile layer. */
static bool add_painted_starts(PfParsedLevel *parsed, GError **error)
{
    for (guint i = 0; i < parsed->map->layers->len; i++) {
        const PfLayer *layer = parsed->map->layers->pdata[i];
        if (layer->tiles == NULL || !pf_is_start_word(layer->name))
            continue;
        g_autofree bool *seen = g_new0(bool, (size_t)layer->width * layer->height);
        for (size_t tile = 0; tile < (size_t)layer->width * layer->height; tile++) {
            if (layer->tiles[tile] == 0 || seen[tile])
                continue;
            if (parsed->starts->len == PF_LEVEL_MAX_ENTITIES)
                return pf_refuse(error, parsed->map->place, "layer '%s' has too many starts",
                                 layer->name);
            const PfLevelPoint at = pf_layer_patch(layer, tile, false, seen, NULL);
            const PfStartCandidate start = {layer->name, at, NAN, parsed->map->place};
            g_array_append_val(parsed->starts, start);
        }
    }
    return true;
}

static void report_unclear_start(PfParsedLevel *parsed)
{
    const GArray *starts = parsed->starts;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(starts->len, MAX_STARTS_LISTED); i++) {
        const PfStartCandidate *start = &g_array_index(starts, PfStartCandidate, i);
        pf_words_append(list, "%s (%s)", start->name,
                        pf_position_text(parsed->level, start->at).text);
    }
    if (starts->len == 0)
        pf_parsed_level_add_problem(
            parsed, parsed->map->place,
            "the level has no start; set level.start.x and level.start.y, or "
            "map a type of object to start");
    else
        pf_parsed_level_add_problem(parsed, parsed->map->place,
                                    "the level has %u starts; choose with level.start.x and "
                                    "level.start.y. Candidates: %s",
                                    starts->len, list->str);
}

bool pf_parsed_level_start(PfParsedLevel *parsed, bool is_needed, GError **error)
{
    const PfLevelSettings *settings = parsed->settings;
    parsed->level->heading = settings->heading;
    if (!isnan(settings->start.x)) {
        const PfPosition typed = {settings->start.x, settings->start.y, settings->start_z,
                                  settings->start_floor.text};
        PfStartCandidate start = {"", .heading = NAN, .place = settings->start_place};
        return pf_level_locate(parsed->level, pf_level_typed(parsed->level, typed), start.place,
                               &start.at, error) &&
               take_start(parsed, &start, error);
    }
    if (parsed->starts->len == 0 && !add_painted_starts(parsed, error))
        return false;
    g_autoptr(GError) problem = NULL;
    if (parsed->starts->len == 1)
        take_start(parsed, &g_array_index(parsed->starts, PfStartCandidate, 0), &problem);
    else if (is_needed)
        report_unclear_start(parsed);
    if (problem != NULL && is_needed)
        pf_parsed_level_add_problem(parsed, PF_NOWHERE, "%s", problem->message);
    return true;
}
