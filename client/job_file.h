/* A job file as a tree, with the command line's changes made and its parameters flattened. */
#pragma once

#include "common/input/node.h"

/** Each is NULL when absent. */
typedef struct {
    char **sets;   /* "PATH=VALUE" */
    char **sweeps; /* "PATH=A,B,C" or "PATH=FROM:TO:STEP" */
    char *runs;
    char *seed;
    char *overlay; /* A file whose keys are laid over the job's, before the others. */
    char *max_failures;
} PfOverrides;

/** Reads the job at @path, which is "-" for standard input. @overrides may be NULL. */
PfNode *pf_job_file_read(const char *path, const PfOverrides *overrides, GError **error);

/** Likewise from text. @path is for messages, and for finding the files that the job names. */
PfNode *pf_job_file_parse(GBytes *text, const char *path, const PfOverrides *overrides,
                          GError **error);

/** Appends the values under @node to @flat, keyed by dotted paths. Lists are joined with ", ". */
bool pf_flatten(const PfNode *node, PfNode *flat, GError **error);

/** The text of a value, or of a list of values joined with ", ". */
char *pf_node_joined(const PfNode *node, GError **error);

/** The options that would make the same changes, quoted for a shell, each after a blank. */
char *pf_overrides_text(const PfOverrides *overrides);
