#include "common/base/overwrite.h"

#include <stdio.h>
#include <sys/stat.h>

enum { SIGNATURE_BYTES = 64 << 10 };

const PfOutputKind pf_saved_file = {"a file", .signature = "^"};

static bool allows_all;

void pf_overwrite_allow_all(void)
{
    allows_all = true;
}

static bool starts_with(const char *path, const char *signature)
{
    FILE *file = fopen(path, "rbe");
    if (file == NULL)
        return false;
    g_autofree char *start = g_malloc(SIGNATURE_BYTES);
    const size_t size = fread(start, 1, SIGNATURE_BYTES, file);
    fclose(file);
    g_autoptr(GRegex) pattern = g_regex_new(signature, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    return g_regex_match_full(pattern, start, (gssize)size, 0, G_REGEX_MATCH_ANCHORED, NULL, NULL);
}

bool pf_overwrite_check(const char *path, const PfOutputKind *kind, GError **error)
{
    static const char remedy[] = "name another, or replace it with --force";
    const PfPlace place = pf_place(path, 0);
    struct stat existing;
    if (stat(path, &existing) != 0)
        return true;
    if (!S_ISREG(existing.st_mode))
        return pf_refuse(error, place, "this is %s; name a file to write",
                         S_ISDIR(existing.st_mode) ? "a folder" : "a device or a pipe");
    if (allows_all || existing.st_size == 0)
        return true;
    if ((existing.st_mode & S_IWUSR) == 0)
        return pf_refuse(error, place, "this file is read-only; %s", remedy);
    if (kind->signature == NULL && kind->recognises == NULL)
        return pf_refuse(error, place, "this file exists, and %s may hold your own work; %s",
                         kind->noun, remedy);
    return (kind->signature ? starts_with(path, kind->signature) : kind->recognises(path)) ||
           pf_refuse(error, place, "this file exists, and is not %s that playfarm made; %s",
                     kind->noun, remedy);
}
