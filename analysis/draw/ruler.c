#include "analysis/draw/ruler.h"

#include "analysis/draw/text.h"
#include "analysis/phrase.h"

#include <math.h>

enum { MAX_TICKS = 256, LABEL_GAP = 8, CAPTION_DEPTH = 26, LINE_HEIGHT = 14, WIDEST_LABEL = 260 };
static const double slant = 0.7;

typedef struct {
    double value;
    const char *label; /* NULL for a number. */
    PfNumberText number;
} Tick;

typedef struct {
    Tick items[MAX_TICKS];
    size_t count;
    double widest;
    bool is_slanted;
} Ticks;

static PfTextStyle label_style(PfAlign align)
{
    PfTextStyle style = pf_text_aligned(PF_TEXT_LABEL, align);
    style.max_width = WIDEST_LABEL;
    return style;
}

static const char *tick_text(const Tick *tick)
{
    return tick->label != NULL ? tick->label : tick->number.text;
}

static void add_tick(Ticks *ticks, Tick tick)
{
    ticks->items[ticks->count++] = tick;
    ticks->widest = fmax(ticks->widest, pf_text_width(tick_text(&tick), label_style(0)));
}

/** Places ticks at least @spacing apart along a ruler of @length. */
static void place_ticks(Ticks *ticks, const PfRuler *ruler, double length, double spacing)
{
    *ticks = (Ticks){0};
    const double most = fmin(fmax(length / spacing, 1), MAX_TICKS - 1);
    if (ruler->labels != NULL) {
        const size_t stride = (size_t)fmax(ceil((double)ruler->n_labels / most), 1);
        for (size_t i = 0; i < ruler->n_labels; i += stride)
            add_tick(ticks, (Tick){.value = (double)i + 0.5, .label = ruler->labels[i]});
        return;
    }
    const double low = fmin(ruler->low, ruler->high);
    const double high = fmax(ruler->low, ruler->high);
    const double step = fmax(pf_round_step((high - low) / most), ruler->is_whole ? 1 : 0);
    const double first = ceil(low / step - 1e-9);
    while (ticks->count < MAX_TICKS) {
        const double value = (first + (double)ticks->count) * step;
        if (!(value <= high + step * 1e-9))
            break;
        add_tick(ticks, (Tick){.value = value, .number = pf_phrase_rounded(value, step)});
    }
}

static void place_below(Ticks *ticks, const PfRuler *ruler, double width)
{
    if (ruler->labels == NULL) {
        place_ticks(ticks, ruler, width, 44);
        place_ticks(ticks, ruler, width, fmax(ticks->widest + 16, 44));
        return;
    }
    place_ticks(ticks, ruler, width, 1.4 * LINE_HEIGHT);
    const double needed = ticks->widest + LABEL_GAP;
    if (ruler->may_skip)
        place_ticks(ticks, ruler, width, needed);
    else
        ticks->is_slanted = needed * (double)ticks->count > width;
}

static void place_left(Ticks *ticks, const PfRuler *ruler, double height)
{
    place_ticks(ticks, ruler, height, ruler->labels != NULL ? LINE_HEIGHT : 34);
}

PfRuler pf_ruler_around(const char *caption, double low, double high)
{
    if (!(low <= high))
        low = high = 0;
    const double margin = high > low ? 0.04 * (high - low) : low != 0 ? 0.1 * fabs(low) : 1;
    return (PfRuler){.caption = caption,
                     .low = low == 0 ? 0 : low - margin,
                     .high = high + margin,
                     .has_grid = true};
}

PfRuler pf_ruler_reversed(PfRuler ruler)
{
    const double low = ruler.low;
    ruler.low = ruler.high;
    ruler.high = low;
    return ruler;
}

double pf_ruler_x(const PfRuler *ruler, PfBox box, double value)
{
    return box.x + box.width * (value - ruler->low) / (ruler->high - ruler->low);
}

double pf_ruler_y(const PfRuler *ruler, PfBox box, double value)
{
    return box.y + box.height * (ruler->high - value) / (ruler->high - ruler->low);
}

static double depth_below(const Ticks *ticks, const PfRuler *ruler)
{
    return LABEL_GAP + LINE_HEIGHT + (ticks->is_slanted ? ticks->widest * sin(slant) : 0) +
           (ruler->caption != NULL ? CAPTION_DEPTH : 0);
}

static double depth_left(const Ticks *ticks, const PfRuler *ruler)
{
    return LABEL_GAP + ticks->widest + (ruler->caption != NULL ? CAPTION_DEPTH : 0);
}

double pf_ruler_depth_below(const PfRuler *ruler, double width)
{
    Ticks ticks;
    place_below(&ticks, ruler, width);
    return depth_below(&ticks, ruler);
}

double pf_ruler_depth_left(const PfRuler *ruler, double height)
{
    Ticks ticks;
    place_left(&ticks, ruler, height);
    return depth_left(&ticks, ruler);
}

double pf_ruler_overhang(const PfRuler *ruler, double width)
{
    Ticks ticks;
    place_below(&ticks, ruler, width);
    double overhang = 0;
    for (size_t i = 0; ticks.is_slanted && i < ticks.count; i++) {
        const double reach = pf_text_width(tick_text(&ticks.items[i]), label_style(0)) * cos(slant);
        const double x = pf_ruler_x(ruler, (PfBox){.width = width}, ticks.items[i].value);
        overhang = fmax(overhang, reach - x);
    }
    return overhang;
}

static void draw_caption(cairo_t *cairo, double x, double y, const char *caption, double angle,
                         double length)
{
    PfTextStyle style = pf_text_aligned(PF_TEXT_CAPTION, PF_ALIGN_CENTRE);
    style.angle = angle;
    style.max_width = length + 2 * CAPTION_DEPTH;
    if (caption != NULL)
        pf_draw_text(cairo, x, y, caption, style);
}

void pf_draw_ruler_below(cairo_t *cairo, PfBox box, const PfRuler *ruler, bool is_labelled)
{
    Ticks ticks;
    place_below(&ticks, ruler, box.width);
    PfTextStyle style = label_style(ticks.is_slanted ? PF_ALIGN_RIGHT : PF_ALIGN_CENTRE);
    style.angle = ticks.is_slanted ? slant : 0;
    const double bottom = box.y + box.height;
    for (size_t i = 0; i < ticks.count; i++) {
        const double x = pf_ruler_x(ruler, box, ticks.items[i].value);
        if (ruler->has_grid)
            pf_draw_line(cairo, x, box.y, x, bottom, 0.75, PF_RULE);
        if (!is_labelled)
            continue;
        pf_draw_line(cairo, x, bottom, x, bottom + 4, 0.75, ruler->has_grid ? PF_RULE : PF_MUTED);
        pf_draw_text(cairo, x, bottom + LINE_HEIGHT, tick_text(&ticks.items[i]), style);
    }
    if (is_labelled)
        draw_caption(cairo, box.x + box.width / 2, bottom + depth_below(&ticks, ruler) - 8,
                     ruler->caption, 0, box.width);
}

void pf_draw_ruler_left(cairo_t *cairo, PfBox box, const PfRuler *ruler, bool is_labelled)
{
    Ticks ticks;
    place_left(&ticks, ruler, box.height);
    for (size_t i = 0; i < ticks.count; i++) {
        const double y = pf_ruler_y(ruler, box, ticks.items[i].value);
        if (ruler->has_grid)
            pf_draw_line(cairo, box.x, y, box.x + box.width, y, 0.75, PF_RULE);
        if (!is_labelled)
            continue;
        pf_draw_line(cairo, box.x - 4, y, box.x, y, 0.75, ruler->has_grid ? PF_RULE : PF_MUTED);
        pf_draw_text(cairo, box.x - LABEL_GAP, y, tick_text(&ticks.items[i]),
                     label_style(PF_ALIGN_RIGHT));
    }
    if (is_labelled)
        draw_caption(cairo, box.x - depth_left(&ticks, ruler) + 7, box.y + box.height / 2,
                     ruler->caption, G_PI / 2, box.height);
}
