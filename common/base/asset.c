#include "common/base/asset.h"

#include <string.h>

const PfAsset *pf_asset_find(const char *path)
{
    for (const PfAsset *asset = pf_assets; asset->path != NULL; asset++)
        if (strcmp(asset->path, path) == 0)
            return asset;
    return NULL;
}
