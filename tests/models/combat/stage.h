/* Fights staged through the model's interface, and read back from their traces. */
#pragma once

#include "common/model/scenario.h"
#include "tests/support/sandbox.h"

#include <math.h>

#define CombatSuite(name) \
    TestSuite(name, .init = sandbox_enter, .fini = stage_clear, .timeout = 240)

/** Frees all that the functions below have returned, and leaves the sandbox. */
void stage_clear(void);

typedef struct {
    PfScenario *scenario;
    void *scratch;
    double values[512];
} Stage;

typedef struct {
    double time, x, y, amount;
    const char *sentence;
} Line;

typedef struct {
    Stage *stage;
    GArray *lines;
    GString *text;
} Script;

/** @rules is a document, or the name of one if it has no colon. @settings: "path=value ...". */
Stage *stage_new(const char *rules, const char *settings);

/** The message with which loading or binding fails. */
const char *refusal(const char *rules, const char *settings);

/** Binds again, with only these parameters marked as changed. */
void stage_set(Stage *stage, const char *settings);
void stage_run(Stage *stage, uint64_t run);
double measure(const Stage *stage, const char *name, size_t index);
double mean_of(Stage *stage, const char *name, uint64_t runs);

/** Returns NULL, and the message in @refused, if the generator refuses. */
const PfCases *generate(const Stage *stage, const char *axis, const char *spec,
                        const char **refused);

Script play_run(Stage *stage, uint64_t run);
Script play(const char *rules, const char *settings);

/** The lines that match @pattern, where * stands for any text. */
size_t count(Script script, const char *pattern);
size_t count_between(Script script, const char *pattern, double from, double to);

/** The test fails unless there is such a line. */
Line nth(Script script, const char *pattern, size_t index);
double when(Script script, const char *pattern);

#define assert_near(value, expected, tolerance)                                                \
    do {                                                                                       \
        const double value_ = (value), expected_ = (expected);                                 \
        cr_assert(fabs(value_ - expected_) <= (tolerance), "%s is %g, not %g", #value, value_, \
                  expected_);                                                                  \
    } while (0)

/** A time, to within the pauses between actions. */
#define assert_at(value, expected) assert_near(value, expected, 0.06)

#define assert_count(script, pattern, expected)                                                    \
    cr_assert_eq(count(script, pattern), expected, "%zu x \"%s\" in:\n%s", count(script, pattern), \
                 pattern, (script).text->str)
