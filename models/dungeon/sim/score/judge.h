/* Scores room after room of one shape against one brief, without allocating. One for each thread.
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
} PfEntrance;

typedef struct {
    bool is_feasible;
    double fitness; /* Of an infeasible room: how nearly feasible it is. Never NAN. */

    /* Of a feasible room only. */
    double inventory, chamber, corridor, dead_end_penalty;
} PfVerdict;

typedef struct {
    PfBrief brief;
    unsigned wanted;
    uint8_t reference[PF_ROOM_MAX_TILES];
    PfFrame frame;

    /* Of the room that was judged last. */
    const uint8_t *tiles;
    PfAnatomy anatomy;
    PfMeso meso;

    /* The same room as later Eddy sees it, for the dimensions of scoring=eddy. */
    PfFrame later_frame;
    bool has_later;
    uint8_t later_tiles[PF_ROOM_MAX_TILES];
    PfAnatomy later;
} PfJudge;

/**
 * Makes ready for rooms with the size, doors and bosses of @room, which similarity is measured
 * against. @dimensions has a bit for each that will be asked for. @open_doors may be NULL.
 */
void pf_judge_init(PfJudge *judge, const PfRoom *room, const PfBrief *brief, unsigned dimensions,
                   const PfTileSet *open_doors);

/** @tiles may be read up to the next multiple of 8, and are borrowed until the next call. */
PfVerdict pf_judge(PfJudge *judge, const uint8_t *tiles);

/* More about the room that was judged last. The first two need PF_FIND_DISTANCES. */
PfEntrance pf_judge_entrance(const PfJudge *judge);
double pf_judge_treasure_safety(const PfJudge *judge, int tile);
double pf_judge_region_quality(const PfJudge *judge, const PfRegion *region);
double pf_judge_symmetry(const PfJudge *judge);
double pf_judge_dimension(PfJudge *judge, PfRoomDimension dimension);
double pf_judge_door_safety(PfJudge *judge);

/** The fitness of the feasible room of @verdict, were these its symmetry and similarity terms. */
double pf_combine_fitness(const PfTargets *targets, const PfVerdict *verdict, double symmetry,
                          double similarity);
