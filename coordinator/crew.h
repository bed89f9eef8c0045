/* The server's workers: joining, being fed, and leaving. */
#pragma once

#include "coordinator/state.h"

/** Handles any message that a worker sends. */
void pf_crew_receive(PfServer *server, const PfPeer *from, const PfEnvelope *envelope);

/** Gives every worker with room a task; those with idle threads first. */
void pf_crew_feed(PfServer *server);

/** Sends heartbeats, and drops workers that are silent or no longer allowed. */
void pf_crew_tick(PfServer *server);

/** Tells the workers that offer @needs to abandon a job. */
void pf_crew_drop_job(PfServer *server, uint64_t id, const char *needs);

/** Says goodbye to everyone. */
void pf_crew_clear(PfServer *server);

/** The offer of the simulator @name by the worker that joined first, or NULL. */
const PfOffer *pf_crew_find_simulator(const PfServer *server, const char *name);

uint32_t pf_crew_count_able(const PfServer *server, const char *needs);
bool pf_crew_can_take(const PfServer *server, const PfLease *lease);

/** Appends every worker to @status, by name. */
void pf_crew_list(const PfServer *server, PfStatus *status);
