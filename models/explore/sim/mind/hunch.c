#include "models/explore/sim/mind/hunch.h"

#include "models/explore/sim/play.h"

enum { LEAST_GAP = 6, MOST_GAP = 100 }; /* Patches. */

static const float SHARE_PUT_OFF = 0.8F; /* Of the gap, by the most efficient. */

void pf_hunch_give_up(PfExplorePlay *play)
{
    PfExploreHunch *hunch = &play->hunch;
    for (uint32_t patch = hunch->lowest; hunch->has_put_off && patch <= hunch->highest; patch++)
        play->map.marks[patch] &= (uint8_t)~PF_MAP_PUT_OFF;
    *hunch = (PfExploreHunch){.lowest = UINT32_MAX};
}

void pf_hunch_begin(PfExplorePlay *play)
{
    pf_hunch_give_up(play);
    play->hunch.gap = pf_motive(play, PF_EFFICIENCY) > 0.5F ? MOST_GAP : 0;
}

static bool is_earlier_find(const PfExploreHunch *hunch, uint32_t patch)
{
    for (uint32_t i = 0; i < MIN(hunch->n_finds, PF_MOST_FINDS); i++)
        if (hunch->finds[i] == patch)
            return true;
    return false;
}

/** Lists the patches from @first outwards, until an earlier find or her gap. Returns the end. */
static const PfExplorePatchVisit *spread_from(PfExplorePlay *play, uint32_t first)
{
    const PfExplorePatches *patches = play->map.patches;
    PfExplorePatchSearch *space = &play->route.search;
    PfExplorePatchVisit *visit = space->queue, *end = visit;
    *end++ = (PfExplorePatchVisit){first, 0, 0};
    space->marks[first] = pf_patch_search_restart(space, patches);
    for (; visit < end && visit->steps < play->hunch.gap; visit++) {
        if (is_earlier_find(&play->hunch, visit->patch))
            play->hunch.gap = visit->steps;
        for (unsigned sides = patches->ground[visit->patch] % PF_GROUND_FLOOR; sides != 0;
             sides &= sides - 1) {
            const uint32_t next = visit->patch + (uint32_t)patches->steps[__builtin_ctz(sides)];
            if (space->marks[next] != space->mark)
                *end++ = (PfExplorePatchVisit){next, visit->steps + 1, 0};
            space->marks[next] = space->mark;
        }
    }
    return visit;
}

void pf_hunch_learn(PfExplorePlay *play, uint32_t entity)
{
    PfExploreHunch *hunch = &play->hunch;
    const PfExploreBaseType type = pf_entity(play, entity)->base;
    if (hunch->gap < LEAST_GAP || (type != PF_TYPE_MANDATORY_GOAL &&
                                   type != PF_TYPE_OPTIONAL_GOAL && type != PF_TYPE_COLLECTIBLE))
        return;
    const uint32_t patch = pf_patch_at(play->map.patches, pf_entity(play, entity)->stand);
    const PfExplorePatchVisit *end =
        hunch->n_finds > 0 ? spread_from(play, patch) : play->route.search.queue;
    hunch->finds[hunch->n_finds++ % PF_MOST_FINDS] = patch;
    const float reach = SHARE_PUT_OFF * pf_motive(play, PF_EFFICIENCY) * (float)hunch->gap;
    for (const PfExplorePatchVisit *visit = play->route.search.queue;
         visit < end && (float)visit->steps < reach; visit++) {
        play->map.marks[visit->patch] |= PF_MAP_PUT_OFF;
        hunch->has_put_off = true;
        hunch->lowest = MIN(hunch->lowest, visit->patch);
        hunch->highest = MAX(hunch->highest, visit->patch);
    }
}
