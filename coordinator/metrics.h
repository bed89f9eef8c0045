/* Figures for Prometheus at /metrics, and /health, served from the server's own thread. */
#pragma once

#include "coordinator/state.h"

typedef struct PfMetrics PfMetrics;

/** @address is HOST:PORT with a numeric host or *; a bare PORT means loopback. */
PfMetrics *pf_metrics_open(PfServer *server, const char *address, GError **error);
void pf_metrics_free(PfMetrics *metrics);

/** Readable when pf_metrics_serve has something to do. */
int pf_metrics_descriptor(const PfMetrics *metrics);
void pf_metrics_serve(PfMetrics *metrics);

/** Seconds within which to serve again, even if the descriptor stays quiet. */
double pf_metrics_patience(const PfMetrics *metrics, double at_most);
