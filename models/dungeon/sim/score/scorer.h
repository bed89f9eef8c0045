/* Scores room after room of one shape against one objective, without allocating. One for each
 * thread.
 */
#pragma once

#include "models/dungeon/sim/score/meso.h"

/** What MAP-Elites sorts rooms by. */
typedef enum {
    PF_ROOM_SYMMETRY,
    PF_ROOM_SIMILARITY,
    PF_ROOM_SPATIAL_PATTERNS,
    PF_ROOM_MESO_PATTERNS,
    PF_ROOM_LINEARITY,
    PF_ROOM_LENIENCY,
    PF_ROOM_DIMENSIONS,
} PfRoomDimension;
extern const char *const pf_room_dimension_names[PF_ROOM_DIMENSIONS + 1];

/** How safe the entrance and the treasures are. NAN stands for undefined. */
typedef struct {
    double safety, greed, treasure_mean, treasure_variance, error;
} PfDungeonEntrance;

typedef struct {
    bool is_feasible;
    double fitness; /* Of an infeasible room: how nearly feasible it is. Never NAN. */

    /* Of a feasible room only. */
    double inventory, chamber, corridor, dead_end_penalty;
} PfDungeonFitness;

typedef struct {
    PfRoomObjective objective;
    unsigned wanted;
    uint8_t reference[PF_ROOM_MAX_TILES];
    PfDungeonFrame frame;

    /* Of the room that was judged last. */
    const uint8_t *tiles;
    PfDungeonStructure structure;
    PfDungeonMeso meso;

    /* The same room as later Eddy sees it, for the dimensions of scoring=eddy. */
    PfDungeonFrame later_frame;
    bool has_later;
    uint8_t later_tiles[PF_ROOM_MAX_TILES];
    PfDungeonStructure later;
} PfDungeonScorer;

/**
 * Makes ready for rooms with the size, doors and bosses of @room, which similarity is measured
 * against. @dimensions has a bit for each that will be asked for. @open_doors may be NULL.
 */
void pf_scorer_init(PfDungeonScorer *scorer, const PfRoom *room, const PfRoomObjective *objective,
                    unsigned dimensions, const PfRoomTileSet *open_doors);

/** @tiles may be read up to the next multiple of 8, and are borrowed until the next call. */
PfDungeonFitness pf_scorer_rate(PfDungeonScorer *scorer, const uint8_t *tiles);

/* More about the room that was judged last. The first two need PF_FIND_DISTANCES. */
PfDungeonEntrance pf_scorer_entrance(const PfDungeonScorer *scorer);
double pf_scorer_treasure_safety(const PfDungeonScorer *scorer, int tile);
double pf_scorer_region_quality(const PfDungeonScorer *scorer, const PfDungeonRegion *region);
double pf_scorer_symmetry(const PfDungeonScorer *scorer);
double pf_scorer_dimension(PfDungeonScorer *scorer, PfRoomDimension dimension);
double pf_scorer_door_safety(PfDungeonScorer *scorer);

/** The fitness of the feasible room of @rating, were these its symmetry and similarity terms. */
double pf_combine_fitness(const PfRoomTargets *targets, const PfDungeonFitness *rating,
                          double symmetry, double similarity);
