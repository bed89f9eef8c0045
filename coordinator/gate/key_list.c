#include "coordinator/gate/key_list.h"

#include "common/base/process.h"
#include "common/input/inputs.h"

struct PfKeyList {
    const char *path;
    GBytes *in_force, *last_seen;
    GHashTable *keys;
};

static bool enforce(PfKeyList *list, GBytes *text, GError **error)
{
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(PfCurveKey));
    const bool sound = pf_keys_parse(text, list->path, PF_KEY_PUBLIC, keys, error);
    g_hash_table_remove_all(list->keys);
    for (size_t i = 0; i < keys->len; i++)
        g_hash_table_add(list->keys, g_strdup(g_array_index(keys, PfCurveKey, i).text));
    g_bytes_unref(list->in_force);
    list->in_force = g_bytes_ref(text);
    return sound;
}

PfKeyList *pf_key_list_new(const char *path, GError **error)
{
    PfKeyList *list = g_new(PfKeyList, 1);
    *list = (PfKeyList){.path = path,
                        .keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (path == NULL)
        return list;
    list->last_seen = pf_file_read(path, PF_NOWHERE, error);
    if (list->last_seen != NULL && enforce(list, list->last_seen, error))
        return list;
    pf_key_list_free(list);
    return NULL;
}

void pf_key_list_free(PfKeyList *list)
{
    if (list == NULL)
        return;
    g_bytes_unref(list->in_force);
    g_bytes_unref(list->last_seen);
    g_hash_table_unref(list->keys);
    g_free(list);
}

void pf_key_list_refresh(PfKeyList *list)
{
    if (list->path == NULL)
        return;
    g_autoptr(GBytes) before = list->last_seen;
    list->last_seen = pf_file_read(list->path, PF_NOWHERE, NULL);
    if (list->last_seen == NULL)
        list->last_seen = g_bytes_new(NULL, 0);
    if (!g_bytes_equal(list->last_seen, before) || g_bytes_equal(list->last_seen, list->in_force))
        return;
    g_autoptr(GError) error = NULL;
    if (!enforce(list, list->last_seen, &error))
        pf_warn("%s", error->message);
    pf_note("%s now allows %u keys", list->path, g_hash_table_size(list->keys));
}

bool pf_key_list_has(const PfKeyList *list, const PfCurveKey *key)
{
    return g_hash_table_contains(list->keys, key->text);
}
