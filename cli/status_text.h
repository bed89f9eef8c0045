/* A coordinator's jobs and workers, for people. */
#pragma once

#include "proto/wire.pb-c.h"

void pf_status_print(const PfStatus *status);
