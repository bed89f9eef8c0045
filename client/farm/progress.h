/* A job's progress in words, for the log. */
#pragma once

#include "proto/wire.pb-c.h"

#include <stdbool.h>

typedef struct {
    bool quiet;
    bool is_shown;
    double shown_at;
} PfProgressLine;

PfProgressLine pf_progress_start(bool quiet);
void pf_progress_show(PfProgressLine *progress, const PfJobStatus *status);
void pf_progress_end(PfProgressLine *progress);

/** Warns of whatever makes the result of a job that is done less than it seems. */
void pf_progress_warn(const PfJobStatus *status);

/** Such as "42%  1,200,000 runs  310,000 runs/s  2 workers  5.1 s left". */
char *pf_progress_text(const PfJobStatus *status);
