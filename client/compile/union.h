/* One description that has room for everything that several scenarios declare. */
#pragma once

#include "common/model/description.h"

#include <glib.h>

/** Widens @all by @more. @by_path, a name table, indexes the parameters of @all. */
void pf_description_unite(PfDescription *all, GHashTable *by_path, const PfDescription *more);
