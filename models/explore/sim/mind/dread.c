#include "models/explore/sim/mind/dread.h"

#include "models/explore/sim/play.h"

/* The first metres of berth put a whole cell out of a danger's reach. */
static const float LEAST_BERTH = 1.5F, CAUTIOUS_BERTH = 2, MOST_CHASE_BERTH = 6;
static const float LEAST_PEAK = 8, PEAK_PER_APPEAL = 24;

void pf_dread_init(PfDread *dread, const PfWorld *world)
{
    dread->costs = g_new0(int32_t, world->cells->count);
    dread->fears = g_new(PfFear, world->n_entities);
}

void pf_dread_clear(PfDread *dread)
{
    g_free(dread->costs);
    g_free(dread->fears);
}

/** Adds a fear's costs with a @sign of 1, and takes them away with -1. */
static void paint(PfPlay *play, const PfFear *fear, int sign)
{
    const PfCells *cells = play->map.cells;
    const PfEntity *entity = pf_entity(play, fear->entity);
    const PfVector moved = pf_between(entity->at, fear->seen_at), diagonal = {1, 1};
    const PfBox zone = {pf_along(entity->zone.low, moved, 1),
                        pf_along(entity->zone.high, moved, 1)};
    const PfTile first = pf_cell_place(cells, pf_along(zone.low, diagonal, 1 - fear->radius));
    const PfTile last = pf_cell_place(cells, pf_along(zone.high, diagonal, fear->radius - 1));
    const float per_area = 1 / (fear->radius * fear->radius);
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            const PfVector centre = pf_cell_centre(cells, (PfTile){x, y});
            const float closeness =
                1 - pf_distance_squared(centre, pf_box_nearest(zone, centre)) * per_area;
            if (closeness > 0)
                play->dread.costs[pf_cell_numbered(cells, (PfTile){x, y})] +=
                    sign * (1 + (int)(fear->peak * closeness * closeness));
        }
    }
}

void pf_dread_begin(PfPlay *play)
{
    while (play->dread.n_fears > 0)
        paint(play, &play->dread.fears[--play->dread.n_fears], -1);
    play->dread.has_grown = false;
}

void pf_dread_add(PfPlay *play, uint32_t entity)
{
    PfMemo *memo = &play->memory.memos[entity];
    if (memo->flags & PF_MEMO_DREADED)
        return;
    memo->flags |= PF_MEMO_DREADED;
    const float caution = (float)play->desire.motives[PF_CAUTION];
    const float chase = (float)pf_traits(play, entity)->numbers[PF_TRAIT_CHASE];
    const float berth = LEAST_BERTH + CAUTIOUS_BERTH * caution + pf_lesser(chase, MOST_CHASE_BERTH);
    const float strength = pf_clamp(-pf_desire_appeal(play, entity), 0, 2);
    PfFear *fear = &play->dread.fears[play->dread.n_fears++];
    *fear = (PfFear){entity, memo->at, pf_entity(play, entity)->reach + berth,
                     LEAST_PEAK + PEAK_PER_APPEAL * strength};
    paint(play, fear, 1);
    play->dread.has_grown = true;
}

static bool still_holds(const PfPlay *play, const PfFear *fear)
{
    const PfMemo *memo = &play->memory.memos[fear->entity];
    if (memo->flags & PF_MEMO_VISITED)
        return pf_entity(play, fear->entity)->base == PF_TYPE_HAZARD;
    return memo->flags & PF_MEMO_REMEMBERED && pf_is_within(memo->at, fear->seen_at, 1) &&
           pf_desire_appeal(play, fear->entity) < 0;
}

void pf_dread_update(PfPlay *play)
{
    PfDread *dread = &play->dread;
    for (uint32_t i = dread->n_fears; i-- > 0;) {
        PfFear *fear = &dread->fears[i];
        if (still_holds(play, fear))
            continue;
        paint(play, fear, -1);
        play->memory.memos[fear->entity].flags &= (uint8_t)~PF_MEMO_DREADED;
        *fear = dread->fears[--dread->n_fears];
    }
    for (uint32_t i = 0; i < play->memory.n_open; i++) {
        const uint32_t entity = play->memory.open[i];
        if (!(play->memory.memos[entity].flags & PF_MEMO_DREADED) &&
            pf_desire_appeal(play, entity) < 0)
            pf_dread_add(play, entity);
    }
}

int32_t pf_dread_along(const PfPlay *play, PfVector from, PfVector to)
{
    if (play->dread.n_fears == 0)
        return 0;
    const float length = pf_distance(from, to);
    PfCellLine line = pf_cell_line(play->map.cells, from, pf_direction(from, to, length));
    int32_t sum = 0;
    for (int steps = (int)(length / line.step); steps > 0; steps--)
        sum += play->dread.costs[pf_cell_line_next(&line, play->map.cells->columns)];
    return sum;
}
