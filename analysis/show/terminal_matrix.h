/* A matrix on standard output: coloured in a terminal, and plain elsewhere or with NO_COLOR. */
#pragma once

#include "analysis/matrix/matrix.h"

void pf_print_matrix(const PfMatrix *matrix);
