/* A coordinator's jobs and workers, for scripts and for the dashboard. */
#pragma once

#include "proto/wire.pb-c.h"

#include <jansson.h>

/** {"jobs": [...], "workers": [...]}, and any "history". docs/service.md lists the members. */
json_t *pf_status_json(const PfStatus *status);
