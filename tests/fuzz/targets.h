/* Each reader of files and messages, as a function from any bytes to "accepted or not". */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Target Target;
struct Target {
    const char *name;
    bool (*accepts)(const Target *target, GBytes *bytes);

    /* The bytes stand in for one file of a job. Both paths are relative to a folder of the source.
     */
    const char *folder, *file;
    const char *job; /* A path, or the job's text if it has a colon. */
};

/** Ended by one with no name. */
extern const Target targets[];

/** A sound input to start from. */
GBytes *target_sample(const Target *target);
