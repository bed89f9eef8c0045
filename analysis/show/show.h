/* `playfarm show`: a summary of a result and one matrix, for people or as JSON. */
#pragma once

#include "analysis/matrix/view.h"

bool pf_show(const PfResult *result, const PfViewRequest *request, bool as_json, GError **error);
