/*
 * A game as a playfarm plug-in. Define `playfarm_plugin`, build a shared library, and offer it:
 *
 *     cc -O2 -shared -fPIC game.c -o game.so
 *     playfarm run job.yaml --simulator game=./game.so
 *
 *   describe   once                       declare parameters and measures
 *   prepare    once per set of texts      load what is costly, for all threads to read
 *   bind       once per cell and thread   take the cell's numbers
 *   run        once per run               simulate
 *
 * Threads call these at the same time, each with a state of its own. A function that can fail
 * returns NULL when all is well, or else a message, which is copied at once.
 */
#ifndef PLAYFARM_PLUGIN_H
#define PLAYFARM_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The version of this interface. */
#define PLAYFARM_PLUGIN_ABI 1

typedef enum {
    PLAYFARM_NUMBER,
    PLAYFARM_INTEGER,
    PLAYFARM_FLAG,   /* Bound as 0 or 1. */
    PLAYFARM_CHOICE, /* Bound as the choice's index. */
    PLAYFARM_TEXT,   /* Given to prepare. */
    PLAYFARM_PATH    /* Likewise, as the path of the worker's copy of the file. */
} PlayfarmType;

typedef struct {
    const char *name;
    PlayfarmType type;
    double number;   /* The default, unless it is a text or a path. */
    double min, max; /* Inclusive; both 0 for no limits. */
    const char *help, *unit;
    const char *text;           /* The default of a text or a path. */
    const char *const *choices; /* Ended by NULL. */
} PlayfarmParameter;

/** Has labels; or bins of equal width between `from` and `to`; or the positions 0, 1, 2 ... */
typedef struct {
    const char *name;
    uint32_t length;
    double from, to;
    const char *unit;
    const char *const *labels; /* As many as its length. */
} PlayfarmDimension;

typedef struct {
    const char *name;
    double min, max; /* What no run can exceed; both 0 if that is unknown. */
    const char *help, *unit;
    const char *dimensions[4]; /* None for a scalar; the slowest first. */
    int grid;                  /* Of two or more dimensions; named "heat" or "..._map". */
} PlayfarmMeasure;

/** Each list is ended by an entry with no name. Those of parameters and dimensions may be NULL. */
typedef struct {
    const char *version; /* Change it whenever the same job would give other numbers. */
    const char *summary;
    const PlayfarmParameter *parameters;
    const PlayfarmMeasure *measures;
    const PlayfarmDimension *dimensions;
    int unrepeatable; /* The same seed may give another run. */
} PlayfarmDescription;

typedef struct PlayfarmRun PlayfarmRun;
struct PlayfarmRun {
    uint64_t seed;   /* Below 2^53. Take all chance from this, or from the functions below. */
    uint64_t random; /* Their state, which starts as the seed. */

    /** The scalars and vectors, end to end in the order declared. One not written is left out. */
    double *values;

    /** Adds @weight to the grid that is the @measure-th measure, at @point: x, then y. */
    void (*add_point)(PlayfarmRun *run, size_t measure, const double *point, double weight);

    /** Tells what happened at @seconds. NULL except in a replay. */
    void (*tell)(PlayfarmRun *run, double seconds, const char *sentence);

    /** Likewise, with a number for each of the event_fields; NAN leaves one out. */
    void (*tell_values)(PlayfarmRun *run, double seconds, const char *sentence,
                        const double *values);
};

typedef struct {
    uint32_t abi;      /* PLAYFARM_PLUGIN_ABI */
    size_t state_size; /* Each thread gets this many bytes, zeroed at first. */

    /** What it returns must last. */
    const PlayfarmDescription *(*describe)(void);

    /** Optional. @texts has an entry for each parameter, which is NULL for the numeric ones. */
    const char *(*prepare)(const char *const *texts, void **prepared);

    /** @numbers has an entry for each parameter, each within its range. */
    const char *(*bind)(void *state, const void *prepared, const double *numbers);

    /** A pure function of what was bound and of the seed. */
    const char *(*run)(void *state, PlayfarmRun *run);

    /* Optional: these free what prepare made, and what a state points to. */
    void (*free_prepared)(void *prepared);
    void (*clear_state)(void *state);
} PlayfarmPlugin;

/** The symbol that every plug-in defines. */
__attribute__((visibility("default"))) extern const PlayfarmPlugin playfarm_plugin;

/** What the measures mean, for findings and the report. Each names a scalar, or is NULL. */
typedef struct {
    const char *failure, *success;   /* 1 in a lost run, or in a won one; with the range 0 to 1. */
    const char *harm, *score;        /* Greatest, or least, in the worst run. */
    const char *time;                /* How long a run is. */
    const char *const *event_fields; /* The numbers that tell_values gives; ended by NULL. */
} PlayfarmMeaning;

/** A plug-in may define this too. */
__attribute__((visibility("default"))) extern const PlayfarmMeaning playfarm_meaning;

/** 64 random bits, by SplitMix64. Draw once per statement: C leaves the order of operands open. */
static inline uint64_t playfarm_bits(PlayfarmRun *run)
{
    uint64_t bits = run->random += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

/** Uniform in [0, bound), to within 2^-32. */
static inline uint32_t playfarm_below(PlayfarmRun *run, uint32_t bound)
{
    return (uint32_t)((playfarm_bits(run) >> 32) * bound >> 32);
}

/** Uniform in [0, 1). */
static inline double playfarm_unit(PlayfarmRun *run)
{
    return (double)(playfarm_bits(run) >> 11) / 9007199254740992.0;
}

#ifdef __cplusplus
}
#endif

#endif
