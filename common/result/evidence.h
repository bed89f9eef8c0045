/* What a result keeps of single runs of a user's simulator: its failures, and their files. */
#pragma once

#include "common/result/reader.h"
#include "proto/wire.pb-c.h"

/* A group of files like `inputs`: the list of failed runs, and CELL/RUN/NAME for each kept file. */
#define PF_EVIDENCE_GROUP "run_evidence"
#define PF_EVIDENCE_LIST "failures.json"
#define PF_FAILED_RUNS "failed_runs"

/** Returns a PfKeptRun for each run that failed or has files, in order of cell and run. */
GPtrArray *pf_result_kept_runs(const PfResult *result, GError **error);

/** Orders two PfKeptRun by cell and run; a GCompareDataFunc. */
int pf_kept_run_compare(const void *a, const void *b, void *data);

/** The fingerprint of the user's simulator that made @result, or NULL. */
char *pf_result_program(const PfResult *result);
