/* Constrained MAP-Elites: the best rooms in each bin of a grid over two dimensions. */
#pragma once

#include "models/dungeon/sim/evolve/breeder.h"
#include "models/dungeon/sim/evolve/population.h"

enum { PF_ELITES_MAX_BINS = 20, PF_ELITES_USUAL_BINS = 5 };

typedef struct {
    PfRoomDimension x, y;
    int bins; /* Along each. */
} PfDungeonElitesGrid;

/** The bits to give pf_breeder_init. */
static inline unsigned pf_elites_dimensions(PfDungeonElitesGrid grid)
{
    return 1U << grid.x | 1U << grid.y;
}

static inline int pf_elites_bin(double value, int bins)
{
    return CLAMP((int)(value * bins), 0, bins - 1);
}

/** Told of each feasible room that is made. */
typedef struct {
    void (*see)(void *data, double x, double y);
    void *data;
} PfDungeonElitesWatcher;

typedef struct PfDungeonElites PfDungeonElites;

/** For rooms of @room's size. Searching allocates nothing. */
PfDungeonElites *pf_elites_new(const PfRoom *room, PfDungeonElitesGrid grid);
void pf_elites_free(PfDungeonElites *elites);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfDungeonElites, pf_elites_free)

/** Empties the grid and seeds it, as pf_two_pop_search starts. @breeder is borrowed from now on. */
void pf_elites_start(PfDungeonElites *elites, PfDungeonBreeder *breeder, bool is_fresh,
                     PfDungeonElitesWatcher watcher);

/** Goes on for so many generations, each of at most 120 rooms. */
void pf_elites_advance(PfDungeonElites *elites, int generations);

/** The best feasible room of a bin, or NULL. It lasts until the search goes on. */
const PfDungeonMember *pf_elites_best(const PfDungeonElites *elites, int x, int y);

/** About the most rooms that a search of this length scores. */
double pf_elites_most_evaluations(const PfDungeonElites *elites, double generations);
