#include "common/base/portable_math.h"
#include "models/dungeon/sim/score/likeness.h"
#include "models/dungeon/sim/score/scorer.h"

#include <stdlib.h>

const char *const pf_room_dimension_names[] = {
    "symmetry", "similarity", "spatial_patterns", "meso_patterns", "linearity", "leniency", NULL};

/** The room as its dimensions see it. */
typedef struct {
    const PfDungeonFrame *frame;
    const uint8_t *tiles;
    const PfDungeonStructure *structure;
} View;

static View view_of(PfDungeonScorer *scorer)
{
    if (scorer->objective.scoring != PF_SCORING_EDDY)
        return (View){&scorer->frame, scorer->tiles, &scorer->structure};
    if (!scorer->has_later) {
        pf_frame_arrange(&scorer->later_frame, scorer->tiles, scorer->later_tiles);
        pf_dissect(&scorer->later_frame, scorer->later_tiles,
                   PF_FIND_REGIONS | PF_FIND_EVEN_IF_INFEASIBLE, &scorer->later);
        scorer->has_later = true;
    }
    return (View){&scorer->later_frame, scorer->later_tiles, &scorer->later};
}

static double spatial_patterns(View view)
{
    return MIN(1,
               view.structure->n_nodes / (4.0 * (MIN(view.frame->width, view.frame->height) - 1)));
}

static bool has_purpose(const PfDungeonRegion *chamber)
{
    if (chamber->enemies == 0)
        return chamber->treasures >= 2;
    return chamber->has_door || chamber->has_boss ||
           (chamber->enemies >= 2 && chamber->treasures == 0);
}

static double meso_patterns(View view)
{
    int count = 0;
    for (int i = 0; i < view.structure->n_regions; i++) {
        const PfDungeonRegion *region = &view.structure->regions[i];
        count +=
            region->kind == PF_REGION_CHAMBER && region->depth != PF_FAR && has_purpose(region);
    }
    const int most = (2 * view.frame->width / 7) * (2 * view.frame->height / 7);
    return MIN(1, (double)count / MAX(1, most));
}

/** The regions with a door that @start leads to, other than through @anchor. */
static int doors_beyond(const PfDungeonStructure *structure, int anchor, int start)
{
    int16_t met[PF_ROOM_MAX_TILES];
    PfRoomTileSet seen = {0};
    int n_met = 0, doors = 0;
    met[n_met++] = (int16_t)start;
    pf_tile_set_add(&seen, anchor);
    pf_tile_set_add(&seen, start);
    for (int i = 0; i < n_met; i++) {
        doors += structure->regions[met[i]].has_door;
        for (int link = structure->regions[met[i]].first_link; link != PF_NO_EDGE;
             link = structure->links[link].next) {
            if (!pf_tile_set_has(&seen, structure->links[link].to))
                met[n_met++] = structure->links[link].to;
            pf_tile_set_add(&seen, structure->links[link].to);
        }
    }
    return doors;
}

static double linearity(View view)
{
    const PfDungeonStructure *structure = view.structure;
    if (view.frame->n_doors == 0)
        return 0;
    const int anchor = structure->region_of[view.frame->entrance];
    int paths = 1;
    for (int link = structure->regions[anchor].first_link; link != PF_NO_EDGE;
         link = structure->links[link].next)
        paths += doors_beyond(structure, anchor, structure->links[link].to);
    return 1 - MIN(1, (double)paths / (structure->n_nodes + 4 * view.frame->n_doors));
}

static int blocks_apart(const PfDungeonFrame *frame, int a, int b)
{
    return abs(a / frame->line - b / frame->line) + abs(a % frame->line - b % frame->line);
}

static int summed_distance(const PfDungeonFrame *frame, int from, const int16_t *tiles, int count)
{
    int sum = 0;
    for (int i = 0; i < count; i++)
        sum += blocks_apart(frame, from, tiles[i]);
    return sum;
}

/** Marks the cluster around @first as @seen, counts its tiles in @size and returns its medoid. */
static int take_cluster(View view, int first, PfRoomTileSet *seen, int *size)
{
    int16_t members[PF_ROOM_MAX_TILES];
    int count = 0;
    members[count++] = (int16_t)first;
    pf_tile_set_add(seen, first);
    for (int i = 0; i < count; i++) {
        for (int side = 0; side < 4; side++) {
            const int16_t tile = view.frame->neighbours[members[i]][side];
            if (tile == PF_NO_TILE || view.tiles[tile] != view.tiles[first] ||
                pf_tile_set_has(seen, tile))
                continue;
            pf_tile_set_add(seen, tile);
            members[count++] = tile;
        }
    }
    int medoid = first, least = INT_MAX;
    for (int i = 0; count > 2 && i < count; i++) {
        const int distance = summed_distance(view.frame, members[i], members, count);
        medoid = distance < least ? members[i] : medoid;
        least = MIN(least, distance);
    }
    *size = count;
    return medoid;
}

/** log10 of the number of tiles of @kind, times how dense and how far apart their clusters are. */
static double presence(View view, PfRoomTile kind)
{
    int16_t medoids[PF_ROOM_MAX_TILES];
    PfRoomTileSet seen = {0};
    int clusters = 0, tiles = 0, quarters = 0, apart = 0;
    for (int i = 0; i < view.frame->area; i++) {
        if (view.tiles[i] != kind || pf_tile_set_has(&seen, i))
            continue;
        int size;
        const int medoid = take_cluster(view, i, &seen, &size);
        apart += summed_distance(view.frame, medoid, medoids, clusters);
        medoids[clusters++] = (int16_t)medoid;
        tiles += size;
        quarters += MIN(size, 4);
    }
    if (clusters == 0)
        return 0;
    const double pairs = MAX(1, clusters * (clusters - 1) / 2.0);
    const double sparsity = apart / pairs / (view.frame->width + view.frame->height);
    return pf_log(tiles) / G_LN10 * (quarters / 4.0 / clusters + sparsity);
}

double pf_scorer_door_safety(PfDungeonScorer *scorer)
{
    const PfDungeonFrame *frame = &scorer->frame;
    int safe = 0;
    if (scorer->objective.scoring == PF_SCORING_EDDY)
        for (int i = 0; i < frame->n_doors; i++)
            safe += pf_tiles_until(frame, scorer->tiles, frame->doors[i], PF_ROOM_TILE_ENEMY);
    else
        safe = scorer->structure.safe_from_doors;
    return frame->n_doors == 0 ? 0 : (double)safe / scorer->structure.passable / frame->n_doors;
}

static double leniency(PfDungeonScorer *scorer)
{
    const View view = view_of(scorer);
    double value = 1;
    if (view.structure->enemies > view.frame->n_bosses)
        value = 1 - 0.3 * presence(view, PF_ROOM_TILE_ENEMY) -
                0.4 * (1 - pf_scorer_door_safety(scorer)) +
                0.25 * presence(view, PF_ROOM_TILE_TREASURE);
    value /= 1 << view.frame->n_bosses;
    return scorer->objective.scoring == PF_SCORING_EDDY ? value : CLAMP(value, 0, 1);
}

double pf_scorer_dimension(PfDungeonScorer *scorer, PfRoomDimension dimension)
{
    switch (dimension) {
    case PF_ROOM_SYMMETRY:
        return scorer->objective.scoring == PF_SCORING_EDDY
                   ? pf_eddy_symmetry(&scorer->frame, scorer->tiles, true)
                   : pf_symmetry(&scorer->frame, scorer->tiles);
    case PF_ROOM_SIMILARITY:
        return pf_similarity(scorer->tiles, scorer->reference, scorer->frame.area);
    case PF_ROOM_SPATIAL_PATTERNS:
        return spatial_patterns(view_of(scorer));
    case PF_ROOM_MESO_PATTERNS:
        return meso_patterns(view_of(scorer));
    case PF_ROOM_LINEARITY:
        return linearity(view_of(scorer));
    default:
        return leniency(scorer);
    }
}
