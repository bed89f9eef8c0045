#include "coordinator/store/pack.h"

#include "common/base/message.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/** Ends the file. Before it are the entries, and before them the targets. */
typedef struct {
    PfRuns runs;
    uint64_t n_entries;
    PfFingerprint checksum;
} Trailer;

static PfFingerprint checksum_of(const PfPack *pack, PfFingerprint kind, size_t n_measures)
{
    PF_FINGERPRINT_ADD(&kind, pack->runs);
    pf_fingerprint_add(&kind, pack->targets, n_measures * sizeof *pack->targets);
    pf_fingerprint_add(&kind, pack->entries, pack->n_entries * sizeof *pack->entries);
    return kind;
}

static uint64_t checksum_of_piece(const void *data, size_t size)
{
    PfFingerprint print = {0};
    pf_fingerprint_add(&print, data, size);
    return print.low;
}

static bool read_at(int file, uint64_t offset, void *data, size_t size)
{
    return pread(file, data, size, (off_t)offset) == (ssize_t)size;
}

/* Whoever else can write to the folder must not be able to put results into it. */
static int open_own(const char *path, uint64_t *size)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    struct stat status;
    if (file >= 0 && fstat(file, &status) == 0 && S_ISREG(status.st_mode) &&
        status.st_uid == geteuid()) {
        *size = (uint64_t)status.st_size;
        return file;
    }
    if (file >= 0)
        close(file);
    return -1;
}

static bool read_index(PfPack *pack, int file, uint64_t size, PfFingerprint kind, size_t n_measures)
{
    const size_t target_bytes = n_measures * sizeof *pack->targets;
    Trailer trailer;
    if (size < sizeof trailer + target_bytes ||
        !read_at(file, size - sizeof trailer, &trailer, sizeof trailer) ||
        trailer.n_entries > (size - sizeof trailer - target_bytes) / sizeof *pack->entries)
        return false;
    const size_t entry_bytes = trailer.n_entries * sizeof *pack->entries;
    const uint64_t start = size - sizeof trailer - entry_bytes;
    *pack = (PfPack){pack->path, trailer.runs, g_malloc(target_bytes), g_malloc(entry_bytes),
                     trailer.n_entries};
    if (!read_at(file, start - target_bytes, pack->targets, target_bytes) ||
        !read_at(file, start, pack->entries, entry_bytes))
        return false;
    const PfFingerprint checksum = checksum_of(pack, kind, n_measures);
    return pf_fingerprint_equal(&checksum, &trailer.checksum);
}

PfPack *pf_pack_open(const char *path, PfFingerprint kind, size_t n_measures)
{
    uint64_t size = 0;
    const int file = open_own(path, &size);
    if (file < 0)
        return NULL;
    PfPack *pack = g_new0(PfPack, 1);
    pack->path = g_strdup(path);
    if (!read_index(pack, file, size, kind, n_measures))
        g_clear_pointer(&pack, pf_pack_free);
    close(file);
    return pack;
}

void pf_pack_free(void *data)
{
    PfPack *pack = data;
    g_free(pack->path);
    g_free(pack->targets);
    g_free(pack->entries);
    g_free(pack);
}

PfPiece *pf_pack_read(const PfPack *pack, const PfPackEntry *entry)
{
    const int file = open_own(pack->path, &(uint64_t){0});
    if (file < 0)
        return NULL;
    g_autofree void *data = g_malloc(entry->size);
    const bool is_intact = read_at(file, entry->offset, data, entry->size) &&
                           checksum_of_piece(data, entry->size) == entry->checksum;
    close(file);
    return is_intact ? pf_message_unpack(&pf_piece__descriptor, data, entry->size) : NULL;
}

struct PfPackWriter {
    const char *folder;
    char *temporary;
    FILE *stream;
    uint64_t size;
    GArray *entries;
};

PfPackWriter *pf_pack_writer_new(const char *folder)
{
    g_autofree char *temporary = g_build_filename(folder, "new-XXXXXX" PF_PACK_SUFFIX, NULL);
    const int file = g_mkdir_with_parents(folder, 0700) == 0
                         ? g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0600)
                         : -1;
    if (file < 0)
        return NULL;
    const PfPackWriter writer = {folder, g_steal_pointer(&temporary), fdopen(file, "w"), 0,
                                 g_array_new(FALSE, FALSE, sizeof(PfPackEntry))};
    return g_memdup2(&writer, sizeof writer);
}

uint64_t pf_pack_writer_add(PfPackWriter *writer, const PfPiece *piece, PfPackEntry *entries,
                            size_t count)
{
    g_autoptr(GBytes) packed = pf_message_pack(piece);
    size_t size = 0;
    const void *data = g_bytes_get_data(packed, &size);
    const uint64_t checksum = checksum_of_piece(data, size);
    for (size_t i = 0; i < count; i++) {
        entries[i].offset = writer->size;
        entries[i].size = (uint32_t)size;
        entries[i].checksum = checksum;
    }
    g_array_append_vals(writer->entries, entries, (guint)count);
    writer->size += fwrite(data, 1, size, writer->stream);
    return writer->size + writer->entries->len * sizeof *entries;
}

void pf_pack_writer_finish(PfPackWriter *writer, const char *prefix, PfFingerprint kind,
                           const PfLayout *layout)
{
    if (writer->entries->len == 0)
        return;
    g_autofree double *targets = g_new(double, layout->n_fields);
    for (size_t i = 0; i < layout->n_fields; i++)
        targets[i] = layout->fields[i].measure->ci95;
    const PfPack pack = {NULL, layout->runs, targets, (void *)writer->entries->data,
                         writer->entries->len};
    const Trailer trailer = {pack.runs, pack.n_entries, checksum_of(&pack, kind, layout->n_fields)};
    fwrite(targets, sizeof *targets, layout->n_fields, writer->stream);
    fwrite(pack.entries, sizeof *pack.entries, pack.n_entries, writer->stream);
    fwrite(&trailer, sizeof trailer, 1, writer->stream);
    const bool is_written = !ferror(writer->stream);
    g_autofree char *path = g_strdup_printf("%s/%s%016" PRIx64 PF_PACK_SUFFIX, writer->folder,
                                            prefix, trailer.checksum.low);
    if (fclose(g_steal_pointer(&writer->stream)) == 0 && is_written)
        rename(writer->temporary, path);
}

void pf_pack_writer_free(PfPackWriter *writer)
{
    if (writer->stream != NULL)
        fclose(writer->stream);
    unlink(writer->temporary);
    g_free(writer->temporary);
    g_array_unref(writer->entries);
    g_free(writer);
}
