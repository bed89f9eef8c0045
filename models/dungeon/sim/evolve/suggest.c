#include "models/dungeon/sim/evolve/suggest.h"

#include "models/dungeon/sim/evolve/two_pop.h"
#include "models/dungeon/sim/score/score.h"

enum { STARTING_PRESETS = PF_PRESET_MIXED - PF_PRESET_DEFAULT };

bool pf_room_is_blank(const PfRoom *room)
{
    for (int i = 0; i < pf_room_area(room); i++)
        if (!room->locked[i] && room->tiles[i] != PF_TILE_FLOOR && room->tiles[i] < PF_TILE_DOOR)
            return false;
    return true;
}

/** A room that lacks enemies or treasure is unfinished there, so the preset still says how many. */
static PfTargets derive_targets(const PfRoom *room, const PfWishes *wishes, PfPreset preset)
{
    const PfBrief own = pf_brief_of(wishes, preset);
    g_autofree PfScore *score = pf_score_room(room, &own, NULL, NULL);
    PfTargets targets = score->derived;
    if (wishes->scoring == PF_SCORING_EDDY)
        return targets;
    if (score->judge.anatomy.enemies == 0) {
        targets.enemies_low = own.targets.enemies_low;
        targets.enemies_high = own.targets.enemies_high;
    }
    if (score->judge.anatomy.treasures == 0) {
        targets.treasures_low = own.targets.treasures_low;
        targets.treasures_high = own.targets.treasures_high;
    }
    if (score->verdict.is_feasible) {
        targets.safety = score->entrance.safety;
        targets.greed = score->entrance.greed;
        targets.treasure_safety = score->entrance.treasure_mean;
        targets.treasure_variance = score->entrance.treasure_variance;
    }
    return targets;
}

PfBrief pf_derive_brief(const PfRoom *room, const PfWishes *wishes, PfPreset preset)
{
    const PfTargets targets = derive_targets(room, wishes, preset);
    return pf_brief_over(&targets, wishes);
}

static double nudged(PfRandom *random, double value)
{
    value += 0.4 * pf_random_unit(random) - 0.2;
    return CLAMP(value, 0, 1);
}

static PfTargets loosened(PfTargets targets, int area, PfRandom *random)
{
    targets.chamber_share = nudged(random, targets.chamber_share);
    targets.corridor_share = 1 - targets.chamber_share;
    targets.fill_weight = nudged(random, targets.fill_weight);
    targets.size_weight = 1 - targets.fill_weight;
    targets.turn_quality = nudged(random, targets.turn_quality);
    targets.intersection_quality = nudged(random, targets.intersection_quality);
    targets.chamber_area += (double)pf_random_below(random, 10) - 5;
    targets.chamber_area = CLAMP(targets.chamber_area, 9, area);
    return targets;
}

static PfPreset starting_preset(const PfWishes *wishes, int index, PfRandom *random)
{
    const PfPreset preset = (PfPreset)(PF_PRESET_BENDY + index % STARTING_PRESETS);
    if (wishes->has_preset)
        return wishes->preset;
    const bool shuns_dead_ends = preset <= PF_PRESET_SMALL && pf_random_below(random, 2) == 1;
    return shuns_dead_ends ? preset + PF_PRESET_MIXED : preset;
}

/** Fills in the origin and brief of suggestion @index. Returns whether it starts afresh. */
static bool plan(const PfRoom *room, const PfSuggestRequest *request, int index, PfRandom *random,
                 PfSuggestion *suggestion)
{
    const PfWishes *wishes = &request->wishes;
    if (request->is_fresh) {
        const PfPreset preset = starting_preset(wishes, index, random);
        suggestion->origin = pf_preset_names[preset];
        suggestion->brief = pf_brief_of(wishes, preset);
        return true;
    }
    const bool is_loose = index % 2 == 1 && !wishes->similarity;
    PfTargets targets = wishes->has_preset ? pf_preset_targets(wishes->preset, wishes->scoring)
                                           : derive_targets(room, wishes, request->preset);
    if (is_loose)
        targets = loosened(targets, pf_room_area(room), random);
    suggestion->origin = is_loose ? "loose" : "preserving";
    suggestion->brief = pf_brief_over(&targets, wishes);
    return is_loose;
}

static bool check_progress(const PfSuggestRequest *request, bool has_found, GError **error)
{
    if (request->cancelled != NULL && g_atomic_int_get(request->cancelled))
        return pf_fail(error, "the search was cancelled");
    return has_found || pf_refuse(error, PF_NOWHERE,
                                  "the search met no feasible room; unlock some "
                                  "tiles, or raise search.population");
}

GArray *pf_suggest_rooms(const PfRoom *room, const PfSuggestRequest *request, GError **error)
{
    if (!pf_wishes_check(&request->wishes, error))
        return NULL;
    g_autoptr(GArray) suggestions = g_array_new(FALSE, FALSE, sizeof(PfSuggestion));
    g_autoptr(PfTwoPop) search = pf_two_pop_new(room);
    g_autofree PfBreeder *breeder = g_new(PfBreeder, 1);
    for (int i = 0; i < request->count; i++) {
        PfSuggestion suggestion = {0};
        breeder->random = pf_random_stream(request->seed, pf_hash_text("suggest"), (uint64_t)i);
        const bool is_fresh = plan(room, request, i, &breeder->random, &suggestion);
        if (!pf_breeder_init(breeder, room, &suggestion.brief, 0, error))
            return NULL;
        const uint8_t *best = pf_two_pop_search(search, breeder, is_fresh, request->cancelled);
        if (!check_progress(request, best != NULL, error))
            return NULL;
        suggestion.room = pf_breeder_room(breeder, best);
        suggestion.fitness = pf_judge(&breeder->judge, best).fitness;
        g_array_append_val(suggestions, suggestion);
    }
    return g_steal_pointer(&suggestions);
}

GArray *pf_suggest_elites(const PfRoom *room, const PfSuggestRequest *request, PfElitesGrid grid,
                          GError **error)
{
    const PfWishes *wishes = &request->wishes;
    if (!pf_wishes_check(wishes, error))
        return NULL;
    const PfBrief brief = request->is_fresh || wishes->has_preset
                              ? pf_brief_of(wishes, request->preset)
                              : pf_derive_brief(room, wishes, request->preset);
    g_autofree PfBreeder *breeder = g_new(PfBreeder, 1);
    breeder->random = pf_random_stream(request->seed, pf_hash_text("elites"), 0);
    if (!pf_breeder_init(breeder, room, &brief, pf_elites_dimensions(grid), error))
        return NULL;
    g_autoptr(PfElites) elites = pf_elites_new(room, grid);
    pf_elites_start(elites, breeder, request->is_fresh, (PfElitesWatcher){0});
    for (int i = 0; i < (int)brief.targets.generations && check_progress(request, true, NULL); i++)
        pf_elites_advance(elites, 1);

    g_autoptr(GArray) suggestions = g_array_new(FALSE, FALSE, sizeof(PfSuggestion));
    for (int i = 0; i < grid.bins * grid.bins; i++) {
        const PfSpot bin = {i % grid.bins, i / grid.bins};
        const PfMember *best = pf_elites_best(elites, bin.x, bin.y);
        if (best == NULL)
            continue;
        const PfSuggestion suggestion = {pf_breeder_room(breeder, best->tiles), "elite", brief,
                                         best->fitness, bin};
        g_array_append_val(suggestions, suggestion);
    }
    return check_progress(request, suggestions->len > 0, error) ? g_steal_pointer(&suggestions)
                                                                : NULL;
}
