/* Findings' places as users name them: by the tiles of their map. */
#pragma once

#include "analysis/findings/findings.h"
#include "models/level/sim/level.h"

void pf_finding_name_tiles(PfFinding *finding, const PfLevel *level);
