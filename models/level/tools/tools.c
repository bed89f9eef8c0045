/* What the level folder adds to the program. */
#include "models/tools.h"

extern const PfCommand pf_level_command;

const PfModelTools pf_level_tools = {.commands =
                                         (const PfCommand *const[]){&pf_level_command, NULL}};
