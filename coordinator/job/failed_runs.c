#include "coordinator/job/failed_runs.h"

#include "common/job/failures.h"

typedef struct {
    uint64_t cell; /* First, as the key. */
    GArray *runs;  /* Of uint32_t, in order. */
    uint64_t n_counted;
} Cell;

static int compare_cells(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void free_cell(void *cell)
{
    g_array_unref(((Cell *)cell)->runs);
    g_free(cell);
}

PfFailedRuns pf_failed_runs_new(void)
{
    return (PfFailedRuns){g_tree_new_full(compare_cells, NULL, NULL, free_cell), 0, 0};
}

void pf_failed_runs_clear(PfFailedRuns *failed)
{
    g_clear_pointer(&failed->cells, g_tree_unref);
}

static uint32_t run_at(const Cell *cell, guint index)
{
    return g_array_index(cell->runs, uint32_t, index);
}

static guint count_before(const Cell *cell, uint32_t run)
{
    guint low = 0;
    for (guint high = cell->runs->len; low < high;) {
        const guint middle = (low + high) / 2;
        if (run_at(cell, middle) < run)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t pf_failed_runs_add(PfFailedRuns *failed, uint64_t cell, uint32_t run)
{
    Cell *found = g_tree_lookup(failed->cells, &cell);
    if (found == NULL) {
        found = g_new(Cell, 1);
        *found = (Cell){cell, g_array_new(FALSE, FALSE, sizeof(uint32_t)), 0};
        g_tree_insert(failed->cells, found, found);
    }
    const guint index = count_before(found, run);
    if (index < found->runs->len && run_at(found, index) == run)
        return index;
    g_array_insert_val(found->runs, index, run);
    failed->n_given_up +=
        run < PF_GIVE_UP_RUNS && count_before(found, PF_GIVE_UP_RUNS) == PF_GIVE_UP_RUNS;
    return index;
}

/* The first cell with failures at or after @number, if it is among those of @work. */
static Cell *next_in(const PfFailedRuns *failed, PfWork work, uint64_t number)
{
    GTreeNode *node = g_tree_lower_bound(failed->cells, &number);
    Cell *cell = node == NULL ? NULL : g_tree_node_value(node);
    return cell != NULL && cell->cell - work.cell < pf_work_cells(work) ? cell : NULL;
}

#define FOR_EACH_CELL(each, failed, work)                          \
    for (Cell * (each) = next_in(failed, work, (work).cell); each; \
         (each) = next_in(failed, work, (each)->cell + 1))

/* Slices come in any order. While a cell may yet be given up, its later failures do not count. */
void pf_failed_runs_recount(PfFailedRuns *failed, const PfBacklog *backlog, PfWork work)
{
    FOR_EACH_CELL (cell, failed, work) {
        const bool may_be_given_up = count_before(cell, PF_GIVE_UP_RUNS) == PF_GIVE_UP_RUNS ||
                                     (pf_backlog_is_sliced(backlog, cell->cell) &&
                                      pf_backlog_runs_of(backlog, cell->cell) <= cell->runs->len);
        failed->n_counted -= cell->n_counted;
        cell->n_counted = may_be_given_up ? MIN(cell->runs->len, PF_GIVE_UP_RUNS) : cell->runs->len;
        failed->n_counted += cell->n_counted;
    }
}

static void append_runs(const Cell *cell, uint32_t from, uint32_t to, GArray *ids)
{
    for (guint i = count_before(cell, from); i < cell->runs->len && run_at(cell, i) < to; i++) {
        const PfRunId id = {PROTOBUF_C_MESSAGE_INIT(&pf_run_id__descriptor), cell->cell,
                            run_at(cell, i)};
        g_array_append_val(ids, id);
    }
}

void pf_failed_runs_list(const PfFailedRuns *failed, PfWork work, GArray *ids)
{
    FOR_EACH_CELL (cell, failed, work) {
        append_runs(cell, 0, PF_GIVE_UP_RUNS, ids);
        append_runs(cell, MAX(work.first_run, PF_GIVE_UP_RUNS),
                    pf_work_is_slice(work) ? work.first_run + work.n_runs : UINT32_MAX, ids);
    }
}
