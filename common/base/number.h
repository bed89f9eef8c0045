/* Numbers to and from text, the same in every locale. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/** Returned by value, so `pf_number_text(x).text` can stand in an argument list. */
typedef struct {
    char text[32];
} PfNumberText;

/** Reads all of @text as one finite decimal number, such as "-1.5" or "1e6". */
bool pf_number_parse(const char *text, double *value);

/** Like pf_number_parse, with a comma for the point. */
bool pf_number_parse_comma(const char *text, double *value);

/** Whether @mark in @text could be a thousands separator as well as a decimal one: "1,250". */
bool pf_number_is_ambiguous(const char *text, char mark);

/** The shortest text that reads back as @value. */
PfNumberText pf_number_text(double value);

/** The same, into room for a PfNumberText at @out. Returns where the text ends, with no NUL. */
char *pf_number_write(char *out, double value);

/** For people: "1,250,000". */
PfNumberText pf_count_text(uint64_t count);

/** For people: "0.4 s", "3 min 20 s", "2 d 4 h". */
PfNumberText pf_duration_text(double seconds);
