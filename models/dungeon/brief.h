/* What is wanted of a room, and how hard to search for it: presets, and the settings above them. */
#pragma once

#include "common/model/parameter.h"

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

/** Every member is a double, and a row of pf_brief_settings, which says what it means. */
typedef struct {
    double chamber_share, corridor_share, chamber_area, fill_weight, size_weight, corridor_length;
    double enemies_low, enemies_high, treasures_low, treasures_high;
    double guard_room, treasure_room, guarded_treasure, ambush;
    double badness, filledness, turn_quality, intersection_quality;
    double safety, greed, treasure_safety, treasure_variance;
    double inventory_weight, layout_weight, symmetry_weight, corridor_weight;
    double population, feasible_share, generations, offspring, mutation;
} PfTargets;

enum { PF_BRIEF_SETTINGS = sizeof(PfTargets) / sizeof(double), PF_MAX_POPULATION = 1000 };

/** In the order of PfTargets, with no defaults: those are the preset's. */
extern const PfParameterSpec pf_brief_settings[PF_BRIEF_SETTINGS];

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
    double settings[PF_BRIEF_SETTINGS]; /* NAN where not set. */
} PfWishes;

PfWishes pf_wishes_none(void);

/** Takes `scoring`, `preset`, `symmetry`, `similarity` or one of pf_brief_settings. */
bool pf_wishes_set(PfWishes *wishes, PfAssignment assignment, GError **error);

/** The paths that pf_wishes_set takes, borrowed. */
GPtrArray *pf_wishes_paths(void);

PfTargets pf_preset_targets(PfPreset preset, PfScoring scoring);

/** Lays @wishes over @targets. */
PfBrief pf_brief_over(const PfTargets *targets, const PfWishes *wishes);

/** Lays @wishes over their own preset or, if they name none, over @fallback. */
PfBrief pf_brief_of(const PfWishes *wishes, PfPreset fallback);

/** Refuses wishes that cannot go together. */
bool pf_wishes_check(const PfWishes *wishes, GError **error);
