/*
 * The findings of the explore model.
 *
 *   examine.c   splits a result into variants, and holds the table of families
 *   variant.h     one variant: its rules, and what its players did
 *   floor.h      a level's floor, and distances over it
 *   families/   one file for each family of findings
 */
#pragma once

#include "analysis/findings/context.h"

void pf_examine_levels(PfFindingsContext *context);
