#include "analysis/draw/text.h"

#include "analysis/phrase.h"

enum { LONGEST_LINE = 400 };

static void choose_font(cairo_t *cairo, PfTextStyle style)
{
    /* Without hinting, text is as wide in a PNG and in an SVG as where it was measured. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    cairo_select_font_face(cairo, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL,
                           style.is_bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo, style.size);
}

static double advance(cairo_t *cairo, const char *line)
{
    cairo_text_extents_t extents;
    cairo_text_extents(cairo, line, &extents);
    return extents.x_advance;
}

static char *fit_line(cairo_t *cairo, const char *text, double max_width)
{
    char *line = pf_phrase_line(text, LONGEST_LINE);
    for (size_t width = pf_phrase_width(line);
         max_width > 0 && width > 1 && advance(cairo, line) > max_width + 0.01;) {
        g_free(line);
        line = pf_phrase_line(text, --width);
    }
    return line;
}

PfTextStyle pf_text_aligned(PfTextStyle style, PfAlign align)
{
    style.align = align;
    return style;
}

double pf_text_width(const char *text, PfTextStyle style)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    cairo_t *cairo = cairo_create(surface);
    choose_font(cairo, style);
    g_autofree char *line = fit_line(cairo, text, style.max_width);
    const double width = advance(cairo, line);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    return width;
}

void pf_draw_text(cairo_t *cairo, double x, double y, const char *text, PfTextStyle style)
{
    static const double share_before[] = {
        [PF_ALIGN_LEFT] = 0, [PF_ALIGN_CENTRE] = 0.5, [PF_ALIGN_RIGHT] = 1};
    cairo_save(cairo);
    choose_font(cairo, style);
    g_autofree char *line = fit_line(cairo, text, style.max_width);
    const double width = advance(cairo, line);
    cairo_translate(cairo, x, y);
    cairo_rotate(cairo, -style.angle);
    cairo_move_to(cairo, -width * share_before[style.align], 0.35 * style.size);
    pf_set_colour(cairo, style.colour, 1);
    cairo_show_text(cairo, line);
    cairo_new_path(cairo);
    cairo_restore(cairo);
}

/** Joins as many of @words as fit in @width, and at least one. Returns how many. */
static size_t fill_line(GString *line, char *const *words, double width, PfTextStyle style)
{
    g_string_assign(line, words[0]);
    size_t count = 1;
    for (; words[count] != NULL; count++) {
        const size_t fitting = line->len;
        g_string_append_printf(line, " %s", words[count]);
        if (pf_text_width(line->str, style) > width) {
            g_string_truncate(line, fitting);
            break;
        }
    }
    return count;
}

double pf_draw_paragraph(cairo_t *cairo, PfBox box, const char *text, PfTextStyle style)
{
    const double line_height = 1.45 * style.size;
    g_auto(GStrv) words = g_strsplit(text != NULL ? text : "", " ", -1);
    g_autoptr(GString) line = g_string_new("");
    PfTextStyle limited = style;
    limited.max_width = box.width;
    double height = 0;
    for (char **word = words; *word != NULL;) {
        word += fill_line(line, word, box.width, style);
        if (cairo != NULL)
            pf_draw_text(cairo, box.x, box.y + height + line_height / 2, line->str, limited);
        height += line_height;
    }
    return height;
}
