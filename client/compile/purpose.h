/* Refuses a job that could only mislead, such as one in which nobody ever meets an enemy. */
#pragma once

#include "client/compile/compile.h"

/** Fails if the model has the same objection to every cell. @path is the job's file. */
bool pf_check_purpose(const PfCompiled *compiled, const char *path, GError **error);
