#include "models/explore/tools/findings/passage.h"

PfExplorePassage pf_passage_through(const PfExploreFloor *walkable, PfTile tile, PfTile step)
{
    PfExplorePassage passage = {tile, step, 0};
    if (!pf_floor_is_floor(walkable, tile))
        return passage;
    while (pf_floor_is_floor(walkable, (PfTile){tile.x - step.x, tile.y - step.y}))
        tile = (PfTile){tile.x - step.x, tile.y - step.y};
    for (passage.first = tile; pf_floor_is_floor(walkable, tile); passage.length++)
        tile = (PfTile){tile.x + step.x, tile.y + step.y};
    return passage;
}

double pf_passage_width(const PfExploreFloor *walkable, PfExplorePassage passage)
{
    return passage.length * hypot(passage.step.x, passage.step.y) * walkable->level->tile_size;
}

PfFindingPlace pf_passage_place(const PfExploreFloor *walkable, PfExplorePassage passage)
{
    const PfVector first = pf_floor_centre(walkable, pf_passage_tile(walkable, passage, 0));
    const PfVector last =
        pf_floor_centre(walkable, pf_passage_tile(walkable, passage, passage.length - 1));
    return (PfFindingPlace){(first.x + last.x) / 2, (first.y + last.y) / 2,
                            pf_passage_width(walkable, passage) / 2};
}

double pf_passage_traffic(const PfExploreVariant *variant, PfExplorePassage passage,
                          const float *passed)
{
    double sum = 0, busiest = 0;
    for (int n = 0; n < passage.length; n++) {
        sum += passed[pf_passage_tile(variant->walkable, passage, n)];
        busiest = fmax(busiest, passed[pf_passage_tile(variant->walkable, passage, n)]);
    }
    return fmax(sum * variant->walkable->level->tile_size / variant->grid_step, busiest);
}
