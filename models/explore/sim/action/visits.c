#include "models/explore/sim/action/visits.h"

#include "models/explore/sim/record/narration.h"

void pf_visit_change_stock(PfExplorePlay *play, uint32_t entity, guint resource, double change)
{
    if (change == 0)
        return;
    play->carried[resource] += change;
    if (play->access.has_links)
        pf_access_survey(play);
    pf_record_exchange(play, resource, change);
    if (play->run->trace != NULL)
        pf_narrate_exchange(play, entity, resource, change);
}

/** She pays as much of the cost as she can, and takes as much of the gift as she can carry. */
static void exchange(PfExplorePlay *play, uint32_t entity)
{
    const double *numbers = pf_traits(play, entity)->numbers;
    for (guint i = 0; i < play->rules->resources.names->len; i++) {
        pf_visit_change_stock(play, entity, i, -MIN(numbers[PF_TRAIT_COSTS + i], play->carried[i]));
        const double room = MAX(play->settings.resources[i].max - play->carried[i], 0);
        pf_visit_change_stock(play, entity, i, MIN(numbers[PF_TRAIT_GIVES + i], room));
    }
}

static void suffer(PfExplorePlay *play, uint32_t danger)
{
    const bool unarmed = pf_desire_shortfall(play, danger) != 0;
    pf_health_hurt(play, danger, pf_health_roll_damage(play, danger, unarmed));
}

/** All that meeting an enemy comes to. It takes no time, and the enemy never outlives it. */
static void fight(PfExplorePlay *play, uint32_t enemy)
{
    if (play->campaign == NULL || !pf_campaign_fight(play, enemy))
        suffer(play, enemy);
}

void pf_visit_take_effect(PfExplorePlay *play, uint32_t entity)
{
    const PfExploreBaseType type = pf_entity(play, entity)->base;
    if (pf_is_enemy(type))
        fight(play, entity);
    else if (type == PF_TYPE_HAZARD)
        suffer(play, entity);
    else if (pf_builtin_types[type].level.role == PF_ROLE_HEALTH)
        pf_health_heal(play, entity, pf_range_draw(pf_traits(play, entity)->effect, &play->random));
    else if (type == PF_TYPE_DOOR && play->is_standard)
        pf_doors_open(play, entity);
    if (play->desire.has_resources && !play->is_over)
        exchange(play, entity);
    if (play->campaign != NULL && !play->is_over)
        pf_campaign_use_supplies(play, entity);
}

static void pass_mandatory_goal(PfExplorePlay *play, uint32_t entity)
{
    PfExploreMemoryEntry *entry = &play->memory.entries[entity];
    if (pf_entity(play, entity)->base == PF_TYPE_MANDATORY_GOAL &&
        !(entry->flags & PF_MEMO_PASSED)) {
        entry->flags |= PF_MEMO_PASSED;
        play->mandatory_left--;
    }
}

/** Of several final goals, PathOS heeds only the last. */
static void reach_final_goal(PfExplorePlay *play, uint32_t goal)
{
    if (!play->is_standard && goal != play->world->last_final_goal)
        return;
    pf_tell(play, "finish", goal, 0, "has finished the level");
    if (play->ending == PF_TIMED_OUT || play->ending == PF_STUCK) {
        play->ending = PF_FINISHED;
        pf_record_finish(play);
    }
    play->is_over = play->settings.stop_at_goal;
}

void pf_visit(PfExplorePlay *play, uint32_t entity)
{
    if (!(play->memory.entries[entity].flags & PF_MEMO_REMEMBERED))
        pf_memory_notice(play, entity);
    pf_memory_fix(play, entity, PF_MEMO_VISITED | PF_MEMO_PERMANENT);
    pass_mandatory_goal(play, entity);
    pf_record_visit(play, entity);
    if (play->run->trace != NULL)
        pf_narrate_visit(play, entity);
    if (play->is_standard) {
        pf_visit_take_effect(play, entity);
        pf_hunch_learn(play, entity);
    }
    if (entity == play->choice.target.entity)
        pf_choice_arrive(play);
    if (pf_entity(play, entity)->base == PF_TYPE_FINAL_GOAL)
        reach_final_goal(play, entity);
    if (play->locks != NULL && play->ending == PF_TIMED_OUT &&
        pf_locks_is_risky(play->locks, entity))
        pf_visit_check_stuck(play, entity);
}

void pf_visit_link(PfExplorePlay *play, uint32_t link)
{
    if (!(play->memory.entries[link].flags & PF_MEMO_VISITED)) {
        pf_memory_fix(play, link, PF_MEMO_VISITED | PF_MEMO_PERMANENT);
        pf_record_visit(play, link);
        pf_note(play, "visit", link, 0);
    }
    exchange(play, link);
}

void pf_visit_ambush(PfExplorePlay *play, uint32_t enemy)
{
    if (!(play->memory.entries[enemy].flags & PF_MEMO_VISITED)) {
        pf_memory_fix(play, enemy, PF_MEMO_VISITED | PF_MEMO_PERMANENT);
        pf_record_visit(play, enemy);
    }
    pf_tell(play, "ambush", enemy, 0, "is attacked by %s", pf_entity(play, enemy)->name);
    fight(play, enemy);
}

static bool is_visited(const void *play, uint32_t entity)
{
    return ((const PfExplorePlay *)play)->memory.entries[entity].flags & PF_MEMO_VISITED;
}

void pf_visit_check_stuck(PfExplorePlay *play, uint32_t entity)
{
    const PfProgress progress = {play->body.at, play->carried, is_visited, play};
    if (play->locks == NULL || pf_locks_can_finish(play->locks, &progress) != PF_SURELY_NOT)
        return;
    play->ending = PF_STUCK;
    play->record.stuck_by = entity;
    pf_tell(play, "stuck", entity, 0, "is stuck: from here on, the level cannot be finished");
}

/** PathOS visits whatever it remembers; PathOS+ only the type that it is heading for. */
G_NO_INLINE static void touch_as_pathos(PfExplorePlay *play, uint32_t index)
{
    const PfExploreEntity *entity = pf_entity(play, index);
    if (!pf_is_within(play->body.at, entity->at, entity->radius))
        return;
    pass_mandatory_goal(play, index);
    const uint32_t target = play->choice.target.entity;
    const bool is_sought = target != PF_NO_ENTITY && pf_entity(play, target)->type == entity->type;
    const bool counts = entity->base == PF_TYPE_FINAL_GOAL
                            ? target == index
                            : is_sought || play->settings.behaviour == PF_PATHOS;
    const unsigned flags = play->memory.entries[index].flags;
    if (counts && flags & PF_MEMO_REMEMBERED && !(flags & PF_MEMO_VISITED))
        pf_visit(play, index);
}

static bool is_in_reach(const PfExplorePlay *play, uint32_t index)
{
    const PfExploreEntity *entity = pf_entity(play, index);
    return (!is_visited(play, index) || entity->base == PF_TYPE_HAZARD) &&
           pf_is_within(play->body.at, pf_rect_nearest(entity->zone, play->body.at), entity->reach);
}

/** Nothing is touched through a wall. */
static bool touches(const PfExplorePlay *play, const PfExploreEntity *entity)
{
    const PfVector at = play->body.at, nearest = pf_rect_nearest(entity->zone, at);
    const float gap = pf_distance(at, nearest);
    const PfObstacles *solid = play->ground.obstacles;
    return gap - pf_cast_ray(solid, at, pf_direction(at, nearest, gap), gap) <
               solid->tile_size / 8 ||
           pf_line_is_clear(solid, at, entity->stand) ||
           pf_line_is_clear(play->senses.opaque, at, nearest);
}

bool pf_visit_has_price(const PfExplorePlay *play, uint32_t entity)
{
    for (guint i = 0; i < play->rules->resources.names->len; i++)
        if (pf_traits(play, entity)->numbers[PF_TRAIT_COSTS + i] > 0)
            return true;
    return false;
}

/** Dangers need no consent. She neither pays nor leaves the level by accident. */
static bool is_willing(const PfExplorePlay *play, uint32_t entity)
{
    const PfExploreBaseType type = pf_entity(play, entity)->base;
    if (pf_is_danger(type))
        return true;
    return pf_desire_shortfall(play, entity) == 0 &&
           (entity == play->choice.target.entity ||
            (type != PF_TYPE_FINAL_GOAL && type != PF_TYPE_LINK &&
             !pf_visit_has_price(play, entity)));
}

/** A hazard stays, and hurts each time that she enters it. */
G_NO_INLINE static void touch_as_standard(PfExplorePlay *play, uint32_t entity)
{
    const bool is_hazard = pf_entity(play, entity)->base == PF_TYPE_HAZARD;
    const bool is_again = is_visited(play, entity);
    if (pf_enemy_moves(&play->enemies, entity) || !touches(play, pf_entity(play, entity)) ||
        !is_willing(play, entity) || (is_hazard && !pf_health_expose(play, entity)))
        return;
    if (is_again)
        suffer(play, entity);
    else
        pf_visit(play, entity);
    if (is_hazard && play->settings.damage_scale > 0)
        pf_danger_map_add(play, entity);
}

void pf_visit_touched(PfExplorePlay *play, uint32_t patch)
{
    const PfExploreWorld *world = play->world;
    for (uint32_t i = world->first_touchable[patch];
         i < world->first_touchable[patch + 1] && !play->is_over; i++) {
        if (!play->is_standard)
            touch_as_pathos(play, world->touchable[i]);
        else if (is_in_reach(play, world->touchable[i]))
            touch_as_standard(play, world->touchable[i]);
    }
}
