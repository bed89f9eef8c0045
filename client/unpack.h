/* Writes a result's job and files back out. */
#pragma once

#include "common/result/evidence.h"

/** @folder must be new or empty. Returns the path of the job file. */
char *pf_unpack(const PfResult *result, const char *folder, GError **error);

/** Writes the files that were kept of @run into @folder, which is new or empty. */
bool pf_unpack_run(const PfKeptRun *run, const char *folder, GError **error);
