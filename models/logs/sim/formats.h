/* The two kinds of log file. Each reader appends to @logs. */
#pragma once

#include "models/logs/sim/log.h"

/** Returns the separator of PathOS's records in @text, or 0 if it has none. */
char pf_pathos_log_separator(const char *text);

bool pf_read_pathos_log(const PfInput *file, char *text, char separator, GPtrArray *logs,
                        GError **error);
bool pf_read_position_sheet(const PfInput *file, PfLogOptions options, GPtrArray *logs,
                            GError **error);

/** Puts the entries in order of time, and then of their lines. */
void pf_log_sort(PfLog *log);
