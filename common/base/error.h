/* Errors, and the places in users' files that they point to. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define PF_ERROR (pf_error_quark())
GQuark pf_error_quark(void);

/** Each code is also the exit status that it causes. */
typedef enum { PF_ERROR_FAILED = 1, PF_ERROR_INPUT = 2 } PfErrorCode;

/** Where a user wrote something. */
typedef struct {
    const char *file; /* Interned. May be an option such as "--set", or NULL for nowhere. */
    uint32_t line;    /* From 1; 0 for the file as a whole. */
} PfPlace;

#define PF_NOWHERE ((PfPlace){0})

/** Returns a place that does not borrow @file. */
PfPlace pf_place(const char *file, uint32_t line);

void pf_error_set(GError **error, PfErrorCode code, PfPlace place, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/** Puts "file:line: " before the message of an error that is already set. */
void pf_error_locate(GError **error, PfPlace place);

/** Gives `return pf_fail(...)` a value that static analysis can see. */
static inline bool pf_false(void)
{
    return false;
}

/** Reports bad input as "file:line: message", and yields false. */
#define pf_refuse(error, place, ...) \
    (pf_error_set(error, PF_ERROR_INPUT, place, __VA_ARGS__), pf_false())

/** Reports a failure that is no fault of the input, and yields false. */
#define pf_fail(error, ...) \
    (pf_error_set(error, PF_ERROR_FAILED, PF_NOWHERE, __VA_ARGS__), pf_false())
