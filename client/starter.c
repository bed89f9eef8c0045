#include "client/starter.h"

#include "common/base/asset.h"

#include <errno.h>

static bool write_asset(const PfAsset *asset, const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GError) failure = NULL;
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return pf_refuse(error, pf_place(folder, 0), "cannot make this folder: %s",
                         g_strerror(errno));
    return g_file_set_contents(path, asset->data, (gssize)asset->size, &failure) ||
           pf_refuse(error, PF_NOWHERE, "%s", failure->message);
}

GPtrArray *pf_starter_write(const PfModel *model, const char *folder, GError **error)
{
    if (model->starter == NULL) {
        pf_refuse(error, PF_NOWHERE, "the model '%s' has no starter job", model->name);
        return NULL;
    }
    g_autoptr(GPtrArray) assets = g_ptr_array_new();
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *prefix = g_build_path("/", model->starter, "/", NULL);
    for (const PfAsset *asset = pf_assets; asset->path != NULL; asset++) {
        if (!g_str_has_prefix(asset->path, prefix))
            continue;
        char *path = g_build_filename(g_str_equal(folder, ".") ? "" : folder,
                                      asset->path + strlen(prefix), NULL);
        g_ptr_array_add(assets, (void *)asset);
        g_ptr_array_add(paths, path);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            pf_refuse(error, pf_place(path, 0), "this file exists; choose another folder");
            return NULL;
        }
    }
    for (size_t i = 0; i < assets->len; i++)
        if (!write_asset(assets->pdata[i], paths->pdata[i], error))
            return NULL;
    return g_steal_pointer(&paths);
}
