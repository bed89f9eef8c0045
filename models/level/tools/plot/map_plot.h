/* `playfarm plot`, for what is drawn over a level: grids, paths and entities. */
#pragma once

#include "models/tools.h"

extern const PfPictures pf_map_pictures;
