/* A subcommand: its help, its options and what it does. */
#pragma once

#include "common/base/error.h"

#include <stdio.h>

enum { PF_COMMAND_MAX_OPTION_TABLES = 8 };

/** What the program hands to a command of a model. */
typedef struct {
    char **operands; /* NULL-terminated. */
    FILE *out;
    const struct PfModelTools *const *tools; /* Of all models; NULL-terminated. */
} PfToolCall;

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

    /** Instead of run, for a command that lives in a model's folder. */
    bool (*run_tool)(const PfToolCall *call, GError **error);
    bool stops_in_order; /* A stop signal then only sets pf_stop_requested. */

    /** Instead of run: commands of its own, as in `encounter estimate`. NULL-terminated. */
    const struct PfCommand *const *commands;
} PfCommand;

/** --force, for every command that writes a file. */
extern const GOptionEntry pf_force_options[];
