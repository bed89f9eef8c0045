#include "models/arena/sim/mind/stages.h"

#include <string.h>

void pf_bot_begin(PfArenaBotMind *mind, const PfArenaSettings *settings,
                  const PfArenaBotProfile *profile, const PfArenaWaypointGraph *graph,
                  PfPathSearch *search, const PfArenaFighter *self, PfRandom random)
{
    *mind = (PfArenaBotMind){
        .settings = settings,
        .profile = profile,
        .graph = graph,
        .ground = {graph->arena->terrain.solid, search},
        .self = self,
        .random = random,
        .turn = pf_turn(pf_lesser(profile->abilities.turning * PF_ARENA_TICK, 180)),
    };
    for (int weapon = 0; weapon < settings->n_weapons; weapon++)
        mind->usual_worths[weapon] = pf_bot_weapon_worth(mind, weapon, PF_BOT_USUAL_DISTANCE);
    pf_bot_die(mind);
}

void pf_bot_die(PfArenaBotMind *mind)
{
    memset(mind->beliefs, 0, sizeof mind->beliefs);
    memset(mind->confidences, 0, sizeof mind->confidences);
    mind->foe = NULL;
    mind->sees_foe = false;
    mind->threat = 0;
    mind->known_health = mind->settings->body.health;
    mind->known_armour = 0;
    mind->state = PF_BOT_DEAD;
    for (PfArenaFaculty faculty = 0; faculty < PF_N_FACULTIES; faculty++)
        mind->serving[faculty] = PF_BOT_DEAD;
    mind->plan = (PfArenaBotPlan){.pickup = -1, .is_finished = true, .side = 1};
    mind->weapon = mind->settings->start_weapon;
}

PfArenaIntent pf_bot_think(PfArenaBotMind *mind, const PfArenaPercept *percept)
{
    pf_bot_interpret(mind, percept);
    pf_bot_evaluate(mind);
    const PfArenaBotState state =
        pf_bot_is_classic(mind) ? pf_bot_choose_classic(mind) : pf_bot_choose(mind);
    if (state != mind->state || mind->plan.is_finished) {
        mind->state = state;
        pf_bot_plan(mind);
    }
    return pf_bot_act(mind);
}
