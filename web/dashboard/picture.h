/* A result's matrix or heatmap for the dashboard. web/assets/dashboard/picture.js gives its keys.
 */
#pragma once

#include "analysis/matrix/view.h"

#include <jansson.h>

json_t *pf_picture_json(const PfResult *result, PfViewRequest request, bool is_narrow,
                        GError **error);
