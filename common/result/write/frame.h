/* All of a result that is known before any run: attributes, inputs, axes and empty datasets. */
#pragma once

#include "common/result/write/plan.h"
#include "common/result/write/stream.h"

typedef struct {
    PfStream *runs;
    PfStream *(*parts)[PF_N_PARTS]; /* For each field; NULL for a part that it lacks. */
    PfStream *failed_runs;          /* Only for a user's simulator. */
} PfFrame;

PfFrame pf_frame_build(PfStore *store, PfChunker *chunker, const PfJob *job,
                       const PfLayout *layout);
