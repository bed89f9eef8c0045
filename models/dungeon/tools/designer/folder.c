#include "models/dungeon/tools/designer/folder.h"

#include "common/base/atomic_file.h"

#include <stdlib.h>

enum { MAX_LISTED = 500, MAX_FOLDERS = 200 };

bool pf_folder_check(const char *path, GError **error)
{
    g_autofree char *parent = g_path_get_dirname(path), *root = realpath(".", NULL);
    const bool is_there = g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
    g_autofree char *real = realpath(is_there ? path : parent, NULL);
    if (root != NULL && real != NULL && g_str_has_prefix(real, root) &&
        (g_str_equal(root, "/") || strchr("/", real[strlen(root)]) != NULL))
        return true;
    return pf_refuse(error, PF_NOWHERE, "'%s' is not in the folder where playfarm was started",
                     path);
}

bool pf_folder_check_inputs(const PfInputs *inputs, GError **error)
{
    g_autoptr(GPtrArray) files = pf_inputs_list(inputs);
    for (guint i = 0; i < files->len; i++)
        if (!pf_folder_check(((const PfInput *)files->pdata[i])->path, error))
            return false;
    return true;
}

static void list_folder(const char *folder, GPtrArray *folders, json_t *paths)
{
    g_autoptr(GDir) listing = g_dir_open(*folder != '\0' ? folder : ".", 0, NULL);
    for (const char *name; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (*name == '.' || g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            continue;
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            g_ptr_array_add(folders, g_steal_pointer(&path));
        else if (json_array_size(paths) < MAX_LISTED &&
                 g_regex_match_simple("\\.(dungeon|map|txt|xml|tmx|tmj|ldtk)$", name,
                                      G_REGEX_CASELESS | G_REGEX_RAW, 0))
            json_array_append_new(paths, json_string(path));
    }
}

json_t *pf_folder_levels(void)
{
    json_t *paths = json_array();
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(folders, g_strdup(""));
    for (guint i = 0; i < MIN(folders->len, MAX_FOLDERS); i++)
        list_folder(folders->pdata[i], folders, paths);
    return paths;
}

bool pf_folder_write(const char *path, const char *text, GError **error)
{
    return pf_file_write(path, &pf_saved_file, text, strlen(text), error);
}
