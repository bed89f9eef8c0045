/* A coordinator's jobs and workers, for people and for scripts. */
#pragma once

#include "proto/wire.pb-c.h"

void pf_status_print(const PfStatus *status);

/** One line: {"jobs": [...], "workers": [...]}. */
void pf_status_print_json(const PfStatus *status);
