/* The rows, columns or panels of a matrix: a dimension's positions, ordered and perhaps binned. */
#pragma once

#include "common/result/reader.h"

enum { PF_USUAL_BINS = 40, PF_GROUPING_MAX_BINS = 2000 };
#define PF_NO_GROUP UINT32_MAX

typedef struct {
    const PfResultColumn *column; /* NULL when unused, and then there is one group. */
    size_t count;
    uint32_t *group_of; /* For each position along the column's dimension. */
    char **labels;      /* Such as "smart", "15" or "10–14". */
    size_t n_left_out;  /* Selected positions where the column has no value. */
    size_t n_cut;       /* Selected positions whose labels there was no room for. */
    bool is_merged;     /* Some group holds several positions. */

    /* For a column of numbers; groups rise. */
    double *centres;
    double *starts; /* The least value that belongs to each group. */
    bool is_binned;
    double bin_width; /* 0 unless there are bins, and all of one width. */
    bool is_whole;
} PfGrouping;

#define PF_NO_GROUPING ((PfGrouping){.count = 1})

typedef struct {
    size_t
        most_labels; /* Further labels are cut off, since an average of some would mean nothing. */
    size_t most_numbers; /* Any more go into bins. */
    size_t most_bins;    /* 0 takes numbers for labels. */
    bool avoids_gaps; /* Bins widen until few are empty, or grow along a descriptor's long tail. */
} PfGroupLimits;

/**
 * The limits that give the same bins everywhere. If the other side of the matrix describes the same
 * cases, @n_shared_cases says how many they are; otherwise it is 0.
 */
PfGroupLimits pf_usual_limits(const PfResultColumn *column, size_t n_shared_cases);

/**
 * Groups the positions in @mask, or all if that is NULL. @column is loaded. The count is 0 if it
 * has no value at any of them.
 */
PfGrouping pf_grouping_make(const PfResultColumn *column, const bool *mask, PfGroupLimits limits);

void pf_grouping_clear(PfGrouping *grouping);

/** The number of different values that @column has in @mask, counting up to @limit + 1. */
size_t pf_count_distinct(const PfResultColumn *column, const bool *mask, size_t limit);

/** The distance between the groups' centres, or 0 unless they are numbers at even steps. */
double pf_grouping_spacing(const PfGrouping *grouping);

/* A hash table whose keys are the values of @column, or of columns of its type. */
GHashTable *pf_value_table_new(const PfResultColumn *column);
void *pf_value_key(const PfResultColumn *column, size_t index);
