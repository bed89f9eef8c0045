/* A folder of its own for each test, and the real program run inside it. */
#pragma once

#include "common/base/error.h"

#include <criterion/criterion.h>

/** Declares a suite whose tests each start in a new, empty working directory. */
#define SandboxSuite(name) \
    TestSuite(name, .init = sandbox_enter, .fini = sandbox_leave, .timeout = 240)

void sandbox_enter(void);
void sandbox_leave(void);

/* Text that these functions return lasts until the test ends. */
const char *text_of(const char *format, ...) G_GNUC_PRINTF(1, 2);
const char *source_path(const char *relative);
const char *build_path(const char *relative);
const char *read_file(const char *path);

/** Creates the folders on the way. */
void write_file(const char *path, const char *text);

bool same_bytes(const char *path, const char *other_path);

typedef struct {
    int status; /* The exit status, or 128 + the signal. */
    const char *out, *err;
} Outcome;

/** Runs a line of shell with the built `playfarm` on the PATH. */
Outcome shell(const char *format, ...) G_GNUC_PRINTF(1, 2);

/** Like shell, but the test fails unless the status is 0. Returns the standard output. */
const char *shell_ok(const char *format, ...) G_GNUC_PRINTF(1, 2);

#define assert_contains(text, part)                                                  \
    do {                                                                             \
        const char *whole_ = (text), *part_ = (part);                                \
        cr_assert(strstr(whole_, part_) != NULL, "no \"%s\" in: %s", part_, whole_); \
    } while (0)

/** Expects @command to exit with status 2, and to say @message. */
void assert_refused(const char *command, const char *message);

/** The size of a long seeded test: a fifth under the sanitizers, which are that much slower. */
#ifdef __SANITIZE_ADDRESS__
#define TRIALS(count) ((count) / 5)
#else
#define TRIALS(count) (count)
#endif
