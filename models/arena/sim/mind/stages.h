/* The stages of a bot's loop, after Norman's stages of action. Perceiving is match/senses.c. */
#pragma once

#include "models/arena/sim/mind/mind.h"

/** Updates beliefs about enemies and pick-ups, and picks the foe. */
void pf_bot_interpret(PfArenaBotMind *mind, const PfArenaPercept *percept);

/** Moves the threat meter. */
void pf_bot_evaluate(PfArenaBotMind *mind);

/** Sets goals: how much each state would achieve now, from 0 to about 1. */
void pf_bot_weigh_needs(const PfArenaBotMind *mind, float needs[PF_BOT_DEAD]);

/* These return the state to be in, which is mostly the present one. */
PfArenaBotState pf_bot_choose(PfArenaBotMind *mind);
PfArenaBotState pf_bot_choose_classic(PfArenaBotMind *mind);

/** Finds a goal and a route for the present state. */
void pf_bot_plan(PfArenaBotMind *mind);

PfArenaIntent pf_bot_act(PfArenaBotMind *mind);

/* What the stages share. */

/** Metres at which weapons are judged while there is no foe. */
#define PF_BOT_USUAL_DISTANCE 8.0F

/** Damage a second that the bot expects of @weapon at @distance. */
float pf_bot_weapon_worth(const PfArenaBotMind *mind, int weapon, float distance);

/** The pick-up of this kind that is best for its distance, or -1. @need is from 0 to 1. */
int pf_bot_best_pickup(const PfArenaBotMind *mind, PfArenaSupply supply, float *need);

/** Walks to a near spot that the foe is believed not to see. Returns false if there is none. */
bool pf_bot_take_cover(PfArenaBotMind *mind, float within);

/** Walks the shortest way to @goal. */
void pf_bot_head_for(PfArenaBotMind *mind, PfVector goal);

static inline bool pf_bot_is_classic(const PfArenaBotMind *mind)
{
    return mind->profile->brain == PF_BRAIN_CLASSIC;
}

/** How sure it is of its foe's place; 0 without one. */
static inline float pf_bot_confidence(const PfArenaBotMind *mind)
{
    return mind->foe != NULL ? mind->confidences[mind->foe - mind->beliefs] : 0;
}

static inline bool pf_bot_chance(PfArenaBotMind *mind, float chance)
{
    return pf_arena_draw(&mind->random) < chance;
}

/** The ticks in @seconds, give or take half, and right on average. */
static inline int pf_bot_ticks_about(PfArenaBotMind *mind, float seconds)
{
    const float ticks = seconds * (0.5F + pf_arena_draw(&mind->random)) * PF_ARENA_TICKS_PER_SECOND;
    return (int)(ticks + pf_arena_draw(&mind->random));
}

static inline float pf_bot_wounds(const PfArenaBotMind *mind)
{
    return 1 - mind->self->health / mind->settings->body.health;
}
