/* Whole folders, and the caches that are made of them. No function here follows a link. */
#pragma once

#include "common/base/error.h"

/** The names in @folder, in order. */
GPtrArray *pf_folder_list(const char *folder, GError **error);

/** Whether @name is that of a folder which tools keep for themselves, such as ".git". */
bool pf_is_tool_folder(const char *name);

/** Deletes a file, or a folder with all that it holds. */
void pf_folder_remove(const char *path);

/** Whether @path stays below its folder: it is relative, and has no empty part, "." or "..". */
bool pf_path_is_inside(const char *path);

/** The relative path that leads from @folder to @file, wherever links have put the two. */
char *pf_path_from(const char *folder, const char *file);

/** Deletes @path, unless something still needs it. Says whether it did. */
typedef bool PfEvict(const char *path, void *data);

/**
 * Offers the entries of @folder whose names start with a SHA-256 to @evict, those that were used
 * longest ago first, until they take at most @limit bytes. To use an entry, pf_cache_touch it.
 */
void pf_cache_trim(const char *folder, uint64_t limit, PfEvict *evict, void *data);

/** Returns false if there is no such entry. */
bool pf_cache_touch(const char *path);
