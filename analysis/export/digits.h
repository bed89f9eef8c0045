/* The shortest decimal text of a double, some twenty times faster than printf finds it. */
#pragma once

#include "common/base/number.h"

/** Writes at most sizeof(PfNumberText) bytes and no NUL, and returns where they end. */
char *pf_write_digits(char *out, double value);
