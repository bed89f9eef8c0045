/*
 * Writing HDF5 that netCDF readers understand, with nothing in it that varies between runs. The
 * first failure sticks and is reported on closing, so callers need not check each call.
 */
#pragma once

#include "common/base/error.h"

#include <hdf5.h>

typedef struct {
    hid_t file;
    hid_t text_type;
    bool failed;
    int cause; /* The errno of the first failure. */
} PfStore;

void pf_store_create(PfStore *store, const char *path);

/** Its datasets must have been closed. @name is for the message. */
bool pf_store_close(PfStore *store, const char *name, GError **error);

/** Notes a failure if @result is negative, and returns @result. */
hid_t pf_store_check(PfStore *store, hid_t result);

/** Takes @properties, which may be H5P_DEFAULT. */
hid_t pf_store_dataset(PfStore *store, hid_t parent, const char *name, hid_t type, size_t rank,
                       const hsize_t *lengths, hid_t properties);
hid_t pf_store_labels(PfStore *store, const char *name, const char *const *labels, size_t count);
hid_t pf_store_group(PfStore *store, const char *name);

/** Keeps one of the job's files in @group, under its escaped @name. */
void pf_store_input(PfStore *store, hid_t group, const char *name, const void *data, size_t size);

/** Writes an attribute of @count values; 1 makes a scalar. */
void pf_store_attribute(PfStore *store, hid_t object, const char *name, hid_t type,
                        const void *values, size_t count);

/** Writes nothing for "". */
void pf_store_text(PfStore *store, hid_t object, const char *name, const char *text);
void pf_store_flag(PfStore *store, hid_t object, const char *name, int32_t value);
void pf_store_checksum(PfStore *store, hid_t object, uint32_t checksum);
void pf_store_job(PfStore *store, const char *yaml);

/** Respells a @unit that would make readers fail, or retype the numbers. It may be NULL. */
void pf_store_captions(PfStore *store, hid_t dataset, const char *long_name, const char *unit);

/** Lists the datasets that describe @dataset's cases. @names are separated by blanks. */
void pf_store_coordinates(PfStore *store, hid_t dataset, const char *names);
