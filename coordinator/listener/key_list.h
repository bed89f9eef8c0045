/* A file of allowed keys, which is followed as it changes. */
#pragma once

#include "common/net/keys.h"

typedef struct PfKeyList PfKeyList;

/** A NULL @path allows nobody. */
PfKeyList *pf_key_list_new(const char *path, GError **error);
void pf_key_list_free(PfKeyList *list);

/** Reads the file again. A change counts once it is seen twice, so a half-saved file does not. */
void pf_key_list_refresh(PfKeyList *list);

/** Copies the entry to @found unless that is NULL. Another thread may be refreshing the list. */
bool pf_key_list_find(PfKeyList *list, const PfCurveKey *key, PfNamedKey *found);
