/* Amounts of memory and disk, as people write them. */
#pragma once

#include "common/base/error.h"
#include "common/base/number.h"

/** For people: "1.2 GB". */
PfNumberText pf_size_text(double bytes);

/** Reads "500M", "1.5 GB" or "2GiB". A bare number other than 0 is refused: it could be either. */
bool pf_size_parse(const char *text, const char *what, PfPlace place, uint64_t *bytes,
                   GError **error);
