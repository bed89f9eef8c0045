#include "coordinator/storage/build_files.h"

#include "common/base/folder.h"
#include "common/base/message.h"
#include "common/net/envelope.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file that was asked about this lately may belong to a build that is still arriving. */
enum { RECENT_SECONDS = 3600 };

static char *path_of(const char *folder, ProtobufCBinaryData field)
{
    PfDigest digest = {{0}};
    pf_digest_read(field, &digest);
    return g_build_filename(folder, pf_digest_text(&digest).text, NULL);
}

void pf_build_files_missing(const char *folder, const PfDigests *wanted, PfDigests *missing)
{
    for (const ProtobufCBinaryData *digest = wanted->digests;
         digest < wanted->digests + wanted->n_digests; digest++) {
        g_autofree char *path = path_of(folder, *digest);
        if (!pf_cache_touch(path))
            PF_APPEND(missing, digests, pf_message_bytes(digest->data, digest->len));
    }
}

static bool write_chunk(const char *path, const PfChunk *chunk)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0)
        return false;
    errno = ENOSPC; /* What a short write means. */
    const bool written = pwrite(file, chunk->data.data, chunk->data.len, (off_t)chunk->offset) ==
                         (ssize_t)chunk->data.len;
    return close(file) == 0 && written;
}

bool pf_build_files_put(const char *folder, const PfChunk *chunk, GError **error)
{
    g_autofree char *path = path_of(folder, chunk->digest);
    g_autofree char *part = g_strdup_printf("%s.%" G_GINT64_MODIFIER "x", path, chunk->job);
    if (pf_cache_touch(path)) {
        unlink(part);
        return true;
    }
    if (g_mkdir_with_parents(folder, 0700) != 0 || !write_chunk(part, chunk))
        return pf_fail(error, "the coordinator cannot store the build: %s", g_strerror(errno));
    if (chunk->offset + chunk->data.len < chunk->size)
        return true;
    PfDigest digest;
    if (pf_digest_file(part, &digest) && pf_digest_is(&digest, chunk->digest) &&
        rename(part, path) == 0)
        return true;
    unlink(part);
    return pf_fail(error, "a file of the build changed while it was sent; submit it again");
}

PfChunk *pf_build_files_get(const char *folder, const PfChunk *wanted, GError **error)
{
    g_autofree char *path = path_of(folder, wanted->digest);
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    pf_automessage PfChunk *chunk = pf_message_copy(wanted);
    g_free(chunk->data.data);
    chunk->data.data = g_malloc(PF_CHUNK_BYTES);
    const ssize_t count =
        file < 0 ? -1 : pread(file, chunk->data.data, PF_CHUNK_BYTES, (off_t)wanted->offset);
    if (count < 0)
        pf_fail(error, "%s: %s", path, g_strerror(errno));
    if (file >= 0) {
        chunk->size = (uint64_t)lseek(file, 0, SEEK_END);
        close(file);
    }
    chunk->data.len = (size_t)MAX(count, 0);
    return count < 0 ? NULL : g_steal_pointer(&chunk);
}

bool pf_build_files_seal(const char *folder, ProtobufCBinaryData build, GError **error)
{
    g_autofree char *path = path_of(folder, build);
    pf_automessage PfManifest *manifest = pf_manifest_read(path, error);
    for (size_t i = 0; manifest != NULL && i < manifest->n_entries; i++) {
        const PfBuildEntry *entry = manifest->entries[i];
        g_autofree char *file = path_of(folder, entry->digest);
        struct stat status;
        if (entry->size > 0 &&
            (stat(file, &status) != 0 || (uint64_t)status.st_size != entry->size)) {
            return pf_fail(error, "the build's '%.200s' has not arrived whole; submit it again",
                           entry->path);
        }
    }
    const int handle = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (handle >= 0) {
        syncfs(handle);
        close(handle);
    }
    return manifest != NULL;
}

static bool evict(const char *path, void *needed)
{
    struct stat status;
    return !g_hash_table_contains(needed, path) && stat(path, &status) == 0 &&
           status.st_mtime < time(NULL) - RECENT_SECONDS && unlink(path) == 0;
}

void pf_build_files_trim(const char *folder, uint64_t limit, const PfDigests *needed)
{
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t b = 0; b < needed->n_digests; b++) {
        char *path = path_of(folder, needed->digests[b]);
        pf_automessage PfManifest *manifest =
            g_hash_table_add(paths, path) ? pf_manifest_read(path, NULL) : NULL;
        for (size_t i = 0; manifest != NULL && i < manifest->n_entries; i++)
            g_hash_table_add(paths, path_of(folder, manifest->entries[i]->digest));
    }
    pf_cache_trim(folder, limit, evict, paths);
}
