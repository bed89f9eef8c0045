#include "models/explore/sim/action/ambush.h"

#include "models/explore/sim/action/visits.h"
#include "models/explore/sim/play.h"

void pf_ambush_begin(PfExplorePlay *play)
{
    play->ambush = (PfExploreAmbush){NAN, play->body.at, 0};
}

static unsigned zoning_here(const PfExplorePlay *play)
{
    const PfLevel *level = play->world->level;
    const PfTile tile = pf_tile_at(play->world->terrain.solid, play->body.at);
    const size_t parts = level->subdivision;
    return level->zoning == NULL ? 0
                                 : level->zoning[(size_t)tile.y / parts * (level->width / parts) +
                                                 (size_t)tile.x / parts];
}

static bool is_around(const PfExplorePlay *play, const PfExploreLurker *lurker)
{
    const PfExploreEntity *entity = pf_entity(play, lurker->entity);
    return pf_is_enemy(entity->base) &&
           pf_is_within(pf_rect_nearest(entity->zone, play->body.at), play->body.at, 1e-3F);
}

/** Draws by weight from those that apply where she stands; NULL if none does. */
static const PfExploreLurker *draw(PfExplorePlay *play)
{
    const unsigned region = zoning_here(play) >> PF_ZONING_REGION_SHIFT;
    const PfExploreLurker *drawn = NULL;
    double total = 0;
    for (guint i = 0; i < play->rules->lurkers->len; i++) {
        const PfExploreLurker *lurker = &g_array_index(play->rules->lurkers, PfExploreLurker, i);
        if (!is_around(play, lurker) || !(lurker->regions[region / 64] >> region % 64 & 1))
            continue;
        total += lurker->weight;
        drawn = pf_random_unit(&play->random) * total < lurker->weight ? lurker : drawn;
    }
    return drawn;
}

static void wind_up(PfExplorePlay *play)
{
    for (guint i = 0; i < play->rules->lurkers->len && isnan(play->ambush.steps_left); i++) {
        const PfExploreLurker *lurker = &g_array_index(play->rules->lurkers, PfExploreLurker, i);
        if (!is_around(play, lurker))
            continue;
        const uint32_t first = pf_random_below(&play->random, (uint32_t)lurker->steps);
        play->ambush.steps_left =
            (float)(first + pf_random_below(&play->random, (uint32_t)lurker->steps) + 1);
    }
}

void pf_ambush_step(PfExplorePlay *play)
{
    PfExploreAmbush *ambush = &play->ambush;
    const PfVector moved = pf_between(ambush->last, play->body.at);
    const bool has_leapt = !pf_is_within(ambush->last, play->body.at, 2 * play->body.top_stride);
    ambush->last = play->body.at;
    if (has_leapt)
        ambush->steps_left = NAN;
    wind_up(play);
    /* Its players step along rows and columns only. */
    const float steps =
        (fabsf(moved.x) + fabsf(moved.y)) / (float)pf_level_map_tile_size(play->world->level);
    ambush->steps_left -= has_leapt ? 0 : zoning_here(play) & PF_ZONING_BUSH ? 2 * steps : steps;
    if (!(ambush->steps_left <= 0))
        return;
    ambush->steps_left = NAN;
    const PfExploreLurker *lurker = draw(play);
    if (lurker != NULL && ambush->count++ < PF_MOST_RANDOM_ENCOUNTERS)
        pf_visit_ambush(play, lurker->entity);
}
