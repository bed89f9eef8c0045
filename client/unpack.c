#include "client/unpack.h"

#include "common/base/folder.h"

#include <errno.h>

static size_t count_ups(const char *name)
{
    size_t count = 0;
    while (g_str_has_prefix(name + 3 * count, "../"))
        count++;
    return count;
}

static bool write_new(const char *path, const char *data, size_t size, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return pf_fail(error, "cannot make %s: %s", folder, g_strerror(errno));
    return g_file_set_contents_full(path, size > 0 ? data : "", (gssize)size,
                                    G_FILE_SET_CONTENTS_NONE, 0666, error);
}

/* A file's name is the path to it from the job, so the job lies as deep as any name climbs. */
static char *find_home(const PfResult *result, const GPtrArray *files, const char *folder,
                       GError **error)
{
    g_autoptr(GString) home = g_string_new(folder);
    for (size_t i = 0, depth = 0; i < files->len; i++) {
        const char *name = ((PfInput *)files->pdata[i])->name;
        if (!pf_path_is_inside(name + 3 * count_ups(name))) {
            pf_refuse(error, pf_place(result->path, 0),
                      "the name of its file '%s' is no plain path", name);
            return NULL;
        }
        for (; depth < count_ups(name); depth++)
            g_string_append(home, "/job");
    }
    return g_strdup(home->str);
}

static bool check_empty(const char *folder, GError **error)
{
    g_autoptr(GPtrArray) present = pf_folder_list(folder, NULL);
    return (present != NULL ? present->len == 0 : !g_file_test(folder, G_FILE_TEST_EXISTS)) ||
           pf_refuse(error, pf_place(folder, 0), "this is not an empty folder; name a new one");
}

bool pf_unpack_run(const PfKeptRun *run, const char *folder, GError **error)
{
    if (!check_empty(folder, error))
        return false;
    for (PfKeptFile *const *file = run->files; file < run->files + run->n_files; file++) {
        g_autofree char *path = g_build_filename(folder, (*file)->name, NULL);
        if (!pf_path_is_inside((*file)->name))
            return pf_refuse(error, PF_NOWHERE, "the kept file '%s' has no plain path",
                             (*file)->name);
        if (!write_new(path, (const char *)(*file)->data.data, (*file)->data.len, error))
            return false;
    }
    return true;
}

char *pf_unpack(const PfResult *result, const char *folder, GError **error)
{
    if (!check_empty(folder, error))
        return NULL;
    g_autoptr(PfInputs) inputs = pf_result_inputs(result, error);
    g_autoptr(GPtrArray) files = inputs == NULL ? NULL : pf_inputs_list(inputs);
    g_autofree char *home = files == NULL ? NULL : find_home(result, files, folder, error);
    if (home == NULL)
        return NULL;
    for (size_t i = 0; i < files->len; i++) {
        const PfInput *file = files->pdata[i];
        g_autofree char *joined = g_build_filename(home, file->name, NULL);
        if (!write_new(joined, g_bytes_get_data(file->bytes, NULL), g_bytes_get_size(file->bytes),
                       error))
            return NULL;
    }
    g_autofree char *path = g_build_filename(home, "job.yaml", NULL);
    for (unsigned number = 2; g_file_test(path, G_FILE_TEST_EXISTS); number++) {
        g_free(path);
        path = g_strdup_printf("%s/job-%u.yaml", home, number);
    }
    return write_new(path, result->job, strlen(result->job), error) ? g_steal_pointer(&path) : NULL;
}
