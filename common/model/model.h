/*
 * What the farm asks of a simulation.
 *
 *   describe   once per scenario   read files, declare parameters and measures
 *   prepare    once per scenario   compile what is costly and only runs need
 *   bind       once per cell       take the cell's numbers
 *   run        once per run        simulate
 *
 * A scenario is one set of values of the parameters that describe reads, such as a rules file. It
 * is shared read-only by threads; each thread has a scratch of its own.
 */
#pragma once

#include "common/base/fingerprint.h"
#include "common/model/cases.h"
#include "common/model/description.h"
#include "common/model/roles.h"
#include "common/model/run.h"
#include "common/model/setup.h"

#include "common/input/node.h"

typedef struct {
    const double *values; /* By the index that pf_declare_parameter gave; each within its range. */
    const uint32_t *changed; /* Those that differ from the scratch's last bind: all, at first. */
    size_t n_changed;
} PfBinding;

/** An axis form of the model's own, chosen by the axis's name. */
typedef struct {
    const char *name;
    const char *help;

    /** @values are the job's own, as in a PfBinding. Cases never depend on the job's seed. */
    bool (*expand)(const void *scenario, const double *values, const PfNode *spec, PfCases *cases,
                   GError **error);
} PfGenerator;

typedef struct PfModel PfModel;
struct PfModel {
    const char *name;
    const char *version; /* Changes whenever the same job would give other numbers. */
    const char *summary;
    const char *starter; /* The folder of assets that `init` copies; it holds a job.yaml. */
    const PfGenerator *generators; /* Ended by one with no name; may be NULL. */
    bool unrepeatable;             /* The same stream may give another run. */
    PfRoles roles;
    const PfEventField *event_fields; /* What its events hold beyond a PfEvent; may be NULL. */

    /** Returns the scenario. @setup lasts as long as the scenario does. */
    void *(*describe)(const PfModel *model, PfSetup *setup, GError **error);

    /** Optional. Called before the scenario's first run, but perhaps after a bind. */
    bool (*prepare)(void *scenario, GError **error);
    void (*free_scenario)(void *scenario);

    void *(*new_scratch)(const void *scenario);
    void (*free_scratch)(void *scratch);

    /** Costs less than a run. Refuses, with no place, values that cannot go together. */
    bool (*bind)(void *scratch, const PfBinding *binding, GError **error);

    /** A pure function of the bound values and the random stream. It allocates nothing. */
    bool (*run)(void *scratch, PfRun *run, GError **error);

    /**
     * For measures that are bounded_by_cell: where the bound cell's runs lie, indexed like a run's
     * values. Intervals allow for one unseen run anywhere in there. Give hard bounds or, where
     * those are far too wide, a scale that rare runs pass by little. It follows from the cell
     * alone, is called after prepare, and costs less than a run.
     */
    void (*bounds)(const void *scratch, PfBounds *bounds);

    /**
     * Optional. Adds all that the bound cell's runs and bounds can depend on, besides their random
     * stream, but no address. Cells with one fingerprint share their finished runs, across jobs and
     * edits, so leave out only what surely plays no part. By default, a cell depends on all its
     * parameters and on every file that its scenario has read. It may be called before prepare.
     */
    void (*fingerprint)(const void *scratch, PfFingerprint *print);

    /** The bound cell's value of the descriptor that was declared @index-th. */
    double (*descriptor)(const void *scratch, uint32_t index);

    /**
     * Optional. Adds a new sentence for each thing that makes the bound cell pointless. Such a cell
     * may be the baseline of a sweep, so a job is refused only for what is said of all its cells.
     */
    void (*object)(void *scratch, GPtrArray *objections);

    /** Optional. The map that the scenario is played on, for pictures to show beneath grids. */
    const struct PfLevel *(*level)(const void *scenario);
};
