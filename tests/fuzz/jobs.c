#include "tests/fuzz/targets.h"

#include "cli/simulations.h"
#include "client/compile/compile.h"
#include "common/base/message.h"
#include "common/sums/tally.h"
#include "models/level/sim/formats/mesh.h"
#include "worker/cell_runner.h"

#include <png.h>
#include <zlib.h>
#include <zstd.h>

/* The folder's files as a sealed set, so that no mutated path can reach the disk. */
static PfInputs *inputs_with(const Target *target, const char *file, GBytes *bytes)
{
    PfInputs *inputs = pf_inputs_new_sealed();
    if (bytes != NULL)
        pf_inputs_add(inputs, file, bytes);
    g_autofree char *sample = target_path(target->samples[0]);
    g_autofree char *folder = g_path_get_dirname(sample);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(listing)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GBytes) content = pf_file_read(path, PF_NOWHERE, NULL);
        if (content != NULL)
            pf_inputs_add(inputs, name, content);
    }
    return inputs;
}

static PfCompiled *compile(const Target *target, GBytes *bytes)
{
    const char *file = strrchr(target->samples[0], '/') + 1;
    g_autoptr(PfInputs) inputs = inputs_with(target, file, bytes);
    g_autoptr(GBytes) text = target->job != NULL
                                 ? g_bytes_new_static(target->job, strlen(target->job))
                                 : g_bytes_ref(pf_inputs_find(inputs, PF_NOWHERE, file)->bytes);
    g_autoptr(GError) error = NULL;
    g_autoptr(PfNode) document = pf_job_file_parse(text, "job", NULL, &error);
    PfCompiled *compiled =
        document ? pf_compile(document, inputs, pf_builtin_models, &error) : NULL;
    g_assert((compiled == NULL) == (error != NULL));
    return compiled;
}

static bool play_last_cell(const PfModel *model, const PfJob *job, const PfLayout *layout)
{
    g_autoptr(PfLoadedJob) loaded = pf_loaded_job_of(model, job, NULL);
    g_autoptr(PfCellRunner) runner = pf_cell_runner_new(loaded);
    return pf_cell_runner_seek_cell(runner, job, layout->n_cells - 1, NULL) != NULL &&
           pf_cell_runner_run(runner, 0, 0, NULL, NULL) != NULL;
}

bool accepts_file(const Target *target, GBytes *bytes)
{
    g_autoptr(PfCompiled) compiled = compile(target, bytes);
    return compiled != NULL && play_last_cell(compiled->model, compiled->job, compiled->layout);
}

/* libpng gives up at a wrong checksum, so each chunk's is made right. */
static void mend_checksums(GByteArray *png)
{
    enum { SIGNATURE = 8, WORD = 4 };
    for (size_t at = SIGNATURE, length; at + 3 * WORD <= png->len; at += 3 * WORD + length) {
        length = png_get_uint_32(png->data + at);
        if (at + 3 * WORD + length <= png->len)
            png_save_uint_32(png->data + at + 2 * WORD + length,
                             (uint32_t)crc32_z(0, png->data + at + WORD, WORD + length));
    }
}

bool accepts_grid(const Target *target, GBytes *bytes)
{
    GByteArray *grid = g_bytes_unref_to_array(g_bytes_ref(bytes));
    if (png_sig_cmp(grid->data, 0, grid->len) == 0)
        mend_checksums(grid);
    g_autoptr(GBytes) mended = g_byte_array_free_to_bytes(grid);
    return accepts_file(target, mended);
}

GBytes *make_baked_mesh(const Target *target)
{
    g_autoptr(GBytes) text = target_read(target->samples[0]);
    const char *start = g_bytes_get_data(text, NULL);
    g_autoptr(GVariant) mesh = g_variant_parse(G_VARIANT_TYPE(PF_BAKED_MESH), start,
                                               start + g_bytes_get_size(text), NULL, NULL);
    return g_variant_get_data_as_bytes(mesh);
}

/* The name is that of a mesh which was baked with the default settings. */
bool accepts_baked_mesh(const Target *target, GBytes *bytes)
{
    const size_t size = g_bytes_get_size(bytes), room = ZSTD_compressBound(size);
    void *data = g_malloc(room);
    g_autoptr(GBytes) packed =
        g_bytes_new_take(data, ZSTD_compress(data, room, g_bytes_get_data(bytes, NULL), size, 1));
    g_autoptr(PfInputs) inputs = pf_inputs_new_sealed();
    pf_inputs_add(inputs, "a.obj", packed);
    pf_inputs_add(inputs, "a.obj.ffea262d21.floors", packed);
    g_autoptr(GBytes) text = g_bytes_new_static(target->job, strlen(target->job));
    g_autoptr(PfNode) document = pf_job_file_parse(text, "job", NULL, NULL);
    g_autoptr(PfCompiled) compiled = pf_compile(document, inputs, pf_builtin_models, NULL);
    return compiled != NULL && play_last_cell(compiled->model, compiled->job, compiled->layout);
}

GBytes *make_packed_job(const Target *target)
{
    g_autoptr(PfCompiled) compiled = compile(target, NULL);
    return pf_message_pack(compiled->job);
}

bool accepts_packed_job(G_GNUC_UNUSED const Target *target, GBytes *bytes)
{
    pf_automessage PfJob *job = pf_message_unpack(
        &pf_job__descriptor, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autoptr(PfLayout) layout = job == NULL ? NULL : pf_job_layout(job, NULL);
    if (layout == NULL)
        return false;
    g_free(pf_job_cell_name(job, layout, layout->n_cells - 1));
    return play_last_cell(pf_builtin_models[0], job, layout);
}

static const PfLayout *layout_of_sums(const Target *target)
{
    static PfCompiled *compiled;
    if (compiled == NULL)
        compiled = compile(target, NULL);
    return compiled->layout;
}

bool accepts_sums(const Target *target, GBytes *bytes)
{
    const PfLayout *layout = layout_of_sums(target);
    g_autoptr(PfPacker) packer = pf_packer_new();
    g_autoptr(GByteArray) records = g_bytes_unref_to_array(g_bytes_ref(bytes));
    const ProtobufCBinaryData packed = pf_packer_pack(packer, records, layout->n_grids > 0);
    PfSums sums;
    const bool opened = pf_packer_open(packer, layout, (PfWork){.n_cells = 1}, packed, &sums);
    g_free(packed.data);
    g_autoptr(PfTally) tally = pf_tally_new(layout);
    pf_tally_start(tally, 0);
    if (opened)
        pf_tally_add_record(tally, sums.records);
    return opened && pf_tally_is_done(tally);
}

GBytes *make_sums(const Target *target)
{
    const PfLayout *layout = layout_of_sums(target);
    g_autoptr(PfTally) tally = pf_tally_new(layout);
    g_autofree double *values = g_new0(double, layout->n_values);
    GByteArray *records = g_byte_array_new();
    for (pf_tally_start(tally, 0); tally->n_runs < layout->runs.max;)
        pf_tally_add_run(tally, values);
    pf_tally_encode(tally, values, records);
    return g_byte_array_free_to_bytes(records);
}
