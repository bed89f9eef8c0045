#include "common/result/write/store.h"

#include <errno.h>

enum { MAX_COMPACT_BYTES = 16 << 10, CHECKED_CHUNK_VALUES = 1 << 16 };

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
}

bool pf_store_close(PfStore *store, const char *name, GError **error)
{
    H5Tclose(store->text_type);
    pf_store_check(store, H5Fclose(store->file));
    return !store->failed || pf_fail(error, "%s: cannot write: %s", name,
                                     store->cause != 0 ? g_strerror(store->cause) : "HDF5 failed");
}

/*
 * HDF5 checksums neither plain data nor labels. Small data goes into its header, which has a
 * checksum, and long lists get one of their own. Deflated chunks have zlib's.
 */
static void guard_against_damage(hid_t creation, hid_t type, hid_t space)
{
    const hsize_t count = (hsize_t)H5Sget_simple_extent_npoints(space);
    if (count == 0 || H5Pget_layout(creation) == H5D_CHUNKED || H5Tis_variable_str(type) > 0)
        return;
    if (count * H5Tget_size(type) <= MAX_COMPACT_BYTES) {
        H5Pset_layout(creation, H5D_COMPACT);
    } else if (H5Sget_simple_extent_ndims(space) == 1) {
        const hsize_t n_chunks = (count + CHECKED_CHUNK_VALUES - 1) / CHECKED_CHUNK_VALUES;
        H5Pset_chunk(creation, 1, &(hsize_t){(count + n_chunks - 1) / n_chunks});
        H5Pset_fletcher32(creation);
    }
}

hid_t pf_store_dataset(PfStore *store, hid_t parent, const char *name, hid_t type, size_t rank,
                       const hsize_t *lengths, hid_t properties)
{
    const hid_t creation =
        without_times(properties == H5P_DEFAULT ? H5Pcreate(H5P_DATASET_CREATE) : properties);
    const hid_t space = H5Screate_simple((int)rank, lengths, NULL);
    guard_against_damage(creation, type, space);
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
