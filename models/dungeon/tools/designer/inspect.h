/* What the page shows of a drawing's rooms. */
#pragma once

#include "models/dungeon/sim/dungeon.h"

#include <jansson.h>

/** What pf_traversal_json gives, with each room's `loops`: the walls that can be passed on either
 * side.
 */
json_t *pf_design_inspect(const PfDungeon *dungeon);
