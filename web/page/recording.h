/* A run's events as pages replay them: the Recording of web/assets/shared/replay/recording.js. */
#pragma once

#include "common/model/run.h"

#include <jansson.h>

/** Give a run its `trace`. */
typedef struct PfRecording PfRecording;
struct PfRecording {
    PfTrace trace;
    json_t *columns; /* {time: [...], kind: [...], ...}, with an entry for each event. */
    size_t n_events; /* Those past PF_RECORDING_MAX_EVENTS are counted, and not kept. */
    const PfEventField *fields;
};

enum { PF_RECORDING_MAX_EVENTS = 500000 };

PfRecording *pf_recording_new(const PfEventField *fields);
void pf_recording_free(PfRecording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfRecording, pf_recording_free)
