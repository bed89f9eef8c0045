/* A job that is being worked on: its tasks going out, and their sums going into its journal. */
#pragma once

#include "common/base/digest.h"
#include "common/job/job.h"
#include "common/sums/tally.h"
#include "coordinator/scheduler/scheduler.h"
#include "coordinator/storage/journal.h"

typedef struct {
    const PfJob *job;
    PfLayout *layout;
    PfJournal *journal;
    PfClaimant claimant;
    PfDigest recipe;
    GHashTable *blobs; /* What workers may fetch. */
    PfPacker *packer;
    GArray *rows;
    bool has_news; /* For the journal to commit. */
} PfActiveJob;

/** Borrows @job and @journal, and takes up where the journal ends. */
PfActiveJob *pf_active_job_new(const PfJob *job, PfJournal *journal, GError **error);
void pf_active_job_free(PfActiveJob *active);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfActiveJob, pf_active_job_free)

/** The task for @lease, without its job's id. It borrows @span, and rows until the next call. */
PfTask pf_active_job_task(PfActiveJob *active, const PfLease *lease, PfWorkSpan *span);

/** Checks @answer against @lease. Returns false if no sound worker would have sent it. */
bool pf_active_job_read_answer(PfActiveJob *active, const PfLease *lease, const PfAnswer *answer,
                               PfReport *report, PfSums *sums);

/** Decides from the journal whether @cell, which has finished a round, needs another. */
bool pf_active_job_decide(PfActiveJob *active, uint64_t cell, GError **error);

/** What a worker offers, and a job needs: "MODEL version VERSION". */
char *pf_offer_text(const char *model, const char *version);
