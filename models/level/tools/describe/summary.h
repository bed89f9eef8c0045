/* What `playfarm level` finds out about a map, and its three ways of saying so. */
#pragma once

#include "models/level/sim/parsed_level.h"
#include "models/level/sim/space/reach.h"

#include <jansson.h>

typedef struct {
    PfInputs *inputs;
    PfSetup *setup;
    PfParsedLevel *parsed;
    PfLevel *played;               /* The parsed level's level, subdivided. */
    size_t walls, obstacles, dark; /* Tiles. Walls include the obstacles. */
    size_t edges;

    /* Reach is from the start or, without one, from the largest stretch of floor. */
    PfTerrain terrain; /* Of @played. */
    bool *is_cut_off;  /* For each tile: floor that cannot be reached. */
    size_t cut_off_tiles, reached_tiles, pockets;
    GPtrArray *unreachable; /* Of PfLevelEntity. */
} PfLevelSummary;

/** Reads @file as explore would. @settings are NAME=VALUE without `level.`, or NULL. */
PfLevelSummary *pf_level_summarise(const char *file, char *const *settings, GError **error);
void pf_level_summary_free(PfLevelSummary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfLevelSummary, pf_level_summary_free)

/** The entity types of explore, for as long as the program runs. */
const PfLevelRequest *pf_explore_request(void);

/** Such as "walls.layer=Collision". */
char *pf_wall_candidate_text(const PfWallCandidate *candidate);

/** Such as "636 tiles, with ids 0 (545), 1 (91)". */
char *pf_layer_text(const PfLayer *layer);

/** Such as "40 x 30 cells, or 40 x 30 m". */
char *pf_level_size_text(const PfLevel *level);

/** The length from above of the walk for each row of a CSV file with x1, y1, z1, x2, y2 and z2. */
json_t *pf_level_summary_walks(const PfLevelSummary *summary, const char *path, GError **error);

char *pf_level_summary_text(const PfLevelSummary *summary);
json_t *pf_level_summary_json(const PfLevelSummary *summary);
bool pf_level_summary_draw(const PfLevelSummary *summary, const char *path, GError **error);
