/* What the commands that manage jobs on a coordinator share. */
#pragma once

#include "client/farm/link_options.h"
#include "client/farm/remote.h"

extern const GOptionEntry pf_client_options[];

bool pf_client_is_quiet(void);

/** Makes a client from the options and, unless @id is NULL, reads @operand as a job's id. */
PfRemote *pf_client_connect(const char *operand, uint64_t *id, GError **error);
