#include "common/input/overlay.h"

#include <string.h>

static bool lay_entry(PfNode *base, const char *key, const PfNode *change, GError **error)
{
    PfNode *old = (PfNode *)pf_node_get(base, key);
    const char *dot = old == NULL ? strchr(key, '.') : NULL;
    g_autofree char *head = dot != NULL ? g_strndup(key, (size_t)(dot - key)) : NULL;
    PfNode *inner = head != NULL ? (PfNode *)pf_node_get(base, head) : NULL;
    if (inner != NULL && inner->kind == PF_NODE_MAP)
        return lay_entry(inner, dot + 1, change, error);

    if (change->text != NULL && g_ascii_strcasecmp(change->text, "remove") == 0) {
        if (old == NULL)
            return pf_refuse(error, change->place, "the extended rules have no '%s' here to remove",
                             key);
        pf_node_remove(base, key);
        return true;
    }
    if (old != NULL && old->kind == PF_NODE_MAP && change->kind == PF_NODE_MAP)
        return pf_node_overlay(old, change, error);
    PfNode *copy = pf_node_copy(change);
    g_free(copy->key);
    copy->key = g_strdup(key);
    pf_node_put(base, copy);
    return true;
}

bool pf_node_overlay(PfNode *base, const PfNode *changes, GError **error)
{
    for (size_t i = 0; i < changes->n_children; i++)
        if (!lay_entry(base, changes->children[i]->key, changes->children[i], error))
            return false;
    return true;
}
