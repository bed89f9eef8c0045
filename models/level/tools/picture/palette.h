/* The colours and markers of maps. They are the page's, and are read from its style sheets. */
#pragma once

#include "analysis/draw/colour.h"

/** A colour of the light theme, such as "wall". */
PfColour pf_map_colour(const char *name);

typedef struct {
    PfColour colour;
    double corners, size, inner, turn; /* See page/markers.css. */
} PfMarkerShape;

/** @role is "start", or as pf_page_role gives it. */
PfMarkerShape pf_marker_shape(const char *role);
