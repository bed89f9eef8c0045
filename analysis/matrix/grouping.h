/* The rows, columns or panels of a matrix: a dimension's positions, ordered and perhaps binned. */
#pragma once

#include "analysis/selection.h"

enum { PF_NO_GROUP = UINT16_MAX, PF_GROUPING_MAX = 2000 };

typedef struct {
    const PfResultColumn *column; /* NULL when unused, and then there is one group. */
    size_t count;
    uint16_t *group_of; /* For each position along the column's dimension. */
    char **labels;      /* Such as "smart", "15" or "10–14". */
    size_t n_left_out;  /* Selected positions where the column has no value. */
    bool is_merged;     /* Some group holds several positions. */

    /* For a column of numbers; groups rise. */
    double *centres;
    double *starts; /* The least value that belongs to each group. */
    bool is_binned;
    double bin_width; /* 0 unless there are bins, and all of one width. */
    bool is_whole;
} PfGrouping;

#define PF_NO_GROUPING ((PfGrouping){.count = 1})

/**
 * Makes at most @limit groups of the selected positions. With @avoids_gaps, bins widen until few
 * are empty, or grow with the values of a descriptor that has a long tail. @column is loaded. The
 * count is 0 if it has no value at any selected position.
 */
PfGrouping pf_grouping_make(const PfResultColumn *column, const PfSelection *selection,
                            size_t limit, bool avoids_gaps);

void pf_grouping_clear(PfGrouping *grouping);

/** The number of different values that @column has where selected, counting up to @limit + 1. */
size_t pf_count_distinct(const PfResultColumn *column, const PfSelection *selection, size_t limit);

/** The distance between the groups' centres, or 0 unless they are numbers at even steps. */
double pf_grouping_spacing(const PfGrouping *grouping);

/* A hash table whose keys are the values of @column, or of columns of its type. */
GHashTable *pf_value_table_new(const PfResultColumn *column);
void *pf_value_key(const PfResultColumn *column, size_t index);
