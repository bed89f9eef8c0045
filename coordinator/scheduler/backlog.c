#include "coordinator/scheduler/backlog.h"

#include "coordinator/scheduler/ranges.h"

#include <math.h>

/* Beyond this many gaps, no more are made. */
enum { MAX_FREE_RANGES = 4096 };
#define GOLDEN_RATIO 0.6180339887498949

typedef struct {
    uint64_t cell; /* First, as the key in open_cells. */
    uint32_t round_start, round_end;
    uint32_t runs_done;
    GArray *free_runs;
    GList link; /* In with_free_runs, while there are some. */
} OpenCell;

static void free_open_cell(void *open)
{
    g_array_unref(((OpenCell *)open)->free_runs);
    g_free(open);
}

PfBacklog *pf_backlog_new(uint64_t n_cells, PfRuns runs)
{
    PfBacklog *backlog = g_new(PfBacklog, 1);
    *backlog = (PfBacklog){
        .n_cells = n_cells,
        .runs = runs,
        .free_cells = pf_ranges_new(),
        .open_cells = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_open_cell)};
    pf_ranges_add(backlog->free_cells, (PfRange){0, n_cells});
    return backlog;
}

void pf_backlog_free(PfBacklog *backlog)
{
    if (backlog == NULL)
        return;
    g_hash_table_unref(backlog->open_cells);
    g_array_unref(backlog->free_cells);
    g_clear_pointer(&backlog->preview, g_array_unref);
    g_free(backlog);
}

void pf_backlog_spread(PfBacklog *backlog, GArray *preview)
{
    backlog->preview = preview;
}

bool pf_backlog_has_free_work(const PfBacklog *backlog)
{
    return backlog->with_free_runs.length > 0 || backlog->free_cells->len > 0;
}

double pf_backlog_runs_per_cell(const PfBacklog *backlog)
{
    if (backlog->cells_done == 0)
        return backlog->runs.min;
    return (double)(backlog->runs_done - backlog->runs_in_open_cells) / (double)backlog->cells_done;
}

double pf_backlog_runs_left(const PfBacklog *backlog)
{
    const double cells_left = (double)(backlog->n_cells - backlog->cells_done);
    const double started = (double)backlog->runs_in_open_cells;
    const double left = cells_left * pf_backlog_runs_per_cell(backlog) - started;
    return left > 0 ? left : started / 2; /* The open cells have outlasted the average. */
}

static void free_runs(PfBacklog *backlog, OpenCell *open, uint64_t from, uint64_t to)
{
    if (open->free_runs->len == 0)
        g_queue_push_tail_link(&backlog->with_free_runs, &open->link);
    pf_ranges_add(open->free_runs, (PfRange){from, to});
}

static void start_round(PfBacklog *backlog, OpenCell *open)
{
    open->round_start = open->round_end;
    open->round_end = pf_round_end(backlog->runs, open->round_start);
    free_runs(backlog, open, open->round_start, open->round_end);
}

void pf_backlog_slice(PfBacklog *backlog, uint64_t cell)
{
    if (!pf_ranges_remove(backlog->free_cells, (PfRange){cell, cell + 1}))
        return;
    OpenCell *open = g_new(OpenCell, 1);
    *open = (OpenCell){.cell = cell, .free_runs = pf_ranges_new(), .link.data = open};
    g_hash_table_add(backlog->open_cells, open);
    start_round(backlog, open);
}

bool pf_backlog_claim(PfBacklog *backlog, PfWork work)
{
    if (!pf_work_is_slice(work))
        return pf_ranges_remove(backlog->free_cells,
                                (PfRange){work.cell, work.cell + work.n_cells});
    pf_backlog_slice(backlog, work.cell);
    OpenCell *open = g_hash_table_lookup(backlog->open_cells, &work.cell);
    if (open != NULL && work.first_run == 0 && open->round_start == 0 &&
        work.n_runs > open->round_end) {
        free_runs(backlog, open, open->round_end, work.n_runs); /* Rounds of an earlier job. */
        open->round_end = work.n_runs;
    }
    const PfRange runs = {work.first_run, (uint64_t)work.first_run + work.n_runs};
    if (open == NULL || !pf_ranges_remove(open->free_runs, runs))
        return false;
    if (open->free_runs->len == 0)
        g_queue_unlink(&backlog->with_free_runs, &open->link);
    return true;
}

/* The largest node of the round's tree that starts at its first free run, is free and is wanted. */
static PfWork next_slice(const OpenCell *open, uint32_t wanted)
{
    const PfRange free = pf_ranges_first(open->free_runs);
    const uint64_t offset = free.from - open->round_start, length = free.to - free.from;
    const bool reaches_end = free.to == open->round_end;
    uint64_t size = 1;
    while (2 * size <= wanted && offset % (2 * size) == 0 && (reaches_end || 2 * size <= length))
        size *= 2;
    return (PfWork){open->cell, 0, (uint32_t)free.from, (uint32_t)MIN(size, length)};
}

/* Returns the next cell of the preview that is still untouched, or an empty range. */
static PfRange next_of_preview(PfBacklog *backlog)
{
    while (backlog->preview != NULL && backlog->preview->len > 0 && backlog->free_cells->len > 0) {
        const uint64_t cell = g_array_index(backlog->preview, uint64_t, backlog->preview->len - 1);
        g_array_set_size(backlog->preview, backlog->preview->len - 1);
        if (pf_ranges_from(backlog->free_cells, cell).from == cell)
            return (PfRange){cell, cell + 1};
    }
    return (PfRange){0};
}

static PfRange next_free_cells(PfBacklog *backlog)
{
    if (backlog->preview == NULL || backlog->free_cells->len > MAX_FREE_RANGES)
        return pf_ranges_first(backlog->free_cells);
    backlog->position = fmod(backlog->position + GOLDEN_RATIO, 1);
    return pf_ranges_from(backlog->free_cells,
                          (uint64_t)(backlog->position * (double)backlog->n_cells));
}

/* Where work is spread, a cell goes to the back of the queue each time that its runs double. */
static PfWork take_slice(PfBacklog *backlog, OpenCell *open, uint32_t n_runs)
{
    const PfWork work = next_slice(open, n_runs);
    pf_backlog_claim(backlog, work);
    if (backlog->preview != NULL && open->free_runs->len > 0 &&
        g_bit_storage(work.first_run + work.n_runs) > g_bit_storage(work.first_run)) {
        g_queue_unlink(&backlog->with_free_runs, &open->link);
        g_queue_push_tail_link(&backlog->with_free_runs, &open->link);
    }
    return work;
}

PfWork pf_backlog_take(PfBacklog *backlog, uint32_t n_runs, uint32_t max_cells)
{
    PfRange free = next_of_preview(backlog);
    if (free.from == free.to && backlog->with_free_runs.length > 0)
        return take_slice(backlog, backlog->with_free_runs.head->data, n_runs);
    if (free.from == free.to)
        free = next_free_cells(backlog);

    const uint32_t wanted = MIN((uint32_t)(n_runs / pf_backlog_runs_per_cell(backlog)), max_cells);
    if (wanted == 0) {
        pf_backlog_slice(backlog, free.from);
        return take_slice(backlog, g_hash_table_lookup(backlog->open_cells, &free.from), n_runs);
    }
    const PfWork work = {.cell = free.from, .n_cells = (uint32_t)MIN(free.to - free.from, wanted)};
    pf_backlog_claim(backlog, work);
    return work;
}

void pf_backlog_put_back(PfBacklog *backlog, PfWork work)
{
    if (!pf_work_is_slice(work))
        pf_ranges_add(backlog->free_cells, (PfRange){work.cell, work.cell + work.n_cells});
    else if (work.n_runs > 0)
        free_runs(backlog, g_hash_table_lookup(backlog->open_cells, &work.cell), work.first_run,
                  work.first_run + work.n_runs);
}

bool pf_backlog_finish(PfBacklog *backlog, PfWork work, uint64_t n_runs)
{
    backlog->runs_done += n_runs;
    backlog->cells_done += work.n_cells;
    if (!pf_work_is_slice(work))
        return false;
    OpenCell *open = g_hash_table_lookup(backlog->open_cells, &work.cell);
    open->runs_done += work.n_runs;
    backlog->runs_in_open_cells += work.n_runs;
    if (open->runs_done < backlog->runs.max)
        return open->runs_done == open->round_end;
    pf_backlog_decide(backlog, work.cell, true);
    return false;
}

void pf_backlog_decide(PfBacklog *backlog, uint64_t cell, bool stop)
{
    OpenCell *open = g_hash_table_lookup(backlog->open_cells, &cell);
    if (!stop) {
        start_round(backlog, open);
        return;
    }
    backlog->cells_done++;
    backlog->runs_in_open_cells -= open->runs_done;
    g_hash_table_remove(backlog->open_cells, &cell);
}

uint32_t pf_backlog_runs_of(const PfBacklog *backlog, uint64_t cell)
{
    const OpenCell *open = g_hash_table_lookup(backlog->open_cells, &cell);
    return open == NULL ? 0 : open->runs_done;
}

bool pf_backlog_is_sliced(const PfBacklog *backlog, uint64_t cell)
{
    return g_hash_table_contains(backlog->open_cells, &cell);
}
