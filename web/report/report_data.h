/*
 * A part of a report: JSON, with long arrays of numbers kept apart in binary. Packed, it is a zlib
 * stream of the numbers' size (8 bytes), the numbers, and the JSON. assets/report/parts.js reads
 * it.
 */
#pragma once

#include <glib.h>
#include <jansson.h>

typedef struct {
    json_t *root; /* An object. */
    GByteArray *numbers;
} PfReportData;

PfReportData *pf_report_data_new(void);
void pf_report_data_free(PfReportData *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfReportData, pf_report_data_free)

/** Takes over @value. */
void pf_report_data_set(PfReportData *data, const char *key, json_t *value);

/** Stores @values to seven digits or better, and returns what stands for them in the JSON. */
json_t *pf_report_data_numbers(PfReportData *data, const double *values, size_t count);

GBytes *pf_report_data_pack(const PfReportData *data);
