/* What is wanted of a room, and how hard to search for it: presets, and the settings above them. */
#pragma once

#include "common/model/binder.h"

typedef enum { PF_SCORING_STANDARD, PF_SCORING_EDDY } PfDungeonScoring;
extern const char *const pf_scoring_names[];

/** The six after the default one are the starting suggestions. */
typedef enum {
    PF_PRESET_DEFAULT,
    PF_PRESET_BENDY,
    PF_PRESET_STRAIGHT,
    PF_PRESET_SMALL,
    PF_PRESET_MEDIUM,
    PF_PRESET_BIG,
    PF_PRESET_MIXED,
    PF_PRESET_BENDY_NODEADENDS,
    PF_PRESET_STRAIGHT_NODEADENDS,
    PF_PRESET_SMALL_NODEADENDS,
    PF_PRESETS,
} PfDungeonPreset;
extern const char *const pf_preset_names[PF_PRESETS + 1];

/** Every member is a double, and a row of pf_room_override_fields, which says what it means. */
typedef struct {
    double chamber_share, corridor_share, chamber_area, fill_weight, size_weight, corridor_length;
    double enemies_low, enemies_high, treasures_low, treasures_high;
    double guard_room, treasure_room, guarded_treasure, ambush;
    double badness, filledness, turn_quality, intersection_quality;
    double safety, greed, treasure_safety, treasure_variance;
    double inventory_weight, layout_weight, symmetry_weight, corridor_weight;
    double population, feasible_share, generations, offspring, mutation;
} PfRoomTargets;

enum { PF_MAX_POPULATION = 1000 };

typedef struct {
    PfDungeonScoring scoring;
    bool symmetry, similarity; /* Whether fitness has these terms. */
    PfRoomTargets targets;
} PfRoomObjective;

/** What a user has asked for, which wins over any preset. */
typedef struct {
    PfDungeonScoring scoring;
    bool has_preset;
    PfDungeonPreset preset;
    bool symmetry, similarity;
    PfRoomTargets targets; /* NAN where not set. */
} PfRoomOverrides;

PfRoomOverrides pf_room_overrides_none(void);

/** `scoring`, `preset`, `symmetry` and `similarity`; then the targets, which presets supply. */
extern const PfParameterField pf_room_override_fields[];
#define PF_TARGET_FIELDS (pf_room_override_fields + 4)

static inline double *pf_target_of(const PfRoomTargets *targets, const PfParameterField *field)
{
    return (double *)((char *)targets + (field->offset - offsetof(PfRoomOverrides, targets)));
}

PfRoomTargets pf_preset_targets(PfDungeonPreset preset, PfDungeonScoring scoring);

/** Lays @overrides over @targets. */
PfRoomObjective pf_objective_over(const PfRoomTargets *targets, const PfRoomOverrides *overrides);

/** Lays @overrides over their own preset or, if they name none, over @fallback. */
PfRoomObjective pf_objective_of(const PfRoomOverrides *overrides, PfDungeonPreset fallback);

/** Refuses overrides that cannot go together. */
bool pf_room_overrides_check(const PfRoomOverrides *overrides, GError **error);
