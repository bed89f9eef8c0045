/* Changing a parameter by "+5", "-=2" or "x1.5", instead of replacing it. */
#pragma once

#include "common/model/setup.h"

typedef struct {
    PfOperation operation;
    double operand;
} PfChange;

/** Returns false if @text is a plain value. "=0" sets, and "+10%" multiplies by 1.1. */
bool pf_change_parse(const char *text, PfChange *change);

/** The number that @operation on the parameter @index changes: itself, a part of it, or -1. */
int pf_change_target(const PfSetup *setup, int index, PfOperation operation);

/** The parameter that @index inherits its value from, or -1. */
int pf_change_inherited(const PfSetup *setup, int index);

/** Whole numbers are rounded. Adding to a @value that is not set starts from 0. */
double pf_change_apply(const PfParameter *parameter, PfChange change, double value);

/** Sets or changes @values as @given says of the parameter @index. Passes over a text. */
bool pf_change_assign(const PfSetup *setup, int index, PfAssignment given, double *values,
                      GError **error);

/** Whether a scale axis with this lower-case @pattern multiplies @parameter. */
bool pf_scale_matches(const char *pattern, const PfParameter *parameter);
