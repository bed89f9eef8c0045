/* A log as the events that a replay of explore gives, as far as the log knows them. */
#pragma once

#include "common/model/run.h"
#include "models/logs/sim/log_set.h"

void pf_tell_log(PfTrace *trace, const PfLogSet *log_set, const PfLog *log);
