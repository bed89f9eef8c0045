/* A job's progress on standard error: a bar on a terminal, and elsewhere a line now and then. */
#pragma once

#include "proto/wire.pb-c.h"

#include <stdbool.h>

typedef struct {
    bool quiet;
    bool is_drawn;
    double shown_at;
} PfProgress;

PfProgress pf_progress_start(bool quiet);
void pf_progress_show(PfProgress *progress, const PfJobStatus *status);
void pf_progress_end(PfProgress *progress);

/** Such as "42%  1,200,000 runs  310,000 runs/s  2 workers  5.1 s left". */
char *pf_progress_text(const PfJobStatus *status);
