/* Runs a playtest's job here or on a service, and drops it as soon as the drawing has changed. */
#pragma once

#include "client/compile/compile.h"
#include "client/farm/remote.h"
#include "common/result/reader.h"

/** @remote is NULL to play here, on a thread for each cell. It leaves no file and no job behind. */
PfResult *pf_playtest_run(const PfCompiled *compiled, PfRemote *remote, const gint *cancelled,
                          GError **error);
