/* Writes a result's job and files back out. */
#pragma once

#include "common/result/reader.h"

/** @folder must be new or empty. Returns the path of the job file. */
char *pf_unpack(const PfResult *result, const char *folder, GError **error);
