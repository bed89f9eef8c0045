#include "common/base/folder.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

enum { DIGEST_LETTERS = 64 };

typedef struct {
    const char *name;
    double used_at;
    uint64_t bytes;
} CacheEntry;

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *pf_folder_list(const char *folder, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, &failure);
    if (listing == NULL) {
        pf_refuse(error, PF_NOWHERE, "%s", failure->message);
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing)) != NULL;)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    return names;
}

bool pf_is_tool_folder(const char *name)
{
    return g_strv_contains((const char *[]){".git", ".hg", ".svn", "__pycache__", NULL}, name);
}

/* Returns the bytes at and under @path, and with @removes deletes them. */
static uint64_t walk(const char *path, bool removes)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return 0;
    if (S_ISDIR(status.st_mode) && removes && (status.st_mode & S_IRWXU) != S_IRWXU)
        chmod(path, S_IRWXU);
    uint64_t bytes = (uint64_t)status.st_size;
    g_autoptr(GPtrArray) names = S_ISDIR(status.st_mode) ? pf_folder_list(path, NULL) : NULL;
    for (size_t i = 0; names != NULL && i < names->len; i++) {
        g_autofree char *inner = g_build_filename(path, names->pdata[i], NULL);
        bytes += walk(inner, removes);
    }
    if (removes)
        remove(path);
    return bytes;
}

void pf_folder_remove(const char *path)
{
    walk(path, true);
}

bool pf_path_is_inside(const char *path)
{
    g_autofree char *framed = g_strconcat("/", path, "/", NULL);
    return !strstr(framed, "//") && !strstr(framed, "/./") && !strstr(framed, "/../");
}

static int compare_use(const void *a, const void *b)
{
    const double gap = ((const CacheEntry *)a)->used_at - ((const CacheEntry *)b)->used_at;
    return (gap > 0) - (gap < 0);
}

void pf_cache_trim(const char *folder, uint64_t limit, PfEvict *evict, void *data)
{
    g_autoptr(GPtrArray) names = pf_folder_list(folder, NULL);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(CacheEntry));
    uint64_t total = 0;
    for (size_t i = 0; names != NULL && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        struct stat status;
        if (strspn(names->pdata[i], "0123456789abcdef") != DIGEST_LETTERS ||
            lstat(path, &status) != 0)
            continue;
        const double used_at = (double)status.st_mtime + (double)status.st_mtim.tv_nsec / 1e9;
        const CacheEntry entry = {names->pdata[i], used_at, walk(path, false)};
        g_array_append_val(entries, entry);
        total += entry.bytes;
    }
    g_array_sort(entries, compare_use);
    for (size_t i = 0; i < entries->len && total > limit; i++) {
        const CacheEntry *entry = &g_array_index(entries, CacheEntry, i);
        g_autofree char *path = g_build_filename(folder, entry->name, NULL);
        total -= evict(path, data) ? entry->bytes : 0;
    }
}

bool pf_cache_touch(const char *path)
{
    return utimensat(AT_FDCWD, path, NULL, AT_SYMLINK_NOFOLLOW) == 0;
}

static char *real_path(const char *path)
{
    return realpath(path, NULL) ?: g_canonicalize_filename(path, NULL);
}

char *pf_path_from(const char *folder, const char *file)
{
    g_autofree char *parent = g_path_get_dirname(file);
    g_autofree char *name = g_path_get_basename(file);
    g_autofree char *source = real_path(folder);
    g_autofree char *target = real_path(parent);
    g_auto(GStrv) from = g_strsplit(source + 1, "/", -1);
    g_auto(GStrv) to = g_strsplit(target + 1, "/", -1);
    size_t shared = 0;
    while (from[shared] != NULL && g_strcmp0(from[shared], to[shared]) == 0)
        shared++;
    GString *path = g_string_new(NULL);
    for (size_t i = shared; from[i] != NULL; i++)
        g_string_append(path, "../");
    for (size_t i = shared; to[i] != NULL; i++)
        g_string_append_printf(path, "%s/", to[i]);
    return g_string_free(g_string_append(path, name), false);
}
