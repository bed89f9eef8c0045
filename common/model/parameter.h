/* Parameters: how a model declares one, and how a user's text becomes its value. */
#pragma once

#include "common/base/error.h"
#include "proto/description.pb-c.h"

/** `path = text`, as a job, an option or an axis gives it. A list is joined with ", ". */
typedef struct {
    const char *path;
    const char *text;
    PfPlace place;
} PfAssignment;

/** Text is copied when the parameter is declared. */
typedef struct {
    const char *path;
    PfKind kind;
    const char *help; /* One line. */
    const char *unit;
    double min, max;            /* Inclusive; no limits if both are 0. */
    double number;              /* The default; NAN for "not set". */
    const char *text;           /* The default of a TEXT or PATH. */
    const char *const *choices; /* NULL-terminated. */

    /* As in description.proto. Each names a parameter that is declared before this one. */
    const char *inherits, *part_of;
    PfOperation takes;
} PfParameterSpec;

PfParameter *pf_parameter_new(const PfParameterSpec *spec);

/** Checks @text, as written in a model's own file, and makes it the default. */
bool pf_spec_take_default(PfParameterSpec *spec, const char *text, PfPlace place, GError **error);

static inline bool pf_parameter_is_text(const PfParameter *parameter)
{
    return parameter->kind == PF_KIND__TEXT || parameter->kind == PF_KIND__PATH;
}

/** Reads and checks a number, a flag or a choice. */
bool pf_parameter_parse(const PfParameter *parameter, const char *text, PfPlace place,
                        double *value, GError **error);

/** Checks that @value is in range, and whole if it must be. */
bool pf_parameter_check(const PfParameter *parameter, double value, PfPlace place, GError **error);

/** The text that pf_parameter_parse reads as @value. */
char *pf_parameter_format(const PfParameter *parameter, double value);
