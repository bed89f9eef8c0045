/* Files built into the program: everything in a folder named assets, under its source path. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; /* Such as "models/combat/sim/assets/starter/job.yaml". */
    const char *data;
    size_t size;
} PfAsset;

/** Sorted by path, and ended by an entry whose path is NULL. */
extern const PfAsset pf_assets[];

/** Returns NULL if there is none at @path. */
const PfAsset *pf_asset_find(const char *path);
