/* The times in a log, as games write them: in any unit, since any moment, or as dates. */
#pragma once

#include "models/logs/sim/log.h"

/** "auto", and then the units of pf_clock_units. Ended by NULL. */
extern const char *const pf_clock_unit_names[];

/** Seconds; the first is 0. */
extern const double pf_clock_units[];

/** Whether @heading names a time, as "t" or "Timestamp (ms)" do. @unit is 0 unless it says one. */
bool pf_clock_heading(const char *heading, double *unit);

/** Reads a date with a time, such as "2024-05-01 12:00:03.5", as seconds since 1970. */
bool pf_clock_parse_date(const char *text, double *seconds);

/** Reads "12:00:03" or "1:03.5". */
bool pf_clock_parse_time(const char *text, double *seconds);

/** The unit in which @number is a moment of recent decades since 1970, or 0. */
double pf_clock_unix_unit(double number);

/** Returns the unit that the sorted times of @log are more likely in than in seconds, or NULL. */
const char *pf_clock_likelier_unit(const PfLog *log);
