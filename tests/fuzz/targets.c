#include "tests/fuzz/targets.h"

#include "client/compile/compile.h"
#include "common/base/message.h"
#include "common/sums/tally.h"
#include "models/models.h"
#include "worker/player.h"

#define SAMPLES "tests/fuzz/samples"
#define WALK(level) "{model: explore, params: {time_limit: 3, level: {" level "}}}"
#define ON_MAP(file) WALK("map: " file ", walls.layer: Collision, start: {x: 1, y: 1}")

static char *path_of(const Target *target, const char *name)
{
    return g_build_filename(g_getenv("PLAYFARM_SOURCE"), target->folder, name, NULL);
}

static GBytes *read_source(const Target *target, const char *name)
{
    g_autofree char *path = path_of(target, name);
    return pf_file_read(path, PF_NOWHERE, NULL);
}

/* The folder's files as a sealed set, so that no mutated path can reach the disk. */
static PfInputs *inputs_with(const Target *target, GBytes *bytes)
{
    PfInputs *inputs = pf_inputs_new_sealed();
    if (bytes != NULL)
        pf_inputs_add(inputs, target->file, bytes);
    g_autofree char *folder = path_of(target, "");
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(listing)) != NULL;) {
        g_autoptr(GBytes) content = read_source(target, name);
        if (content != NULL)
            pf_inputs_add(inputs, name, content);
    }
    return inputs;
}

static PfCompiled *compile(const Target *target, GBytes *bytes)
{
    g_autoptr(PfInputs) inputs = inputs_with(target, bytes);
    g_autoptr(GBytes) text =
        strchr(target->job, ':') != NULL
            ? g_bytes_new_static(target->job, strlen(target->job))
            : g_bytes_ref(pf_inputs_find(inputs, PF_NOWHERE, target->job)->bytes);
    g_autoptr(GError) error = NULL;
    g_autoptr(PfNode) document = pf_job_file_parse(text, "job", NULL, &error);
    PfCompiled *compiled =
        document ? pf_compile(document, inputs, pf_builtin_models, &error) : NULL;
    g_assert((compiled == NULL) == (error != NULL));
    return compiled;
}

static bool play_last_cell(const PfModel *model, const PfJob *job, const PfLayout *layout)
{
    g_autoptr(PfProgram) program = pf_program_of_job(model, job, NULL);
    g_autoptr(PfPlayer) player = pf_player_new(program);
    return pf_player_seek_cell(player, job, layout->n_cells - 1, NULL) != NULL &&
           pf_player_run(player, 0, 0, NULL, NULL) != NULL;
}

static bool accepts_file(const Target *target, GBytes *bytes)
{
    g_autoptr(PfCompiled) compiled = compile(target, bytes);
    return compiled != NULL && play_last_cell(compiled->model, compiled->job, compiled->layout);
}

static bool accepts_packed_job(G_GNUC_UNUSED const Target *target, GBytes *bytes)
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

static bool accepts_sums(const Target *target, GBytes *bytes)
{
    const PfLayout *layout = layout_of_sums(target);
    g_autoptr(PfPacker) packer = pf_packer_new();
    g_autoptr(GByteArray) records = g_bytes_unref_to_array(g_bytes_ref(bytes));
    const ProtobufCBinaryData packed = pf_packer_pack(packer, records);
    PfSums sums;
    const bool opened = pf_packer_open(packer, layout, (PfWork){.n_cells = 1}, packed, &sums);
    g_free(packed.data);
    g_autoptr(PfTally) tally = pf_tally_new(layout);
    pf_tally_start(tally, 0);
    if (opened)
        pf_tally_add_record(tally, sums.records);
    return opened && pf_tally_is_done(tally);
}

static GBytes *sample_sums(const Target *target)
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

GBytes *target_sample(const Target *target)
{
    if (target->accepts == accepts_file)
        return read_source(target, target->file);
    if (target->accepts == accepts_sums)
        return sample_sums(target);
    g_autoptr(PfCompiled) compiled = compile(target, NULL);
    return pf_message_pack(compiled->job);
}

const Target targets[] = {
    {"job", accepts_file, SAMPLES, "job.yaml", "job.yaml"},
    {"table", accepts_file, SAMPLES, "table.csv",
     "{model: combat, sweep: {a: {table: table.csv}}}"},
    {"rules", accepts_file, "models/combat/assets/games", "thesis-quest.yaml",
     "{model: combat, params: {rules: thesis-quest.yaml, time_limit: 60}, "
     "sweep: {enemies: {budgets: 6, sample: 1}}}"},
    {"turn-rules", accepts_file, "examples/combat/drowned-bell", "rules.yaml",
     "{model: combat, params: {rules: rules.yaml}, sweep: {enemies: {budgets: 6, sample: 1}}}"},
    {"units", accepts_file, "examples/combat/drowned-bell", "monsters.csv",
     "{model: combat, params: {rules: rules.yaml}, sweep: {enemies: {budgets: 6, sample: 1}}}"},
    {"tmx", accepts_file, "examples/explore/levels/keep", "keep.tmx",
     WALK("map: keep.tmx, walls.layer: Collision")},
    {"tmj", accepts_file, SAMPLES, "level.tmj", ON_MAP("level.tmj")},
    {"ldtk", accepts_file, SAMPLES, "level.ldtk", ON_MAP("level.ldtk")},
    {"moving-ai", accepts_file, SAMPLES, "level.map", WALK("map: level.map, start: {x: 1, y: 1}")},
    {"entities", accepts_file, "examples/explore/levels/cove", "entities.csv",
     WALK("map: cove.txt, legend: legend.txt, entities: entities.csv")},
    {"logs", accepts_file, SAMPLES, "log.csv", "{model: logs, params: {logs.1: log.csv}}"},
    {"packed-job", accepts_packed_job, SAMPLES, NULL, "job.yaml"},
    {"sums", accepts_sums, SAMPLES, NULL, "job.yaml"},
    {0},
};
