#include "models/dungeon/sim/score/judge.h"

#include "models/dungeon/sim/score/likeness.h"

#include <math.h>

static bool is_eddy(const PfJudge *judge)
{
    return judge->brief.scoring == PF_SCORING_EDDY;
}

void pf_judge_init(PfJudge *judge, const PfRoom *room, const PfBrief *brief, unsigned dimensions,
                   const PfTileSet *open_doors)
{
    judge->brief = *brief;
    judge->wanted = PF_FIND_REGIONS;
    if (!is_eddy(judge))
        judge->wanted |= PF_FIND_DISTANCES;
    if (dimensions != 0)
        judge->wanted |= PF_FIND_EVEN_IF_INFEASIBLE;
    if (dimensions >> PF_ROOM_LENIENCY & 1)
        judge->wanted |= PF_FIND_DOOR_SAFETY;
    memcpy(judge->reference, room->tiles, sizeof judge->reference);
    pf_frame_init(&judge->frame, room, PF_SCAN_COLUMNS, open_doors);
    pf_frame_init(&judge->later_frame, room, PF_SCAN_ROWS, NULL);
    memset(judge->later_tiles, 0, sizeof judge->later_tiles);
}

double pf_judge_treasure_safety(const PfJudge *judge, int tile)
{
    const int from_enemy = judge->anatomy.steps_from_enemy[tile];
    const int from_entrance = judge->anatomy.steps_from_entrance[tile];
    if (judge->anatomy.enemies == 0 || (from_entrance == PF_FAR && !is_eddy(judge)))
        return NAN;
    if (from_enemy == PF_FAR)
        return 0;
    if (from_entrance == PF_FAR)
        return 1;
    return MAX(0, (double)(from_enemy - from_entrance) / (from_enemy + from_entrance + 2));
}

static void find_treasure_spread(const PfJudge *judge, PfEntrance *entrance)
{
    double sum = 0, squares = 0;
    int count = 0;
    for (int i = 0; i < judge->anatomy.treasures; i++) {
        const double safety = pf_judge_treasure_safety(judge, judge->anatomy.treasure_tiles[i]);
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

PfEntrance pf_judge_entrance(const PfJudge *judge)
{
    const PfAnatomy *anatomy = &judge->anatomy;
    const PfFrame *frame = &judge->frame;
    const PfTargets *targets = &judge->brief.targets;
    int safe = anatomy->nearer_than_enemy, poor = anatomy->nearer_than_treasure;
    if (is_eddy(judge) && frame->entrance != PF_NO_TILE) {
        safe = pf_tiles_until(frame, judge->tiles, frame->entrance, PF_TILE_ENEMY);
        poor = pf_tiles_until(frame, judge->tiles, frame->entrance, PF_TILE_TREASURE);
    }
    const double passable = MAX(anatomy->passable, 1);
    PfEntrance entrance = {.safety = safe / passable, .greed = poor / passable};
    find_treasure_spread(judge, &entrance);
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

static double inventory_fitness(const PfJudge *judge)
{
    const PfAnatomy *anatomy = &judge->anatomy;
    const PfTargets *targets = &judge->brief.targets;
    const double enemies = density_error((double)anatomy->enemies / anatomy->passable,
                                         targets->enemies_low, targets->enemies_high);
    const double treasures = density_error((double)anatomy->treasures / anatomy->passable,
                                           targets->treasures_low, targets->treasures_high);
    const double entrance = is_eddy(judge) ? enemies : pf_judge_entrance(judge).error;
    return 0.2 * (1 - entrance) + 0.4 * (1 - enemies) + 0.4 * (1 - treasures);
}

double pf_judge_region_quality(const PfJudge *judge, const PfRegion *region)
{
    const PfTargets *targets = &judge->brief.targets;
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

static void judge_layout(const PfJudge *judge, PfVerdict *verdict)
{
    const PfAnatomy *anatomy = &judge->anatomy;
    const PfTargets *targets = &judge->brief.targets;
    const PfRegionKind last = is_eddy(judge) ? PF_REGION_CORRIDOR : PF_REGION_INTERSECTION;
    double chambers = 0, corridors = 0;
    for (int i = 0; i < anatomy->n_regions && anatomy->regions[i].kind <= last; i++) {
        const PfRegion *region = &anatomy->regions[i];
        const double worth = region->area * (0.9 * pf_judge_region_quality(judge, region) +
                                             0.1 * MIN(1, judge->meso.regions[i].bonus));
        if (region->kind == PF_REGION_CHAMBER)
            chambers += worth;
        else
            corridors += worth;
    }
    verdict->chamber = pf_near(chambers / anatomy->passable, targets->chamber_share);
    verdict->corridor = pf_near(corridors / anatomy->passable, targets->corridor_share);
    if (!is_eddy(judge))
        verdict->dead_end_penalty =
            targets->badness / 10 * judge->meso.dead_end_tiles / anatomy->passable;
}

double pf_combine_fitness(const PfTargets *targets, const PfVerdict *verdict, double symmetry,
                          double similarity)
{
    const double layout = (1 - targets->corridor_weight) * verdict->chamber +
                          targets->corridor_weight * verdict->corridor;
    const double sum = targets->inventory_weight * verdict->inventory +
                       targets->layout_weight * layout * (1 - verdict->dead_end_penalty) +
                       targets->symmetry_weight * symmetry;
    return sum / (targets->inventory_weight + targets->layout_weight + targets->symmetry_weight) *
           similarity;
}

static double lost_share(int lost, int all)
{
    return all == 0 ? 1 : (double)lost / all;
}

static double infeasible_fitness(const PfJudge *judge)
{
    const PfAnatomy *room = &judge->anatomy;
    const int exits = MAX(judge->frame.n_doors - 1, 0);
    if (!is_eddy(judge))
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

double pf_judge_symmetry(const PfJudge *judge)
{
    return is_eddy(judge) ? pf_eddy_symmetry(&judge->frame, judge->tiles, false)
                          : pf_symmetry(&judge->frame, judge->tiles);
}

PfVerdict pf_judge(PfJudge *judge, const uint8_t *tiles)
{
    const PfBrief *brief = &judge->brief;
    judge->tiles = tiles;
    judge->has_later = false;
    pf_dissect(&judge->frame, tiles, judge->wanted, &judge->anatomy);
    if (!judge->anatomy.is_feasible)
        return (PfVerdict){.fitness = infeasible_fitness(judge)};

    pf_find_meso(&judge->frame, &judge->anatomy, brief, &judge->meso);
    PfVerdict verdict = {.is_feasible = true, .inventory = inventory_fitness(judge)};
    judge_layout(judge, &verdict);
    const double symmetry = brief->symmetry ? pf_judge_symmetry(judge) : 1;
    const double similarity =
        brief->similarity ? pf_similarity_score(tiles, judge->reference, judge->frame.area) : 1;
    verdict.fitness =
        pf_combine_fitness(&brief->targets, &verdict, isnan(symmetry) ? 0 : symmetry, similarity);
    return verdict;
}
