/* Jobs on their way here: being uploaded, or waiting for a worker to describe their simulator. */
#pragma once

#include "coordinator/workers.h"

typedef struct {
    PfWorkers *workers;
    PfReplies *replies;
    GHashTable *uploads;
} PfSubmissions;

PfSubmissions *pf_submissions_new(PfWorkers *workers, PfReplies *replies);
void pf_submissions_free(PfSubmissions *submissions);

/* Each of these replies, now or later, unless it fails. */
bool pf_submissions_take_chunk(PfSubmissions *submissions, const PfPeer *from, PfEnvelope *request,
                               GError **error);
bool pf_submissions_send_offer(PfSubmissions *submissions, const PfPeer *from,
                               const PfWantOffer *wanted, GError **error);

/** The status of job @id if it waits for its simulator to be described; or NULL. */
PfJobStatus *pf_submissions_find(const PfSubmissions *submissions, uint64_t id);

/** Appends all of those to @status. */
void pf_submissions_list(const PfSubmissions *submissions, PfStatus *status);

/** Forgets those whose clients have stopped. */
void pf_submissions_tick(PfSubmissions *submissions);
