/* A job that is being worked on: its tasks going out, and their sums coming in. */
#pragma once

#include "common/base/digest.h"
#include "common/job/failures.h"
#include "common/job/job.h"
#include "common/sums/record.h"
#include "coordinator/job/failed_runs.h"
#include "coordinator/scheduler/scheduler.h"
#include "coordinator/storage/journal.h"

/** What a worker that accepts builds offers. */
#define PF_OFFER_OF_BUILDS "--accept-builds"

typedef struct {
    const PfJob *job;
    PfLayout *layout;
    PfSchedulerJob scheduled;
    PfDigest recipe;
    GHashTable *blobs; /* What workers may fetch. */

    PfAllowance allowance;
    PfFailedRuns failed;
    GHashTable *sliced; /* A set of PfSlicedCell. */

    PfPacker *packer;
    GArray *rows, *run_ids; /* Of the latest task. */
    GPtrArray *run_id_list;
} PfActiveJob;

/** Borrows @job, and takes up where @journal ends. It does not use the journal afterwards. */
PfActiveJob *pf_active_job_new(const PfJob *job, PfJournal *journal, GError **error);
void pf_active_job_free(PfActiveJob *active);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfActiveJob, pf_active_job_free)

/** The task for @lease, less what only the caller knows. It lasts until the next call. */
PfTask pf_active_job_task(PfActiveJob *active, const PfLease *lease, PfWorkSpan *span);

/** Checks @answer against @lease. Returns false if no sound worker would have sent it. */
bool pf_active_job_read_answer(PfActiveJob *active, const PfLease *lease, const PfAnswer *answer,
                               PfTaskOutcome *report, PfSums *sums);

/**
 * Takes in a @piece of the leased @work, once the scheduler has settled that, and drops from it
 * the evidence that no result will hold. With @ends_round it decides whether the cell goes on.
 */
void pf_active_job_add(PfActiveJob *active, PfWork work, PfPiece *piece, bool ends_round);

/** How many runs may fail in all, by what is known now. */
uint64_t pf_active_job_allowance(const PfActiveJob *active);

/** What a worker offers, and a job needs: "MODEL version VERSION", and any @program. */
char *pf_offer_text(const char *model, const char *version, const char *program);
