#include "common/job/manifest.h"

#include "common/base/folder.h"
#include "common/base/message.h"
#include "common/base/number.h"
#include "common/input/inputs.h"

#include <errno.h>
#include <sys/stat.h>

enum { PERMISSIONS = 0777 };

static bool scan_folder(PfManifest *manifest, const char *top, const char *inner, GError **error);

static bool scan_entry(PfManifest *manifest, const char *top, const char *inner, GError **error)
{
    g_autofree char *path = g_build_filename(top, inner, NULL);
    struct stat status;
    PfDigest digest;
    if (lstat(path, &status) != 0 || (S_ISREG(status.st_mode) && !pf_digest_file(path, &digest)))
        return pf_refuse(error, PF_NOWHERE, "cannot read '%s': %s", path, g_strerror(errno));
    if (manifest->n_entries == PF_BUILD_MAX_ENTRIES)
        return pf_refuse(error, pf_place(top, 0), "a build may hold up to %s files",
                         pf_count_text(PF_BUILD_MAX_ENTRIES).text);
    PfBuildEntry *entry = pf_message_new(&pf_build_entry__descriptor);
    PF_APPEND(manifest, entries, entry);
    entry->path = g_strdup(inner);
    entry->mode = status.st_mode & (S_IFMT | PERMISSIONS);
    if (S_ISREG(status.st_mode)) {
        entry->size = (uint64_t)status.st_size;
        entry->digest = pf_message_bytes(digest.bytes, sizeof digest.bytes);
    } else if (S_ISLNK(status.st_mode)) {
        g_autofree char *target = g_file_read_link(path, NULL);
        entry->target = pf_message_text(target);
    }
    return !S_ISDIR(status.st_mode) || scan_folder(manifest, top, inner, error);
}

static bool scan_folder(PfManifest *manifest, const char *top, const char *inner, GError **error)
{
    g_autofree char *path = g_build_filename(top, inner, NULL);
    g_autoptr(GPtrArray) names = pf_folder_list(path, error);
    for (size_t i = 0; names != NULL && i < names->len; i++) {
        g_autofree char *entry = g_build_filename(inner, names->pdata[i], NULL);
        if (!pf_is_tool_folder(names->pdata[i]) && !scan_entry(manifest, top, entry, error))
            return false;
    }
    return names != NULL;
}

PfManifest *pf_manifest_scan(const char *folder, GError **error)
{
    pf_automessage PfManifest *manifest = pf_message_new(&pf_manifest__descriptor);
    if (!scan_folder(manifest, folder, "", error))
        return NULL;
    if (pf_manifest_check(manifest, error))
        return g_steal_pointer(&manifest);
    pf_error_locate(error, pf_place(folder, 0));
    return NULL;
}

/* ".." may only come first, where it climbs real folders. After a link it could lead anywhere. */
static bool link_stays_inside(const PfBuildEntry *link)
{
    int depth = 0;
    for (const char *letter = link->path; *letter != '\0'; letter++)
        depth += *letter == '/';
    g_auto(GStrv) parts = g_strsplit(link->target, "/", -1);
    for (char **part = parts; *part != NULL; part++) {
        if (g_str_equal(*part, "..") && --depth < 0)
            return false;
        if (**part != '\0' && !g_str_equal(*part, ".") && !g_str_equal(*part, ".."))
            depth = 0;
    }
    return link->target[0] != '\0' && link->target[0] != '/';
}

static bool check_entry(const PfBuildEntry *entry, GHashTable *seen, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(entry->path);
    const PfBuildEntry *parent = g_hash_table_lookup(seen, folder);
    if (!pf_path_is_inside(entry->path) ||
        (!g_str_equal(folder, ".") && (parent == NULL || !S_ISDIR(parent->mode))) ||
        !g_hash_table_insert(seen, entry->path, (void *)entry))
        return pf_refuse(error, PF_NOWHERE, "the path '%.200s' leads out of the build's folders",
                         entry->path);
    if (S_ISLNK(entry->mode) && !link_stays_inside(entry))
        return pf_refuse(error, PF_NOWHERE,
                         "the link '%.200s' may lead out of the build, to '%.200s'; make it "
                         "relative, or replace it with a copy",
                         entry->path, entry->target);
    const bool is_file = S_ISREG(entry->mode) && entry->digest.len == sizeof(PfDigest);
    return ((is_file || S_ISDIR(entry->mode) || S_ISLNK(entry->mode)) &&
            (entry->mode & ~(uint32_t)(S_IFMT | PERMISSIONS)) == 0) ||
           pf_refuse(error, PF_NOWHERE, "'%.200s' is no plain file, folder or link", entry->path);
}

bool pf_manifest_check(const PfManifest *manifest, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < manifest->n_entries; i++)
        if (!check_entry(manifest->entries[i], seen, error))
            return false;
    return pf_manifest__get_packed_size(manifest) <= PF_MANIFEST_MAX_BYTES ||
           pf_refuse(error, PF_NOWHERE, "the list of the build's files passes %d MiB",
                     PF_MANIFEST_MAX_BYTES >> 20);
}

PfManifest *pf_manifest_read(const char *path, GError **error)
{
    g_autoptr(GBytes) packed = pf_file_read(path, PF_NOWHERE, error);
    if (packed == NULL)
        return NULL;
    pf_automessage PfManifest *manifest = pf_message_unpack(
        &pf_manifest__descriptor, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
    if (manifest == NULL)
        pf_refuse(error, PF_NOWHERE, "the list of the build's files is malformed");
    return manifest != NULL && pf_manifest_check(manifest, error) ? g_steal_pointer(&manifest)
                                                                  : NULL;
}
