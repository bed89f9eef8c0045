/* Text in pictures. It can be measured before there is a canvas, so layouts fit their labels. */
#pragma once

#include "analysis/draw/canvas.h"

typedef enum { PF_ALIGN_LEFT, PF_ALIGN_CENTRE, PF_ALIGN_RIGHT } PfAlign;

typedef struct {
    double size;
    PfColour colour;
    bool is_bold;
    PfAlign align;
    double angle;     /* In radians, anticlockwise about the point where it is drawn. */
    double max_width; /* Longer text is cut and ends in an ellipsis; 0 for no limit. */
} PfTextStyle;

#define PF_TEXT_TITLE ((PfTextStyle){.size = 19, .colour = PF_INK, .is_bold = true})
#define PF_TEXT_CAPTION ((PfTextStyle){.size = 12.5, .colour = PF_INK})
#define PF_TEXT_LABEL ((PfTextStyle){.size = 11, .colour = PF_MUTED})

PfTextStyle pf_text_aligned(PfTextStyle style, PfAlign align);

double pf_text_width(const char *text, PfTextStyle style);

/** Draws one line, with its middle at the height @y. */
void pf_draw_text(cairo_t *cairo, double x, double y, const char *text, PfTextStyle style);

/**
 * Wraps @text, which may be NULL, to the width of @box and returns its height. With a NULL @cairo
 * it only measures.
 */
double pf_draw_paragraph(cairo_t *cairo, PfBox box, const char *text, PfTextStyle style);
