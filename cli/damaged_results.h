/* A result so damaged that it crashes or hangs HDF5 is refused like any other. */
#pragma once

/** From now on, such a file ends the program with one line and exit status 2. */
void pf_catch_damaged_results(void);
