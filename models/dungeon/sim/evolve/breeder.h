/* Making rooms out of rooms. Only free tiles ever change: not locks, doors or bosses. */
#pragma once

#include "common/base/random.h"
#include "models/dungeon/sim/score/scorer.h"

typedef struct {
    PfRandom random;
    PfRoom room; /* The designer's, with whatever its locks seal off filled in. */
    int area;
    size_t stride; /* Bytes that a room's tiles take, padded for the scorer. */
    int n_free;
    int16_t free[PF_ROOM_MAX_TILES];
    bool is_free[PF_ROOM_MAX_TILES];
    bool folds; /* A mutation may mirror half of the room, or of itself. */
    uint64_t evaluations;
    PfDungeonScorer scorer;
} PfDungeonBreeder;

static inline size_t pf_room_stride(const PfRoom *room)
{
    return ((size_t)pf_room_area(room) + 7) & ~(size_t)7;
}

/** Refuses, with no place, a room whose doors and locks leave nothing feasible. */
bool pf_breeder_init(PfDungeonBreeder *breeder, const PfRoom *room,
                     const PfRoomObjective *objective, unsigned dimensions, GError **error);

static inline PfDungeonFitness pf_breeder_rate(PfDungeonBreeder *breeder, const uint8_t *tiles)
{
    breeder->evaluations++;
    return pf_scorer_rate(&breeder->scorer, tiles);
}

void pf_breed_fresh(PfDungeonBreeder *breeder, uint8_t *tiles);

/** A copy of @parent in which each free tile is drawn anew with the given @chance. */
void pf_breed_variant(PfDungeonBreeder *breeder, const uint8_t *parent, double chance,
                      uint8_t *tiles);

/** Walls up what the last rating found out of reach, and digs to what must stay. */
void pf_breed_mend(PfDungeonBreeder *breeder, uint8_t *tiles);

/** Two-point crossover and mutation: writes two children, one stride apart. */
void pf_breed_pair(PfDungeonBreeder *breeder, const uint8_t *mother, const uint8_t *father,
                   uint8_t *children);

/** The designer's room with these tiles. */
PfRoom pf_breeder_room(const PfDungeonBreeder *breeder, const uint8_t *tiles);
