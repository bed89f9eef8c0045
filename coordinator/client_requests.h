/* Clients' requests. Each gets one reply, and may safely be sent again. */
#pragma once

#include "coordinator/history.h"
#include "coordinator/submissions.h"

/** What the requests are answered from. */
typedef struct {
    PfListener *listener;
    PfReplies *replies;
    PfJobs *jobs;
    PfBuilds *builds;
    PfWorkers *workers;
    PfSubmissions *submissions;
    const PfHistory *history;
} PfClientRequests;

/** May take the body of @envelope. Returns false if it is no request. */
bool pf_client_request_serve(const PfClientRequests *requests, const PfPeer *from,
                             PfEnvelope *envelope);
