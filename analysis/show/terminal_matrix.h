/* A matrix on standard output: coloured in a terminal, and plain elsewhere or with NO_COLOR. */
#pragma once

#include "analysis/matrix/matrix.h"

PfViewRoom pf_terminal_room(void);

void pf_print_matrix(const PfMatrix *matrix);
