/* Runs a second, smoothed. */
#pragma once

#include <glib.h>
#include <stdint.h>

#define PF_RATE_MEMORY_SECONDS 5.0

typedef struct {
    uint64_t total, total_at_mark;
    double marked_at, per_second;
} PfRate;

static inline void pf_rate_update(PfRate *rate, double now)
{
    const double seconds = now - rate->marked_at;
    if (seconds <= 0)
        return;
    const double latest = (double)(rate->total - rate->total_at_mark) / seconds;
    const double weight = rate->total_at_mark == 0 ? 1 : MIN(seconds / PF_RATE_MEMORY_SECONDS, 1);
    rate->per_second += (latest - rate->per_second) * weight;
    if (rate->total > 0) { /* Until the first run ends, its time is still being counted. */
        rate->total_at_mark = rate->total;
        rate->marked_at = now;
    }
}
