#include "common/result/replica.h"

#include "common/base/atomic_file.h"
#include "common/result/fetch.h"
#include "common/result/output_kind.h"
#include "common/result/write/evidence.h"
#include "common/result/write/stream.h"

#include <hdf5_hl.h>
#include <math.h>

struct PfReplica {
    const PfResult *pattern;
    PfAtomicFile *file;
    PfStore store;
    bool is_open;
    PfChunker *chunker;
    PfStream *stream; /* The latest dataset. */
    GString *coordinates;
};

PfReplica *pf_replica_new(const char *path, const PfResult *pattern, GError **error)
{
    PfAtomicFile *file = pf_atomic_file_new(path, &pf_result_kind, error);
    if (file == NULL)
        return NULL;
    PfReplica *replica = g_new(PfReplica, 1);
    *replica = (PfReplica){pattern, file, .is_open = true, .coordinates = g_string_new("")};
    pf_store_create(&replica->store, file->temporary);
    replica->chunker = pf_chunker_new(&replica->store, PF_STREAM_CHUNK_VALUES);
    return replica;
}

static void attach(PfStore *store, hid_t dataset, const PfResultColumn *dimension, size_t index)
{
    const hid_t scale = H5Dopen2(store->file, dimension->name, H5P_DEFAULT);
    pf_store_check(store, H5DSattach_scale(dataset, scale, (unsigned)index));
    H5Dclose(scale);
}

static hid_t write_numbers(PfReplica *replica, const PfResultColumn *column)
{
    bool is_whole = column->is_whole;
    for (size_t i = 0; i < column->length; i++)
        is_whole &= column->numbers[i] == floor(column->numbers[i]);
    const PfStreamSpec spec = {column->name, is_whole ? PF_STREAM_INT64 : PF_STREAM_REAL,
                               is_whole ? 0 : NAN, 1, &(hsize_t){column->length}};
    PfStream *line = pf_stream_new(replica->chunker, &spec);
    for (size_t i = 0; i < column->length; i++)
        pf_stream_put(line, column->numbers[i]);
    pf_stream_free(line);
    return H5Dopen2(replica->store.file, column->name, H5P_DEFAULT);
}

void pf_replica_add_column(PfReplica *replica, const PfResultColumn *column)
{
    PfStore *store = &replica->store;
    const hid_t dataset = column->is_text
                              ? pf_store_labels(store, column->name, column->labels, column->length)
                              : write_numbers(replica, column);
    pf_store_captions(store, dataset, column->long_name, column->units);
    if (column->dimension == column) {
        pf_store_check(store, H5DSset_scale(dataset, column->name));
    } else {
        attach(store, dataset, column->dimension, 0);
        g_string_append_printf(replica->coordinates, "%s%s", replica->coordinates->len ? " " : "",
                               column->name);
    }
    pf_store_check(store, H5Dclose(dataset));
}

static void copy_text(PfReplica *replica, const char *from, hid_t to, const char *attribute)
{
    g_autofree char *text = pf_fetch_text(replica->pattern->fetcher, from, attribute);
    pf_store_text(&replica->store, to, attribute, text != NULL ? text : "");
}

static void annotate(PfReplica *replica, const char *name, hid_t dataset)
{
    g_autofree char *long_name = pf_fetch_text(replica->pattern->fetcher, name, "long_name");
    g_autofree char *units = pf_fetch_text(replica->pattern->fetcher, name, "units");
    pf_store_captions(&replica->store, dataset, long_name != NULL ? long_name : name, units);
    pf_store_coordinates(&replica->store, dataset, replica->coordinates->str);
    const PfResultMeasure *measure = pf_result_measure(replica->pattern, name, PF_NOWHERE, NULL);
    if (measure == NULL)
        return;
    if (!isnan(measure->low))
        pf_store_attribute(&replica->store, dataset, "declared_range", H5T_NATIVE_DOUBLE,
                           (double[]){measure->low, measure->high}, 2);
    if (measure->kind == PF_RESULT_GRID)
        pf_store_flag(&replica->store, dataset, "grid", 1);
}

double pf_replica_start_dataset(PfReplica *replica, const char *name,
                                const PfResultColumn *const *dimensions, size_t rank)
{
    g_assert(rank <= PF_STREAM_MAX_RANK);
    hsize_t lengths[PF_STREAM_MAX_RANK];
    for (size_t i = 0; i < rank; i++)
        lengths[i] = dimensions[i]->length;
    const bool counts = pf_fetch_shape(replica->pattern->fetcher, name)->is_whole;
    const double fill = !counts ? NAN : g_str_has_suffix(name, "_run") ? -1 : 0;
    pf_stream_free(replica->stream);
    replica->stream = pf_stream_new(
        replica->chunker,
        &(PfStreamSpec){name, counts ? PF_STREAM_INT32 : PF_STREAM_REAL, fill, rank, lengths});
    for (size_t i = 0; i < rank; i++)
        attach(&replica->store, replica->stream->dataset, dimensions[i], i);
    annotate(replica, name, replica->stream->dataset);
    return fill;
}

void pf_replica_put(PfReplica *replica, double value)
{
    pf_stream_put(replica->stream, value);
}

void pf_replica_mark_intervals(PfReplica *replica, bool are_approximate)
{
    pf_store_flag(&replica->store, replica->stream->dataset, "approximate", are_approximate);
}

void pf_replica_keep_runs(PfReplica *replica, const GPtrArray *runs, uint64_t n_cells)
{
    PfEvidenceWriter *writer = pf_evidence_writer_new(&replica->store, n_cells);
    for (size_t i = 0; i < runs->len; i++)
        pf_evidence_writer_put(writer, runs->pdata[i]);
    pf_evidence_writer_close(writer);
}

static void write_inputs(PfStore *store, const PfInputs *inputs)
{
    g_autoptr(GPtrArray) files = pf_inputs_list(inputs);
    const hid_t group = pf_store_group(store, "inputs");
    for (guint i = 0; i < files->len; i++) {
        const PfInput *file = files->pdata[i];
        size_t size = 0;
        const void *data = g_bytes_get_data(file->bytes, &size);
        pf_store_input(store, group, file->name, data, size);
    }
    H5Gclose(group);
}

static bool close_store(PfReplica *replica, GError **error)
{
    g_clear_pointer(&replica->stream, pf_stream_free);
    replica->is_open = false;
    return pf_store_close(&replica->store, replica->file->path, error);
}

bool pf_replica_finish(PfReplica *replica, const char *job, bool complete, const PfInputs *inputs,
                       GError **error)
{
    PfStore *store = &replica->store;
    pf_store_flag(store, store->file, "format_version", PF_RESULT_NEWEST_FORMAT);
    copy_text(replica, "/", store->file, "model");
    copy_text(replica, "/", store->file, "model_version");
    copy_text(replica, "/", store->file, "program");
    copy_text(replica, "/", store->file, "measures");
    for (const char *const *role = pf_role_names; *role != NULL; role++)
        copy_text(replica, "/", store->file, *role);
    pf_store_attribute(store, store->file, "seed", H5T_NATIVE_INT64, &replica->pattern->seed, 1);
    pf_store_flag(store, store->file, "repeatable", replica->pattern->repeatable);
    pf_store_flag(store, store->file, "complete", complete);
    pf_store_job(store, job);
    write_inputs(store, inputs);
    return close_store(replica, error) && pf_atomic_file_commit(replica->file, error);
}

void pf_replica_free(PfReplica *replica)
{
    if (replica->is_open)
        close_store(replica, NULL);
    pf_chunker_free(replica->chunker);
    pf_atomic_file_free(replica->file);
    g_string_free(replica->coordinates, TRUE);
    g_free(replica);
}
