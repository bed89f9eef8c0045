#include "models/dungeon/sim/evolve/suggest.h"

#include "models/dungeon/sim/evolve/two_pop.h"
#include "models/dungeon/sim/score/score.h"

enum { STARTING_PRESETS = PF_PRESET_MIXED - PF_PRESET_DEFAULT };

bool pf_room_is_blank(const PfRoom *room)
{
    for (int i = 0; i < pf_room_area(room); i++)
        if (!room->locked[i] && room->tiles[i] != PF_ROOM_TILE_FLOOR &&
            room->tiles[i] < PF_ROOM_TILE_DOOR)
            return false;
    return true;
}

/** A room that lacks enemies or treasure is unfinished there, so the preset still says how many. */
static PfRoomTargets derive_targets(const PfRoom *room, const PfRoomOverrides *overrides,
                                    PfDungeonPreset preset)
{
    const PfRoomObjective own = pf_objective_of(overrides, preset);
    g_autofree PfDungeonScore *score = pf_score_room(room, &own, NULL, NULL);
    PfRoomTargets targets = score->derived;
    if (overrides->scoring == PF_SCORING_EDDY)
        return targets;
    if (score->scorer.structure.enemies == 0) {
        targets.enemies_low = own.targets.enemies_low;
        targets.enemies_high = own.targets.enemies_high;
    }
    if (score->scorer.structure.treasures == 0) {
        targets.treasures_low = own.targets.treasures_low;
        targets.treasures_high = own.targets.treasures_high;
    }
    if (score->rating.is_feasible) {
        targets.safety = score->entrance.safety;
        targets.greed = score->entrance.greed;
        targets.treasure_safety = score->entrance.treasure_mean;
        targets.treasure_variance = score->entrance.treasure_variance;
    }
    return targets;
}

PfRoomObjective pf_derive_objective(const PfRoom *room, const PfRoomOverrides *overrides,
                                    PfDungeonPreset preset)
{
    const PfRoomTargets targets = derive_targets(room, overrides, preset);
    return pf_objective_over(&targets, overrides);
}

static double nudged(PfRandom *random, double value)
{
    value += 0.4 * pf_random_unit(random) - 0.2;
    return CLAMP(value, 0, 1);
}

static PfRoomTargets loosened(PfRoomTargets targets, int area, PfRandom *random)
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

static PfDungeonPreset starting_preset(const PfRoomOverrides *overrides, int index,
                                       PfRandom *random)
{
    const PfDungeonPreset preset = (PfDungeonPreset)(PF_PRESET_BENDY + index % STARTING_PRESETS);
    if (overrides->has_preset)
        return overrides->preset;
    const bool shuns_dead_ends = preset <= PF_PRESET_SMALL && pf_random_below(random, 2) == 1;
    return shuns_dead_ends ? preset + PF_PRESET_MIXED : preset;
}

/** Fills in the origin and objective of suggestion @index. Returns whether it starts afresh. */
static bool plan(const PfRoom *room, const PfDungeonSuggestRequest *request, int index,
                 PfRandom *random, PfDungeonSuggestion *suggestion)
{
    const PfRoomOverrides *overrides = &request->overrides;
    if (request->is_fresh) {
        const PfDungeonPreset preset = starting_preset(overrides, index, random);
        suggestion->origin = pf_preset_names[preset];
        suggestion->objective = pf_objective_of(overrides, preset);
        return true;
    }
    const bool is_loose = index % 2 == 1 && !overrides->similarity;
    PfRoomTargets targets = overrides->has_preset
                                ? pf_preset_targets(overrides->preset, overrides->scoring)
                                : derive_targets(room, overrides, request->preset);
    if (is_loose)
        targets = loosened(targets, pf_room_area(room), random);
    suggestion->origin = is_loose ? "loose" : "preserving";
    suggestion->objective = pf_objective_over(&targets, overrides);
    return is_loose;
}

static bool check_progress(const PfDungeonSuggestRequest *request, bool has_found, GError **error)
{
    if (request->cancelled != NULL && g_atomic_int_get(request->cancelled))
        return pf_fail(error, "the search was cancelled");
    return has_found || pf_refuse(error, PF_NOWHERE,
                                  "the search met no feasible room; unlock some "
                                  "tiles, or raise search.population");
}

GArray *pf_suggest_rooms(const PfRoom *room, const PfDungeonSuggestRequest *request, GError **error)
{
    if (!pf_room_overrides_check(&request->overrides, error))
        return NULL;
    g_autoptr(GArray) suggestions = g_array_new(FALSE, FALSE, sizeof(PfDungeonSuggestion));
    g_autoptr(PfDungeonTwoPop) search = pf_two_pop_new(room);
    g_autofree PfDungeonBreeder *breeder = g_new(PfDungeonBreeder, 1);
    for (int i = 0; i < request->count; i++) {
        PfDungeonSuggestion suggestion = {0};
        breeder->random = pf_random_stream(request->seed, pf_hash_text("suggest"), (uint64_t)i);
        const bool is_fresh = plan(room, request, i, &breeder->random, &suggestion);
        if (!pf_breeder_init(breeder, room, &suggestion.objective, 0, error))
            return NULL;
        const uint8_t *best = pf_two_pop_search(search, breeder, is_fresh, request->cancelled);
        if (!check_progress(request, best != NULL, error))
            return NULL;
        suggestion.room = pf_breeder_room(breeder, best);
        suggestion.fitness = pf_scorer_rate(&breeder->scorer, best).fitness;
        g_array_append_val(suggestions, suggestion);
    }
    return g_steal_pointer(&suggestions);
}

GArray *pf_suggest_elites(const PfRoom *room, const PfDungeonSuggestRequest *request,
                          PfDungeonElitesGrid grid, GError **error)
{
    const PfRoomOverrides *overrides = &request->overrides;
    if (!pf_room_overrides_check(overrides, error))
        return NULL;
    const PfRoomObjective objective = request->is_fresh || overrides->has_preset
                                          ? pf_objective_of(overrides, request->preset)
                                          : pf_derive_objective(room, overrides, request->preset);
    g_autofree PfDungeonBreeder *breeder = g_new(PfDungeonBreeder, 1);
    breeder->random = pf_random_stream(request->seed, pf_hash_text("elites"), 0);
    if (!pf_breeder_init(breeder, room, &objective, pf_elites_dimensions(grid), error))
        return NULL;
    g_autoptr(PfDungeonElites) elites = pf_elites_new(room, grid);
    pf_elites_start(elites, breeder, request->is_fresh, (PfDungeonElitesWatcher){0});
    for (int i = 0; i < (int)objective.targets.generations && check_progress(request, true, NULL);
         i++)
        pf_elites_advance(elites, 1);

    g_autoptr(GArray) suggestions = g_array_new(FALSE, FALSE, sizeof(PfDungeonSuggestion));
    for (int i = 0; i < grid.bins * grid.bins; i++) {
        const PfRoomSpot bin = {i % grid.bins, i / grid.bins};
        const PfDungeonMember *best = pf_elites_best(elites, bin.x, bin.y);
        if (best == NULL)
            continue;
        const PfDungeonSuggestion suggestion = {pf_breeder_room(breeder, best->tiles), "elite",
                                                objective, best->fitness, bin};
        g_array_append_val(suggestions, suggestion);
    }
    return check_progress(request, suggestions->len > 0, error) ? g_steal_pointer(&suggestions)
                                                                : NULL;
}
