#include "models/dungeon/sim/score/scorer.h"

#include "models/dungeon/sim/score/likeness.h"

#include <math.h>

static bool is_eddy(const PfDungeonScorer *scorer)
{
    return scorer->objective.scoring == PF_SCORING_EDDY;
}

void pf_scorer_init(PfDungeonScorer *scorer, const PfRoom *room, const PfRoomObjective *objective,
                    unsigned dimensions, const PfRoomTileSet *open_doors)
{
    scorer->objective = *objective;
    scorer->wanted = PF_FIND_REGIONS;
    if (!is_eddy(scorer))
        scorer->wanted |= PF_FIND_DISTANCES;
    if (dimensions != 0)
        scorer->wanted |= PF_FIND_EVEN_IF_INFEASIBLE;
    if (dimensions >> PF_ROOM_LENIENCY & 1)
        scorer->wanted |= PF_FIND_DOOR_SAFETY;
    memcpy(scorer->reference, room->tiles, sizeof scorer->reference);
    pf_frame_init(&scorer->frame, room, PF_SCAN_COLUMNS, open_doors);
    pf_frame_init(&scorer->later_frame, room, PF_SCAN_ROWS, NULL);
    memset(scorer->later_tiles, 0, sizeof scorer->later_tiles);
}

double pf_scorer_treasure_safety(const PfDungeonScorer *scorer, int tile)
{
    const int from_enemy = scorer->structure.steps_from_enemy[tile];
    const int from_entrance = scorer->structure.steps_from_entrance[tile];
    if (scorer->structure.enemies == 0 || (from_entrance == PF_FAR && !is_eddy(scorer)))
        return NAN;
    if (from_enemy == PF_FAR)
        return 0;
    if (from_entrance == PF_FAR)
        return 1;
    return MAX(0, (double)(from_enemy - from_entrance) / (from_enemy + from_entrance + 2));
}

static void find_treasure_spread(const PfDungeonScorer *scorer, PfDungeonEntrance *entrance)
{
    double sum = 0, squares = 0;
    int count = 0;
    for (int i = 0; i < scorer->structure.treasures; i++) {
        const double safety =
            pf_scorer_treasure_safety(scorer, scorer->structure.treasure_tiles[i]);
        if (!isnan(safety)) {
            sum += safety;
            squares += safety * safety;
            count++;
        }
    }
    const double mean = count > 0 ? sum / count : NAN;
    entrance->treasure_mean = mean;
    entrance->treasure_variance = count > 0 ? MAX(0, squares / count - mean * mean) : NAN;
}

PfDungeonEntrance pf_scorer_entrance(const PfDungeonScorer *scorer)
{
    const PfDungeonStructure *structure = &scorer->structure;
    const PfDungeonFrame *frame = &scorer->frame;
    const PfRoomTargets *targets = &scorer->objective.targets;
    int safe = structure->nearer_than_enemy, poor = structure->nearer_than_treasure;
    if (is_eddy(scorer) && frame->entrance != PF_NO_TILE) {
        safe = pf_tiles_until(frame, scorer->tiles, frame->entrance, PF_ROOM_TILE_ENEMY);
        poor = pf_tiles_until(frame, scorer->tiles, frame->entrance, PF_ROOM_TILE_TREASURE);
    }
    const double passable = MAX(structure->passable, 1);
    PfDungeonEntrance entrance = {.safety = safe / passable, .greed = poor / passable};
    find_treasure_spread(scorer, &entrance);
    entrance.error = 0.2 * fabs(entrance.safety - targets->safety) +
                     0.2 * fabs(entrance.greed - targets->greed) +
                     0.2 * fabs(entrance.treasure_mean - targets->treasure_safety) +
                     0.4 * fabs(entrance.treasure_variance - targets->treasure_variance);
    return entrance;
}

static double density_error(double density, double low, double high)
{
    const double distance = density < low ? low - density : density - high;
    return distance <= 0 ? 0 : distance / MAX(low, 1 - high);
}

static double inventory_fitness(const PfDungeonScorer *scorer)
{
    const PfDungeonStructure *structure = &scorer->structure;
    const PfRoomTargets *targets = &scorer->objective.targets;
    const double enemies = density_error((double)structure->enemies / structure->passable,
                                         targets->enemies_low, targets->enemies_high);
    const double treasures = density_error((double)structure->treasures / structure->passable,
                                           targets->treasures_low, targets->treasures_high);
    const double entrance = is_eddy(scorer) ? enemies : pf_scorer_entrance(scorer).error;
    return 0.2 * (1 - entrance) + 0.4 * (1 - enemies) + 0.4 * (1 - treasures);
}

double pf_scorer_region_quality(const PfDungeonScorer *scorer, const PfDungeonRegion *region)
{
    const PfRoomTargets *targets = &scorer->objective.targets;
    switch (region->kind) {
    case PF_REGION_CHAMBER:
        return targets->fill_weight * region->area / region->box +
               targets->size_weight * pf_peak(region->area, targets->chamber_area);
    case PF_REGION_CORRIDOR:
        return pf_ramp(region->area, targets->corridor_length);
    case PF_REGION_TURN:
        return targets->turn_quality;
    case PF_REGION_INTERSECTION:
        return targets->intersection_quality;
    default:
        return 0;
    }
}

static void rate_layout(const PfDungeonScorer *scorer, PfDungeonFitness *rating)
{
    const PfDungeonStructure *structure = &scorer->structure;
    const PfRoomTargets *targets = &scorer->objective.targets;
    const PfDungeonRegionKind last = is_eddy(scorer) ? PF_REGION_CORRIDOR : PF_REGION_INTERSECTION;
    double chambers = 0, corridors = 0;
    for (int i = 0; i < structure->n_regions && structure->regions[i].kind <= last; i++) {
        const PfDungeonRegion *region = &structure->regions[i];
        const double worth = region->area * (0.9 * pf_scorer_region_quality(scorer, region) +
                                             0.1 * MIN(1, scorer->meso.regions[i].bonus));
        if (region->kind == PF_REGION_CHAMBER)
            chambers += worth;
        else
            corridors += worth;
    }
    rating->chamber = pf_near(chambers / structure->passable, targets->chamber_share);
    rating->corridor = pf_near(corridors / structure->passable, targets->corridor_share);
    if (!is_eddy(scorer))
        rating->dead_end_penalty =
            targets->badness / 10 * scorer->meso.dead_end_tiles / structure->passable;
}

double pf_combine_fitness(const PfRoomTargets *targets, const PfDungeonFitness *rating,
                          double symmetry, double similarity)
{
    const double layout = (1 - targets->corridor_weight) * rating->chamber +
                          targets->corridor_weight * rating->corridor;
    const double sum = targets->inventory_weight * rating->inventory +
                       targets->layout_weight * layout * (1 - rating->dead_end_penalty) +
                       targets->symmetry_weight * symmetry;
    return sum / (targets->inventory_weight + targets->layout_weight + targets->symmetry_weight) *
           similarity;
}

static double lost_share(int lost, int all)
{
    return all == 0 ? 1 : (double)lost / all;
}

static double infeasible_fitness(const PfDungeonScorer *scorer)
{
    const PfDungeonStructure *room = &scorer->structure;
    const int exits = MAX(scorer->frame.n_doors - 1, 0);
    if (!is_eddy(scorer))
        return 1 - (lost_share(room->lost_enemies, room->enemies) +
                    lost_share(room->lost_treasures, room->treasures) +
                    lost_share(room->lost_exits, exits) +
                    lost_share(room->lost_tiles, room->passable)) /
                       4;
    if (room->treasures == 0)
        return 0;
    const double lost = room->lost_enemies + room->lost_treasures + room->lost_exits + 2;
    return MAX(0, 1 - ((room->enemies == 0) + (exits == 0) + lost / room->treasures) / 3);
}

double pf_scorer_symmetry(const PfDungeonScorer *scorer)
{
    return is_eddy(scorer) ? pf_eddy_symmetry(&scorer->frame, scorer->tiles, false)
                           : pf_symmetry(&scorer->frame, scorer->tiles);
}

PfDungeonFitness pf_scorer_rate(PfDungeonScorer *scorer, const uint8_t *tiles)
{
    const PfRoomObjective *objective = &scorer->objective;
    scorer->tiles = tiles;
    scorer->has_later = false;
    pf_dissect(&scorer->frame, tiles, scorer->wanted, &scorer->structure);
    if (!scorer->structure.is_feasible)
        return (PfDungeonFitness){.fitness = infeasible_fitness(scorer)};

    pf_find_meso(&scorer->frame, &scorer->structure, objective, &scorer->meso);
    PfDungeonFitness rating = {.is_feasible = true, .inventory = inventory_fitness(scorer)};
    rate_layout(scorer, &rating);
    const double symmetry = objective->symmetry ? pf_scorer_symmetry(scorer) : 1;
    const double similarity =
        objective->similarity ? pf_similarity_score(tiles, scorer->reference, scorer->frame.area)
                              : 1;
    rating.fitness = pf_combine_fitness(&objective->targets, &rating,
                                        isnan(symmetry) ? 0 : symmetry, similarity);
    return rating;
}
