/* Parsing a command line, printing its help, and running it. */
#pragma once

#include "common/base/command.h"

/** Lets commands of models run. Without this call there are none. */
void pf_command_set_tools(const struct PfModelTools *const *tools);

/** Parses @arguments, which start with the command's name, runs it and returns the exit status. */
int pf_command_main(const PfCommand *command, const char *program, char **arguments);

/**
 * Runs the one of the NULL-terminated @commands that @arguments start with, or prints their list
 * under @about. Serves the program itself, and commands that have commands of their own.
 */
int pf_command_choose(const PfCommand *const *commands, const char *program, const char *about,
                      char **arguments);
