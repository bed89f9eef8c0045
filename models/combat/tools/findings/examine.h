/*
 * The findings of the combat model.
 *
 *   examine.c   the table of families
 *   families/   one file for each family of findings
 */
#pragma once

#include "analysis/findings/context.h"

void pf_examine_fights(PfFindingsContext *context);
