/* Several runs of a cell, as `--runs` names them. */
#pragma once

#include "common/base/error.h"

/** Reads "3,7", "0-49" or "all" as at most @most numbers, of uint64_t, each below @n_runs. */
GArray *pf_run_list_parse(const char *text, uint64_t n_runs, size_t most, GError **error);
