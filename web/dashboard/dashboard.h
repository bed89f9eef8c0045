/* `status --serve` and `run --serve`: a page that watches a farm, as a client like any other. */
#pragma once

#include "client/farm/remote.h"

#include <stdio.h>

typedef struct PfDashboard PfDashboard;

typedef struct {
    const char *title;

    /* Two clients of the farm, so that a long fetch does not hold up the status. */
    PfRemote *for_status, *for_results;

    GMutex *hdf5_lock; /* It is held while results are read or written. */
} PfDashboardParts;

/** Serves on threads of its own, and prints the page's address to @out. It borrows @parts. */
PfDashboard *pf_dashboard_start(PfDashboardParts parts, FILE *out, GError **error);

void pf_dashboard_free(PfDashboard *dashboard);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfDashboard, pf_dashboard_free)
