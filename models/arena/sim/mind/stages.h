/* The stages of a bot's loop, after Norman's stages of action. Perceiving is match/senses.c. */
#pragma once

#include "models/arena/sim/mind/mind.h"

/** Updates beliefs about enemies and pick-ups, and picks the foe. */
void pf_bot_interpret(PfBotMind *mind, const PfPercept *percept);

/** Moves the threat meter. */
void pf_bot_evaluate(PfBotMind *mind);

/** Sets goals: how much each state would achieve now, from 0 to about 1. */
void pf_bot_weigh_needs(const PfBotMind *mind, float needs[PF_BOT_DEAD]);

/* These return the state to be in, which is mostly the present one. */
PfBotState pf_bot_choose(PfBotMind *mind);
PfBotState pf_bot_choose_classic(PfBotMind *mind);

/** Finds a goal and a route for the present state. */
void pf_bot_plan(PfBotMind *mind);

PfIntent pf_bot_act(PfBotMind *mind);

/* What the stages share. */

/** Metres at which weapons are judged while there is no foe. */
#define PF_BOT_USUAL_DISTANCE 8.0F

/** Damage a second that the bot expects of @weapon at @distance. */
float pf_bot_weapon_worth(const PfBotMind *mind, int weapon, float distance);

/** The pick-up of this kind that is best for its distance, or -1. @need is from 0 to 1. */
int pf_bot_best_pickup(const PfBotMind *mind, PfSupply supply, float *need);

/** Walks to a near spot that the foe is believed not to see. Returns false if there is none. */
bool pf_bot_take_cover(PfBotMind *mind, float within);

/** Walks the shortest way to @goal. */
void pf_bot_head_for(PfBotMind *mind, PfVector goal);

static inline bool pf_bot_is_classic(const PfBotMind *mind)
{
    return mind->profile->brain == PF_BRAIN_CLASSIC;
}

static inline bool pf_bot_chance(PfBotMind *mind, float chance)
{
    return pf_arena_draw(&mind->random) < chance;
}

/** The ticks in @seconds, give or take half, and right on average. */
static inline int pf_bot_ticks_about(PfBotMind *mind, float seconds)
{
    const float ticks = seconds * (0.5F + pf_arena_draw(&mind->random)) * PF_ARENA_TICKS_PER_SECOND;
    return (int)(ticks + pf_arena_draw(&mind->random));
}

static inline float pf_bot_wounds(const PfBotMind *mind)
{
    return 1 - mind->self->health / mind->settings->body.health;
}
