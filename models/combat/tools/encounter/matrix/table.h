/* Fights from a table: one with a batch's columns, or one in the form of Thesis Quest's matrix. */
#pragma once

#include "models/combat/tools/encounter/matrix/fights.h"

typedef enum {
    PF_TABLE_OF_QUESTIONS,
    PF_TABLE_OF_RESULTS, /* Every row must say how hard the fight was. */
} PfEncounterTableUse;

/** An empty cell keeps its value from @values. */
PfEncounterFights *pf_fights_of_sheet(PfEncounterMatrixSource *source, const PfSheet *sheet,
                                      const double *values, PfEncounterTableUse use,
                                      GError **error);

/** Reads the table at @path, on top of what --set has given. */
PfEncounterFights *pf_fights_read(PfEncounterMatrixSource *source, const char *path,
                                  PfEncounterTableUse use, GError **error);
