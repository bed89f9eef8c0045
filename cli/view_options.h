/* The options that choose what to look at in a result. */
#pragma once

#include "analysis/matrix/view.h"

/** Filled by the tables below. */
extern PfViewRequest pf_view_request;

/** --measure, for commands that take one. */
extern const GOptionEntry pf_measure_options[];

/** --x, --y, --panels, --bins and --where. */
extern const GOptionEntry pf_view_options[];
