#include "analysis/draw/figure.h"

#include "analysis/draw/text.h"

#include <math.h>

enum { MARGIN = 30, GAP = 22, PANEL_TITLE_HEIGHT = 24, NARROWEST_TEXT = 520, CLIP_MARGIN = 6 };

typedef struct {
    size_t columns, rows;
    double title_height; /* Of each panel. */
    double row_pitch;
    PfBox panels;
    PfBox legend;
    PfBox footnote;
    double width, height;
} Layout;

/** The number of columns that brings the panels nearest to a landscape page, with few gaps. */
static size_t choose_columns(size_t n_panels, double aspect)
{
    size_t best = 1;
    double least_cost = INFINITY;
    for (size_t columns = 1; columns <= n_panels; columns++) {
        const size_t rows = (n_panels + columns - 1) / columns;
        const double cost = fabs(log((double)columns * aspect / (double)rows / 1.9)) +
                            0.35 * (double)(columns * rows - n_panels);
        if (cost < least_cost) {
            least_cost = cost;
            best = columns;
        }
    }
    return best;
}

void pf_figure_size_panels(PfFigure *figure, double aspect)
{
    const double area = fmax(680 * 440 / pow((double)figure->n_panels, 0.7), 220 * 150);
    figure->panel_width = round(fmin(sqrt(area * aspect), fmin(1100, 900 * aspect)));
    figure->panel_width = fmax(figure->panel_width, 8);
    figure->panel_height = fmax(round(figure->panel_width / aspect), 8);
}

/** Returns the height of the heading; a NULL @cairo only measures. */
static double draw_heading(cairo_t *cairo, const PfFigure *figure, double width)
{
    PfTextStyle subtitle = PF_TEXT_CAPTION;
    subtitle.colour = PF_MUTED;
    PfBox box = {MARGIN, MARGIN - 6, width, 0};
    box.y += pf_draw_paragraph(cairo, box, figure->title, PF_TEXT_TITLE);
    box.y += pf_draw_paragraph(cairo, box, figure->subtitle, subtitle);
    return box.y;
}

static double left_depth(const PfFigure *figure)
{
    return fmax(figure->y_ruler ? pf_ruler_depth_left(figure->y_ruler, figure->panel_height) : 0,
                figure->x_ruler ? pf_ruler_overhang(figure->x_ruler, figure->panel_width) : 0);
}

static Layout lay_out(const PfFigure *figure)
{
    Layout page = {0};
    page.columns = choose_columns(figure->n_panels, figure->panel_width / figure->panel_height);
    page.rows = (figure->n_panels + page.columns - 1) / page.columns;
    page.title_height = figure->panel_titles != NULL ? PANEL_TITLE_HEIGHT : 0;
    page.row_pitch = page.title_height + figure->panel_height + GAP;

    page.panels.x = round(MARGIN + left_depth(figure));
    page.panels.width = (double)page.columns * (figure->panel_width + GAP) - GAP;
    page.panels.height = (double)page.rows * page.row_pitch - GAP;
    page.legend.x = page.panels.x + page.panels.width + GAP;
    page.legend.width = pf_legend_width(&figure->legend);
    page.legend.height =
        fmax(page.panels.height - page.title_height, pf_legend_least_height(&figure->legend));
    page.width = page.legend.x + (page.legend.width > 0 ? page.legend.width : -GAP) + MARGIN;
    page.width = fmax(page.width, NARROWEST_TEXT + 2 * MARGIN);

    page.footnote = (PfBox){.x = MARGIN, .width = page.width - 2 * MARGIN};
    page.panels.y = round(draw_heading(NULL, figure, page.footnote.width) + GAP - 4);
    page.legend.y = page.panels.y + page.title_height;
    const double below =
        figure->x_ruler != NULL ? pf_ruler_depth_below(figure->x_ruler, figure->panel_width) : 0;
    page.footnote.y =
        fmax(page.panels.y + page.panels.height + below, page.legend.y + page.legend.height) + 14;
    page.height = page.footnote.y + MARGIN - 10 +
                  pf_draw_paragraph(NULL, page.footnote, figure->footnote, PF_TEXT_LABEL);
    return page;
}

static void draw_panel(cairo_t *cairo, const PfFigure *figure, const Layout *page, size_t index)
{
    const size_t column = index % page->columns;
    const size_t row = index / page->columns;
    const PfBox box = {page->panels.x + (double)column * (figure->panel_width + GAP),
                       page->panels.y + (double)row * page->row_pitch + page->title_height,
                       figure->panel_width, figure->panel_height};
    if (figure->panel_titles != NULL) {
        PfTextStyle style = PF_TEXT_CAPTION;
        style.is_bold = true;
        style.size = 11.5;
        style.max_width = box.width + GAP / 2.0;
        pf_draw_text(cairo, box.x, box.y - 13, figure->panel_titles[index], style);
    }
    if (figure->x_ruler != NULL)
        pf_draw_ruler_below(cairo, box, figure->x_ruler, index + page->columns >= figure->n_panels);
    if (figure->y_ruler != NULL)
        pf_draw_ruler_left(cairo, box, figure->y_ruler, column == 0);

    cairo_save(cairo);
    cairo_rectangle(cairo, box.x - CLIP_MARGIN, box.y - CLIP_MARGIN, box.width + 2 * CLIP_MARGIN,
                    box.height + 2 * CLIP_MARGIN);
    cairo_clip(cairo);
    figure->draw_panel(cairo, box, index, figure->data);
    cairo_restore(cairo);
}

bool pf_figure_save(const PfFigure *figure, const char *path, GError **error)
{
    g_assert(figure->n_panels > 0);
    const Layout page = lay_out(figure);
    g_autoptr(PfCanvas) canvas = pf_canvas_new(path, page.width, page.height, error);
    if (canvas == NULL)
        return false;
    draw_heading(canvas->cairo, figure, page.footnote.width);
    for (size_t i = 0; i < figure->n_panels; i++)
        draw_panel(canvas->cairo, figure, &page, i);
    pf_draw_legend(canvas->cairo, page.legend, &figure->legend);
    pf_draw_paragraph(canvas->cairo, page.footnote, figure->footnote, PF_TEXT_LABEL);
    return pf_canvas_save(canvas, error);
}
