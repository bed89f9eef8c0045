#include "analysis/findings/estimate.h"

#include <glib.h>

PfNumberText pf_share_text(double share)
{
    PfNumberText text;
    const bool is_extreme = (share > 0 && share < 0.01) || (share > 0.99 && share < 1);
    if (is_extreme)
        g_snprintf(text.text, sizeof text.text, "%.1f%%", CLAMP(100 * share, 0.1, 99.9));
    else
        g_snprintf(text.text, sizeof text.text, "%.0f%%", 100 * share);
    return text;
}
