/* What a model talks to while it describes a scenario. */
#pragma once

#include "common/input/inputs.h"
#include "common/model/parameter.h"

enum { PF_MEASURE_MAX_DIMENSIONS = 5 };

typedef struct PfSetup PfSetup;

/** Copies @assignments, of which later ones win. @inputs must outlive the setup. */
PfSetup *pf_setup_new(const PfAssignment *assignments, size_t count, PfInputs *inputs);
void pf_setup_free(PfSetup *setup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSetup, pf_setup_free)

PfInputs *pf_setup_inputs(const PfSetup *setup);

/** For families of parameters whose names the user chooses. The undeclared ones are refused. */
const PfAssignment *pf_setup_assignments(const PfSetup *setup, size_t *count);

/** Everything declared so far. */
const PfDescription *pf_setup_description(const PfSetup *setup);

/** Returns the index of the parameter at @path, in any letter case, or -1. */
int pf_setup_find(const PfSetup *setup, const char *path);

/**
 * Declares a number, flag or choice whose value arrives with each bind, and returns its index in
 * the binding. Declaring a path again returns the first index.
 */
uint32_t pf_declare_parameter(PfSetup *setup, const PfParameterSpec *spec);

/** Declares a number, flag or choice that shapes the scenario, and reads it at once. */
bool pf_setup_read_number(PfSetup *setup, const PfParameterSpec *spec, double *value,
                          GError **error);

/** Likewise a TEXT or PATH. A default comes back with no place, and its text may be "". */
PfAssignment pf_setup_read_text(PfSetup *setup, const PfParameterSpec *spec);

typedef struct {
    const char *name;
    uint32_t length;
    const char *const *labels; /* Distinct; or NULL for the numbers start + i * step. */
    double start, step;
    const char *unit;
} PfDimensionSpec;

void pf_declare_dimension(PfSetup *setup, const PfDimensionSpec *spec);

typedef struct {
    const char *name;
    const char *help; /* A short noun phrase, fit for a title. */
    const char *unit;
    double min, max;      /* What no run can exceed; both 0 if that is unknown. */
    bool bounded_by_cell; /* The model's `bounds` says where each cell's runs lie. */
    bool optional;        /* A run may give PF_ABSENT. */
    bool grid;
    const char *dimensions[PF_MEASURE_MAX_DIMENSIONS]; /* Declared already; slowest first. */

    /**
     * Instead of the mean, keep the values of the run that has the most of the measure named here
     * (ties: the lowest run), in single precision. That measure's dimensions are the first of this
     * one's, and each of its entries is a bin with a best run of its own.
     */
    const char *best_by;
} PfMeasureSpec;

/** Returns the measure's offset in a run's values, or a grid's index in its grids. */
uint32_t pf_declare_measure(PfSetup *setup, const PfMeasureSpec *spec);

/** Declares a number to be stored beside cases that set a path matching @depends_on. */
void pf_declare_descriptor(PfSetup *setup, const char *name, const char *help,
                           const char *depends_on);
