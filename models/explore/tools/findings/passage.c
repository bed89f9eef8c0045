#include "models/explore/tools/findings/passage.h"

PfPassage pf_passage_through(const PfSite *site, PfTile tile, PfTile step)
{
    PfPassage passage = {tile, step, 0};
    if (!pf_site_is_floor(site, tile))
        return passage;
    while (pf_site_is_floor(site, (PfTile){tile.x - step.x, tile.y - step.y}))
        tile = (PfTile){tile.x - step.x, tile.y - step.y};
    for (passage.first = tile; pf_site_is_floor(site, tile); passage.length++)
        tile = (PfTile){tile.x + step.x, tile.y + step.y};
    return passage;
}

double pf_passage_width(const PfSite *site, PfPassage passage)
{
    return passage.length * hypot(passage.step.x, passage.step.y) * site->level->tile_size;
}

PfFindingPlace pf_passage_place(const PfSite *site, PfPassage passage)
{
    const PfVector first = pf_site_centre(site, pf_passage_tile(site, passage, 0));
    const PfVector last = pf_site_centre(site, pf_passage_tile(site, passage, passage.length - 1));
    return (PfFindingPlace){(first.x + last.x) / 2, (first.y + last.y) / 2,
                            pf_passage_width(site, passage) / 2};
}

double pf_passage_traffic(const PfStudy *study, PfPassage passage, const float *passed)
{
    double sum = 0, busiest = 0;
    for (int n = 0; n < passage.length; n++) {
        sum += passed[pf_passage_tile(study->site, passage, n)];
        busiest = fmax(busiest, passed[pf_passage_tile(study->site, passage, n)]);
    }
    return fmax(sum * study->site->level->tile_size / study->grid_step, busiest);
}
