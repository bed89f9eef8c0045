/* The options of every command that takes a job file. */
#pragma once

#include "client/compile/compile.h"

extern const GOptionEntry pf_job_options[];

const PfOverrides *pf_job_overrides(void);

/** Compiles the job at @path with those options, for the models of this process. */
PfCompiled *pf_compile_operand(const char *path, GError **error);
