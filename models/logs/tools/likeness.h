/* How like recorded players a simulation's are, beside how like each other those are. */
#pragma once

#include "models/tools.h"

json_t *pf_logs_liken(const PfResult *logs, const PfResult *other, const PfModel *other_model,
                      const char *picture, GString *text, GError **error);
