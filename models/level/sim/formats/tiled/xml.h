/* Tiled's XML files (maps, tilesets and templates), in the shape of its JSON ones. */
#pragma once

#include "common/base/error.h"

#include <jansson.h>

/** The key under which each element keeps its line. */
#define PF_XML_LINE "#line"

/** Attributes stay text, even where JSON has numbers. */
json_t *pf_tiled_xml_parse(GBytes *bytes, PfPlace place, GError **error);
