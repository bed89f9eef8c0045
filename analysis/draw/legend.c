#include "analysis/draw/legend.h"

#include "analysis/draw/text.h"
#include "analysis/phrase.h"

#include <math.h>

enum { BAR_WIDTH = 14, SHORTEST_BAR = 130, LONGEST_BAR = 340, BAR_STOPS = 32, BAR_TICKS = 8 };
enum { KEY_HEIGHT = 20, KEY_INDENT = 22, CAPTION_HEIGHT = 26, PART_GAP = 22, WIDEST_TEXT = 220 };

static PfTextStyle limited(PfTextStyle style)
{
    style.max_width = WIDEST_TEXT;
    return style;
}

static double caption_width(const char *caption)
{
    return caption != NULL ? pf_text_width(caption, limited(PF_TEXT_CAPTION)) : 0;
}

static double caption_height(const char *caption)
{
    return caption != NULL ? CAPTION_HEIGHT : 0;
}

static double tick_step(const PfScale *scale)
{
    return pf_round_step((scale->high - scale->low) / BAR_TICKS);
}

double pf_legend_width(const PfLegend *legend)
{
    double width = legend->n_keys > 0 ? caption_width(legend->keys_caption) : 0;
    for (size_t i = 0; i < legend->n_keys; i++)
        width =
            fmax(width, KEY_INDENT + pf_text_width(legend->keys[i].label, limited(PF_TEXT_LABEL)));
    if (legend->scale == NULL)
        return width;
    const double ends[] = {legend->scale->low, legend->scale->high};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        const PfNumberText end = pf_phrase_rounded(ends[i], tick_step(legend->scale));
        width = fmax(width, KEY_INDENT + pf_text_width(end.text, PF_TEXT_LABEL));
    }
    return fmax(width, caption_width(legend->scale_caption));
}

static double keys_height(const PfLegend *legend)
{
    if (legend->n_keys == 0)
        return 0;
    return (legend->scale != NULL ? PART_GAP : 0) + caption_height(legend->keys_caption) +
           KEY_HEIGHT * (double)legend->n_keys;
}

double pf_legend_least_height(const PfLegend *legend)
{
    return keys_height(legend) +
           (legend->scale != NULL ? caption_height(legend->scale_caption) + SHORTEST_BAR : 0);
}

static void draw_bar(cairo_t *cairo, PfBox bar, const PfScale *scale)
{
    cairo_pattern_t *ramp = cairo_pattern_create_linear(0, bar.y + bar.height, 0, bar.y);
    for (int i = 0; i <= BAR_STOPS; i++) {
        const double fraction = (double)i / BAR_STOPS;
        const PfColour colour = pf_palette_colour(scale->palette, fraction);
        cairo_pattern_add_color_stop_rgb(ramp, fraction, colour.red, colour.green, colour.blue);
    }
    cairo_set_source(cairo, ramp);
    cairo_rectangle(cairo, bar.x, bar.y, bar.width, bar.height);
    cairo_fill(cairo);
    cairo_pattern_destroy(ramp);

    const double step = tick_step(scale);
    double previous_y = INFINITY;
    for (int i = 0; i <= BAR_TICKS; i++) {
        const double value = (ceil(scale->low / step - 1e-9) + i) * step;
        const double y = bar.y + bar.height * (1 - pf_scale_fraction(scale, value));
        if (value > scale->high + step * 1e-9 || previous_y - y < 13)
            continue;
        pf_draw_line(cairo, bar.x + bar.width, y, bar.x + bar.width + 4, y, 0.75, PF_MUTED);
        pf_draw_text(cairo, bar.x + KEY_INDENT, y, pf_phrase_rounded(value, step).text,
                     PF_TEXT_LABEL);
        previous_y = y;
    }
}

/** Returns the height at which the captioned part starts. */
static double draw_caption(cairo_t *cairo, double x, double y, const char *caption)
{
    if (caption != NULL)
        pf_draw_text(cairo, x, y + 7, caption, limited(PF_TEXT_CAPTION));
    return y + caption_height(caption);
}

void pf_draw_legend(cairo_t *cairo, PfBox box, const PfLegend *legend)
{
    double y = box.y;
    if (legend->scale != NULL) {
        y = draw_caption(cairo, box.x, y, legend->scale_caption);
        const double length = fmin(box.y + box.height - y - keys_height(legend), LONGEST_BAR);
        draw_bar(cairo, (PfBox){box.x, y, BAR_WIDTH, length}, legend->scale);
        y += length + PART_GAP;
    }
    if (legend->n_keys > 0)
        y = draw_caption(cairo, box.x, y, legend->keys_caption);
    for (size_t i = 0; i < legend->n_keys; i++) {
        const PfKey *key = &legend->keys[i];
        const double middle = y + KEY_HEIGHT * (double)i + 7;
        if (key->draw != NULL)
            key->draw(cairo, box.x + BAR_WIDTH / 2.0, middle, key);
        else
            pf_draw_box(cairo, (PfBox){box.x, middle - 5, BAR_WIDTH, 10}, key->colour);
        pf_draw_text(cairo, box.x + KEY_INDENT, middle, key->label, limited(PF_TEXT_LABEL));
    }
}
