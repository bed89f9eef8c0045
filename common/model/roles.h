/* What a model's measures mean. Findings and reports need to know nothing else of a game. */
#pragma once

typedef enum {
    PF_MEASURE_FAILURE, /* 1 in a run that is lost, and else 0. */
    PF_MEASURE_SUCCESS, /* The reverse. */
    PF_MEASURE_HARM,    /* Greatest in the worst run. */
    PF_MEASURE_SCORE,   /* Least in the worst run. */
    PF_MEASURE_TIME,    /* How long a run is; the typical run has its median. */
    PF_N_MEASURE_ROLES,
} PfMeasureRole;

/** As a hello spells them, ended by NULL. */
extern const char *const pf_role_names[PF_N_MEASURE_ROLES + 1];

typedef struct {
    const char *measures[PF_N_MEASURE_ROLES]; /* Scalars, or NULL. */

    /* Optional words for people: "a wipe", "Longest", "logged player". */
    const char *failed_run, *worst_run, *run;
} PfRoles;
