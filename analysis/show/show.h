/* `playfarm show`: a summary of a result and one matrix, for people or as JSON. */
#pragma once

#include "analysis/matrix/view.h"

#include <stdio.h>

bool pf_show(FILE *out, const PfResult *result, const PfViewRequest *request, bool as_json,
             GError **error);
