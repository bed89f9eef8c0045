/* Removes jobs that have ended, by age or by total size, where the coordinator's owner asks. */
#pragma once

#include "coordinator/jobs.h"

void pf_expire_jobs(PfJobs *jobs);
