#include "analysis/draw/canvas.h"

#include <cairo-svg.h>
#include <math.h>

enum { PIXELS_PER_POINT = 2, FIELD_PIXELS = 1200 };

static bool has_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    return dot != NULL && g_ascii_strcasecmp(dot, ending) == 0;
}

bool pf_canvas_check_name(const char *path, GError **error)
{
    return has_ending(path, ".png") || has_ending(path, ".svg") ||
           pf_refuse(error, pf_place(path, 0), "a picture's name must end in .png or .svg");
}

const PfOutputKind pf_picture_kind = {
    "a picture", .signature = "(.{37}tEXtSoftware.playfarm|<\\?xml[^>]*>\n<!-- playfarm -->)"};

static cairo_status_t collect(void *bytes, const unsigned char *data, unsigned size)
{
    g_string_append_len(bytes, (const char *)data, size);
    return CAIRO_STATUS_SUCCESS;
}

/* Marks a picture as ours, after its header. The PNG chunk ends with its CRC. */
static void sign(GString *bytes, bool is_png)
{
    static const char chunk[] = "\0\0\0\x11tEXtSoftware\0playfarm\x86\xC6\x3A\x4E";
    enum { PNG_HEADER_BYTES = 33 };
    if (is_png)
        g_string_insert_len(bytes, PNG_HEADER_BYTES, chunk, sizeof chunk - 1);
    else
        g_string_insert(bytes, (gssize)strcspn(bytes->str, "\n"), "\n<!-- playfarm -->");
}

static cairo_surface_t *new_surface(const PfCanvas *canvas, double width, double height)
{
    if (has_ending(canvas->file->path, ".svg"))
        return cairo_svg_surface_create_for_stream(collect, canvas->bytes, width, height);
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)width * PIXELS_PER_POINT, (int)height * PIXELS_PER_POINT);
    cairo_surface_set_device_scale(surface, PIXELS_PER_POINT, PIXELS_PER_POINT);
    return surface;
}

PfCanvas *pf_canvas_new(const char *path, double width, double height, GError **error)
{
    PfAtomicFile *file = pf_canvas_check_name(path, error)
                             ? pf_atomic_file_new(path, &pf_picture_kind, error)
                             : NULL;
    if (file == NULL)
        return NULL;
    PfCanvas *canvas = g_new0(PfCanvas, 1);
    canvas->file = file;
    canvas->bytes = g_string_new(NULL);
    cairo_surface_t *surface = new_surface(canvas, ceil(width), ceil(height));
    canvas->cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    pf_set_colour(canvas->cairo, PF_PAPER, 1);
    cairo_paint(canvas->cairo);
    cairo_set_line_join(canvas->cairo, CAIRO_LINE_JOIN_ROUND);
    return canvas;
}

bool pf_canvas_save(PfCanvas *canvas, GError **error)
{
    cairo_surface_t *surface = cairo_get_target(canvas->cairo);
    cairo_status_t status = cairo_status(canvas->cairo);
    const bool is_png = has_ending(canvas->file->path, ".png");
    if (status == CAIRO_STATUS_SUCCESS && is_png)
        status = cairo_surface_write_to_png_stream(surface, collect, canvas->bytes);
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    if (status != CAIRO_STATUS_SUCCESS)
        return pf_fail(error, "%s: %s", canvas->file->path, cairo_status_to_string(status));
    sign(canvas->bytes, is_png);
    return pf_atomic_file_finish(canvas->file, canvas->bytes->str, canvas->bytes->len, error);
}

void pf_canvas_free(PfCanvas *canvas)
{
    cairo_destroy(canvas->cairo);
    g_string_free(canvas->bytes, TRUE);
    pf_atomic_file_free(canvas->file);
    g_free(canvas);
}

void pf_set_colour(cairo_t *cairo, PfColour colour, double opacity)
{
    cairo_set_source_rgba(cairo, colour.red, colour.green, colour.blue, opacity);
}

void pf_draw_box(cairo_t *cairo, PfBox box, PfColour colour)
{
    pf_set_colour(cairo, colour, 1);
    cairo_rectangle(cairo, box.x, box.y, box.width, box.height);
    cairo_fill(cairo);
}

void pf_draw_line(cairo_t *cairo, double x0, double y0, double x1, double y1, double width,
                  PfColour colour)
{
    pf_set_colour(cairo, colour, 1);
    cairo_set_line_width(cairo, width);
    cairo_move_to(cairo, x0, y0);
    cairo_line_to(cairo, x1, y1);
    cairo_stroke(cairo);
}

void pf_draw_dot(cairo_t *cairo, double x, double y, double radius, PfColour colour)
{
    pf_set_colour(cairo, PF_PAPER, 1);
    cairo_arc(cairo, x, y, radius + 1, 0, 2 * G_PI);
    cairo_fill(cairo);
    pf_set_colour(cairo, colour, 1);
    cairo_arc(cairo, x, y, radius, 0, 2 * G_PI);
    cairo_fill(cairo);
}

/** As cairo stores it: opacity in the top byte, and already multiplied into the colour. */
static uint32_t field_pixel(const PfRaster *field, double value)
{
    if (isnan(value))
        return 0;
    const PfColour colour = pf_scale_colour(field->scale, value);
    const double opacity = field->fades ? fmin(pf_scale_fraction(field->scale, value) * 6, 1) : 1;
    const double full = 255 * opacity;
    return (uint32_t)lround(full) << 24 | (uint32_t)lround(colour.red * full) << 16 |
           (uint32_t)lround(colour.green * full) << 8 | (uint32_t)lround(colour.blue * full);
}

/** Gives each value a block of pixels, since viewers of SVG blur an image that they enlarge. */
static cairo_surface_t *field_image(const PfRaster *field)
{
    const size_t across = MAX(FIELD_PIXELS / field->columns, 1);
    const size_t down = MAX(FIELD_PIXELS / field->rows, 1);
    cairo_surface_t *image = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, (int)(field->columns * across), (int)(field->rows * down));
    unsigned char *data = cairo_image_surface_get_data(image);
    const size_t stride = (size_t)cairo_image_surface_get_stride(image);
    for (size_t row = 0; data != NULL && row < field->rows; row++) {
        unsigned char *line = data + (field->rises ? field->rows - 1 - row : row) * down * stride;
        for (size_t column = 0; column < field->columns; column++) {
            const uint32_t pixel = field_pixel(field, field->values[row * field->columns + column]);
            for (size_t i = 0; i < across; i++)
                memcpy(line + (column * across + i) * sizeof pixel, &pixel, sizeof pixel);
        }
        for (size_t i = 1; i < down; i++)
            memcpy(line + i * stride, line, stride);
    }
    cairo_surface_mark_dirty(image);
    return image;
}

void pf_draw_field(cairo_t *cairo, PfBox box, const PfRaster *field)
{
    cairo_surface_t *image = field_image(field);
    cairo_save(cairo);
    cairo_translate(cairo, box.x, box.y);
    cairo_scale(cairo, box.width / cairo_image_surface_get_width(image),
                box.height / cairo_image_surface_get_height(image));
    cairo_set_source_surface(cairo, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
    cairo_paint(cairo);
    cairo_restore(cairo);
    cairo_surface_destroy(image);
}
