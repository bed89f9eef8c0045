/* The job that `init explore --level` writes. */
#pragma once

#include "analysis/level/describe/inspection.h"

/**
 * Returns a commented job for a file in @folder. What the map makes plain is filled in; for the
 * rest, the candidates stand ready in comments.
 */
char *pf_starter_job(const PfInspection *inspection, const char *folder);
