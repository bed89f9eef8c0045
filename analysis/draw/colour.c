#include "analysis/draw/colour.h"

#include <glib.h>
#include <math.h>

enum { STOPS = 9 };

/* Viridis (van der Walt and Smith), then two ramps whose lightness changes steadily too. */
static const unsigned palettes[][STOPS] = {
    [PF_PALETTE_AMOUNT] = {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962,
                           0xaddc30, 0xfde725},
    [PF_PALETTE_HEAT] = {0xfff7d6, 0xfedf96, 0xfdb863, 0xf88b4a, 0xe75d4b, 0xc23a5d, 0x90246b,
                         0x5a1867, 0x240f46},
    [PF_PALETTE_CHANGE] = {0x17508f, 0x3f82bd, 0x86b6da, 0xc9dfee, 0xfbfaf8, 0xfbd5bc, 0xf0a077,
                           0xd3603f, 0x9c231b},
};

/* Okabe and Ito's set, without the yellow that vanishes on white. */
static const unsigned hues[] = {0x0072b2, 0xe69f00, 0x009e73, 0xd55e00,
                                0xcc79a7, 0x56b4e9, 0x333333};

PfScale pf_scale_fit(PfPalette palette, const double *values, size_t count)
{
    PfScale scale = {.palette = palette, .low = INFINITY, .high = -INFINITY};
    for (size_t i = 0; i < count; i++) {
        if (isfinite(values[i])) {
            scale.low = fmin(scale.low, values[i]);
            scale.high = fmax(scale.high, values[i]);
        }
    }
    if (scale.low > scale.high)
        scale.low = scale.high = 0;
    if (palette == PF_PALETTE_CHANGE) {
        scale.high = fmax(-scale.low, scale.high);
        scale.high = scale.high > 0 ? scale.high : 1;
        scale.low = -scale.high;
    } else if (palette == PF_PALETTE_HEAT || scale.low == scale.high) {
        scale.low = fmin(scale.low, 0);
        scale.high = fmax(scale.high, 0);
    }
    if (scale.low == scale.high)
        scale.high = 1;
    return scale;
}

double pf_scale_fraction(const PfScale *scale, double value)
{
    const double fraction = fmin(fmax((value - scale->low) / (scale->high - scale->low), 0), 1);
    return scale->is_root ? sqrt(fraction) : fraction;
}

PfColour pf_scale_colour(const PfScale *scale, double value)
{
    if (isnan(value))
        return PF_BLANK;
    return pf_palette_colour(scale->palette, pf_scale_fraction(scale, value));
}

PfColour pf_palette_colour(PfPalette palette, double fraction)
{
    const double position = fmin(fmax(fraction, 0), 1) * (STOPS - 1);
    const int stop = MIN((int)position, STOPS - 2);
    return pf_colour_mix(PF_RGB(palettes[palette][stop]), PF_RGB(palettes[palette][stop + 1]),
                         position - stop);
}

PfColour pf_series_colour(size_t index, size_t count)
{
    if (count <= G_N_ELEMENTS(hues))
        return PF_RGB(hues[index]);
    return pf_palette_colour(PF_PALETTE_AMOUNT, 0.92 * (double)index / (double)(count - 1));
}

PfColour pf_colour_mix(PfColour from, PfColour to, double share)
{
    return (PfColour){from.red + (to.red - from.red) * share,
                      from.green + (to.green - from.green) * share,
                      from.blue + (to.blue - from.blue) * share};
}

PfColour pf_colour_on(PfColour background)
{
    const double lightness =
        0.25 * background.red + 0.65 * background.green + 0.1 * background.blue;
    return lightness > 0.54 ? PF_INK : PF_PAPER;
}
