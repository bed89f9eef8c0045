/* What the report needs of any model that plays on a level. */
#pragma once

#include "web/report/views.h"

/** A cell's level, with its grids and the measures of its entities. */
extern const PfReportPart pf_map_part;

/** The first runs' paths, for a model of one player whose events have the field `health`. */
extern const PfReportPart pf_paths_part;

const char *pf_level_kind_of(const PfResultMeasure *measure);
void pf_level_add_to_replay(PfReportData *replay, const PfScenario *scenario);
