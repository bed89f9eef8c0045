/* A picture on its way to a PNG or SVG file, and the plainest shapes to put on it. */
#pragma once

#include "analysis/draw/colour.h"
#include "common/base/atomic_file.h"

#include <cairo.h>

/** In points, from the top left. A PNG has two pixels to the point. */
typedef struct {
    double x, y, width, height;
} PfBox;

typedef struct {
    cairo_t *cairo;
    PfAtomicFile *file;
    GString *bytes;
} PfCanvas;

extern const PfOutputKind pf_picture_kind;

/** Refuses a name that ends in neither .png nor .svg. Call it before any long work. */
bool pf_canvas_check_name(const char *path, GError **error);

/** Starts a white picture, in the format that the ending of @path names. */
PfCanvas *pf_canvas_new(const char *path, double width, double height, GError **error);

/** Writes the file. Without this, whatever was at the path stays. */
bool pf_canvas_save(PfCanvas *canvas, GError **error);

void pf_canvas_free(PfCanvas *canvas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfCanvas, pf_canvas_free)

void pf_set_colour(cairo_t *cairo, PfColour colour, double opacity);
void pf_draw_box(cairo_t *cairo, PfBox box, PfColour colour);
void pf_draw_line(cairo_t *cairo, double x0, double y0, double x1, double y1, double width,
                  PfColour colour);

/** A disc with a rim of paper, which sets it off from whatever lies beneath. */
void pf_draw_dot(cairo_t *cairo, double x, double y, double radius, PfColour colour);

/** Values in row-major order, to be drawn as coloured cells. NaN is left clear. */
typedef struct {
    const double *values;
    size_t columns, rows;
    const PfScale *scale;
    bool rises; /* The first row is at the bottom. */
    bool fades; /* Values near the scale's low end let what lies beneath show through. */
} PfRaster;

void pf_draw_field(cairo_t *cairo, PfBox box, const PfRaster *field);
