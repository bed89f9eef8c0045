/* Results made by the real farm, and Python to check what the commands make of them. */
#pragma once

#include "tests/support/sandbox.h"

/** Writes @job to NAME.yaml and runs it to NAME.h5. */
void run_job(const char *name, const char *job);

/** Makes small.h5: player (2) by heroes.knight.attack (3) by enemies.brute (4), at 32 runs. */
void run_small_job(void);

/** Makes level.h5: a small level at two values of curiosity, with a grid and a vector. */
void run_level_job(void);

/**
 * Runs @script, which must succeed. It has csv, h5py, json and np; `playfarm(line)`, which returns
 * standard output; `table(line)`, which parses that as CSV; and `close(a, b)`, which asserts.
 */
void check_in_python(const char *script);
