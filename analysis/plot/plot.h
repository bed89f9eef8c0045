/* `playfarm plot`: a result as a PNG or SVG picture. */
#pragma once

#include "analysis/matrix/view.h"

/** @kind is "heatmap", "curves", "bars", "histogram", "overview", "observed", or NULL to choose. */
bool pf_plot(const PfResult *result, const PfViewRequest *request, const char *kind,
             const char *path, GError **error);
