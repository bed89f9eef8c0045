#include "cli/view_options.h"

PfViewRequest pf_view_request;

const GOptionEntry pf_measure_options[] = {
    {"measure", 'm', 0, G_OPTION_ARG_FILENAME, &pf_view_request.measure,
     "A measure, or NAME_std, NAME_p90, NAME_hist ... (default: the first)", "NAME"},
    {0},
};

const GOptionEntry pf_view_options[] = {
    {"x", 'x', 0, G_OPTION_ARG_FILENAME, &pf_view_request.x,
     "The axis across, or what describes its cases", "NAME"},
    {"y", 'y', 0, G_OPTION_ARG_FILENAME, &pf_view_request.y,
     "The axis of the rows or curves; other axes are averaged", "NAME"},
    {"panels", 0, 0, G_OPTION_ARG_FILENAME, &pf_view_request.panels,
     "Repeat for each value of this axis", "NAME"},
    {"bins", 0, 0, G_OPTION_ARG_INT, &pf_view_request.bins, "Put numbers in at most N bins", "N"},
    {"where", 'w', 0, G_OPTION_ARG_FILENAME_ARRAY, &pf_view_request.where,
     "Keep only these cells; also NAME=LOW:HIGH and NAME=#INDEX", "NAME=VALUE"},
    {0},
};
