#include "common/result/fetch.h"

#include "common/result/checksum.h"
#include "common/result/guard.h"

#include <errno.h>
#include <hdf5.h>
#include <unistd.h>

enum { LABELS_AT_ONCE = 16384, MAX_NAME = 4096, MAX_FIXED_TEXT = 64 << 20 };

/** Any HDF5 identifier, closed at the end of its scope. */
typedef hid_t Handle;

static void release(hid_t handle)
{
    H5Idec_ref(handle);
}
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(Handle, release, H5I_INVALID_HID)

typedef struct {
    PfDatasetShape shape;
    hid_t id;
} Dataset;

struct PfFetcher {
    char *path;
    hid_t file;
    hid_t text_type;
    GHashTable *datasets;    /* By name. They stay open, so that their chunks stay cached. */
    GHashTable *scale_names; /* By reference. HDF5 finds a name by searching the whole file. */
    GStringChunk *labels;
};

static void dataset_free(void *data)
{
    Dataset *dataset = data;
    release(dataset->id);
    g_free(dataset);
}

static bool refuse_unopened(const char *path, GError **error)
{
    const PfPlace place = pf_place(path, 0);
    if (access(path, R_OK) != 0)
        return pf_refuse(error, place, "cannot be read: %s", g_strerror(errno));
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || H5Fis_hdf5(path) <= 0)
        return pf_refuse(error, place, "is not a result; `playfarm run JOB` makes one");
    return pf_refuse(error, place, "is damaged, cut short, or being written by another program");
}

PfFetcher *pf_fetcher_open(const char *path, GError **error)
{
    H5dont_atexit(); /* Its clean-up complains about whatever a damaged file left open. */
    g_auto(PfGuard) guard = pf_guard_start(path, 0);
    g_auto(Handle) access_list = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_fclose_degree(access_list, H5F_CLOSE_STRONG);
    H5Pset_file_locking(access_list, false, true); /* A result never changes in place. */
    const hid_t file = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                           ? H5Fopen(path, H5F_ACC_RDONLY, access_list)
                           : H5I_INVALID_HID;
    if (file < 0) {
        refuse_unopened(path, error);
        return NULL;
    }
    PfFetcher *fetcher = g_new0(PfFetcher, 1);
    fetcher->path = g_strdup(path);
    fetcher->file = file;
    fetcher->text_type = H5Tcopy(H5T_C_S1);
    H5Tset_size(fetcher->text_type, H5T_VARIABLE);
    H5Tset_cset(fetcher->text_type, H5T_CSET_UTF8);
    fetcher->datasets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, dataset_free);
    fetcher->scale_names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    fetcher->labels = g_string_chunk_new(1 << 16);
    return fetcher;
}

static void close_file(PfFetcher *fetcher)
{
    g_auto(PfGuard) guard = pf_guard_start(fetcher->path, 0);
    g_hash_table_unref(fetcher->datasets);
    release(fetcher->text_type);
    release(fetcher->file);
}

void pf_fetcher_free(PfFetcher *fetcher)
{
    close_file(fetcher);
    g_hash_table_unref(fetcher->scale_names);
    g_string_chunk_free(fetcher->labels);
    g_free(fetcher->path);
    g_free(fetcher);
}

/** Follows no link out of the file. */
static hid_t open_dataset(hid_t group, const char *name)
{
    H5L_info_t link;
    if (strchr(name, '/') != NULL || H5Lget_info(group, name, &link, H5P_DEFAULT) < 0 ||
        link.type != H5L_TYPE_HARD)
        return H5I_INVALID_HID;
    return H5Dopen2(group, name, H5P_DEFAULT);
}

static bool read_shape(hid_t dataset, PfDatasetShape *shape)
{
    g_auto(Handle) space = H5Dget_space(dataset);
    g_auto(Handle) type = H5Dget_type(dataset);
    hsize_t lengths[H5S_MAX_RANK];
    const int rank = H5Sget_simple_extent_dims(space, lengths, NULL);
    if (rank < 0)
        return false;
    shape->rank = (size_t)rank;
    for (int i = 0; i < rank; i++)
        shape->lengths[i] = lengths[i];
    shape->is_text = H5Tis_variable_str(type) > 0;
    shape->is_whole = H5Tget_class(type) == H5T_INTEGER;
    return shape->is_text || shape->is_whole || H5Tget_class(type) == H5T_FLOAT;
}

static const Dataset *find_dataset(PfFetcher *fetcher, const char *name)
{
    Dataset *dataset = g_hash_table_lookup(fetcher->datasets, name);
    if (dataset != NULL)
        return dataset;
    g_auto(PfGuard) guard = pf_guard_start(fetcher->path, 0);
    dataset = g_new0(Dataset, 1);
    dataset->id = open_dataset(fetcher->file, name);
    if (!read_shape(dataset->id, &dataset->shape)) {
        dataset_free(dataset);
        return NULL;
    }
    g_hash_table_insert(fetcher->datasets, g_strdup(name), dataset);
    return dataset;
}

const PfDatasetShape *pf_fetch_shape(PfFetcher *fetcher, const char *dataset)
{
    const Dataset *found = find_dataset(fetcher, dataset);
    return found != NULL ? &found->shape : NULL;
}

static const char *name_of_scale(PfFetcher *fetcher, hobj_ref_t scale)
{
    char *name = g_hash_table_lookup(fetcher->scale_names, GSIZE_TO_POINTER(scale));
    char path[MAX_NAME];
    if (name == NULL && H5Rget_name(fetcher->file, H5R_OBJECT, &scale, path, sizeof path) > 1 &&
        g_utf8_validate(path, -1, NULL))
        g_hash_table_insert(fetcher->scale_names, GSIZE_TO_POINTER(scale),
                            name = g_strdup(path + 1));
    return name;
}

static bool read_attribute(const PfFetcher *fetcher, const char *object, const char *name,
                           hid_t type, hssize_t count, void *values)
{
    g_auto(PfGuard) guard = pf_guard_start(fetcher->path, 0);
    g_auto(Handle) attribute =
        H5Aopen_by_name(fetcher->file, object, name, H5P_DEFAULT, H5P_DEFAULT);
    g_auto(Handle) space = H5Aget_space(attribute);
    return H5Sget_simple_extent_npoints(space) == count && H5Aread(attribute, type, values) >= 0;
}

const char *pf_fetch_scale_name(PfFetcher *fetcher, const char *dataset, size_t dimension)
{
    const Dataset *found = find_dataset(fetcher, dataset);
    g_auto(PfGuard) guard = pf_guard_start(fetcher->path, 0);
    g_auto(Handle) type = H5Tvlen_create(H5T_STD_REF_OBJ);
    hvl_t scales[H5S_MAX_RANK] = {{0}};
    if (found == NULL || !read_attribute(fetcher, dataset, "DIMENSION_LIST", type,
                                         (hssize_t)found->shape.rank, scales))
        return NULL;
    const hvl_t *own = &scales[dimension];
    const char *name = own->len > 0 ? name_of_scale(fetcher, *(hobj_ref_t *)own->p) : NULL;
    for (size_t i = 0; i < found->shape.rank; i++)
        H5free_memory(scales[i].p);
    return name;
}

static char *read_fixed_text(PfFetcher *fetcher, const char *object, const char *name)
{
    g_auto(PfGuard) guard = pf_guard_start(fetcher->path, 0);
    g_auto(Handle) attribute =
        H5Aopen_by_name(fetcher->file, object, name, H5P_DEFAULT, H5P_DEFAULT);
    g_auto(Handle) type = H5Aget_type(attribute);
    if (H5Tget_class(type) != H5T_STRING || H5Tis_variable_str(type) != 0 ||
        H5Tget_size(type) > MAX_FIXED_TEXT)
        return NULL;
    g_autofree char *raw = g_malloc0(H5Tget_size(type) + 1);
    return read_attribute(fetcher, object, name, type, 1, raw) ? g_utf8_make_valid(raw, -1) : NULL;
}

char *pf_fetch_text(PfFetcher *fetcher, const char *object, const char *attribute)
{
    char *raw = NULL;
    if (!read_attribute(fetcher, object, attribute, fetcher->text_type, 1, &raw))
        return read_fixed_text(fetcher, object, attribute);
    char *text = g_utf8_make_valid(raw != NULL ? raw : "", -1);
    H5free_memory(raw);
    return text;
}

bool pf_fetch_is_intact(PfFetcher *fetcher, const char *object, uint32_t checksum)
{
    int64_t stored = checksum;
    pf_fetch_integer(fetcher, object, PF_CHECKSUM_ATTRIBUTE, &stored);
    return stored == checksum;
}

bool pf_fetch_integer(PfFetcher *fetcher, const char *object, const char *attribute, int64_t *value)
{
    return read_attribute(fetcher, object, attribute, H5T_NATIVE_INT64, 1, value);
}

bool pf_fetch_pair(PfFetcher *fetcher, const char *object, const char *attribute, double pair[2])
{
    return read_attribute(fetcher, object, attribute, H5T_NATIVE_DOUBLE, 2, pair);
}

static bool read_box(const Dataset *dataset, const hsize_t *start, const hsize_t *extent,
                     hid_t type, void *values)
{
    g_auto(Handle) in_file = H5Dget_space(dataset->id);
    g_auto(Handle) in_memory = H5Screate_simple((int)dataset->shape.rank, extent, NULL);
    return H5Sselect_hyperslab(in_file, H5S_SELECT_SET, start, NULL, extent, NULL) >= 0 &&
           H5Dread(dataset->id, type, in_memory, in_file, H5P_DEFAULT, values) >= 0;
}

/** Finds the largest box that starts at row @first and has at most @count rows. Returns its rows.
 */
static size_t next_box(const PfDatasetShape *shape, size_t outer, size_t first, size_t count,
                       hsize_t *start, hsize_t *extent)
{
    size_t rows = 1;
    bool can_grow = true;
    for (size_t i = outer; i-- > 0;) {
        start[i] = first % shape->lengths[i];
        first /= shape->lengths[i];
        extent[i] = can_grow ? MIN(shape->lengths[i] - start[i], count / rows) : 1;
        rows *= extent[i];
        can_grow = can_grow && extent[i] == shape->lengths[i];
    }
    return rows;
}

bool pf_fetch_numbers(PfFetcher *fetcher, const char *dataset, size_t outer, size_t first,
                      size_t count, double *values)
{
    const Dataset *found = find_dataset(fetcher, dataset);
    if (found == NULL)
        return false;

    hsize_t start[H5S_MAX_RANK] = {0};
    hsize_t extent[H5S_MAX_RANK] = {0};
    size_t width = 1;
    for (size_t i = outer; i < found->shape.rank; i++) {
        extent[i] = found->shape.lengths[i];
        width *= found->shape.lengths[i];
    }
    g_auto(PfGuard) guard = pf_guard_start(fetcher->path, count * width);
    if (found->shape.rank == 0)
        return H5Dread(found->id, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0 &&
               pf_fetch_is_intact(fetcher, dataset, pf_checksum_number(*values));
    for (size_t done = 0; done < count;) {
        const size_t rows =
            next_box(&found->shape, outer, first + done, count - done, start, extent);
        if (!read_box(found, start, extent, H5T_NATIVE_DOUBLE, values + done * width))
            return false;
        done += rows;
    }
    return true;
}

static const char *keep_label(PfFetcher *fetcher, char *raw, uint32_t *checksum)
{
    *checksum = pf_checksum_text(*checksum, raw != NULL ? raw : "");
    g_autofree char *valid = g_utf8_make_valid(raw != NULL ? raw : "", -1);
    H5free_memory(raw);
    return g_string_chunk_insert(fetcher->labels, valid);
}

bool pf_fetch_labels(PfFetcher *fetcher, const char *dataset, const char **labels)
{
    const Dataset *found = find_dataset(fetcher, dataset);
    if (found == NULL)
        return false;
    g_autofree char **raw = g_new0(char *, LABELS_AT_ONCE);
    uint32_t checksum = 0;
    for (hsize_t start = 0; start < found->shape.lengths[0]; start += LABELS_AT_ONCE) {
        const hsize_t extent = MIN(LABELS_AT_ONCE, found->shape.lengths[0] - start);
        g_auto(PfGuard) guard = pf_guard_start(fetcher->path, extent);
        if (!read_box(found, &start, &extent, fetcher->text_type, raw))
            return false;
        for (size_t i = 0; i < extent; i++)
            labels[start + i] = keep_label(fetcher, g_steal_pointer(&raw[i]), &checksum);
    }
    return pf_fetch_is_intact(fetcher, dataset, checksum);
}

static herr_t add_input(hid_t group, const char *escaped, const H5L_info_t *link G_GNUC_UNUSED,
                        void *inputs)
{
    g_auto(Handle) dataset = open_dataset(group, escaped);
    g_auto(Handle) space = H5Dget_space(dataset);
    g_autofree char *name = g_uri_unescape_string(escaped, NULL);
    const hssize_t size = H5Sget_simple_extent_npoints(space);
    if (name == NULL || size < 0 || size > PF_INPUT_MAX_BYTES)
        return -1;
    void *data = g_malloc0((size_t)size + 1);
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, (size_t)size);
    if (H5Dread(dataset, H5T_NATIVE_UINT8, H5S_ALL, H5S_ALL, H5P_DEFAULT, data) < 0)
        return -1;
    pf_inputs_add(inputs, name, bytes);
    return 0;
}

bool pf_fetch_files(PfFetcher *fetcher, const char *group, PfInputs *inputs)
{
    g_auto(PfGuard) guard = pf_guard_start(fetcher->path, PF_INPUT_MAX_BYTES / 16);
    if (H5Lexists(fetcher->file, group, H5P_DEFAULT) == 0)
        return true;
    return H5Literate_by_name(fetcher->file, group, H5_INDEX_NAME, H5_ITER_INC, NULL, add_input,
                              inputs, H5P_DEFAULT) >= 0;
}
