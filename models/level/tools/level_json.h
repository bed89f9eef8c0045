/* A level as pages draw it: the Level of models/level/page/level.js. */
#pragma once

#include "models/level/sim/level.h"

#include <jansson.h>

json_t *pf_page_level(const PfLevel *level);

const char *pf_page_role(PfLevelRole role);
