/* A new result with the measures of an existing one, but dimensions and values of its own. */
#pragma once

#include "common/result/reader.h"

typedef struct PfReplica PfReplica;

/** Borrows @pattern. Nothing appears at @path before pf_replica_finish. */
PfReplica *pf_replica_new(const char *path, const PfResult *pattern, GError **error);

/** Adds a dimension, or a descriptor along one that is there. They come before any dataset. */
void pf_replica_add_column(PfReplica *replica, const PfResultColumn *column);

/** Starts the pattern's dataset @name, and returns the value that stands for nothing in it. */
double pf_replica_start_dataset(PfReplica *replica, const char *name,
                                const PfResultColumn *const *dimensions, size_t rank);

/** Writes the next value of the latest dataset. */
void pf_replica_put(PfReplica *replica, double value);

/** For a latest dataset that holds intervals. */
void pf_replica_mark_intervals(PfReplica *replica, bool are_approximate);

/** Stores the evidence of @runs, which are PfKeptRun in order of cell and run. */
void pf_replica_keep_runs(PfReplica *replica, const GPtrArray *runs, uint64_t n_cells);

/** Reports any failure of the calls before it. */
bool pf_replica_finish(PfReplica *replica, const char *job, bool complete, const PfInputs *inputs,
                       GError **error);

void pf_replica_free(PfReplica *replica);
