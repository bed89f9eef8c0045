/* Colours, and scales from numbers to colours. All are safe for colour-blind readers. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/** Each from 0 to 1. */
typedef struct {
    double red, green, blue;
} PfColour;

#define PF_RGB(hex) \
    ((PfColour){((hex) >> 16 & 255) / 255.0, ((hex) >> 8 & 255) / 255.0, ((hex)&255) / 255.0})

#define PF_PAPER PF_RGB(0xffffff)
#define PF_INK PF_RGB(0x1d2430)
#define PF_MUTED PF_RGB(0x5d6675) /* Secondary text. */
#define PF_RULE PF_RGB(0xdde1e7)  /* Grid lines. */
#define PF_BLANK PF_RGB(0xeef0f3) /* Where there is no value. */

typedef enum {
    PF_PALETTE_AMOUNT, /* Dark violet through teal to yellow. */
    PF_PALETTE_HEAT,   /* Cream through orange to dark purple; suits a pale map beneath. */
    PF_PALETTE_CHANGE, /* Blue through white to red; give it a range around zero. */
} PfPalette;

typedef struct {
    PfPalette palette;
    double low, high;
    bool is_root; /* Follows the square root, which shows faint values beside strong ones. */
} PfScale;

/** Spans the finite @values. A scale of change is centred on zero, and one of heat starts there. */
PfScale pf_scale_fit(PfPalette palette, const double *values, size_t count);

/** Where @value lies on the scale, from 0 to 1. */
double pf_scale_fraction(const PfScale *scale, double value);

/** NaN gives PF_BLANK. */
PfColour pf_scale_colour(const PfScale *scale, double value);

PfColour pf_palette_colour(PfPalette palette, double fraction);

/** The colour of one of @count series: distinct hues for a few, and a gradient for many. */
PfColour pf_series_colour(size_t index, size_t count);

PfColour pf_colour_mix(PfColour from, PfColour to, double share);

/** Ink or paper, whichever is easier to read on @background. */
PfColour pf_colour_on(PfColour background);
