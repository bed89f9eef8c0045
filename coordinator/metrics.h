/* Figures for Prometheus at /metrics, and /health, served from the server's own thread. */
#pragma once

#include "coordinator/workers.h"

typedef struct PfMetrics PfMetrics;

/** Listens as the options of the workers' jobs say. It borrows both arguments. */
PfMetrics *pf_metrics_open(const PfWorkers *workers, const uint64_t *n_bad_messages,
                           GError **error);
void pf_metrics_free(PfMetrics *metrics);

/** Readable when pf_metrics_serve has something to do. */
int pf_metrics_descriptor(const PfMetrics *metrics);
void pf_metrics_serve(PfMetrics *metrics);

/** Seconds within which to serve again, even if the descriptor stays quiet. */
double pf_metrics_patience(const PfMetrics *metrics, double at_most);
