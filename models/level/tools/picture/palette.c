#include "models/level/tools/picture/palette.h"

#include "common/base/asset.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

/** Reads the colour of the first `--@prefix@name`, and points @rest at what follows it. */
static PfColour read_property(const char *sheet, const char *prefix, const char *name, char **rest)
{
    const PfAsset *asset = pf_asset_find(sheet);
    g_autofree char *key = g_strconcat("--", prefix, name, ": #", NULL);
    const char *found = g_strstr_len(asset->data, (gssize)asset->size, key);
    g_assert(found != NULL);
    const unsigned colour = (unsigned)strtoul(found + strlen(key), rest, 16);
    return PF_RGB(colour);
}

PfColour pf_map_colour(const char *name)
{
    return read_property("web/assets/shared/theme.css", "", name, NULL);
}

PfMarkerShape pf_marker_shape(const char *role)
{
    char *rest;
    PfMarkerShape shape = {
        .colour = read_property("models/level/page/markers.css", "marker-", role, &rest)};
    shape.corners = g_ascii_strtod(rest, &rest);
    shape.size = g_ascii_strtod(rest, &rest);
    shape.inner = g_ascii_strtod(rest, &rest);
    shape.turn = g_ascii_strtod(rest, &rest);
    return shape;
}
