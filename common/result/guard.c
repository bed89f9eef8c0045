#include "common/result/guard.h"

#include <hdf5.h>

enum { LEAST_SECONDS = 4, VALUES_PER_SECOND = 1000000 };

static PfReadWatcher watch;
static _Thread_local unsigned depth;

void pf_result_watch_reads(PfReadWatcher watcher)
{
    watch = watcher;
}

PfGuard pf_guard_start(const char *path, size_t n_values)
{
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL); /* Each thread prints errors until it is told not to. */
    const PfGuard guard = {depth++ == 0};
    if (guard.is_outermost && watch != NULL)
        watch(path, LEAST_SECONDS + (unsigned)(n_values / VALUES_PER_SECOND));
    return guard;
}

void pf_guard_end(PfGuard *guard)
{
    depth--;
    H5Eclear2(H5E_DEFAULT); /* A thread that ends would leak its last errors. */
    if (guard->is_outermost && watch != NULL)
        watch(NULL, 0);
}
