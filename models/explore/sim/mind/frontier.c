#include "models/explore/sim/mind/frontier.h"

enum {
    MAX_OPENINGS = 8,
    EXTRA_STEPS = 3,  /* How much further than the first good opening the search goes on. */
    GOOD_POCKET = 12, /* Patches. A smaller one is a nook, and she looks into those last. */
    CASUAL_POCKET = 7,
};

static const float SAME_OPENING = 8; /* Metres. */
static const float STEP_SCORE = 0.15F, AHEAD_SCORE = 0.2F, DANGER_SCORE = 0.02F;

typedef struct {
    PfExplorePlay *play;
    uint8_t known; /* The mark of the ground that the search runs over. */
    PfExploreOption openings[MAX_OPENINGS];
    uint32_t n_openings;
    uint32_t nook; /* The nearest small pocket, or 0. */
    uint32_t last_steps, least_pocket;
    bool takes_any_link, has_put_off_link;
    PfExplorePatchVisit *end; /* Of the queue. */
} Search;

/** Counts the unknown patches that hang together with @first, as far as it matters. */
static uint32_t measure_pocket(const Search *search, uint32_t first)
{
    const PfExplorePatches *patches = search->play->map.patches;
    uint32_t pocket[GOOD_POCKET + PF_N_SIDES] = {first}, size = 1;
    for (uint32_t head = 0; head < size && size < search->least_pocket; head++) {
        for (PfSide side = 0; side < PF_N_SIDES; side++) {
            const uint32_t next = pocket[head] + (uint32_t)patches->steps[side];
            bool is_new = patches->ground[pocket[head]] >> side & 1 &&
                          !(search->play->map.marks[next] & search->known);
            for (uint32_t i = 0; is_new && i < size; i++)
                is_new = pocket[i] != next;
            pocket[size] = next;
            size += is_new;
        }
    }
    return size;
}

static void consider(Search *search, PfExplorePatchVisit found)
{
    const PfExplorePlay *play = search->play;
    const PfVector point = play->map.patches->anchors[found.patch], at = play->body.at;
    for (uint32_t i = 0; i < search->n_openings; i++)
        if (pf_is_within(search->openings[i].point, point, SAME_OPENING))
            return;
    if (measure_pocket(search, found.patch) < search->least_pocket) {
        search->nook = search->nook != 0 ? search->nook : found.patch;
        return;
    }
    const float ahead = pf_dot(play->body.facing, pf_direction(at, point, pf_distance(at, point)));
    const float score = AHEAD_SCORE * ahead - STEP_SCORE * (float)found.steps -
                        pf_boredom(play) * PF_PATCH_SIZE * (float)found.familiar -
                        DANGER_SCORE * (float)play->danger_map.costs[found.patch];
    search->openings[search->n_openings++] = (PfExploreOption){.point = point, .score = score};
    search->last_steps = MIN(search->last_steps, found.steps + (uint32_t)EXTRA_STEPS);
}

/** A patch that holds floor of two zones goes by its anchor, unless a link @touches it. */
static void step_to(Search *search, PfExplorePatchVisit visit, bool touches)
{
    const PfExplorePlay *play = search->play;
    const bool is_barred =
        play->access.matters && !pf_can_reach(play, play->map.patches->anchors[visit.patch]);
    if (is_barred && !touches && !(play->map.patches->ground[visit.patch] & PF_GROUND_LINK))
        return;
    if (play->map.marks[visit.patch] & search->known || is_barred)
        *search->end++ = visit;
    else if (search->n_openings < MAX_OPENINGS)
        consider(search, visit);
}

static void follow_links(Search *search, const PfExplorePatchVisit *from)
{
    const PfExplorePlay *play = search->play;
    for (uint32_t i = 0; i < play->access.n_open; i++) {
        const PfOpenWay *open = &play->access.open[i];
        const PfWay *way = &play->world->terrain.ways[open->way];
        if (pf_patch_at(play->map.patches, way->from) != from->patch ||
            !play->access.is_reached[open->from_area])
            continue;
        const uint32_t next = pf_patch_at(play->map.patches, way->to);
        const PfExplorePatchSearch *space = &play->route.search;
        if (!search->takes_any_link && pf_access_is_last_resort(play, open->way)) {
            search->has_put_off_link = true;
        } else if (space->marks[next] != space->mark) {
            space->marks[next] = space->mark;
            step_to(search, (PfExplorePatchVisit){next, from->steps + 1, from->familiar}, true);
        }
    }
}

/** A breadth-first search over the known patches. */
static void spread(Search *search)
{
    PfExplorePlay *play = search->play;
    const PfExplorePatches patches = *play->map.patches;
    const uint32_t mark = pf_patch_search_restart(&play->route.search, &patches);
    uint32_t *reached = play->route.search.marks;
    const uint8_t *marks = play->map.marks,
                  plainly_known = play->access.matters ? 0 : search->known;
    PfExplorePatchVisit *queue = search->end = play->route.search.queue;
    *search->end++ = (PfExplorePatchVisit){play->map.last_walked, 0, 0};
    reached[queue->patch] = mark;
    for (; queue < search->end && queue->steps < search->last_steps; queue++) {
        const PfExplorePatchVisit from = *queue;
        const unsigned ground = patches.ground[from.patch];
#pragma GCC unroll 4
        for (PfSide side = 0; side < PF_N_SIDES; side++) {
            const uint32_t next = from.patch + (uint32_t)patches.steps[side];
            if (reached[next] == mark || !(ground >> side & 1))
                continue;
            reached[next] = mark;
            const PfExplorePatchVisit visit = {next, from.steps + 1,
                                               from.familiar + (marks[next] & PF_MAP_FAMILIAR) /
                                                                   PF_MAP_FAMILIAR};
            if (marks[next] & plainly_known)
                *search->end++ = visit;
            else
                step_to(search, visit, false);
        }
        if (G_UNLIKELY(ground & PF_GROUND_LINK))
            follow_links(search, queue);
    }
}

/** The thorough look into every nook as they come to it. */
static uint32_t least_pocket(const PfExplorePlay *play, PfExploreAim aim)
{
    const float casualness = 1 - pf_motive(play, PF_COMPLETION);
    return aim == PF_AIM_UNSEEN ? 1 + (uint32_t)(CASUAL_POCKET * casualness) : GOOD_POCKET;
}

bool pf_offer_frontier(PfExplorePlay *play, PfExploreAim aim, float score, uint32_t within)
{
    Search search = {.play = play,
                     .known = aim == PF_AIM_UNSEEN ? PF_MAP_SEEN | PF_MAP_PUT_OFF : PF_MAP_FAMILIAR,
                     .last_steps = within,
                     .least_pocket = least_pocket(play, aim)};
    spread(&search);
    if (search.n_openings == 0 && within != UINT32_MAX)
        return false;
    if (search.n_openings == 0 && search.nook == 0 && aim == PF_AIM_UNSEEN &&
        play->hunch.has_put_off) {
        pf_hunch_give_up(play);
        spread(&search);
    }
    if (search.n_openings == 0 && search.nook == 0 && search.has_put_off_link) {
        search.takes_any_link = true;
        spread(&search);
    }
    if (search.n_openings == 0 && search.nook != 0)
        search.openings[search.n_openings++].point = play->map.patches->anchors[search.nook];

    /* Only the differences between them count, so that exploring always stays an option. */
    float best = -INFINITY;
    for (uint32_t i = 0; i < search.n_openings; i++)
        best = pf_greater(best, search.openings[i].score);
    for (uint32_t i = 0; i < search.n_openings; i++)
        pf_choice_offer(&play->choice,
                        (PfExploreOption){aim, PF_NO_ENTITY, search.openings[i].point,
                                          score + search.openings[i].score - best});
    return search.n_openings > 0;
}
