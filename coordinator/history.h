/* The farm's size and throughput over time, since the coordinator started. */
#pragma once

#include "proto/wire.pb-c.h"

enum { PF_HISTORY_SAMPLES = 512 };

/** Starts as zeros. When it is full, neighbours are merged and samples come half as often. */
typedef struct {
    PfSample samples[PF_HISTORY_SAMPLES];
    size_t count;
    unsigned n_halvings;
    uint64_t runs_at_mark;
    double marked_at;
} PfHistory;

/** Call it about once a second. @runs is the total so far. */
void pf_history_note(PfHistory *history, uint64_t runs, uint32_t workers, uint32_t threads);

void pf_history_list(const PfHistory *history, PfStatus *status);
