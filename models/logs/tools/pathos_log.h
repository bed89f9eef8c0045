/* A run of explore, written as a PathOS v2 log. */
#pragma once

#include "models/level/sim/level.h"

#include "common/model/run.h"

enum { PF_LOG_N_MOTIVES = 8 };

typedef struct {
    PfTrace trace; /* Play the run with this. */
    const PfLevel *level;
    double motives[PF_LOG_N_MOTIVES];
    GString *rows;
    size_t n_samples;
    struct PfLogSample {
        double time, x, y, heading, health;
    } last; /* As of the latest event. */
} PfPathosLog;

PfPathosLog *pf_pathos_log_new(const PfLevel *level);
bool pf_pathos_log_save(const PfPathosLog *log, const char *path, GError **error);
void pf_pathos_log_free(PfPathosLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfPathosLog, pf_pathos_log_free)
