/* Numbers and names, worded for people: in captions, labels and the terminal. */
#pragma once

#include "common/base/number.h"

#include <glib.h>

/** Three significant digits, or a whole number: "0.0421", "12.5", "1,250". NaN is "-". */
PfNumberText pf_phrase_number(double value);

/** Rounded to the decimal place of @step, so that numbers in a column line up. */
PfNumberText pf_phrase_rounded(double value, double step);

/** The step to round to, so that numbers from @low to @high are short and can be told apart. */
double pf_phrase_step(double low, double high);

/** "1.25 ± 0.04", with as many digits as the interval warrants; the mean alone if it has none. */
char *pf_phrase_estimate(double mean, double ci95);

/** Likewise, with a sign: "+0.04 ± 0.01". */
char *pf_phrase_change(double change, double ci95);

/** A name as words, for pictures: "party strength". A path with dots stays as it is. */
char *pf_phrase_name(const char *name);

/** "duration (s)". @units may be NULL. */
char *pf_phrase_caption(const char *name, const char *units);

/** "a, b and c", from an array of strings. */
char *pf_phrase_list(const GPtrArray *items);

/** "1 cell", "1,200 cells". */
char *pf_phrase_count(uint64_t count, const char *noun);

/** Users' text as one line of at most @max_width columns, free of control characters. */
char *pf_phrase_line(const char *text, size_t max_width);

/** @text as one word of a shell command, quoted if it needs to be. */
char *pf_phrase_word(const char *text);

/** The columns that @line takes in a terminal. */
size_t pf_phrase_width(const char *line);

/** The smallest of 1, 2 or 5 times a power of ten that is at least @rough. */
double pf_round_step(double rough);
