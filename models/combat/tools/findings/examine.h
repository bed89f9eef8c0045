/*
 * The findings of the combat model.
 *
 *   examine.c   the table of families
 *   matchups.h  a measure of every cell, and its averages along an axis
 *   steps.h    an axis, as steps from less to more
 *   families/   one file for each family of findings
 */
#pragma once

#include "analysis/findings/context.h"

void pf_examine_fights(PfFindingsContext *context);
