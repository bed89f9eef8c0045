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
} PfParcel;

PfParcel *pf_parcel_new(void);
void pf_parcel_free(PfParcel *parcel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfParcel, pf_parcel_free)

/** Takes over @value. */
void pf_parcel_set(PfParcel *parcel, const char *key, json_t *value);

/** Stores @values to seven digits or better, and returns what stands for them in the JSON. */
json_t *pf_parcel_numbers(PfParcel *parcel, const double *values, size_t count);

GBytes *pf_parcel_pack(const PfParcel *parcel);
