/* What a worker reads: lists of simulators and keys, a command's output and a build's manifest. */
#include "tests/fuzz/targets.h"

#include "common/base/message.h"
#include "common/input/yaml.h"
#include "common/job/manifest.h"
#include "common/net/keys.h"
#include "worker/external/config.h"
#include "worker/external/each_run/readings.h"

bool accepts_config(G_GNUC_UNUSED const Target *target, GBytes *bytes)
{
    g_autofree char *path = target_file(bytes);
    g_autoptr(PfSimulatorList) list = pf_simulator_list_read(&(PfSimulatorOptions){.file = path},
                                                             (const PfModel *const[]){NULL}, NULL);
    return list != NULL;
}

bool accepts_keys(G_GNUC_UNUSED const Target *target, GBytes *bytes)
{
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(PfNamedKey));
    return pf_keys_parse(bytes, "keys", PF_KEY_PUBLIC, keys, NULL);
}

/* The target's job is the path of the command's definition. */
bool accepts_output(const Target *target, GBytes *bytes)
{
    g_autoptr(GBytes) text = target_read(target->job);
    g_autoptr(PfNode) entry = pf_yaml_parse(text, target->job, NULL);
    g_autoptr(PfDeclaration) declaration = NULL;
    g_autoptr(PfDefinition) definition =
        pf_definition_read(entry, "/nonexistent", &declaration, NULL);
    g_autoptr(GString) output =
        g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    const PfCapture capture = {.streams = {output, output}};
    json_auto_t *run =
        pf_readings_take(definition, declaration, &(PfRemains){&capture, "/nonexistent"}, NULL);
    return run != NULL;
}

GBytes *make_manifest(const Target *target)
{
    g_autofree char *folder = target_path(target->samples[0]);
    pf_automessage PfManifest *manifest = pf_manifest_scan(folder, NULL);
    return pf_message_pack(manifest);
}

bool accepts_manifest(G_GNUC_UNUSED const Target *target, GBytes *bytes)
{
    g_autofree char *path = target_file(bytes);
    pf_automessage PfManifest *manifest = pf_manifest_read(path, NULL);
    return manifest != NULL;
}
