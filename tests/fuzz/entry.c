/* libFuzzer's way in. FUZZ_TARGET names a target, and its samples are put in FUZZ_CORPUS. */
#include "tests/fuzz/targets.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const Target *target = targets;

/* With no target named, it lists them. */
int LLVMFuzzerInitialize(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv)
{
    const char *name = g_getenv("FUZZ_TARGET");
    for (; target->name != NULL && g_strcmp0(target->name, name) != 0; target++)
        if (name == NULL)
            puts(target->name);
    if (target->name == NULL)
        exit(name != NULL);
    g_autoptr(GPtrArray) samples = target_samples(target);
    for (guint i = 0; i < samples->len; i++) {
        g_autofree char *path = g_strdup_printf("%s/sample-%u", g_getenv("FUZZ_CORPUS"), i);
        g_file_set_contents(path, g_bytes_get_data(samples->pdata[i], NULL),
                            (gssize)g_bytes_get_size(samples->pdata[i]), NULL);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    target->accepts(target, bytes);
    return 0;
}
