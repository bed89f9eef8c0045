/* A level with everything that was learnt while reading it, whether or not it can be played. */
#pragma once

#include "models/level/sim/formats/map.h"
#include "models/level/sim/settings.h"

/** A way in which the map might mark its walls, as the settings that would choose it. */
typedef struct {
    const char *layer, *values, *property; /* Any may be NULL. */
    bool is_plain;                         /* Its name leaves no doubt. */
} PfWallCandidate;

typedef struct {
    const char *name;
    PfLevelPoint at;
    double heading;
    PfPlace place;
} PfStartCandidate;

/** The objects of one of the map's own types that share a fate. */
typedef struct {
    const char *type; /* "" for those that have none. */
    size_t count;
    bool is_name;        /* They have no type, and @type is the name that gave them a meaning. */
    const char *becomes; /* An entity type, "start", "ignore" or "terrain"; NULL if not mapped. */
    const PfMapObject *first;
    const GError
        *problem; /* The parsed level's, if the job's own legend gives this unknown type. */
} PfObjectTally;

typedef struct {
    PfLevel *level;
    PfMap *map;
    PfLevelSettings *settings;
    bool is_stored; /* The files were accepted once, perhaps by a release that was less strict. */
    GArray *wall_candidates;      /* Of PfWallCandidate. */
    const PfWallCandidate *walls; /* The one that was taken, if the settings name none. */
    bool walls_are_unclear;
    size_t unpainted;      /* Tiles of bare canvas that became wall. */
    bool *is_terrain;      /* For each object on a layer: whether it shaped the tiles. */
    GArray *starts;        /* Of PfStartCandidate. */
    GArray *tallies;       /* Of PfObjectTally, in order of first appearance. */
    GArray *unmapped;      /* Of PfLevelPoint: where the objects with no meaning are. */
    GPtrArray *idle_rules; /* The names under level.types that match no object. */
    const GError *unnamed; /* The problem, if it has it, that level.name does not pick a level. */
    GPtrArray *problems;   /* Of GError: why the level cannot be simulated. */
} PfParsedLevel;

/** Like pf_level_read, but fails only if the files or settings cannot be understood at all. */
PfParsedLevel *pf_level_parse(PfSetup *setup, const PfLevelRequest *request, GError **error);

/** Returns the problem, or NULL if there are too many to list. */
const GError *pf_parsed_level_add_problem(PfParsedLevel *parsed, PfPlace place, const char *format,
                                          ...) G_GNUC_PRINTF(3, 4);

void pf_parsed_level_free(PfParsedLevel *parsed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfParsedLevel, pf_parsed_level_free)
