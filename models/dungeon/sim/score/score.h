/* Everything that can be said of one room, for people to read. Searches use a PfDungeonScorer
 * instead. */
#pragma once

#include "models/dungeon/sim/score/scorer.h"

typedef enum {
    PF_FLAW_NO_DOOR,
    PF_FLAW_UNREACHABLE,
    PF_FLAW_NO_ENEMY,
    PF_FLAW_NO_TREASURE,
} PfDungeonFlawKind;
extern const char *const pf_flaw_names[];

/** A reason why a room or a dungeon is infeasible. */
typedef struct {
    PfDungeonFlawKind kind;
    char reason[200];
    PfRoomTileSet tiles;
} PfDungeonFlaw;

/** The flaw that @tiles of @room cannot be reached from @origin, such as "the entrance". */
PfDungeonFlaw pf_flaw_unreachable(const PfRoom *room, const PfRoomTileSet *tiles,
                                  const char *origin);

extern const char *const pf_region_names[PF_REGION_KINDS + 1];
extern const char *const pf_meso_names[PF_MESO_KINDS + 1];

/** Figures are NAN where they are undefined. */
typedef struct {
    PfRoom room;
    PfDungeonScorer scorer; /* Its structure and meso hold the counts and the patterns. */
    PfDungeonFitness rating;
    PfDungeonEntrance entrance;
    PfDungeonFlaw flaws[4];
    int n_flaws;

    double full_fitness; /* With both the symmetry and the similarity term. */
    double symmetry, similarity_score, door_safety;
    double dimensions[PF_ROOM_DIMENSIONS];
    bool every_part_has_door;
    PfRoomTargets derived; /* The targets that this room meets. */
} PfDungeonScore;

/**
 * @reference, for similarity, has the room's size. @open_doors are those that a neighbour leads
 * into. Either may be NULL. Free the score with g_free.
 */
PfDungeonScore *pf_score_room(const PfRoom *room, const PfRoomObjective *objective,
                              const PfRoom *reference, const PfRoomTileSet *open_doors);

PfRoomTileSet pf_score_region_tiles(const PfDungeonScore *score, int region);

/** For a choke point, the one tile that everything must pass. */
PfRoomTileSet pf_score_pattern_tiles(const PfDungeonScore *score,
                                     const PfDungeonMesoPattern *pattern);

int pf_score_count(const PfDungeonScore *score, PfDungeonMesoKind kind);
