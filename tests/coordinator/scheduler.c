/* The scheduler against simulated workers that vanish, stall, stop short and answer twice. */
#include "coordinator/scheduler/scheduler.h"

#include "common/base/random.h"

#include <criterion/criterion.h>

typedef struct {
    PfSchedulerJob scheduled;
    double seconds_per_run;
    uint8_t *counted; /* For each run of each cell. */
} Job;

typedef struct {
    uint64_t lease;
    double due;
} Task;

typedef struct {
    PfSchedulerWorker scheduled;
    GArray *tasks;
} Worker;

typedef struct {
    PfScheduler *scheduler;
    PfRandom random;
    Worker *workers;
    size_t n_workers;
    GHashTable *offers;
    double now, mishap; /* The chance of each kind of mishap for each task. */
    uint64_t n_processes;
    const char *user; /* Of the next job. */
} World;

/* The runs after which a cell is settled: one, two or three rounds. */
static uint32_t runs_needed(const PfBacklog *backlog, uint64_t cell)
{
    return MIN(backlog->runs.min << cell % 3, backlog->runs.max);
}

/* Some come back as the same process, having only lost their connection. */
static void join(World *world, Worker *worker)
{
    const uint64_t process = worker->scheduled.process;
    worker->scheduled = (PfSchedulerWorker){
        .process =
            process != 0 && pf_random_below(&world->random, 2) ? process : ++world->n_processes,
        .threads = 1 + pf_random_below(&world->random, 3),
        .offers = world->offers};
    g_array_set_size(worker->tasks, 0);
    pf_scheduler_add_worker(world->scheduler, &worker->scheduled);
}

static World new_world(uint64_t seed, size_t n_workers, double mishap)
{
    World world = {pf_scheduler_new(),
                   pf_random_stream(seed, 0, 0),
                   g_new0(Worker, n_workers),
                   n_workers,
                   g_hash_table_new(g_str_hash, g_str_equal),
                   .mishap = mishap,
                   .user = "ann"};
    g_hash_table_add(world.offers, "model");
    for (size_t i = 0; i < n_workers; i++) {
        world.workers[i].tasks = g_array_new(FALSE, FALSE, sizeof(Task));
        join(&world, &world.workers[i]);
    }
    return world;
}

static void end_world(World *world)
{
    for (size_t i = 0; i < world->n_workers; i++) {
        pf_scheduler_remove_worker(world->scheduler, &world->workers[i].scheduled, false, 0);
        g_array_unref(world->workers[i].tasks);
    }
    pf_scheduler_free(world->scheduler);
    g_hash_table_unref(world->offers);
    g_free(world->workers);
}

static void add_job(World *world, Job *job, uint64_t n_cells, PfRuns runs, double seconds_per_run)
{
    *job = (Job){{job,
                  {.offer = "model"},
                  pf_backlog_new(n_cells, runs),
                  world->user,
                  .max_cells = 500,
                  .max_runs = 1 << 20,
                  .may_race = true},
                 seconds_per_run,
                 g_malloc0(n_cells * runs.max)};
    pf_scheduler_add_job(world->scheduler, &job->scheduled);
}

static void end_job(World *world, Job *job)
{
    pf_scheduler_remove_job(world->scheduler, &job->scheduled);
    pf_backlog_free(job->scheduled.backlog);
    g_free(job->counted);
}

static bool befalls(World *world)
{
    return pf_random_unit(&world->random) < world->mishap;
}

static uint64_t count_runs(Job *job, PfWork work, bool record)
{
    const PfBacklog *backlog = job->scheduled.backlog;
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
    PfLease *lease = pf_scheduler_find(world->scheduler, &worker->scheduled, id);
    if (lease == NULL || befalls(world)) {
        pf_scheduler_release(world->scheduler, &worker->scheduled, id);
        return;
    }
    Job *job = lease->job->data;
    PfBacklog *backlog = job->scheduled.backlog;
    PfWork done = lease->work;
    if (befalls(world))
        done = (PfWork){done.cell, done.n_cells / 2, done.first_run, MIN(done.n_runs, 1)};
    const uint64_t runs = count_runs(job, done, true), played = MAX(runs, 1);
    const PfTaskOutcome report = {done, runs, played, (double)played * job->seconds_per_run, 100};
    if (pf_scheduler_settle(world->scheduler, &worker->scheduled, lease, &report))
        pf_backlog_decide(backlog, done.cell,
                          pf_backlog_runs_of(backlog, done.cell) >=
                              runs_needed(backlog, done.cell));
}

static void step_worker(World *world, Worker *worker)
{
    for (guint i = worker->tasks->len; i-- > 0;) {
        const Task task = g_array_index(worker->tasks, Task, i);
        if (task.due > world->now)
            continue;
        if (befalls(world)) {
            pf_scheduler_remove_worker(world->scheduler, &worker->scheduled, true, world->now);
            join(world, worker);
            break;
        }
        answer(world, worker, task.lease);
        if (!befalls(world)) /* Otherwise it answers again. */
            g_array_remove_index(worker->tasks, i);
    }
    for (int ahead = 0; ahead <= 1; ahead++) {
        const PfLease *lease;
        while (
            (lease = pf_scheduler_lease(world->scheduler, &worker->scheduled, ahead, world->now))) {
            Job *job = lease->job->data;
            if (pf_work_is_slice(lease->work))
                assert_is_node(job->scheduled.backlog, lease->work);
            const double seconds =
                (double)count_runs(job, lease->work, false) * job->seconds_per_run;
            const Task task = {lease->id, world->now + (befalls(world) ? 40 : seconds)};
            g_array_append_val(worker->tasks, task);
        }
    }
}

static void run_until_finished(World *world, const Job *job)
{
    for (const double end = world->now + 3600; !pf_scheduler_is_finished(&job->scheduled);) {
        if (world->now > end)
            cr_assert_fail("the job never ends: %u leases are out, and %u idle",
                           job->scheduled.out.length, job->scheduled.idle.length);
        world->now += 0.05;
        for (size_t i = 0; i < world->n_workers; i++)
            step_worker(world, &world->workers[i]);
    }
}

static void assert_each_run_counted_once(const Job *job)
{
    const PfBacklog *backlog = job->scheduled.backlog;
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
            GArray *preview = g_array_new(FALSE, FALSE, sizeof(uint64_t));
            g_array_append_vals(preview, (uint64_t[]){n_cells / 2, 0, n_cells / 2}, 3);
            if (seed % 2 == 0)
                pf_backlog_spread(jobs[i].scheduled.backlog, preview);
            else
                g_array_unref(preview);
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
    sweep.scheduled.priority = 2;
    run_until_finished(&world, &sweep);
    const double share = 30000 * 8 * 1e-3 / 3;
    cr_assert_float_eq(matrix.scheduled.backlog->runs_done * 1e-2, share, share / 10);
    cr_assert_float_eq(cheap.scheduled.backlog->runs_done * 1e-3, share, share / 10);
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
    cr_assert_not_null(pf_scheduler_lease(world.scheduler, &world.workers[0].scheduled, false, 0));
    run_until_finished(&world, &job);
    cr_assert_lt(world.now, 2);
    assert_each_run_counted_once(&job);
    end_job(&world, &job);
    end_world(&world);
}

Test(scheduler, shares_time_between_people_first)
{
    World world = new_world(1, 4, 0);
    Job jobs[4];
    for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++) {
        world.user = i == 0 ? "bo" : "ann";
        add_job(&world, &jobs[i], 30000, (PfRuns){8, 8}, 1e-3);
    }
    jobs[1].scheduled.priority = 3;
    run_until_finished(&world, &jobs[0]);
    const double shares[] = {1, 4.0 / 6, 1.0 / 6, 1.0 / 6};
    for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++) {
        cr_assert_float_eq(jobs[i].scheduled.backlog->runs_done / 240000.0, shares[i], 0.03);
        end_job(&world, &jobs[i]);
    }
    end_world(&world);
}

Test(scheduler, races_only_jobs_that_allow_it)
{
    World world = new_world(2, 2, 0);
    Job job;
    add_job(&world, &job, 1, (PfRuns){1, 1}, 1e-3);
    job.scheduled.may_race = false;
    cr_assert(pf_scheduler_lease(world.scheduler, &world.workers[0].scheduled, false, 0));
    cr_assert_null(pf_scheduler_lease(world.scheduler, &world.workers[1].scheduled, false, 1e6));
    end_job(&world, &job);
    end_world(&world);
}

Test(scheduler, a_worker_that_comes_back_was_not_killed_by_its_task)
{
    World world = new_world(3, PF_MAX_LOSSES + 1, 0);
    Job job;
    add_job(&world, &job, 1, (PfRuns){1, 1}, 1e-3);
    for (size_t i = 0; i < world.n_workers; i++) {
        PfSchedulerWorker *worker = &world.workers[i].scheduled;
        const PfLease *lease = pf_scheduler_lease(world.scheduler, worker, false, 0);
        pf_scheduler_remove_worker(world.scheduler, worker, true, 0);
        cr_assert_eq(lease->n_losses, 1);
        *worker = (PfSchedulerWorker){worker->process, 1, .offers = world.offers};
        pf_scheduler_add_worker(world.scheduler, worker);
        cr_assert_eq(lease->n_losses, 0);
    }
    end_job(&world, &job);
    end_world(&world);
}

Test(scheduler, wide_runs_fit_their_worker_and_are_not_starved)
{
    World world = new_world(4, 1, 0);
    PfSchedulerWorker *worker = &world.workers[0].scheduled;
    pf_scheduler_remove_worker(world.scheduler, worker, false, 0);
    *worker = (PfSchedulerWorker){1, .threads = 8, .memory = 1000, .offers = world.offers};
    pf_scheduler_add_worker(world.scheduler, worker);
    Job wide, narrow;
    add_job(&world, &wide, 20, (PfRuns){1, 1}, 2);
    add_job(&world, &narrow, 100000, (PfRuns){1, 1}, 2);
    wide.scheduled.needs.memory = 1001;
    cr_assert_eq(pf_scheduler_count_able(world.scheduler, &wide.scheduled, 0), 0);
    wide.scheduled.needs.memory = 600;
    cr_assert_eq(pf_scheduler_slots(worker, &wide.scheduled), 5);
    run_until_finished(&world, &wide);
    cr_assert_lt(narrow.scheduled.backlog->runs_done, 200);
    end_job(&world, &wide);
    end_job(&world, &narrow);
    end_world(&world);
}
