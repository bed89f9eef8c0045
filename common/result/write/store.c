#include "common/result/write/store.h"

#include "common/result/checksum.h"

#include <errno.h>

enum { CHECKED_CHUNK_VALUES = 1 << 16 };

hid_t pf_store_check(PfStore *store, hid_t result)
{
    if (result < 0 && !store->failed) {
        store->failed = true;
        store->cause = errno;
    }
    return result;
}

static hid_t without_times(hid_t properties)
{
    H5Pset_obj_track_times(properties, false);
    return properties;
}

/* NCO follows `coordinates` only in a file that names CF, and reads both only at a fixed length. */
static void store_fixed_text(PfStore *store, hid_t object, const char *name, const char *text)
{
    const hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_cset(type, H5T_CSET_UTF8);
    H5Tset_size(type, strlen(text) + 1);
    pf_store_attribute(store, object, name, type, text, 1);
    H5Tclose(type);
}

void pf_store_create(PfStore *store, const char *path)
{
    H5dont_atexit(); /* Its clean-up crashes on a file that could not be closed. */
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    *store = (PfStore){.text_type = H5Tcopy(H5T_C_S1)};
    H5Tset_size(store->text_type, H5T_VARIABLE);
    H5Tset_cset(store->text_type, H5T_CSET_UTF8);

    const hid_t creation = without_times(H5Pcreate(H5P_FILE_CREATE));
    const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18);
    H5Pset_file_locking(access, false, true); /* Nobody else knows the temporary name. */
    store->file = pf_store_check(store, H5Fcreate(path, H5F_ACC_TRUNC, creation, access));
    H5Pclose(creation);
    H5Pclose(access);
    store_fixed_text(store, store->file, "Conventions", "CF-1.8");
}

bool pf_store_close(PfStore *store, const char *name, GError **error)
{
    H5Tclose(store->text_type);
    pf_store_check(store, H5Fclose(store->file));
    return !store->failed || pf_fail(error, "%s: cannot write: %s", name,
                                     store->cause != 0 ? g_strerror(store->cause) : "HDF5 failed");
}

/*
 * HDF5 checksums only chunks, and headers; ncdf4 refuses a file that keeps data in a header.
 * Deflated chunks have zlib's checksum. Labels and lone numbers get ours: see checksum.h.
 */
static void guard_against_damage(hid_t creation, hid_t type, size_t rank, const hsize_t *lengths)
{
    if (rank == 0 || lengths[0] == 0 || H5Pget_layout(creation) == H5D_CHUNKED ||
        H5Tis_variable_str(type) > 0)
        return;
    hsize_t shape[H5S_MAX_RANK];
    memcpy(shape, lengths, rank * sizeof *shape);
    const hsize_t n_chunks = (lengths[0] + CHECKED_CHUNK_VALUES - 1) / CHECKED_CHUNK_VALUES;
    shape[0] = (lengths[0] + n_chunks - 1) / n_chunks;
    H5Pset_chunk(creation, (int)rank, shape);
    H5Pset_fletcher32(creation);
}

hid_t pf_store_dataset(PfStore *store, hid_t parent, const char *name, hid_t type, size_t rank,
                       const hsize_t *lengths, hid_t properties)
{
    const hid_t creation =
        without_times(properties == H5P_DEFAULT ? H5Pcreate(H5P_DATASET_CREATE) : properties);
    const hid_t space = H5Screate_simple((int)rank, lengths, NULL);
    guard_against_damage(creation, type, rank, lengths);
    const hid_t link = H5Pcreate(H5P_LINK_CREATE);
    H5Pset_char_encoding(link, H5T_CSET_UTF8);
    const hid_t dataset =
        pf_store_check(store, H5Dcreate2(parent, name, type, space, link, creation, H5P_DEFAULT));
    H5Pclose(link);
    H5Sclose(space);
    H5Pclose(creation);
    return dataset;
}

hid_t pf_store_labels(PfStore *store, const char *name, const char *const *labels, size_t count)
{
    const hid_t dataset = pf_store_dataset(store, store->file, name, store->text_type, 1,
                                           &(hsize_t){count}, H5P_DEFAULT);
    pf_store_check(store,
                   H5Dwrite(dataset, store->text_type, H5S_ALL, H5S_ALL, H5P_DEFAULT, labels));
    uint32_t checksum = 0;
    for (size_t i = 0; i < count; i++)
        checksum = pf_checksum_text(checksum, labels[i]);
    pf_store_checksum(store, dataset, checksum);
    return dataset;
}

void pf_store_input(PfStore *store, hid_t group, const char *name, const void *data, size_t size)
{
    g_autofree char *escaped = g_uri_escape_string(name, NULL, FALSE);
    const hid_t dataset =
        pf_store_dataset(store, group, escaped, H5T_STD_U8LE, 1, &(hsize_t){size}, H5P_DEFAULT);
    if (size > 0)
        pf_store_check(store,
                       H5Dwrite(dataset, H5T_NATIVE_UINT8, H5S_ALL, H5S_ALL, H5P_DEFAULT, data));
    pf_store_check(store, H5Dclose(dataset));
}

hid_t pf_store_group(PfStore *store, const char *name)
{
    const hid_t creation = without_times(H5Pcreate(H5P_GROUP_CREATE));
    const hid_t group =
        pf_store_check(store, H5Gcreate2(store->file, name, H5P_DEFAULT, creation, H5P_DEFAULT));
    H5Pclose(creation);
    return group;
}

void pf_store_attribute(PfStore *store, hid_t object, const char *name, hid_t type,
                        const void *values, size_t count)
{
    const hid_t space = H5Screate_simple(count > 1, &(hsize_t){count}, NULL);
    const hid_t attribute = H5Acreate2(object, name, type, space, H5P_DEFAULT, H5P_DEFAULT);
    pf_store_check(store, H5Awrite(attribute, type, values));
    H5Aclose(attribute);
    H5Sclose(space);
}

void pf_store_text(PfStore *store, hid_t object, const char *name, const char *text)
{
    if (text[0] != '\0')
        pf_store_attribute(store, object, name, store->text_type, &text, 1);
}

void pf_store_flag(PfStore *store, hid_t object, const char *name, int32_t value)
{
    pf_store_attribute(store, object, name, H5T_NATIVE_INT32, &value, 1);
}

void pf_store_checksum(PfStore *store, hid_t object, uint32_t checksum)
{
    pf_store_attribute(store, object, PF_CHECKSUM_ATTRIBUTE, H5T_NATIVE_UINT32, &checksum, 1);
}

void pf_store_job(PfStore *store, const char *yaml)
{
    pf_store_text(store, store->file, "job", yaml);
    pf_store_checksum(store, store->file, pf_checksum_text(0, yaml));
}

/* xarray takes these for lengths of time, and "since" anywhere in a unit for the start of a date.
 */
static char *harmless_unit(const char *unit)
{
    static const char *const symbols[][2] = {
        {"days", "d"},          {"hours", "h"},         {"minutes", "min"},   {"seconds", "s"},
        {"milliseconds", "ms"}, {"microseconds", "us"}, {"nanoseconds", "ns"}};
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++)
        if (g_str_equal(unit, symbols[i][0]))
            return g_strdup(symbols[i][1]);
    GString *text = g_string_new(unit);
    g_string_replace(text, " since ", " after ", 0);
    g_string_replace(text, "since", "Since", 0);
    return g_string_free(text, FALSE);
}

void pf_store_captions(PfStore *store, hid_t dataset, const char *long_name, const char *unit)
{
    g_autofree char *harmless = harmless_unit(unit != NULL ? unit : "");
    pf_store_text(store, dataset, "long_name", long_name);
    pf_store_text(store, dataset, "units", harmless);
}

void pf_store_coordinates(PfStore *store, hid_t dataset, const char *names)
{
    if (names[0] != '\0')
        store_fixed_text(store, dataset, "coordinates", names);
}
