/* Each reader of files and messages, as a function from any bytes to "accepted or not". */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { MAX_SAMPLES = 5 };

typedef struct Target Target;
struct Target {
    const char *name;
    bool (*accepts)(const Target *target, GBytes *bytes);

    /* Paths in the source. The bytes stand in for the first, among the files of its folder. */
    const char *samples[MAX_SAMPLES + 1];
    const char *job;                              /* Its text, where the bytes are not the job. */
    GBytes *(*make_sample)(const Target *target); /* For a message, which no file holds. */
};

/** Ended by one with no name. */
extern const Target targets[];

/** Sound inputs to start from, as GBytes. */
GPtrArray *target_samples(const Target *target);

char *target_path(const char *relative);
GBytes *target_read(const char *relative);

/** A path that holds @bytes until the next call. */
char *target_file(GBytes *bytes);

/* jobs.c: whatever a job carries is compiled, and its last cell is played. */
bool accepts_file(const Target *target, GBytes *bytes);
bool accepts_grid(const Target *target, GBytes *bytes);
bool accepts_baked_mesh(const Target *target, GBytes *bytes);
bool accepts_packed_job(const Target *target, GBytes *bytes);
bool accepts_sums(const Target *target, GBytes *bytes);
GBytes *make_baked_mesh(const Target *target);
GBytes *make_packed_job(const Target *target);
GBytes *make_sums(const Target *target);

/* encounters.c */
bool accepts_model_or_player(const Target *target, GBytes *bytes);
bool accepts_overrides(const Target *target, GBytes *bytes);
bool accepts_fights(const Target *target, GBytes *bytes);

/* simulator.c and designer.c */
bool accepts_simulator(const Target *target, GBytes *bytes);
bool accepts_request(const Target *target, GBytes *bytes);

/* report.c */
bool accepts_route(const Target *target, GBytes *bytes);

/* worker.c */
bool accepts_config(const Target *target, GBytes *bytes);
bool accepts_output(const Target *target, GBytes *bytes);
bool accepts_manifest(const Target *target, GBytes *bytes);
GBytes *make_manifest(const Target *target);
bool accepts_keys(const Target *target, GBytes *bytes);

/* options.c */
bool accepts_view(const Target *target, GBytes *bytes);
bool accepts_targets(const Target *target, GBytes *bytes);
bool accepts_pairs(const Target *target, GBytes *bytes);

/* workbook.c */
bool accepts_workbook(const Target *target, GBytes *bytes);
