/* The eight numbers, each in 0..1, that make one player unlike another. */
#pragma once

typedef enum {
    PF_CURIOSITY,
    PF_ACHIEVEMENT,
    PF_COMPLETION,
    PF_AGGRESSION,
    PF_ADRENALINE,
    PF_CAUTION,
    PF_EFFICIENCY,
    PF_N_MOTIVES,
    PF_EXPERIENCE = PF_N_MOTIVES, /* Drawn like a motive, but it has no weights. */
    PF_N_DRAWN,
} PfExploreMotive;

/** Ended by NULL. */
extern const char *const pf_motive_names[PF_N_DRAWN + 1];
