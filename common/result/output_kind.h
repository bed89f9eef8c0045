/* Which files a new result may replace. */
#pragma once

#include "common/base/overwrite.h"

/** Earlier results, but not other programs' HDF5 files. */
extern const PfOutputKind pf_result_kind;
