/* Plays the runs of a program's cells. Each thread has its own. */
#pragma once

#include "worker/seat.h"

typedef struct PfPlayer PfPlayer;

PfPlayer *pf_player_new(PfProgram *program);
void pf_player_free(PfPlayer *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfPlayer, pf_player_free)

PfProgram *pf_player_program(const PfPlayer *player);

/** Moves to the cell that has these @rows, one for each axis. The seat lasts until the next move.
 */
PfSeat *pf_player_seek(PfPlayer *player, const double *const *rows, GError **error);

/** Likewise, to @cell of the whole @job that the program was made from. */
PfSeat *pf_player_seek_cell(PfPlayer *player, const PfJob *job, uint64_t cell, GError **error);

/** Fills in the layout's n_bounds @bounds for the cell. */
bool pf_player_bounds(PfPlayer *player, PfBounds *bounds, GError **error);

/**
 * Plays run number @run, and returns its values in the layout's order, with NaN for those left out.
 * Grids add up in the seat. @n_following and @trace are as in PfRun.
 */
const double *pf_player_run(PfPlayer *player, uint32_t run, uint32_t n_following, PfTrace *trace,
                            GError **error);
