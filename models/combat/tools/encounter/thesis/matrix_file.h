/* Matrix.txt, which Thesis Quest loads: 34 fields to a fight, known by their position. */
#pragma once

#include "models/combat/tools/encounter/matrix/fights.h"

enum { PF_THESIS_FIELDS = 34 };

/** Whether @path ends in .txt, .csv or .dat. */
bool pf_is_thesis_name(const char *path);

bool pf_is_thesis_sheet(const PfSheet *sheet);

/** The batch column that a field stands for: "" for none, and NULL for one that is always 0. */
const char *pf_thesis_field_path(size_t field);

/** Refuses a game whose heroes or monsters are not those of Thesis Quest. */
bool pf_thesis_write(PfEncounterMatrixSource *source, const PfEncounterFights *fights,
                     const char *path, GError **error);
