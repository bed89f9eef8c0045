/* A log as the events that a replay of explore gives, as far as the log knows them. */
#pragma once

#include "common/model/run.h"
#include "models/logs/sim/archive.h"

void pf_tell_log(PfTrace *trace, const PfArchive *archive, const PfLog *log);
