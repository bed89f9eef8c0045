/* What the owner of a machine writes: a list of simulators, and a list of keys. */
#include "tests/fuzz/targets.h"

#include "common/net/keys.h"
#include "worker/external/config.h"

#include <sys/mman.h>
#include <unistd.h>

bool accepts_config(G_GNUC_UNUSED const Target *target, GBytes *bytes)
{
    const int file = memfd_create("config", 0);
    const gsize size = g_bytes_get_size(bytes);
    g_assert(write(file, g_bytes_get_data(bytes, NULL), size) == (ssize_t)size);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    g_autoptr(PfSimulatorList) list = pf_simulator_list_read(&(PfSimulatorOptions){.file = path},
                                                             (const PfModel *const[]){NULL}, NULL);
    close(file);
    return list != NULL;
}

bool accepts_keys(G_GNUC_UNUSED const Target *target, GBytes *bytes)
{
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(PfNamedKey));
    return pf_keys_parse(bytes, "keys", PF_KEY_PUBLIC, keys, NULL);
}
