/* One simulation: the stream that it draws from, and where its measures and events go. */
#pragma once

#include "common/base/random.h"

#include <glib.h>
#include <stdbool.h>

/** The value of an optional measure that a run leaves out. Any other NaN is an error. */
#define PF_ABSENT (__builtin_nan("0xAB5E"))

/** Grids add integers, so that order cannot matter. This one stands for 1.0. */
#define PF_GRID_UNIT ((int64_t)1 << 20)

/** Something that happened. Text is borrowed for the call, and may be NULL. */
typedef struct {
    double time;      /* Simulated seconds. */
    const char *kind; /* One lower-case word, such as "spawn" or "damage". */
    const char *actor;
    const char *target;
    double x, y; /* Where the actor is. */
    double amount;
} PfEvent;

typedef enum { PF_FIELD_NUMBER, PF_FIELD_INTEGER, PF_FIELD_TEXT } PfEventFieldType;

/** A double, an int or a text in the larger struct that each of a model's events begins. */
typedef struct {
    const char *name;
    PfEventFieldType type;
    size_t offset;
} PfEventField;

/** Finds @name in a list that may be NULL, and that an entry with no name ends. */
const PfEventField *pf_event_field(const PfEventField *fields, const char *name);

double pf_event_number(const PfEvent *event, const PfEventField *field);
const char *pf_event_text(const PfEvent *event, const PfEventField *field);

typedef struct PfTrace PfTrace;
struct PfTrace {
    void (*receive)(PfTrace *trace, const PfEvent *event, const char *sentence);
};

typedef struct {
    PfRandom random;
    double *values;        /* Write every scalar and vector, where pf_declare_measure put it. */
    int64_t *const *grids; /* Add to these, in row-major order. NULL for one that is not wanted. */
    PfTrace *trace;        /* NULL except in a replay, which must play the very same run. */
    const bool *wanted;    /* For each value, whether it must be written. NULL if all must. */

    /* For models that work in batches or from records: what random was made from. */
    uint64_t seed, key;
    uint32_t number;
    uint32_t n_following; /* Runs of this cell that will most likely be asked for next. */

    struct PfRunControl *control; /* For users' simulators; NULL outside a farm. */
} PfRun;

/** Whether any of the @count values from @first is wanted. */
static inline bool pf_run_wants(const PfRun *run, uint32_t first, uint32_t count)
{
    bool is_wanted = run->wanted == NULL;
    for (uint32_t i = first; !is_wanted && i < first + count; i++)
        is_wanted = run->wanted[i];
    return is_wanted;
}

/** Reports @event with a sentence for people, such as "knight hits goblin 2 for 15". */
void pf_trace(PfTrace *trace, const PfEvent *event, const char *format, ...) G_GNUC_PRINTF(3, 4);
