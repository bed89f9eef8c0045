#include "models/level/tools/describe/summary.h"

#include "analysis/phrase.h"
#include "models/level/sim/words.h"

#include <math.h>
#include <string.h>

enum { MAX_LISTED = 24, MAX_LINE = 4000, WIDTH = 86 };

/** Adds a line to the section @heading, or to the one before if that is "". */
static void say(GString *text, const char *heading, const char *format, ...) G_GNUC_PRINTF(3, 4);
static void say(GString *text, const char *heading, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = pf_phrase_line(raw, MAX_LINE);
    const char *rest = line;
    for (const char *comma;
         strlen(rest) > WIDTH && (comma = g_strrstr_len(rest, WIDTH, ", ")) != NULL; heading = "") {
        g_string_append_printf(text, "%-13s%.*s\n", heading, (int)(comma + 1 - rest), rest);
        rest = comma + 2;
    }
    g_string_append_printf(text, "%-13s%s\n", heading, rest);
}

char *pf_wall_candidate_text(const PfWallCandidate *candidate)
{
    if (candidate->layer == NULL)
        return g_strconcat("walls.property=", candidate->property, NULL);
    return g_strconcat("walls.layer=", candidate->layer,
                       candidate->values != NULL ? " walls.values=" : NULL, candidate->values,
                       NULL);
}

static int compare_paints(const void *first, const void *second)
{
    const uint32_t a = ((const PfPaint *)first)->id, b = ((const PfPaint *)second)->id;
    return (a > b) - (a < b);
}

static char *list_contents(const PfLayer *layer)
{
    if (layer->paints->len == 0 || layer->paints->len > (layer->kind == PF_LAYER_TILES ? 8 : 24))
        return NULL;
    g_autoptr(GArray) paints = g_array_copy(layer->paints);
    g_array_sort(paints, compare_paints);
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < paints->len; i++) {
        PfPaint *paint = &g_array_index(paints, PfPaint, i);
        if (i + 1 < paints->len && paint[1].id == paint->id && paint[1].tileset == paint->tileset) {
            paint[1].tiles += paint->tiles;
            continue;
        }
        if (layer->kind == PF_LAYER_CHARACTERS || pf_words_equal(paint->name, "transparent"))
            pf_words_append(list, "'%s'", paint->name);
        else
            pf_words_append(list, layer->kind == PF_LAYER_PIXELS ? "#%06x" : "%u", paint->id);
        if (layer->kind == PF_LAYER_VALUES && paint->name != NULL)
            g_string_append_printf(list, " %s", paint->name);
        g_string_append_printf(list, " (%s)", pf_count_text(paint->tiles).text);
    }
    return g_string_free(list, false);
}

char *pf_layer_text(const PfLayer *layer)
{
    static const char *const nouns[] = {"tile", "cell", "cell", "pixel", "object"};
    g_autofree char *count = pf_phrase_count(layer->count, nouns[layer->kind]);
    g_autofree char *contents = list_contents(layer);
    return g_strjoin(layer->kind == PF_LAYER_TILES ? ", with ids " : ", with ", count, contents,
                     NULL);
}

char *pf_level_size_text(const PfLevel *level)
{
    const PfLevelPoint frame = pf_floors_frame(level->floors, level->n_floors);
    GString *text = g_string_new(NULL);
    if (level->n_floors > 1)
        g_string_printf(text, "%u floors within ", level->n_floors);
    g_string_append_printf(text, "%g x %g cells, or %.4g x %.4g m", frame.x, frame.y,
                           frame.x * level->tile_size, frame.y * level->tile_size);
    if (level->up != PF_UP_NONE)
        g_string_append_printf(text, ", with %c up", level->up == PF_UP_Y ? 'y' : 'z');
    return g_string_free(text, false);
}

static void say_map(GString *text, const PfParsedLevel *parsed)
{
    const PfMap *map = parsed->map;
    const PfLevel *level = parsed->level;
    say(text, "Map", "%s (%s, %s%s)", map->place.file, map->format,
        map->legend != NULL ? "legend " : "", map->legend ?: map->orientation);
    if (map->name != NULL)
        say(text, "Level", "%s, one of %u", map->name, map->levels->len);
    g_autofree char *size = pf_level_size_text(level);
    say(text, "Size", "%s", size);
    g_autoptr(GString) floors = g_string_new(NULL);
    for (uint32_t i = 0; level->n_floors > 1 && i < level->n_floors; i++)
        pf_words_append(floors, "%s (%u x %u)", level->floors[i].name, level->floors[i].width,
                        level->floors[i].height);
    if (floors->len > 0)
        say(text, "Floors", "%s", floors->str);
    if (map->is_infinite)
        say(text, "", "an infinite map: cell 0, 0 here is the editor's tile %ld, %ld",
            (long)map->left, (long)map->top);
    for (guint i = 0; level->up == PF_UP_NONE &&
                      i < MIN(map->layers->len, map->parts->len > 1 ? MAX_LISTED : G_MAXUINT);
         i++) {
        const PfLayer *layer = map->layers->pdata[i];
        g_autofree char *summary = pf_layer_text(layer);
        say(text, i == 0 ? "Layers" : "", "%s: %s", layer->path, summary);
    }
}

static void say_walls(GString *text, const PfLevelSummary *summary)
{
    const PfParsedLevel *parsed = summary->parsed;
    if (parsed->level->up != PF_UP_NONE) {
        const double area = parsed->level->tile_size * parsed->level->tile_size;
        say(text, "Ground", "%s m2 can be walked on",
            pf_count_text(
                (uint64_t)(area * (double)(summary->reached_tiles + summary->cut_off_tiles)))
                .text);
        return;
    }
    if (parsed->walls_are_unclear) {
        say(text, "Walls", "not clear from the file; choose with --set");
        for (guint i = 0; i < MIN(parsed->wall_candidates->len, MAX_LISTED); i++) {
            g_autofree char *choice =
                pf_wall_candidate_text(&g_array_index(parsed->wall_candidates, PfWallCandidate, i));
            say(text, "", "%s", choice);
        }
        say(text, "", "walls.tiles=ID,ID-ID or walls.layer=none");
        return;
    }
    g_autofree char *found = parsed->walls != NULL ? pf_wall_candidate_text(parsed->walls) : NULL;
    say(text, "Walls", "%s cells block walking (%.0f%%)%s%s", pf_count_text(summary->walls).text,
        100.0 * (double)summary->walls / parsed->level->width / parsed->level->height,
        found != NULL ? ", going by the name: " : "", found ?: "");
    if (parsed->unpainted > 0)
        say(text, "", "%s more are off the map, or have no tile on any layer",
            pf_count_text(parsed->unpainted).text);
    if (summary->obstacles > 0)
        say(text, "", "%s of them do not block sight", pf_count_text(summary->obstacles).text);
    if (summary->edges > 0)
        say(text, "", "thin walls block %s edges between cells",
            pf_count_text(summary->edges).text);
    if (summary->dark > 0)
        say(text, "Dark", "%s cells", pf_count_text(summary->dark).text);
}

static void say_start(GString *text, const PfParsedLevel *parsed)
{
    const PfLevel *level = parsed->level;
    if (level->has_start && isnan(level->heading))
        say(text, "Start", "%s", pf_position_text(level, level->start).text);
    else if (level->has_start)
        say(text, "Start", "%s, heading %g degrees", pf_position_text(level, level->start).text,
            level->heading);
    else
        say(text, "Start", parsed->starts->len > 0 ? "not clear from the file" : "none");
}

static void say_entities(GString *text, const PfLevel *level)
{
    const PfLevelRequest *request = pf_explore_request();
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t type = 0; type < request->n_types; type++) {
        size_t count = 0;
        for (size_t i = 0; i < level->n_entities; i++)
            count += level->entities[i].type_index == type;
        if (count > 0)
            pf_words_append(list, "%zu %s", count, request->types[type].name);
    }
    say(text, "Entities", "%s", list->len > 0 ? list->str : "none");
}

static void say_links(GString *text, const PfLevel *level)
{
    size_t count = 0;
    for (size_t i = 0; i < level->n_links; i++) {
        const PfLevelLink *link = &level->links[i];
        if (link->entity >= 0 && count++ < MAX_LISTED)
            say(text, count == 1 ? "Links" : "", "%s: %s -> %s", level->entities[link->entity].name,
                pf_position_text(level, link->from).text, pf_position_text(level, link->to).text);
    }
    if (count > MAX_LISTED)
        say(text, "", "and %zu more", count - MAX_LISTED);
    if (level->left_out != NULL)
        say(text, "Left out", "links that lead nowhere known: %s; give them a property `to`",
            level->left_out);
}

static void say_objects(GString *text, const PfParsedLevel *parsed)
{
    g_autoptr(GString) mapped = g_string_new(NULL);
    g_autoptr(GString) unmapped = g_string_new(NULL);
    for (guint i = 0; i < parsed->tallies->len; i++) {
        const PfObjectTally *tally = &g_array_index(parsed->tallies, PfObjectTally, i);
        const char *type = *tally->type != '\0' ? tally->type : "(no type)";
        if (tally->becomes != NULL && !pf_words_equal(tally->becomes, type))
            pf_words_append(mapped, "%zu %s -> %s", tally->count, type, tally->becomes);
        if (tally->becomes == NULL)
            pf_words_append(unmapped, "%zu %s", tally->count, type);
    }
    if (mapped->len > 0)
        say(text, "Mapped", "%s", mapped->str);
    if (unmapped->len > 0) {
        say(text, "Not mapped", "%s", unmapped->str);
        say(text, "", "give them a meaning with --set types.THEIRS=OURS");
    }
    for (guint i = 0; i < parsed->idle_rules->len; i++)
        say(text, i == 0 ? "No match" : "", "no object is a '%s'",
            (char *)parsed->idle_rules->pdata[i]);
}

static void say_reach(GString *text, const PfLevelSummary *summary)
{
    if (summary->cut_off_tiles == 0 && summary->unreachable->len == 0) {
        say(text, "Unreachable", "nothing");
        return;
    }
    g_autofree char *tiles = pf_phrase_count(summary->cut_off_tiles, "floor cell");
    g_autofree char *pockets = pf_phrase_count(summary->pockets, "pocket");
    say(text, "Unreachable", "%s in %s, from %s", tiles, pockets,
        summary->parsed->level->has_start ? "the start" : "the largest stretch of floor");
    for (guint i = 0; i < MIN(summary->unreachable->len, MAX_LISTED); i++) {
        const PfLevelEntity *entity = summary->unreachable->pdata[i];
        say(text, "", "%s (%s) at %s", entity->name, entity->type,
            pf_position_text(summary->parsed->level, entity->at).text);
    }
    if (summary->unreachable->len > MAX_LISTED)
        say(text, "", "and %u more", summary->unreachable->len - MAX_LISTED);
}

char *pf_level_summary_text(const PfLevelSummary *summary)
{
    const PfParsedLevel *parsed = summary->parsed;
    GString *text = g_string_new(NULL);
    say_map(text, parsed);
    say_walls(text, summary);
    say_start(text, parsed);
    say_entities(text, parsed->level);
    say_links(text, parsed->level);
    say_objects(text, parsed);
    say_reach(text, summary);
    g_string_append(text, parsed->problems->len > 0 ? "\nBefore it can be explored:\n"
                                                    : "\nIt is ready to be explored.\n");
    for (guint i = 0; i < parsed->problems->len; i++) {
        g_autofree char *line =
            pf_phrase_line(((GError *)parsed->problems->pdata[i])->message, MAX_LINE);
        g_string_append_printf(text, "  %s\n", line);
    }
    return g_string_free(text, false);
}
