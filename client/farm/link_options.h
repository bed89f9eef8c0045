/* The options of every command that connects to a coordinator. */
#pragma once

#include "common/net/link.h"

extern const GOptionEntry pf_link_options[];

/** With the environment standing in for options that were not given. */
const PfLinkOptions *pf_chosen_link(void);
