/* The model of a job whose simulator is on the workers and not on this machine. */
#pragma once

#include "client/farm/remote.h"
#include "worker/external/simulator.h"

/**
 * Does nothing if @document's model is among @models. Otherwise it waits for a worker that offers
 * it, and makes @stand_in from that worker's hello, which pins the version. Meanwhile the
 * coordinator lists the job under @name and @id.
 */
bool pf_borrow_simulator(PfRemote *remote, const PfNode *document, const PfModel *const *models,
                         const char *name, uint64_t id, PfSimulator **stand_in, GError **error);
