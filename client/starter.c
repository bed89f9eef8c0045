#include "client/starter.h"

#include "common/base/asset.h"

#include <errno.h>

PfInputs *pf_starter_inputs(const PfModel *model)
{
    PfInputs *inputs = pf_inputs_new_sealed();
    g_autofree char *prefix = model->starter ? g_build_path("/", model->starter, "/", NULL) : NULL;
    for (const PfAsset *asset = pf_assets; prefix != NULL && asset->path != NULL; asset++) {
        g_autoptr(GBytes) bytes = g_bytes_new_static(asset->data, asset->size);
        if (g_str_has_prefix(asset->path, prefix))
            pf_inputs_add(inputs, asset->path + strlen(prefix), bytes);
    }
    return inputs;
}

static bool write_file(const PfInput *file, const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GError) failure = NULL;
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return pf_refuse(error, pf_place(folder, 0), "cannot make this folder: %s",
                         g_strerror(errno));
    return g_file_set_contents(path, g_bytes_get_data(file->bytes, NULL),
                               (gssize)g_bytes_get_size(file->bytes), &failure) ||
           pf_refuse(error, PF_NOWHERE, "%s", failure->message);
}

GPtrArray *pf_starter_write(const PfModel *model, const char *folder, GError **error)
{
    g_autoptr(PfInputs) inputs = pf_starter_inputs(model);
    g_autoptr(GPtrArray) files = pf_inputs_list(inputs);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (files->len == 0) {
        pf_refuse(error, PF_NOWHERE, "the model '%s' has no starter job", model->name);
        return NULL;
    }
    for (size_t i = 0; i < files->len; i++) {
        const PfInput *file = files->pdata[i];
        char *path = g_build_filename(g_str_equal(folder, ".") ? "" : folder, file->name, NULL);
        g_ptr_array_add(paths, path);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            pf_refuse(error, pf_place(path, 0), "this file exists; choose another folder");
            return NULL;
        }
    }
    for (size_t i = 0; i < files->len; i++)
        if (!write_file(files->pdata[i], paths->pdata[i], error))
            return NULL;
    return g_steal_pointer(&paths);
}
