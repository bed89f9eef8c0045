/* Everything that can be said of one room, for people to read. Searches use a PfJudge instead. */
#pragma once

#include "models/dungeon/sim/score/judge.h"

typedef enum {
    PF_FLAW_NO_DOOR,
    PF_FLAW_UNREACHABLE,
    PF_FLAW_NO_ENEMY,
    PF_FLAW_NO_TREASURE,
} PfFlawKind;
extern const char *const pf_flaw_names[];

/** A reason why a room or a dungeon is infeasible. */
typedef struct {
    PfFlawKind kind;
    char reason[200];
    PfTileSet tiles;
} PfFlaw;

/** The flaw that @tiles of @room cannot be reached from @origin, such as "the entrance". */
PfFlaw pf_flaw_unreachable(const PfRoom *room, const PfTileSet *tiles, const char *origin);

extern const char *const pf_region_names[PF_REGION_KINDS + 1];
extern const char *const pf_meso_names[PF_MESO_KINDS + 1];

/** Figures are NAN where they are undefined. */
typedef struct {
    PfRoom room;
    PfJudge judge; /* Its anatomy and meso hold the counts and the patterns. */
    PfVerdict verdict;
    PfEntrance entrance;
    PfFlaw flaws[4];
    int n_flaws;

    double full_fitness; /* With both the symmetry and the similarity term. */
    double symmetry, similarity_score, door_safety;
    double dimensions[PF_ROOM_DIMENSIONS];
    bool every_part_has_door;
    PfTargets derived; /* The targets that this room meets. */
} PfScore;

/**
 * @reference, for similarity, has the room's size. @open_doors are those that a neighbour leads
 * into. Either may be NULL. Free the score with g_free.
 */
PfScore *pf_score_room(const PfRoom *room, const PfBrief *brief, const PfRoom *reference,
                       const PfTileSet *open_doors);

PfTileSet pf_score_region_tiles(const PfScore *score, int region);

/** For a choke point, the one tile that everything must pass. */
PfTileSet pf_score_pattern_tiles(const PfScore *score, const PfMesoPattern *pattern);

int pf_score_count(const PfScore *score, PfMesoKind kind);
