/* Meso patterns: what the regions of a graph are for, and how well each does it. */
#pragma once

#include "models/dungeon/sim/room_targets.h"
#include "models/dungeon/sim/score/structure.h"

typedef enum {
    PF_MESO_TREASURE_ROOM,
    PF_MESO_GUARD_ROOM,
    PF_MESO_AMBUSH,
    PF_MESO_GUARDED_TREASURE,
    PF_MESO_DEAD_END,
    PF_MESO_CHOKE_POINT,
    PF_MESO_KINDS,
} PfDungeonMesoKind;

typedef struct {
    PfDungeonMesoKind kind;
    int16_t region;    /* The chamber, a dead end's mouth, or the far side of a choke point. */
    int16_t link;      /* Of a choke point. */
    int16_t n_regions; /* Of a dead end: the mouth and those that follow it in the order. */
    double quality;
} PfDungeonMesoPattern;

/** What is known of one region. */
typedef struct {
    double bonus;     /* The sum of the qualities of its patterns. */
    int16_t position; /* In the order; -1 outside the graph. */
    uint8_t roles;    /* Bits by PfDungeonMesoKind. */
} PfDungeonMesoRegion;

typedef struct {
    int n_patterns, dead_end_tiles;
    int16_t order[PF_ROOM_MAX_TILES]; /* The nodes, depth first. */
    PfDungeonMesoRegion regions[PF_ROOM_MAX_TILES];
    PfDungeonMesoPattern patterns[2 * PF_ROOM_MAX_TILES];
} PfDungeonMeso;

void pf_find_meso(const PfDungeonFrame *frame, const PfDungeonStructure *structure,
                  const PfRoomObjective *objective, PfDungeonMeso *meso);

/* How close a value is to its target: for shares, for a best count, and for a least count. */
static inline double pf_near(double value, double target)
{
    return 1 - __builtin_fabs(value - target) / MAX(target, 1 - target);
}

static inline double pf_peak(double count, double target)
{
    return MAX(0, 1 - __builtin_fabs(count - target) / target);
}

static inline double pf_ramp(double count, double target)
{
    return MIN(count / target, 1);
}
