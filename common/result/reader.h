/*
 * A result file, opened for reading. Its structure is read at once and its values on demand, so a
 * result of any size takes little memory. Cells are numbered in row-major order over the axes.
 */
#pragma once

#include "common/base/number.h"
#include "common/input/inputs.h"
#include "common/model/roles.h"

enum { PF_RESULT_NEWEST_FORMAT = 1, PF_RESULT_MAX_RANK = 32 };

typedef enum {
    PF_COLUMN_DIMENSION,
    PF_COLUMN_PARAMETER,  /* What each case sets. */
    PF_COLUMN_DESCRIPTOR, /* What the model says of each case, such as party_strength. */
    PF_COLUMN_OBSERVED,
    PF_COLUMN_NOTE,
} PfColumnRole;

/** Numbers or labels along one dimension: the dimension's own, or what describes its cases. */
typedef struct PfResultColumn PfResultColumn;
struct PfResultColumn {
    char *name;
    char *long_name;
    char *units;                     /* NULL if it has none. */
    const PfResultColumn *dimension; /* The one that it lies along; itself, for a dimension. */
    size_t length;
    PfColumnRole role;
    bool is_text;
    bool is_whole;    /* Stored as integers. */
    bool lists_cases; /* An axis of cases: where it has numbers, they only name them. */

    /* One of these, as is_text says. A descriptor has neither until pf_result_load. */
    double *numbers;
    const char **labels; /* NULL-terminated. */
};

typedef enum { PF_RESULT_SCALAR, PF_RESULT_VECTOR, PF_RESULT_GRID } PfResultKind;

typedef struct {
    char *name;
    char *long_name;
    char *units; /* NULL if it has none. */
    PfResultKind kind;
    double low, high;    /* The declared range, or NAN. */
    bool is_approximate; /* No range stands behind its intervals, so they may miss rare outcomes. */

    /* Its own dimensions, which follow the axes. A grid's last two are y and x. */
    const PfResultColumn *dimensions[PF_RESULT_MAX_RANK];
    size_t n_dimensions;
    size_t size; /* Values in one cell. */

    const PfResultColumn *bins; /* Centres of the histogram, with one outside each end; or NULL. */
    const PfResultColumn *kept_runs; /* The dimension of M_runs, or NULL. */
} PfResultMeasure;

/** For one thread at a time. */
typedef struct {
    char *path;
    char *model;
    char *model_version;
    char *job; /* The resolved YAML. */
    int64_t seed;
    bool complete;
    bool repeatable;
    PfRoles roles; /* Those of a user's simulator. */

    const PfResultColumn *axes[PF_RESULT_MAX_RANK];
    size_t n_axes;
    size_t n_cells;

    PfResultMeasure *measures;
    size_t n_measures;

    GPtrArray *dimensions;  /* Of PfResultColumn: the axes, then the measures' own. */
    GPtrArray *descriptors; /* Of PfResultColumn: what describes the cases of the axes. */
    GHashTable *columns;    /* All of those, by name. */

    struct PfFetcher *fetcher;
} PfResult;

/** Refuses a missing, damaged, foreign or newer file in one line. */
PfResult *pf_result_open(const char *path, GError **error);

void pf_result_free(PfResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfResult, pf_result_free)

/** The job's files, as a sealed set that the caller frees. */
PfInputs *pf_result_inputs(const PfResult *result, GError **error);

/* These ignore letter case, and suggest a name when they refuse one. @place is who asks. */
const PfResultMeasure *pf_result_measure(const PfResult *result, const char *name, PfPlace place,
                                         GError **error);

/** Finds a dimension or a descriptor, and loads it. */
const PfResultColumn *pf_result_column(const PfResult *result, const char *name, PfPlace place,
                                       GError **error);

/** Finds a dimension or a descriptor by its exact name, or returns NULL. */
const PfResultColumn *pf_result_find_column(const PfResult *result, const char *name);

/** Reads the values of a descriptor, unless they are there already. */
bool pf_result_load(const PfResult *result, const PfResultColumn *column, GError **error);

/** Gives back the memory of a descriptor that is no longer needed. */
void pf_result_unload(const PfResultColumn *descriptor);

/** The label or number at @index, "" for none. The text may lie in @buffer. */
const char *pf_result_column_text(const PfResultColumn *column, size_t index, PfNumberText *buffer);

/** Returns the position of @dimension among the axes, or -1. */
int pf_result_axis_index(const PfResult *result, const PfResultColumn *dimension);

/** Fills @indices with the position of @cell along each axis. */
void pf_result_locate(const PfResult *result, size_t cell, size_t *indices);

/** The number of values that dataset @name + @suffix holds for each cell; 0 if there is none. */
size_t pf_result_width(const PfResult *result, const char *name, const char *suffix);

/**
 * Reads @n_cells cells of dataset @name + @suffix, such as "difficulty" + "_ci95" or "runs" + "".
 * @values has room for pf_result_width values a cell.
 */
bool pf_result_read(const PfResult *result, const char *name, const char *suffix, size_t first_cell,
                    size_t n_cells, double *values, GError **error);
