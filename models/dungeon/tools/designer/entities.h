/* A map's entities as a table that the page edits: a list of rows, each from column to value. */
#pragma once

#include "common/input/inputs.h"
#include "models/level/sim/level.h"

#include <jansson.h>

/**
 * Reads the level that the job parameters in @params name. Gives {level, entities, types,
 * problems}: what pf_page_level does, the table with the start in it, each type's role, and why
 * the level cannot be played.
 */
json_t *pf_design_level(json_t *params, PfInputs *inputs, PfLevel **shown, GError **error);

/** The page has places on the picture of @level. Returns its @rows as an entities file has them. */
json_t *pf_entity_table_placed(const PfLevel *level, const json_t *rows);

/** From each type of entity to its role. */
json_t *pf_design_types(void);

enum { PF_ENTITY_TABLE_MAX_COLUMNS = 256 };

/** The table as the CSV file that `level.entities` names; NULL if it has too many columns. */
char *pf_entity_table_text(const json_t *rows);
