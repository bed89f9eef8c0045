/* `playfarm plot`, for what is drawn over a level: grids, paths and entities. */
#pragma once

#include "analysis/matrix/view.h"

/** As the user typed it. Any part may be NULL. */
typedef struct {
    const PfViewRequest *view;
    const char *kind;
    char **minus; /* Conditions, as for `where`, that pick what to subtract. */
    const char *runs;
} PfMapRequest;

/** Whether @request asks for a map, or leaves the choice open and the result has one. */
bool pf_map_plot_suits(const PfResult *result, const PfMapRequest *request);

bool pf_map_plot(const PfResult *result, const PfMapRequest *request, const char *path,
                 GError **error);
