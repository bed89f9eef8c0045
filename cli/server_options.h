/* The options of every command that workers can join. */
#pragma once

#include "coordinator/server.h"

extern const GOptionEntry pf_server_options[];

PfServerOptions pf_chosen_server(void);
