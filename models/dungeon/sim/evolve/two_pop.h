/* FI-2Pop: feasible rooms evolve towards the objective, and infeasible ones towards feasibility. */
#pragma once

#include "models/dungeon/sim/evolve/breeder.h"

typedef struct PfDungeonTwoPop PfDungeonTwoPop;

/** Has room for any population of rooms of @room's size. Searching allocates nothing. */
PfDungeonTwoPop *pf_two_pop_new(const PfRoom *room);
void pf_two_pop_free(PfDungeonTwoPop *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfDungeonTwoPop, pf_two_pop_free)

/**
 * Searches from random rooms if @is_fresh, or else from variants of the breeder's. Returns the
 * tiles of the best feasible room, which last until the next search, or NULL if it met none.
 * It stops early once *@cancelled, which may be NULL, is set atomically.
 */
const uint8_t *pf_two_pop_search(PfDungeonTwoPop *search, PfDungeonBreeder *breeder, bool is_fresh,
                                 const gint *cancelled);
