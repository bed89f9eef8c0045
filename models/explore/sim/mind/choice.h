/* Decisions: now and then the player scores her options, and draws a target from the best. */
#pragma once

#include "models/explore/sim/mind/memory.h"

/* Scores that both kinds of player share. */
#define PF_THING_BONUS 0.5F /* For an entity that attracts, as against a place. */
#define PF_HYSTERESIS 0.5F  /* For the target that she already has. */
#define PF_SCORE_BAND 0.4F  /* An option this far below the best is never drawn. */
#define PF_SAME_POINT 0.1F  /* Metres. */

enum { PF_MAX_FAILED_POINTS = 64 };

typedef enum {
    PF_AIM_ENTITY,
    PF_AIM_AHEAD,
    PF_AIM_BEHIND,
    PF_AIM_REMEMBERED_WAY,
    PF_AIM_SAME_PLACE,
    PF_AIM_UNSEEN,
    PF_AIM_UNWALKED,
    PF_AIM_ANYWHERE,
} PfExploreAim;

typedef struct {
    PfExploreAim aim;
    uint32_t entity; /* Or PF_NO_ENTITY for a place. */
    PfVector point;
    float score;
} PfExploreOption;

typedef struct {
    PfExploreOption chosen;
    uint32_t entity;
    PfVector point;  /* Where she walks to. */
    bool is_exact;   /* The point is the entity's, and no mere recollection. */
    bool is_reached; /* Also when there is no target. */
    bool has_taken_effect;
} PfExploreTarget;

typedef struct {
    PfVector origin, direction;
    float score;
    int32_t added;
} PfExploreRememberedWay;

typedef struct {
    PfExploreTarget target;
    int changes; /* Of mind, since she last arrived. */
    double due;  /* In ticks. */
    int32_t next_tick;
    uint32_t n_decisions;
    float unfinished; /* What the attractive entities scored in all at the last decision. */

    PfExploreOption *options;
    uint32_t n_options;
    float best;

    /* PathOS only. */
    PfExploreRememberedWay ways[PF_MAX_CAPACITY];
    uint32_t n_ways;
    PfVector failed[PF_MAX_FAILED_POINTS];
    uint32_t n_failed;

    /* `standard` only: there is no such ground left, until her access changes. */
    bool has_seen_all, has_walked_all;
} PfExploreChoice;

void pf_choice_init(PfExploreChoice *choice, const PfExploreWorld *world);
void pf_choice_clear(PfExploreChoice *choice);
void pf_choice_begin(PfExplorePlay *play);

void pf_choice_decide(PfExplorePlay *play);

/** She is at her target, or has visited it. */
void pf_choice_arrive(PfExplorePlay *play);

/** There is no way to her target. */
void pf_choice_give_up(PfExplorePlay *play);

/** What the final goal adds to its score; -INFINITY while it is no option. */
float pf_choice_final_goal_term(const PfExplorePlay *play);

/** The weight in the draw of an option with @score. */
static inline float pf_choice_weight(const PfExploreChoice *choice, float score)
{
    return pf_greater(1 - (choice->best - score) / PF_SCORE_BAND, 0);
}

static inline void pf_choice_offer(PfExploreChoice *choice, PfExploreOption option)
{
    choice->options[choice->n_options++] = option;
    choice->best = pf_greater(choice->best, option.score);
}

/* Each behaviour's options. */
void pf_offer_pathos(PfExplorePlay *play);
void pf_offer_standard(PfExplorePlay *play);

/** Makes PathOS shun the surroundings of @point. */
void pf_pathos_shun(PfExploreChoice *choice, PfVector point);
