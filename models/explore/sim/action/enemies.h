/* The enemies that patrol or chase. Those that stand still are entities like any other. */
#pragma once

#include "models/explore/sim/part.h"

typedef struct {
    uint32_t entity;
    PfVector at, post;
    PfWalk walk;
    uint32_t next_point; /* Of its patrol route. */
    bool is_chasing;
    int32_t moved_to; /* The tick that it has reached. Far from the player, it leaps ahead. */
} PfExploreMover;

enum { PF_DUE_TICKS = 256 }; /* More than the longest rest. */

typedef struct {
    PfExploreMover *movers;
    uint32_t count, n_chasing;
    bool *moves; /* For each entity. */

    /* Sets of movers, a bit each, so that a tick passes over those in mid-leap at no cost. */
    size_t n_words;
    uint64_t *due; /* A ring of PF_DUE_TICKS sets; see pf_enemies_due. */
    uint64_t *always_known;
} PfExploreEnemies;

void pf_enemies_init(PfExploreEnemies *enemies, const PfExploreWorld *world);
void pf_enemies_clear(PfExploreEnemies *enemies);
void pf_enemies_configure(PfExplorePlay *play);
void pf_enemies_begin(PfExplorePlay *play);

/** Moves each by a tick. One that comes within reach of the player meets her. */
void pf_enemies_move(PfExplorePlay *play);

/** The set of those that are next to be moved at @tick. */
static inline uint64_t *pf_enemies_due(const PfExploreEnemies *enemies, int32_t tick)
{
    return &enemies->due[(size_t)tick % PF_DUE_TICKS * enemies->n_words];
}

static inline bool pf_enemy_moves(const PfExploreEnemies *enemies, uint32_t entity)
{
    return enemies->moves[entity];
}
