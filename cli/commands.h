/* Every subcommand. Each is defined in the file of its name. */
#pragma once

#include "cli/command.h"

/* Making and running jobs. */

/* The service. */

/* Reading results. */

/* Tools of single models. */
