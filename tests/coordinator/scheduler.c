/* The scheduler against simulated workers that vanish, stall, stop short and answer twice. */
#include "coordinator/scheduler/scheduler.h"

#include "common/base/random.h"

#include <criterion/criterion.h>

typedef struct {
    PfClaimant claimant;
    double seconds_per_run;
    uint8_t *counted; /* For each run of each cell. */
} Job;

typedef struct {
    uint64_t lease;
    double due;
} Errand;

typedef struct {
    PfHand hand;
    GArray *errands;
} Worker;

typedef struct {
    PfScheduler *scheduler;
    PfRandom random;
    Worker *workers;
    size_t n_workers;
    GHashTable *offers;
    double now, mishap; /* The chance of each kind of mishap for each task. */
    uint64_t n_processes;
} World;

/* The runs after which a cell is settled: one, two or three rounds. */
static uint32_t runs_needed(const PfBacklog *backlog, uint64_t cell)
{
    return MIN(backlog->runs.min << cell % 3, backlog->runs.max);
}

static void join(World *world, Worker *worker)
{
    worker->hand = (PfHand){.process = ++world->n_processes,
                            .threads = 1 + pf_random_below(&world->random, 3),
                            .offers = world->offers};
    g_array_set_size(worker->errands, 0);
    pf_scheduler_add_worker(world->scheduler, &worker->hand);
}

static World new_world(uint64_t seed, size_t n_workers, double mishap)
{
    World world = {pf_scheduler_new(),
                   pf_random_stream(seed, 0, 0),
                   g_new0(Worker, n_workers),
                   n_workers,
                   g_hash_table_new(g_str_hash, g_str_equal),
                   .mishap = mishap};
    g_hash_table_add(world.offers, "model");
    for (size_t i = 0; i < n_workers; i++) {
        world.workers[i].errands = g_array_new(FALSE, FALSE, sizeof(Errand));
        join(&world, &world.workers[i]);
    }
    return world;
}

static void end_world(World *world)
{
    for (size_t i = 0; i < world->n_workers; i++) {
        pf_scheduler_remove_worker(world->scheduler, &world->workers[i].hand, false);
        g_array_unref(world->workers[i].errands);
    }
    pf_scheduler_free(world->scheduler);
    g_hash_table_unref(world->offers);
    g_free(world->workers);
}

static void add_job(World *world, Job *job, uint64_t n_cells, PfRuns runs, double seconds_per_run)
{
    *job =
        (Job){{job, "model", pf_backlog_new(n_cells, runs), .max_cells = 500, .max_runs = 1 << 20},
              seconds_per_run,
              g_malloc0(n_cells * runs.max)};
    pf_scheduler_add_job(world->scheduler, &job->claimant);
}

static void end_job(World *world, Job *job)
{
    pf_scheduler_remove_job(world->scheduler, &job->claimant);
    pf_backlog_free(job->claimant.backlog);
    g_free(job->counted);
}

static bool befalls(World *world)
{
    return pf_random_unit(&world->random) < world->mishap;
}

static uint64_t count_runs(Job *job, PfWork work, bool record)
{
    const PfBacklog *backlog = job->claimant.backlog;
    uint64_t total = 0;
    for (uint64_t cell = work.cell; cell < work.cell + pf_work_cells(work); cell++) {
        const uint32_t n_runs = work.n_cells > 0 ? runs_needed(backlog, cell) : work.n_runs;
        for (uint32_t run = work.first_run; record && run < work.first_run + n_runs; run++)
            job->counted[cell * backlog->runs.max + run]++;
        total += n_runs;
    }
    return total;
}

static void assert_is_node(const PfBacklog *backlog, PfWork slice)
{
    uint32_t start = 0, size = 1;
    while (pf_round_end(backlog->runs, start) <= slice.first_run)
        start = pf_round_end(backlog->runs, start);
    while (size < slice.n_runs)
        size *= 2;
    const uint32_t end = MIN(slice.first_run + size, pf_round_end(backlog->runs, start));
    if ((slice.first_run - start) % size != 0 || slice.first_run + slice.n_runs != end)
        cr_assert_fail("%u runs from %u are no node", slice.n_runs, slice.first_run);
}

static void answer(World *world, Worker *worker, uint64_t id)
{
    PfLease *lease = pf_scheduler_find(world->scheduler, &worker->hand, id);
    if (lease == NULL || befalls(world)) {
        pf_scheduler_release(world->scheduler, &worker->hand, id);
        return;
    }
    Job *job = lease->job->owner;
    PfBacklog *backlog = job->claimant.backlog;
    PfWork done = lease->work;
    if (befalls(world))
        done = (PfWork){done.cell, done.n_cells / 2, done.first_run, MIN(done.n_runs, 1)};
    const uint64_t runs = count_runs(job, done, true), played = MAX(runs, 1);
    const PfReport report = {done, runs, played, (double)played * job->seconds_per_run, 100};
    if (pf_scheduler_settle(world->scheduler, &worker->hand, lease, &report))
        pf_backlog_decide(backlog, done.cell,
                          pf_backlog_runs_of(backlog, done.cell) >=
                              runs_needed(backlog, done.cell));
}

static void step_worker(World *world, Worker *worker)
{
    for (guint i = worker->errands->len; i-- > 0;) {
        const Errand errand = g_array_index(worker->errands, Errand, i);
        if (errand.due > world->now)
            continue;
        if (befalls(world)) {
            pf_scheduler_remove_worker(world->scheduler, &worker->hand, true);
            join(world, worker);
            break;
        }
        answer(world, worker, errand.lease);
        if (!befalls(world)) /* Otherwise it answers again. */
            g_array_remove_index(worker->errands, i);
    }
    for (int ahead = 0; ahead <= 1; ahead++) {
        const PfLease *lease;
        while ((lease = pf_scheduler_lease(world->scheduler, &worker->hand, ahead, world->now))) {
            Job *job = lease->job->owner;
            if (pf_work_is_slice(lease->work))
                assert_is_node(job->claimant.backlog, lease->work);
            const double seconds =
                (double)count_runs(job, lease->work, false) * job->seconds_per_run;
            const Errand errand = {lease->id, world->now + (befalls(world) ? 40 : seconds)};
            g_array_append_val(worker->errands, errand);
        }
    }
}

static void run_until_finished(World *world, const Job *job)
{
    for (const double end = world->now + 3600; !pf_claimant_is_finished(&job->claimant);) {
        if (world->now > end)
            cr_assert_fail("the job never ends");
        world->now += 0.05;
        for (size_t i = 0; i < world->n_workers; i++)
            step_worker(world, &world->workers[i]);
    }
}

static void assert_each_run_counted_once(const Job *job)
{
    const PfBacklog *backlog = job->claimant.backlog;
    uint64_t total = 0;
    for (uint64_t i = 0; i < backlog->n_cells * backlog->runs.max; i++) {
        const bool needed = i % backlog->runs.max < runs_needed(backlog, i / backlog->runs.max);
        if (job->counted[i] != needed)
            cr_assert_fail("run %" G_GUINT64_FORMAT " counts %d times", i, job->counted[i]);
        total += needed;
    }
    cr_assert_eq(backlog->runs_done, total);
}

Test(scheduler, counts_every_run_exactly_once)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        World world = new_world(seed, seed == 0 ? 1000 : 1 + seed % 13, 0.04);
        Job jobs[2];
        for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++) {
            PfRuns runs = {.min = 1 + pf_random_below(&world.random, 70)};
            runs.max = runs.min + pf_random_below(&world.random, 200);
            const uint64_t n_cells = seed == 0 ? 3000 : 1 + pf_random_below(&world.random, 300);
            add_job(&world, &jobs[i], n_cells, runs, i == 0 ? 5e-3 : 1e-4);
        }
        for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++) {
            run_until_finished(&world, &jobs[i]);
            assert_each_run_counted_once(&jobs[i]);
            end_job(&world, &jobs[i]);
        }
        end_world(&world);
    }
}

Test(scheduler, shares_time_by_priority)
{
    World world = new_world(1, 4, 0);
    Job matrix, cheap, sweep;
    add_job(&world, &matrix, 100000, (PfRuns){8, 8}, 1e-2);
    add_job(&world, &cheap, 1000000, (PfRuns){8, 8}, 1e-3);
    add_job(&world, &sweep, 30000, (PfRuns){8, 8}, 1e-3);
    sweep.claimant.priority = 2;
    run_until_finished(&world, &sweep);
    const double share = 30000 * 8 * 1e-3 / 3;
    cr_assert_float_eq(matrix.claimant.backlog->runs_done * 1e-2, share, share / 10);
    cr_assert_float_eq(cheap.claimant.backlog->runs_done * 1e-3, share, share / 10);
    end_job(&world, &matrix);
    end_job(&world, &cheap);
    end_job(&world, &sweep);
    end_world(&world);
}

Test(scheduler, gives_a_stalled_workers_tasks_to_idle_ones)
{
    World world = new_world(2, 2, 0);
    Job job;
    add_job(&world, &job, 50, (PfRuns){4, 4}, 1e-3);
    cr_assert_not_null(pf_scheduler_lease(world.scheduler, &world.workers[0].hand, false, 0));
    run_until_finished(&world, &job);
    cr_assert_lt(world.now, 2);
    assert_each_run_counted_once(&job);
    end_job(&world, &job);
    end_world(&world);
}
