#include "models/explore/sim/mind/choice.h"

#include "models/explore/sim/action/visits.h"
#include "models/explore/sim/record/narration.h"

enum { MAX_PLACES = 128, SPOT_TRIES = 4 };
static const double LONGEST_STANDARD_DELAY = 2; /* Seconds; or a hoard of coins would root her. */
static const float SKIP_CHANCE_PER_CHANGE = 0.2F;
static const float HASTY_THOUGHT = 0.8F; /* The share of the delay that the hastiest save. */

void pf_choice_init(PfExploreChoice *choice, const PfExploreWorld *world)
{
    choice->options = g_new(PfExploreOption, world->n_entities + MAX_PLACES);
}

void pf_choice_clear(PfExploreChoice *choice)
{
    g_free(choice->options);
}

/** The more she has in mind, the longer she takes. */
static void schedule(PfExplorePlay *play)
{
    const double delay = 0.5 + 0.03 * play->memory.n_remembered;
    play->choice.due += (play->is_standard ? MIN(delay, LONGEST_STANDARD_DELAY) *
                                                 (1 - HASTY_THOUGHT * pf_haste(play))
                                           : delay) *
                        PF_TICKS_PER_SECOND;
    play->choice.next_tick = (int32_t)(play->choice.due + 0.5);
}

void pf_choice_begin(PfExplorePlay *play)
{
    play->choice = (PfExploreChoice){
        .options = play->choice.options,
        .target = {.entity = PF_NO_ENTITY, .point = play->body.at, .is_reached = true},
    };
    schedule(play);
}

float pf_choice_final_goal_term(const PfExplorePlay *play)
{
    if (play->choice.n_decisions == 0 || play->mandatory_left > 0 || play->ending == PF_FINISHED)
        return -INFINITY;
    return 1 + 4 * pf_motive(play, PF_EFFICIENCY) - play->choice.unfinished;
}

static const PfExploreOption *draw(PfExplorePlay *play)
{
    const PfExploreChoice *choice = &play->choice;
    float total = 0;
    for (uint32_t i = 0; i < choice->n_options; i++)
        total += pf_choice_weight(choice, choice->options[i].score);
    float left = pf_chance(play) * total;
    const PfExploreOption *drawn = NULL;
    for (uint32_t i = 0; i < choice->n_options && left >= 0; i++) {
        const float weight = pf_choice_weight(choice, choice->options[i].score);
        drawn = weight > 0 ? &choice->options[i] : drawn;
        left -= weight;
    }
    return drawn;
}

static bool is_change(const PfExplorePlay *play, const PfExploreOption *option)
{
    const PfExploreTarget *target = &play->choice.target;
    if (option->entity != target->entity || (play->is_standard && target->is_reached))
        return true;
    return option->entity == PF_NO_ENTITY &&
           !pf_is_within(option->point, target->point, PF_SAME_POINT);
}

static bool is_on_level(const PfLevel *level, PfVector point)
{
    const PfVector size = pf_metres(level, (PfLevelPoint){level->width, level->height});
    return point.x > 0 && point.y > 0 && point.x < size.x && point.y < size.y;
}

/**
 * A random spot in the patch of @option. If all players made for the patches' anchors, heatmaps
 * would show a lattice, and passages narrower than a patch might never be entered.
 */
static PfVector somewhere_about(PfExplorePlay *play, const PfExploreOption *option)
{
    const PfExplorePatches *patches = play->map.patches;
    const PfVector centre = pf_patch_centre(patches, pf_patch_place(patches, option->point));
    for (int i = 0; i < SPOT_TRIES; i++) {
        const float across = pf_chance(play) - 0.5F;
        const float down = pf_chance(play) - 0.5F;
        const PfVector spot = pf_along(centre, (PfVector){across, down}, 0.95F * PF_PATCH_SIZE);
        if (is_on_level(play->world->level, spot) && pf_can_reach(play, spot) &&
            (option->aim == PF_AIM_ANYWHERE ||
             pf_line_is_clear(play->ground.obstacles, option->point, spot)))
            return spot;
    }
    return option->point;
}

static void adopt(PfExplorePlay *play, const PfExploreOption *option)
{
    PfExploreChoice *choice = &play->choice;
    choice->target =
        (PfExploreTarget){.chosen = *option, .entity = option->entity, .point = option->point};
    if (option->aim >= PF_AIM_UNSEEN)
        choice->target.point = somewhere_about(play, option);
    choice->changes++;
    if (option->entity != PF_NO_ENTITY)
        pf_memory_fix(play, option->entity, PF_MEMO_LONG_TERM);
    if (play->run->trace != NULL)
        pf_narrate_choice(play);
    pf_route_plan(play);
}

/** After a few changes of mind she sticks to her target, unless it has come to scare her. */
static bool is_committed(PfExplorePlay *play)
{
    const uint32_t entity = play->choice.target.entity;
    if (play->choice.changes == 0 || (play->is_standard && entity == PF_NO_ENTITY) ||
        (play->is_standard && entity != PF_NO_ENTITY && pf_desire_appeal(play, entity) < 0))
        return false;
    return pf_chance(play) < SKIP_CHANCE_PER_CHANGE * (float)play->choice.changes;
}

void pf_choice_decide(PfExplorePlay *play)
{
    PfExploreChoice *choice = &play->choice;
    pf_memory_decay(play);
    schedule(play);
    if (play->is_standard) {
        pf_senses_scan(play);
        pf_desire_take_stock(play);
        pf_danger_map_update(play);
    }
    if (!is_committed(play)) {
        choice->n_options = 0;
        choice->best = -INFINITY;
        (play->is_standard ? pf_offer_standard : pf_offer_pathos)(play);
        choice->n_decisions++;
        const PfExploreOption *drawn = draw(play);
        if (drawn != NULL && is_change(play, drawn))
            adopt(play, drawn);
    }
    if (play->danger_map.has_grown && !choice->target.is_reached)
        pf_route_reconsider(play);
}

void pf_choice_arrive(PfExplorePlay *play)
{
    PfExploreTarget *target = &play->choice.target;
    if (target->is_reached)
        return;
    target->is_reached = true;
    play->choice.changes = 0;
    /* A visit comes a step short of the target. She takes that step, but not deeper into harm. */
    if (play->route.n_waypoints > 0 || play->route.way >= 0 ||
        play->health.last_in_hazard == play->tick)
        pf_route_stop(&play->route);
    if (play->settings.behaviour == PF_PATHOS_PLUS && target->entity != PF_NO_ENTITY &&
        !target->has_taken_effect)
        pf_visit_take_effect(play, target->entity);
    target->has_taken_effect = true;
}

void pf_choice_give_up(PfExplorePlay *play)
{
    PfExploreChoice *choice = &play->choice;
    if (play->run->trace != NULL)
        pf_narrate_blocked(play);
    /* What lies beyond a link may be within reach again later. */
    PfVector stand;
    if (choice->target.entity != PF_NO_ENTITY &&
        (!play->access.has_links || pf_access_approach(play, choice->target.entity, &stand)))
        pf_memory_fix(play, choice->target.entity, PF_MEMO_PERMANENT | PF_MEMO_UNREACHABLE);
    else if (!play->is_standard)
        pf_pathos_shun(choice, choice->target.point);
    choice->target =
        (PfExploreTarget){.entity = PF_NO_ENTITY, .point = play->body.at, .is_reached = true};
    choice->changes = 0;
    pf_route_stop(&play->route);
}
