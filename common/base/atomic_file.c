#include "common/base/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

PfAtomicFile *pf_atomic_file_new(const char *path, GError **error)
{
    struct stat existing;
    if (stat(path, &existing) == 0 && !S_ISREG(existing.st_mode)) {
        pf_refuse(error, pf_place(path, 0), "this is %s; name a file to write",
                  S_ISDIR(existing.st_mode) ? "a folder" : "a device or a pipe");
        return NULL;
    }

    g_autofree char *temporary = g_strconcat(path, ".XXXXXX.tmp", NULL);
    const int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        pf_refuse(error, pf_place(path, 0),
                  "cannot write here (%s); choose a folder that exists and is writable",
                  g_strerror(errno));
        return NULL;
    }
    close(descriptor);

    PfAtomicFile *file = g_new(PfAtomicFile, 1);
    *file = (PfAtomicFile){g_strdup(path), g_steal_pointer(&temporary)};
    return file;
}

static bool flush(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    const bool flushed = fsync(descriptor) == 0;
    close(descriptor);
    return flushed;
}

bool pf_atomic_file_commit(PfAtomicFile *file, GError **error)
{
    if (!flush(file->temporary) || rename(file->temporary, file->path) != 0)
        return pf_fail(error, "%s: cannot write: %s", file->path, g_strerror(errno));
    g_clear_pointer(&file->temporary, g_free);
    return true;
}

void pf_atomic_file_free(PfAtomicFile *file)
{
    if (file == NULL)
        return;
    if (file->temporary != NULL)
        unlink(file->temporary);
    g_free(file->temporary);
    g_free(file->path);
    g_free(file);
}
