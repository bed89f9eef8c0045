/* One thread's memory for one scene: the model's scratch, the bound values and the grids. */
#pragma once

#include "worker/program.h"

typedef struct {
    PfProgram *program;
    const PfScene *scene;
    double *key; /* The structural values that chose the scene. */
    void *scratch;

    double *values; /* Of the parameters, for the bound cell. */
    double *bound;  /* Of the swept ones, as the model last saw them. */
    uint32_t *changed;
    bool is_bound, is_prepared;

    double *outputs;  /* In the scenario's order. */
    PfBounds *bounds; /* Likewise. */
    int64_t **grids;  /* Likewise; NULL for those that are not wanted. */
} PfSeat;

PfSeat *pf_seat_new(PfProgram *program, const double *key, GError **error);
void pf_seat_free(PfSeat *seat);

/** Binds the cell that has these @rows, one for each axis. */
bool pf_seat_bind(PfSeat *seat, const double *const *rows, GError **error);

/** Has the scene prepared and makes room for its grids. */
bool pf_seat_prepare(PfSeat *seat, GError **error);

/** Appends the grids' part of a record to @records, unless that is NULL, and zeroes the grids. */
void pf_seat_flush_grids(PfSeat *seat, GByteArray *records);
