/* One thread's run in progress. Every part of the model reads it, and changes its own member. */
#pragma once

#include "common/model/run.h"
#include "models/explore/sim/action/access.h"
#include "models/explore/sim/action/ambush.h"
#include "models/explore/sim/action/body.h"
#include "models/explore/sim/action/doors.h"
#include "models/explore/sim/action/enemies.h"
#include "models/explore/sim/action/health.h"
#include "models/explore/sim/action/senses.h"
#include "models/explore/sim/campaign/campaign.h"
#include "models/explore/sim/mind/choice.h"
#include "models/explore/sim/mind/danger_map.h"
#include "models/explore/sim/mind/desire.h"
#include "models/explore/sim/mind/hunch.h"
#include "models/explore/sim/mind/memory.h"
#include "models/explore/sim/mind/mental_map.h"
#include "models/explore/sim/mind/route.h"
#include "models/explore/sim/record/record.h"
#include "models/explore/sim/world/locks.h"

struct PfExplorePlay {
    const PfExploreRules *rules;
    const PfExploreWorld *world;
    PfExploreSettings settings;
    bool is_standard;

    PfRun *run;
    PfRandom random;
    int32_t tick;
    PfExploreEnding ending; /* The first that came to pass. */
    bool is_over;
    double motives[PF_N_DRAWN]; /* As drawn. */
    double carried[PF_MAX_RESOURCES];
    uint32_t mandatory_left;

    PfGround ground;
    PfExploreBody body;
    PfExploreSenses senses;
    PfExploreHealth health;
    PfExploreDoors doors;
    PfExploreAccess access;
    PfLocks *locks; /* NULL unless a player can get stuck. */
    PfExploreEnemies enemies;
    PfExploreAmbush ambush;
    PfCampaign *campaign; /* NULL if the job has none. */

    PfExploreMemory memory;
    PfExploreMentalMap map;
    PfExploreDesire desire;
    PfExploreHunch hunch;
    PfExploreDangerMap danger_map;
    PfExploreChoice choice;
    PfExploreRoute route;

    PfExploreRecorder record;
};

/** Allocates all that runs need, apart from what depends on the settings. */
void pf_play_equip(PfExplorePlay *play, const PfExploreLayout *layout);
void pf_play_unequip(PfExplorePlay *play);

/** Takes up new settings. */
void pf_play_configure(PfExplorePlay *play);

void pf_play_run(PfExplorePlay *play, PfRun *run);

static inline const PfExploreEntity *pf_entity(const PfExplorePlay *play, uint32_t entity)
{
    return &play->world->entities[entity];
}

static inline const PfExploreTraits *pf_traits(const PfExplorePlay *play, uint32_t entity)
{
    return &play->settings.traits[pf_entity(play, entity)->traits];
}

/** Whether the player knows just where @entity is. */
static inline bool pf_memory_is_sure(const PfExplorePlay *play, uint32_t entity)
{
    return play->memory.entries[entity].is_in_view || pf_entity(play, entity)->always_known;
}

/** Positive attracts, and negative repels. */
static inline float pf_desire_appeal(const PfExplorePlay *play, uint32_t entity)
{
    const float appeal = play->desire.by_type[pf_entity(play, entity)->type];
    return play->desire.has_resources ? pf_desire_with_resources(play, entity, appeal) : appeal;
}

static inline float pf_motive(const PfExplorePlay *play, PfExploreMotive motive)
{
    return (float)play->motives[motive];
}

/** From 0 to 1. The skilled and hurried think, turn and speed up faster. */
static inline float pf_haste(const PfExplorePlay *play)
{
    const float both = pf_motive(play, PF_EFFICIENCY) * pf_motive(play, PF_EXPERIENCE);
    return play->is_standard ? both * both : 0;
}

static inline float pf_chance(PfExplorePlay *play)
{
    return (float)(pf_random_bits(&play->random) >> 40) * 0x1p-24F;
}

/** Uniform over the disc of radius 1. */
static inline PfVector pf_scatter(PfExplorePlay *play)
{
    for (;;) {
        const uint64_t bits = pf_random_bits(&play->random);
        const PfVector point = {(float)(int32_t)(bits >> 32) * 0x1p-31F,
                                (float)(int32_t)bits * 0x1p-31F};
        if (pf_dot(point, point) < 1)
            return point;
    }
}
