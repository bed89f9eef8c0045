/* What `playfarm level` finds out about a map, and its three ways of saying so. */
#pragma once

#include "models/level/sim/survey.h"

#include <jansson.h>

typedef struct {
    PfInputs *inputs;
    PfSetup *setup;
    PfSurvey *survey;
    PfLevel *played;               /* The survey's level, subdivided. */
    size_t walls, obstacles, dark; /* Cells. Walls include the obstacles. */
    size_t edges;

    /* Reach is from the start or, without one, from the largest stretch of floor. */
    size_t regions;
    bool *is_cut_off; /* For each cell: floor that cannot be reached. */
    size_t cut_off_cells;
    GPtrArray *unreachable; /* Of PfLevelEntity. */
} PfInspection;

/** Reads @file as explore would. @settings are NAME=VALUE without `level.`, or NULL. */
PfInspection *pf_inspect_level(const char *file, char *const *settings, GError **error);
void pf_inspection_free(PfInspection *inspection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfInspection, pf_inspection_free)

/** The entity types of explore, for as long as the program runs. */
const PfLevelRequest *pf_explore_request(void);

/** Such as "walls.layer=Collision". */
char *pf_wall_candidate_text(const PfWallCandidate *candidate);

/** Such as "636 tiles, with ids 0 (545), 1 (91)". */
char *pf_layer_text(const PfLayer *layer);

char *pf_inspection_text(const PfInspection *inspection);
json_t *pf_inspection_json(const PfInspection *inspection);
bool pf_inspection_draw(const PfInspection *inspection, const char *path, GError **error);
