#include "coordinator/spot_check.h"

#include "common/base/process.h"
#include "coordinator/crew.h"
#include "coordinator/roster.h"

typedef struct {
    uint64_t process;
    char name[104];
    PfDigest digest;
} Opinion;

/** The one or two answers so far. Two of them always differ. */
typedef struct {
    Opinion opinions[PF_MAX_BARRED];
    size_t count;
} Check;

static Opinion opinion_of(const PfCrewMember *worker, const PfSums *sums)
{
    Opinion opinion = {.process = worker->hand.process,
                       .digest = pf_digest(sums->bytes.data, sums->bytes.len)};
    g_strlcpy(opinion.name, worker->name, sizeof opinion.name);
    return opinion;
}

static void ask_another(PfServer *server, PfRosterJob *job, PfWork work, const Check *check)
{
    PfLease *lease = pf_scheduler_repeat(server->scheduler, &job->active->claimant, work,
                                         g_memdup2(check, sizeof *check));
    for (size_t i = 0; i < check->count; i++)
        lease->barred[i] = check->opinions[i].process;
}

void pf_spot_check_sample(PfServer *server, const PfCrewMember *worker, PfRosterJob *job,
                          PfWork done, const PfSums *sums)
{
    const double share = server->options->spot_check;
    if (share > 0 && job->active->job->repeatable && !pf_work_is_empty(done) &&
        g_hash_table_size(server->crew) > 1 && g_random_double() < share)
        ask_another(server, job, done, &(Check){{opinion_of(worker, sums)}, 1});
}

static void fail_job(PfServer *server, PfRosterJob *job, uint64_t cell, const char *finding)
{
    g_autofree char *name = pf_job_cell_name(job->active->job, job->active->layout, cell);
    g_autoptr(GError) reason = NULL;
    pf_fail(&reason, "spot check: %s, from %s on; take it off the farm and run the job again",
            finding, name);
    pf_warn("%s", reason->message);
    pf_roster_end(server, job, PF_JOB_STATE__JOB_FAILED, reason);
}

static void fail_undecided(PfServer *server, PfRosterJob *job, uint64_t cell, const Check *check)
{
    g_autofree char *finding =
        g_strdup_printf("workers %s and %s give different answers, so one of them is faulty",
                        check->opinions[0].name, check->opinions[1].name);
    fail_job(server, job, cell, finding);
}

static void break_tie(PfServer *server, PfRosterJob *job, uint64_t cell, const Check *check,
                      const Opinion *third)
{
    for (size_t right = 0; right < check->count; right++) {
        if (!pf_digest_equal(&third->digest, &check->opinions[right].digest))
            continue;
        const Opinion *wrong = &check->opinions[1 - right];
        g_autofree char *finding =
            g_strdup_printf("worker %s gives other answers than two that agree", wrong->name);
        g_array_append_val(server->banned, wrong->process);
        fail_job(server, job, cell, finding);
        return;
    }
    fail_undecided(server, job, cell, check);
}

void pf_spot_check_compare(PfServer *server, PfCrewMember *worker, PfLease *lease,
                           const PfReport *report, const PfSums *sums)
{
    const PfWork work = lease->work;
    if (report->done.n_cells != work.n_cells || report->done.n_runs != work.n_runs) {
        pf_scheduler_release(server->scheduler, &worker->hand, lease->id);
        return;
    }
    PfRosterJob *job = lease->job->owner;
    Check check = *(Check *)lease->check;
    const Opinion opinion = opinion_of(worker, sums);
    pf_scheduler_settle(server->scheduler, &worker->hand, lease, report);
    server->counters.spot_checks++;
    if (check.count == 2) {
        break_tie(server, job, work.cell, &check, &opinion);
    } else if (!pf_digest_equal(&opinion.digest, &check.opinions[0].digest)) {
        check.opinions[check.count++] = opinion;
        ask_another(server, job, work, &check);
    }
}

void pf_spot_check_review(PfServer *server, PfLease *lease)
{
    if (pf_crew_can_take(server, lease))
        return;
    const Check *check = lease->check;
    if (check->count == 2)
        fail_undecided(server, lease->job->owner, lease->work.cell, check);
    else
        pf_scheduler_withdraw(server->scheduler, lease);
}
