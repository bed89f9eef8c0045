/* Clients' requests. Each gets one reply, and may safely be sent again. */
#pragma once

#include "coordinator/state.h"

GHashTable *pf_desk_uploads_new(void);

void pf_desk_receive(PfServer *server, const PfPeer *from, const PfEnvelope *envelope);

/** Forgets uploads that have stopped. */
void pf_desk_tick(PfServer *server);
