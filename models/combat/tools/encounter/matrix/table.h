/* Fights from a table: one with a batch's columns, or one in the form of Thesis Quest's matrix. */
#pragma once

#include "models/combat/tools/encounter/matrix/fights.h"

typedef enum {
    PF_TABLE_OF_QUESTIONS,
    PF_TABLE_OF_RESULTS, /* Every row must say how hard the fight was. */
} PfTableUse;

/** An empty cell keeps its value from @values. */
PfFights *pf_fights_of_sheet(PfMatrixSource *source, const PfSheet *sheet, const double *values,
                             PfTableUse use, GError **error);

/** Reads the table at @path, on top of what --set has given. */
PfFights *pf_fights_read(PfMatrixSource *source, const char *path, PfTableUse use, GError **error);
