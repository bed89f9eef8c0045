/* The manual's recipes, as they are printed. */
#pragma once

#include "tests/support/sandbox.h"

/** The first fenced block after the text @heading. */
const char *block_of(const char *page, const char *heading);

/** Runs the first block of docs/@name.md with fewer runs, in a new folder that has the examples. */
void run_opening_commands(const char *name);
