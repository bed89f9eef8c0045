/*
 * The options of a `standard` player. Unlike PathOS, she prefers what is near and what is on her
 * way, dislikes covering old ground, and explores only where there is something left to see.
 */
#include "models/explore/sim/mind/frontier.h"
#include "models/explore/sim/play.h"

enum { MAX_PULLS = 16 };

static const float PULL_RANGE = 12; /* Beyond it, an entity along the way counts for nothing. */
static const float NEARNESS = 10;   /* Over 1 + metres, for an entity of middling appeal. */
static const float PLACE_SCORE = 0.3F, PLACE_HYSTERESIS = 0.25F, WHIM = 0.1F;
static const float DANGER_SCORE = 0.005F; /* Lost for each step of danger on the way. */
static const float SHORT_OF_WALL = 0.5F;
static const float THIS_AREA = 16;   /* Metres of walking. */
static const float OTHER_FLOOR = 40; /* Metres that anything on another floor feels away. */

/** The entities close enough to matter to a walk that passes them. */
typedef struct {
    uint32_t count;
    PfVector directions[MAX_PULLS];
    float strengths[MAX_PULLS];
    float most; /* That they can add to any walk. */
} Pulls;

static void find_pulls(const PfExplorePlay *play, Pulls *pulls)
{
    const PfVector at = play->body.at;
    pulls->count = 0;
    pulls->most = 0;
    for (uint32_t i = 0; i < play->memory.n_open && pulls->count < MAX_PULLS; i++) {
        const uint32_t entity = play->memory.open[i];
        const PfVector there = play->memory.entries[entity].at;
        const float squared = pf_distance_squared(at, there);
        if (squared >= PULL_RANGE * PULL_RANGE ||
            pf_entity(play, entity)->floor != play->body.floor)
            continue;
        const float strength = pf_desire_appeal(play, entity) * 4 / pf_greater(squared, 4);
        pulls->directions[pulls->count] = pf_direction(at, there, sqrtf(squared));
        pulls->strengths[pulls->count++] = strength;
        pulls->most += pf_greater(strength, 0);
    }
}

static float along_the_way(const Pulls *pulls, PfVector direction)
{
    float sum = 0;
    for (uint32_t i = 0; i < pulls->count; i++)
        sum += pulls->strengths[i] * pf_greater(pf_dot(pulls->directions[i], direction), 0);
    return sum;
}

/** What a straight walk loses for the old ground that it covers. */
static float tedium(const PfExplorePlay *play, PfVector direction, float distance)
{
    return pf_boredom(play) *
           pf_map_familiar_metres(&play->map, play->body.at, direction, distance);
}

/** And for the avoided ground. */
static float fear(const PfExplorePlay *play, PfVector direction, float distance)
{
    const PfVector at = play->body.at;
    return DANGER_SCORE * (float)pf_danger_map_along(play, at, pf_along(at, direction, distance));
}

/** She cannot finish without these, so she goes to them however she feels. */
static bool is_duty(PfExploreBaseType type)
{
    return type == PF_TYPE_MANDATORY_GOAL || type == PF_TYPE_FINAL_GOAL || type == PF_TYPE_DOOR;
}

static inline bool is_open_to_her(const PfExplorePlay *play, uint32_t entity)
{
    PfVector stand;
    return !(play->memory.entries[entity].flags & PF_MEMO_UNREACHABLE) &&
           (!play->access.matters || pf_access_approach(play, entity, &stand)) &&
           (!play->desire.has_resources || pf_desire_shortfall(play, entity) == 0);
}

/** Scores the walk to @option too, but only for as long as it stands a chance of being drawn. */
G_NO_INLINE static void offer_walk(PfExplorePlay *play, const Pulls *pulls, PfExploreOption option,
                                   float distance)
{
    const PfVector direction = pf_direction(play->body.at, option.point, distance);
    const float hopeless = play->choice.best - PF_SCORE_BAND;
    option.score += along_the_way(pulls, direction);
    if (option.score <= hopeless)
        return;
    if (option.entity != play->choice.target.entity &&
        !is_duty(pf_entity(play, option.entity)->base)) {
        const float lost = tedium(play, direction, distance);
        if (option.score - lost <= hopeless)
            return;
        option.score -= lost + fear(play, direction, distance);
    }
    pf_choice_offer(&play->choice, option);
}

/** Returns what @entity adds to the unfinished business. */
G_ALWAYS_INLINE static inline float offer_entity(PfExplorePlay *play, const Pulls *pulls,
                                                 uint32_t entity)
{
    const PfExploreBaseType type = pf_entity(play, entity)->base;
    const float appeal = pf_desire_appeal(play, entity);
    const float bonus = type == PF_TYPE_FINAL_GOAL ? pf_choice_final_goal_term(play) : 0;
    if ((appeal <= 0 && !is_duty(type)) || type == PF_TYPE_LINK || bonus == -INFINITY ||
        !is_open_to_her(play, entity))
        return 0;

    const PfVector at = play->body.at, there = play->memory.entries[entity].at;
    const bool is_on_her_floor = pf_entity(play, entity)->floor == play->body.floor;
    const float distance = is_on_her_floor ? pf_distance(at, there) : OTHER_FLOOR,
                liking = pf_clamp(appeal, 0, 1);
    const bool is_present = entity == play->choice.target.entity;
    const float hopeless = play->choice.best - PF_SCORE_BAND;
    const float score = PF_THING_BONUS + bonus + (is_present ? PF_HYSTERESIS : 0) + liking / 4 +
                        (0.75F + liking / 2) * NEARNESS / (1 + distance);
    if (score + pulls->most > hopeless) {
        const PfExploreOption option = {PF_AIM_ENTITY, entity, there, score};
        if (is_on_her_floor)
            offer_walk(play, pulls, option, distance);
        else
            pf_choice_offer(&play->choice, option);
    }
    return type == PF_TYPE_FINAL_GOAL ? 0 : PF_THING_BONUS;
}

/** A place is worth the walk while she has not seen it, or keeps finding new ground on the way. */
static bool is_still_promising(const PfExplorePlay *play)
{
    const PfExploreTarget *target = &play->choice.target;
    if (target->entity != PF_NO_ENTITY || target->is_reached)
        return false;
    return target->chosen.aim >= PF_AIM_UNWALKED ||
           (target->chosen.aim == PF_AIM_AHEAD && play->senses.n_discovered > 1) ||
           !(play->map.marks[pf_patch_at(play->map.patches, target->point)] & PF_MAP_SEEN);
}

static float place_score(const PfExplorePlay *play)
{
    return PLACE_SCORE * pf_motive(play, PF_CURIOSITY);
}

/** Offers the best direction in which open ground runs on out of sight. */
static bool offer_open_ground(PfExplorePlay *play, const Pulls *pulls)
{
    const PfExploreSenses *senses = &play->senses;
    PfExploreOption best = {.score = -INFINITY};
    for (uint32_t i = 0; i < senses->n_leads; i++) {
        const PfVector direction = senses->leads[i];
        const PfVector end = pf_along(play->body.at, direction, senses->view.range - SHORT_OF_WALL);
        if (!pf_can_walk_to(play, end))
            continue;
        const float score = place_score(play) + WHIM * pf_chance(play) +
                            along_the_way(pulls, direction) -
                            (tedium(play, direction, senses->view.range) +
                             fear(play, direction, senses->view.range));
        if (score > best.score)
            best = (PfExploreOption){PF_AIM_AHEAD, PF_NO_ENTITY, end, score};
    }
    if (best.score > -INFINITY)
        pf_choice_offer(&play->choice, best);
    return best.score > -INFINITY;
}

static bool is_destination(const PfExplorePlay *play, uint32_t patch, bool must_be_new)
{
    const PfExplorePatches *patches = play->map.patches;
    return patches->ground[patch] & PF_GROUND_FLOOR &&
           !(must_be_new && (play->map.marks[patch] & PF_MAP_STATE) == PF_MAP_WALKED) &&
           pf_can_reach(play, patches->anchors[patch]);
}

/** Having been everywhere, she wanders, and so comes upon what she overlooked or forgot. */
static bool offer_anywhere(PfExplorePlay *play, bool must_be_new)
{
    uint32_t patch = 0, end = 0, count = 0;
    pf_map_span(&play->map, &patch, &end);
    for (uint32_t other = patch; other < end; other++)
        count += is_destination(play, other, must_be_new);
    if (count == 0)
        return false;
    for (uint32_t skips = pf_random_below(&play->random, count);; patch++)
        if (is_destination(play, patch, must_be_new) && skips-- == 0)
            break;
    pf_choice_offer(&play->choice, (PfExploreOption){PF_AIM_ANYWHERE, PF_NO_ENTITY,
                                                     play->map.patches->anchors[patch], 0});
    return true;
}

/** She finishes one area first, and turns off for an opening that is well short of her aim. */
static bool offer_side_opening(PfExplorePlay *play, bool has_aim)
{
    const float to_aim = pf_distance(play->choice.target.point, play->body.at);
    const uint32_t within =
        (uint32_t)((has_aim ? pf_lesser(THIS_AREA, to_aim / 2) : THIS_AREA) / PF_PATCH_SIZE);
    return within > 1 && (!has_aim || play->senses.n_discovered > 0) &&
           !play->choice.has_seen_all &&
           pf_offer_frontier(play, PF_AIM_UNSEEN, place_score(play), within);
}

static void offer_places(PfExplorePlay *play, const Pulls *pulls)
{
    PfExploreChoice *choice = &play->choice;
    const bool is_promising = is_still_promising(play);
    const bool is_wanted = choice->best < place_score(play) + PF_SCORE_BAND;
    if (is_wanted && offer_side_opening(play, is_promising))
        return;
    if (is_promising) {
        pf_choice_offer(choice,
                        (PfExploreOption){PF_AIM_SAME_PLACE, PF_NO_ENTITY, choice->target.point,
                                          choice->target.chosen.score + PLACE_HYSTERESIS});
        return;
    }
    if (!is_wanted || offer_open_ground(play, pulls))
        return;
    if (!choice->has_seen_all)
        choice->has_seen_all =
            !pf_offer_frontier(play, PF_AIM_UNSEEN, place_score(play), UINT32_MAX);
    if (choice->has_seen_all && !choice->has_walked_all && choice->best < 0)
        choice->has_walked_all = !pf_offer_frontier(play, PF_AIM_UNWALKED, 0, UINT32_MAX);
    if (choice->n_options == 0 && !offer_anywhere(play, true))
        offer_anywhere(play, false);
}

void pf_offer_standard(PfExplorePlay *play)
{
    Pulls pulls;
    find_pulls(play, &pulls);
    /* Her present target goes first, since its score spares most others a closer look. */
    const uint32_t present = play->choice.target.entity;
    const bool is_open =
        present != PF_NO_ENTITY && (play->memory.entries[present].flags &
                                    (PF_MEMO_REMEMBERED | PF_MEMO_VISITED)) == PF_MEMO_REMEMBERED;
    float unfinished = is_open ? offer_entity(play, &pulls, present) : 0;
    for (uint32_t i = 0; i < play->memory.n_open; i++)
        if (play->memory.open[i] != present)
            unfinished += offer_entity(play, &pulls, play->memory.open[i]);
    play->choice.unfinished = unfinished;
    offer_places(play, &pulls);
}
