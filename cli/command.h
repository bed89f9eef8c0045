/* A subcommand: its help, its options and what it does. */
#pragma once

#include "common/base/error.h"

enum { PF_COMMAND_MAX_OPTION_TABLES = 8 };

typedef struct PfCommand {
    const char *name;
    const char *operands; /* For the usage line, such as "MODEL [DIR]". */
    const char *summary;
    const char *example; /* Ends the help. */
    unsigned min_operands, max_operands;

    /** Take text as G_OPTION_ARG_FILENAME, which passes UTF-8 through in any locale. */
    const GOptionEntry *options[PF_COMMAND_MAX_OPTION_TABLES];

    /** @operands is NULL-terminated. The error's code becomes the exit status. */
    bool (*run)(char **operands, GError **error);

    /** Instead of run: commands of its own, as in `encounter estimate`. NULL-terminated. */
    const struct PfCommand *const *commands;
} PfCommand;

/** --force, for every command that writes a file. */
extern const GOptionEntry pf_force_options[];

/** Parses @arguments, which start with the command's name, runs it and returns the exit status. */
int pf_command_main(const PfCommand *command, const char *program, char **arguments);

/**
 * Runs the one of the NULL-terminated @commands that @arguments start with, or prints their list
 * under @about. Serves the program itself, and commands that have commands of their own.
 */
int pf_command_choose(const PfCommand *const *commands, const char *program, const char *about,
                      char **arguments);
