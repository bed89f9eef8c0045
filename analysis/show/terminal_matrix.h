/* A matrix as text: coloured in a terminal, and plain elsewhere or with NO_COLOR. */
#pragma once

#include "analysis/matrix/matrix.h"

#include <stdio.h>

void pf_print_matrix(FILE *out, const PfMatrix *matrix);
