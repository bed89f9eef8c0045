/* libFuzzer's way in. FUZZ_TARGET names a target, and its sample is written to FUZZ_SAMPLE. */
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
    g_autoptr(GBytes) sample = target_sample(target);
    g_file_set_contents(g_getenv("FUZZ_SAMPLE"), g_bytes_get_data(sample, NULL),
                        (gssize)g_bytes_get_size(sample), NULL);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    target->accepts(target, bytes);
    return 0;
}
