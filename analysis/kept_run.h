/* What a result keeps of a run of a user's simulator, told in place of a replay. */
#pragma once

#include "common/result/evidence.h"

#include <stdio.h>

void pf_kept_run_print(FILE *out, const PfKeptRun *run, const char *cell_name);
void pf_kept_run_print_json(FILE *out, const PfKeptRun *run, const char *cell_name);

/** "Of this cell, it keeps the runs 3 and 17.", from pf_result_kept_runs. */
char *pf_kept_runs_remark(const GPtrArray *runs, uint64_t cell);
