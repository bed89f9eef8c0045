#include "common/result/write/writer.h"

#include "common/model/description.h"
#include "common/model/run.h"
#include "common/result/write/evidence.h"
#include "common/result/write/frame.h"
#include "common/sums/tally.h"

enum { FIELDS_AT_FULL_CHUNKS = 32 };

typedef struct {
    int64_t *sums;
    uint8_t *mask;
} Grid;

struct PfWriter {
    const PfLayout *layout;
    PfAtomicFile *file;
    PfStore store;
    PfChunker *chunker; /* NULL once the file is closed. */
    PfFrame frame;
    PfEvidenceWriter *evidence;
    PfPacker *packer;

    uint64_t cell; /* The next to be written; the tally and the grids hold what it has so far. */
    PfTally *tally;
    Grid *grids;
    uint32_t n_failed;
    bool has_gaps;
    bool *out_of_range; /* For each field: some run has shown its declared range to be wrong. */
};

PfWriter *pf_writer_new(const PfJob *job, const PfLayout *layout, PfAtomicFile *file)
{
    PfWriter *writer = g_new(PfWriter, 1);
    *writer = (PfWriter){.layout = layout,
                         .file = file,
                         .packer = pf_packer_new(),
                         .tally = pf_tally_new(layout),
                         .out_of_range = g_new0(bool, layout->n_fields),
                         .grids = g_new0(Grid, layout->n_grids + 1)};
    pf_store_create(&writer->store, file->temporary);
    writer->chunker =
        pf_chunker_new(&writer->store, (size_t)PF_STREAM_CHUNK_VALUES * FIELDS_AT_FULL_CHUNKS /
                                           MAX(layout->n_fields, FIELDS_AT_FULL_CHUNKS));
    writer->frame = pf_frame_build(&writer->store, writer->chunker, job, layout);
    writer->evidence = pf_evidence_writer_new(&writer->store, layout->n_cells);
    for (const PfField *field = layout->fields; field < layout->fields + layout->n_fields; field++)
        if (field->measure->grid)
            writer->grids[field->slot] =
                (Grid){g_new0(int64_t, field->size), g_malloc0(field->mask_size)};
    pf_tally_start(writer->tally, 0);
    return writer;
}

static void add_grids(PfWriter *writer, const uint8_t *next)
{
    const PfLayout *layout = writer->layout;
    for (const PfField *field = layout->fields; field < layout->fields + layout->n_fields;
         field++) {
        if (!field->measure->grid)
            continue;
        const PfGridRecord record = pf_record_next_grid(field, &next);
        const Grid *grid = &writer->grids[field->slot];
        memcpy(grid->mask, record.mask, field->mask_size);
        uint32_t index = 0, step;
        for (const uint8_t *entry = record.entries; entry < next; entry += PF_GRID_ENTRY_BYTES) {
            int64_t sum;
            memcpy(&step, entry, sizeof step);
            memcpy(&sum, entry + sizeof step, sizeof sum);
            index += step;
            grid->sums[index] = (int64_t)((uint64_t)grid->sums[index] + (uint64_t)sum);
        }
    }
}

/* Writes and zeroes the part of a grid from dimension @depth on. Returns the sums after it. */
static int64_t *put_grid(PfWriter *writer, size_t index, size_t depth, int64_t *sums,
                         const uint8_t *mask, bool present)
{
    const PfField *field = &writer->layout->fields[index];
    const uint32_t length = pf_field_dimension(writer->layout, field, depth)->length;
    const double scale = (double)PF_GRID_UNIT * (writer->tally->n_runs - writer->n_failed);
    for (size_t i = 0; i < length; i++) {
        if (depth + 1 < field->measure->n_dimensions) {
            sums = put_grid(writer, index, depth + 1, sums, mask + length, present && mask[i]);
            continue;
        }
        pf_stream_put(writer->frame.parts[index][PF_PART_MEAN],
                      present && mask[i] ? (double)*sums / scale : NAN);
        *sums++ = 0;
    }
    return sums;
}

static bool leaves_declared_range(const PfMeasure *measure, const PfSummary *summary)
{
    const double rounding = (measure->max - measure->min) * 1e-6;
    return !measure->bounded_by_cell &&
           (summary->min < measure->min - rounding || summary->max > measure->max + rounding);
}

static void put_moment(PfWriter *writer, size_t index, const PfMoment *moments, size_t value)
{
    const PfField *field = &writer->layout->fields[index];
    const PfMeasure *measure = field->measure;
    const PfMoment *moment = &moments[field->slot + value];
    PfStream *const *parts = writer->frame.parts[index];
    if (pf_measure_keeps_best(measure)) {
        pf_stream_put(parts[PF_PART_MEAN], moment->count > 0 ? moment->made : NAN);
        return;
    }
    const PfSummary summary = pf_tally_summary(writer->tally, moments, field, value);
    writer->out_of_range[index] |= leaves_declared_range(measure, &summary);
    pf_stream_put(parts[PF_PART_MEAN], summary.mean);
    pf_stream_put(parts[PF_PART_MIN], summary.min);
    pf_stream_put(parts[PF_PART_MAX], summary.max);
    pf_stream_put(parts[PF_PART_STD], summary.std);
    pf_stream_put(parts[PF_PART_CI95], summary.ci95);
    if (parts[PF_PART_COUNT] != NULL)
        pf_stream_put(parts[PF_PART_COUNT], moment->count);
    if (parts[PF_PART_MIN_RUN] != NULL) {
        pf_stream_put(parts[PF_PART_MIN_RUN], moment->count > 0 ? (double)moment->min_run : -1);
        pf_stream_put(parts[PF_PART_MAX_RUN], moment->count > 0 ? (double)moment->max_run : -1);
    }
}

static void put_histogram(PfStream *const *parts, const PfHistogram *histogram,
                          const uint32_t *counts, const PfMoment *moment)
{
    for (size_t i = 0; i < histogram->bins + 2; i++)
        pf_stream_put(parts[PF_PART_HIST], counts[i]);
    pf_stream_put(parts[PF_PART_P10], pf_histogram_quantile(histogram, counts, moment, 0.1));
    pf_stream_put(parts[PF_PART_P50], pf_histogram_quantile(histogram, counts, moment, 0.5));
    pf_stream_put(parts[PF_PART_P90], pf_histogram_quantile(histogram, counts, moment, 0.9));
}

static void put_runs(PfStream *stream, const PfTally *tally, size_t scalar)
{
    for (size_t i = scalar; i < tally->kept->len; i += tally->layout->n_kept)
        pf_stream_put(stream, g_array_index(tally->kept, double, i));
    pf_stream_skip(stream, tally->layout->runs.max - tally->n_runs);
}

/* Whatever else had been played of a cell before it was given up does not count. */
static void put_failures(PfWriter *writer)
{
    bool is_given_up;
    writer->n_failed = pf_evidence_writer_put_cell(writer->evidence, writer->cell, &is_given_up);
    pf_stream_put(writer->frame.failed_runs, writer->n_failed);
    if (!is_given_up)
        return;
    g_autofree double *absent = g_new(double, writer->layout->n_values + 1);
    for (size_t i = 0; i < writer->layout->n_values; i++)
        absent[i] = NAN;
    pf_tally_start(writer->tally, 0);
    while (writer->tally->n_runs < writer->n_failed)
        pf_tally_add_run(writer->tally, absent);
}

static void put_cell(PfWriter *writer)
{
    const PfLayout *layout = writer->layout;
    PfTally *tally = writer->tally;
    writer->has_gaps |= !pf_tally_is_done(tally);
    if (writer->frame.failed_runs != NULL)
        put_failures(writer);
    const PfMoment *moments = pf_tally_moments(tally);
    pf_stream_put(writer->frame.runs, tally->n_runs);
    for (size_t i = 0, scalar = 0; i < layout->n_fields; i++) {
        const PfField *field = &layout->fields[i];
        PfStream *const *parts = writer->frame.parts[i];
        if (field->measure->grid) {
            const Grid *grid = &writer->grids[field->slot];
            put_grid(writer, i, 0, grid->sums, grid->mask, writer->n_failed < tally->n_runs);
            continue;
        }
        for (size_t k = 0; k < field->size; k++)
            put_moment(writer, i, moments, k);
        if (parts[PF_PART_HIST] != NULL)
            put_histogram(parts, field->measure->histogram, tally->bins + field->first_bin,
                          &moments[field->slot]);
        if (parts[PF_PART_RUNS] != NULL)
            put_runs(parts[PF_PART_RUNS], tally, scalar++);
    }
    pf_tally_start(tally, 0);
    writer->cell++;
}

static void skip_cells(PfWriter *writer, uint64_t count)
{
    const size_t n_axes = writer->layout->recipe->n_axes;
    pf_stream_skip(writer->frame.runs, count);
    if (writer->frame.failed_runs != NULL)
        pf_stream_skip(writer->frame.failed_runs, count);
    for (size_t i = 0; i < writer->layout->n_fields; i++) {
        for (PfPart part = 0; part < PF_N_PARTS; part++) {
            PfStream *stream = writer->frame.parts[i][part];
            uint64_t values = count;
            for (size_t d = n_axes; stream != NULL && d < stream->rank; d++)
                values *= stream->lengths[d];
            if (stream != NULL)
                pf_stream_skip(stream, values);
        }
    }
    writer->has_gaps = true;
    writer->cell += count;
}

static void move_to(PfWriter *writer, uint64_t cell)
{
    if (cell > writer->cell && writer->tally->n_runs > 0)
        put_cell(writer);
    if (cell > writer->cell)
        skip_cells(writer, cell - writer->cell);
}

static bool close_file(PfWriter *writer, GError **error)
{
    pf_stream_free(writer->frame.runs);
    pf_stream_free(writer->frame.failed_runs);
    pf_evidence_writer_close(writer->evidence);
    for (size_t i = 0; i < writer->layout->n_fields; i++)
        for (PfPart part = 0; part < PF_N_PARTS; part++)
            pf_stream_free(writer->frame.parts[i][part]);
    g_clear_pointer(&writer->chunker, pf_chunker_free);
    return pf_store_close(&writer->store, writer->file->path, error);
}

bool pf_writer_add(PfWriter *writer, PfWork work, ProtobufCBinaryData packed, GError **error)
{
    PfSums sums;
    if (work.cell < writer->cell ||
        (work.cell == writer->cell && work.first_run < writer->tally->n_runs) ||
        !pf_packer_open(writer->packer, writer->layout, work, packed, &sums))
        return pf_fail(error, "the finished work from cell %" G_GUINT64_FORMAT " on is damaged",
                       work.cell);
    for (size_t i = 0; i < pf_work_cells(work); i++) {
        move_to(writer, work.cell + i);
        writer->has_gaps |= work.first_run != writer->tally->n_runs;
        pf_tally_add_record(writer->tally, &sums.records[i]);
        if (writer->layout->n_grids > 0)
            add_grids(writer, sums.records[i].grids);
    }
    return !writer->store.failed || close_file(writer, error);
}

bool pf_writer_add_piece(PfWriter *writer, const PfPiece *piece, GError **error)
{
    for (size_t i = 0; i < piece->n_kept; i++)
        pf_evidence_writer_add(writer->evidence, piece->kept[i]);
    return pf_writer_add(writer, pf_work_of(piece->span), piece->sums, error);
}

static void mark_approximate_intervals(PfWriter *writer)
{
    for (size_t i = 0; i < writer->layout->n_fields; i++) {
        const PfStream *intervals = writer->frame.parts[i][PF_PART_CI95];
        if (intervals != NULL)
            pf_store_flag(&writer->store, intervals->dataset, "approximate",
                          writer->out_of_range[i] ||
                              !pf_measure_has_range(writer->layout->fields[i].measure));
    }
}

bool pf_writer_finish(PfWriter *writer, bool complete, GError **error)
{
    move_to(writer, writer->cell + 1);
    if (complete && (writer->has_gaps || writer->cell < writer->layout->n_cells))
        return pf_fail(error, "some of the job's finished work is missing");
    mark_approximate_intervals(writer);
    pf_store_flag(&writer->store, writer->store.file, "complete", complete);
    return close_file(writer, error) && pf_atomic_file_commit(writer->file, error);
}

void pf_writer_free(PfWriter *writer)
{
    if (writer == NULL)
        return;
    if (writer->chunker != NULL)
        close_file(writer, NULL);
    for (size_t i = 0; i < writer->layout->n_grids; i++) {
        g_free(writer->grids[i].sums);
        g_free(writer->grids[i].mask);
    }
    g_free(writer->grids);
    g_free(writer->out_of_range);
    g_free(writer->frame.parts);
    pf_tally_free(writer->tally);
    pf_packer_free(writer->packer);
    g_free(writer);
}
