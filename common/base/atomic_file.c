#include "common/base/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

/* Unlike realpath, it also follows a link to a file that is not there yet. */
static char *follow_links(const char *path)
{
    char *target = g_strdup(path);
    for (int i = 0; i < MAX_LINKS && g_file_test(target, G_FILE_TEST_IS_SYMLINK); i++) {
        g_autofree char *link = target, *folder = g_path_get_dirname(link);
        g_autofree char *next = g_file_read_link(link, NULL) ?: g_strdup("");
        target = g_build_filename(g_path_is_absolute(next) ? "" : folder, next, NULL);
    }
    return target;
}

/* Where the old group cannot be kept, its rights do not pass to another. */
static void copy_access(const char *from, int descriptor)
{
    struct stat old;
    if (stat(from, &old) != 0)
        return;
    const bool keeps_group = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                             fchown(descriptor, (uid_t)-1, old.st_gid) == 0;
    fchmod(descriptor, (old.st_mode | S_IWUSR) & (keeps_group ? 0777 : 0707));
}

PfAtomicFile *pf_atomic_file_new_tagged(const char *path, const PfOutputKind *kind, const char *tag,
                                        GError **error)
{
    if (!pf_overwrite_check(path, kind, error))
        return NULL;
    g_autofree char *target = follow_links(path);
    g_autofree char *temporary = g_strconcat(target, ".", tag, ".tmp", NULL);
    unlink(temporary);
    const mode_t mode = g_file_test(target, G_FILE_TEST_EXISTS) ? 0600 : 0666;
    const int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor < 0) {
        pf_refuse(error, pf_place(path, 0),
                  "cannot write here (%s); choose a folder that exists and is writable",
                  g_strerror(errno));
        return NULL;
    }
    copy_access(target, descriptor);
    close(descriptor);

    PfAtomicFile *file = g_new(PfAtomicFile, 1);
    *file = (PfAtomicFile){g_strdup(path), g_steal_pointer(&target), g_steal_pointer(&temporary)};
    return file;
}

PfAtomicFile *pf_atomic_file_new(const char *path, const PfOutputKind *kind, GError **error)
{
    g_autofree char *tag = g_strdup_printf("%08x", g_random_int());
    return pf_atomic_file_new_tagged(path, kind, tag, error);
}

/* Some file systems cannot sync a folder, and a drop box cannot be opened. */
static bool flush(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno == EACCES;
    const bool flushed = fsync(descriptor) == 0 || errno == EINVAL;
    close(descriptor);
    return flushed;
}

static bool fail_to_write(const PfAtomicFile *file, GError **error)
{
    return pf_fail(error, "%s: cannot write: %s", file->path, g_strerror(errno));
}

bool pf_atomic_file_commit(PfAtomicFile *file, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(file->target);
    if (!flush(file->temporary) || rename(file->temporary, file->target) != 0)
        return fail_to_write(file, error);
    g_clear_pointer(&file->temporary, g_free);
    return flush(folder) || fail_to_write(file, error);
}

bool pf_atomic_file_finish(PfAtomicFile *file, const void *data, size_t size, GError **error)
{
    return g_file_set_contents_full(file->temporary, size > 0 ? data : "", (gssize)size,
                                    G_FILE_SET_CONTENTS_NONE, 0666, error) &&
           pf_atomic_file_commit(file, error);
}

void pf_atomic_file_free(PfAtomicFile *file)
{
    if (file == NULL)
        return;
    if (file->temporary != NULL)
        unlink(file->temporary);
    g_free(file->temporary);
    g_free(file->target);
    g_free(file->path);
    g_free(file);
}

static bool holds(const char *path, const void *data, size_t size)
{
    struct stat status;
    g_autofree char *content = NULL;
    size_t length;
    return stat(path, &status) == 0 && size > 0 && (size_t)status.st_size == size &&
           g_file_get_contents(path, &content, &length, NULL) && length == size &&
           memcmp(content, data, size) == 0;
}

bool pf_file_write(const char *path, const PfOutputKind *kind, const void *data, size_t size,
                   GError **error)
{
    if (!pf_overwrite_check(path, kind, NULL) && holds(path, data, size))
        return true;
    g_autoptr(PfAtomicFile) file = pf_atomic_file_new(path, kind, error);
    return file != NULL && pf_atomic_file_finish(file, data, size, error);
}
