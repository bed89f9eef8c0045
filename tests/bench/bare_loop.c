/*
 * A job's runs on two threads with no farm around them: no tasks, sums, journal or file.
 *
 *   bare_loop JOB
 */
#include "cli/simulations.h"
#include "client/compile/compile.h"
#include "worker/cell_runner.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

static PfCompiled *compiled;
static PfLoadedJob *loaded;
static atomic_ullong next_cell;

static void *play(void *total)
{
    g_autoptr(PfCellRunner) runner = pf_cell_runner_new(loaded);
    double sum = 0;
    for (uint64_t cell; (cell = next_cell++) < compiled->layout->n_cells;) {
        PfThreadState *state = pf_cell_runner_seek_cell(runner, compiled->job, cell, NULL);
        pf_thread_state_prepare(state, NULL);
        for (uint32_t number = 0; number < compiled->layout->runs.max; number++) {
            PfRun run = {pf_random_stream(0, cell, number), .values = state->outputs,
                         .wanted = state->cached->wanted, .grids = state->grids};
            compiled->model->run(state->scratch, &run, NULL);
            sum += state->outputs[0];
        }
    }
    *(double *)total = sum;
    return NULL;
}

int main(int argc, char **argv)
{
    if (argc != 2 || !(compiled = pf_compile_file(argv[1], NULL, pf_builtin_models, NULL)))
        return 2;
    loaded = pf_loaded_job_of(compiled->model, compiled->job, NULL);
    double sums[2];
    pthread_t other;
    pthread_create(&other, NULL, play, &sums[0]);
    play(&sums[1]);
    pthread_join(other, NULL);
    printf("%g\n", sums[0] + sums[1]);
    return 0;
}
