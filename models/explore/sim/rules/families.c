#include "models/explore/sim/rules/families.h"

#include <string.h>

/** Returns the NAME of `@family.NAME.*`, or NULL. */
static char *member_name(const char *path, const char *family)
{
    const size_t length = strlen(family);
    if (g_ascii_strncasecmp(path, family, length) != 0 || path[length] != '.')
        return NULL;
    const char *name = path + length + 1, *end = strchr(name, '.');
    return end == NULL || end == name ? NULL : g_ascii_strdown(name, end - name);
}

int pf_family_index(const GPtrArray *names, const char *name)
{
    for (guint i = 0; i < names->len; i++)
        if (g_ascii_strcasecmp(names->pdata[i], name) == 0)
            return (int)i;
    return -1;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool pf_family_collect(const PfSetup *setup, const char *family, size_t limit, GPtrArray *names,
                       GError **error)
{
    const guint known = names->len;
    size_t count = 0;
    const PfAssignment *given = pf_setup_assignments(setup, &count);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *name = member_name(given[i].path, family);
        if (name == NULL || pf_family_index(names, name) >= 0)
            continue;
        if (names->len >= limit)
            return pf_refuse(error, given[i].place, "there can be at most %zu %s", limit, family);
        g_ptr_array_add(names, g_steal_pointer(&name));
    }
    if (names->len > known)
        qsort(names->pdata + known, names->len - known, sizeof(char *), compare_names);
    return true;
}

const PfAssignment *pf_family_find(const PfSetup *setup, const char *family, const char *name)
{
    size_t count = 0;
    const PfAssignment *given = pf_setup_assignments(setup, &count);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *member = member_name(given[i].path, family);
        if (member != NULL && g_ascii_strcasecmp(member, name) == 0)
            return &given[i];
    }
    return NULL;
}
