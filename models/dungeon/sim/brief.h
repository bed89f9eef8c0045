/* What is wanted of a room, and how hard to search for it: presets, and the settings above them. */
#pragma once

#include "common/model/binder.h"

typedef enum { PF_SCORING_STANDARD, PF_SCORING_EDDY } PfScoring;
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
} PfPreset;
extern const char *const pf_preset_names[PF_PRESETS + 1];

/** Every member is a double, and a row of pf_wish_fields, which says what it means. */
typedef struct {
    double chamber_share, corridor_share, chamber_area, fill_weight, size_weight, corridor_length;
    double enemies_low, enemies_high, treasures_low, treasures_high;
    double guard_room, treasure_room, guarded_treasure, ambush;
    double badness, filledness, turn_quality, intersection_quality;
    double safety, greed, treasure_safety, treasure_variance;
    double inventory_weight, layout_weight, symmetry_weight, corridor_weight;
    double population, feasible_share, generations, offspring, mutation;
} PfTargets;

enum { PF_MAX_POPULATION = 1000 };

typedef struct {
    PfScoring scoring;
    bool symmetry, similarity; /* Whether fitness has these terms. */
    PfTargets targets;
} PfBrief;

/** What a user has asked for, which wins over any preset. */
typedef struct {
    PfScoring scoring;
    bool has_preset;
    PfPreset preset;
    bool symmetry, similarity;
    PfTargets targets; /* NAN where not set. */
} PfWishes;

PfWishes pf_wishes_none(void);

/** `scoring`, `preset`, `symmetry` and `similarity`; then the targets, which presets supply. */
extern const PfParameterField pf_wish_fields[];
#define PF_TARGET_FIELDS (pf_wish_fields + 4)

static inline double *pf_target_of(const PfTargets *targets, const PfParameterField *field)
{
    return (double *)((char *)targets + (field->offset - offsetof(PfWishes, targets)));
}

/** The paths of pf_wish_fields, borrowed. */
GPtrArray *pf_wishes_paths(void);

PfTargets pf_preset_targets(PfPreset preset, PfScoring scoring);

/** Lays @wishes over @targets. */
PfBrief pf_brief_over(const PfTargets *targets, const PfWishes *wishes);

/** Lays @wishes over their own preset or, if they name none, over @fallback. */
PfBrief pf_brief_of(const PfWishes *wishes, PfPreset fallback);

/** Refuses wishes that cannot go together. */
bool pf_wishes_check(const PfWishes *wishes, GError **error);
