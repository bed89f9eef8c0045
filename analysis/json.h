/* Printing JSON for scripts. */
#pragma once

#include "common/result/reader.h"

#include <jansson.h>

/** A whole number has no point, and what is not finite is null. */
json_t *pf_json_number(double value);

json_t *pf_json_count(size_t count);

/** NULL is null. */
json_t *pf_json_text(const char *text);

json_t *pf_json_entry(const PfResultColumn *column, size_t index);

/** Prints @root with the digits that a double is sure of, and frees it. */
void pf_json_print(FILE *out, json_t *root);
