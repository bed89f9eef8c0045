#include "coordinator/listener/key_list.h"

#include "common/base/process.h"
#include "common/input/inputs.h"

struct PfKeyList {
    const char *path;
    GBytes *in_force, *last_seen;
    GMutex lock;
    GHashTable *keys; /* A set of PfNamedKey, which start with their text. */
};

static bool enforce(PfKeyList *list, GBytes *text, GError **error)
{
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(PfNamedKey));
    const bool sound = pf_keys_parse(text, list->path, PF_KEY_PUBLIC, keys, error);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&list->lock);
    g_hash_table_remove_all(list->keys);
    for (size_t i = 0; i < keys->len; i++)
        g_hash_table_add(list->keys,
                         g_memdup2(&g_array_index(keys, PfNamedKey, i), sizeof(PfNamedKey)));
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

bool pf_key_list_find(PfKeyList *list, const PfCurveKey *key, PfNamedKey *found)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&list->lock);
    const PfNamedKey *entry = g_hash_table_lookup(list->keys, key->text);
    if (entry != NULL && found != NULL)
        *found = *entry;
    return entry != NULL;
}
