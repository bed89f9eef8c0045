/* Runs of a result, written as PathOS v2 logs. */
#pragma once

#include "models/tools.h"

/** Several runs, or a path that ends in a slash or is a folder, give agent-N.csv in that folder. */
bool pf_write_pathos_logs(const PfModel *model, const PfResult *result, const PfLogRequest *request,
                          GError **error);
