#include "models/combat/tools/encounter/learn_plots.h"

#include "analysis/draw/figure.h"

#include <math.h>

enum { N_TRACKS = 3, WINDOW = 10, MOST_BINS = 16, MOST_SHOWN = 40000 };

PfEncounterTrackError pf_track_error(const PfEncounterFights *fights, const double *track,
                                     size_t from, size_t to)
{
    PfEncounterTrackError error = {0};
    for (size_t i = from; i < to; i++) {
        const double miss = track[i] - pf_fight_facts(fights, i)->difficulty;
        error.bias += miss / (double)(to - from);
        error.size += fabs(miss) / (double)(to - from);
    }
    return error;
}

typedef struct {
    const PfEncounterFights *fights;
    const double *const *tracks;
    PfRuler x, y;
} Errors;

static void draw_errors(cairo_t *cairo, PfBox box, size_t panel, const void *data)
{
    const Errors *errors = data;
    const PfColour colour = panel == 0 ? PF_MUTED : pf_series_colour(panel - 1, N_TRACKS);
    double last_x = box.x, last_y = pf_ruler_y(&errors->y, box, 0);
    pf_draw_line(cairo, box.x, last_y, box.x + box.width, last_y, 1, PF_INK);
    for (size_t i = 0; i < errors->fights->length; i++) {
        const double *track = errors->tracks[panel];
        const double miss = pf_track_error(errors->fights, track, i, i + 1).bias;
        const double mean =
            pf_track_error(errors->fights, track, i < WINDOW ? 0 : i + 1 - WINDOW, i + 1).bias;
        const double x = pf_ruler_x(&errors->x, box, (double)i + 1);
        const double y = pf_ruler_y(&errors->y, box, mean);
        pf_draw_dot(cairo, x, pf_ruler_y(&errors->y, box, miss), 2.5,
                    pf_colour_mix(colour, PF_PAPER, 0.45));
        if (i > 0)
            pf_draw_line(cairo, last_x, last_y, x, y, 2.2, colour);
        last_x = x;
        last_y = y;
    }
}

bool pf_plot_errors(const PfEncounterFights *fights, const double *const *tracks, const char *path,
                    GError **error)
{
    static const char *const names[] = {"No learning", "Default rule", "Thesis's rule"};
    g_autoptr(GPtrArray) titles = g_ptr_array_new_with_free_func(g_free);
    double reach = 0.1;
    for (size_t t = 0; t < N_TRACKS; t++) {
        const PfEncounterTrackError whole = pf_track_error(fights, tracks[t], 0, fights->length);
        g_ptr_array_add(titles, g_strdup_printf("%s: mean error %.2f", names[t], whole.size));
        for (size_t i = 0; i < fights->length; i++)
            reach = fmax(reach, pf_track_error(fights, tracks[t], i, i + 1).size);
    }
    Errors errors = {fights, tracks, pf_ruler_around("fight", 1, (double)fights->length),
                     pf_ruler_around("estimate minus real difficulty", -reach, reach)};
    errors.x.is_whole = true;
    PfFigure figure = {
        .title = "The estimates' error, fight by fight",
        .subtitle = "Above zero, the fight was easier than expected",
        .footnote = "Each estimate was made before its fight. Lines are means of the last ten.",
        .n_panels = N_TRACKS,
        .panel_titles = (const char *const *)titles->pdata,
        .x_ruler = &errors.x,
        .y_ruler = &errors.y,
        .draw_panel = draw_errors,
        .data = &errors,
    };
    pf_figure_size_panels(&figure, 1.1);
    return pf_figure_save(&figure, path, error);
}

typedef struct {
    PfRuler x, y;
    PfScale scale;
    size_t bins;
    double means[2][MOST_BINS * MOST_BINS];
} Grids;

static void draw_grid(cairo_t *cairo, PfBox box, size_t panel, const void *data)
{
    const Grids *grids = data;
    pf_draw_box(cairo, box, PF_BLANK);
    pf_draw_field(
        cairo, box,
        &(PfRaster){grids->means[panel], grids->bins, grids->bins, &grids->scale, .rises = true});
}

static size_t bin_of(const Grids *grids, const PfRuler *ruler, double value)
{
    const double share = (value - ruler->low) / (ruler->high - ruler->low);
    return MIN((size_t)(share * (double)grids->bins), grids->bins - 1);
}

static void fill_grids(Grids *grids, const PfEncounterEstimator *estimator,
                       const PfEncounterFights *matrix)
{
    const uint32_t style = pf_source_style(estimator->source, estimator->source->values);
    double counts[MOST_BINS * MOST_BINS] = {0};
    for (size_t i = 0; i < matrix->length; i++) {
        const PfEncounterFightFacts *facts = pf_fight_facts(matrix, i);
        if (facts->style != style)
            continue;
        const size_t bin = bin_of(grids, &grids->y, facts->strength) * grids->bins +
                           bin_of(grids, &grids->x, facts->rating);
        counts[bin]++;
        grids->means[0][bin] += facts->difficulty;
        grids->means[1][bin] += pf_estimator_estimate(estimator, matrix, i);
    }
    for (size_t bin = 0; bin < G_N_ELEMENTS(counts); bin++)
        for (size_t panel = 0; panel < 2; panel++)
            grids->means[panel][bin] =
                counts[bin] > 0 ? grids->means[panel][bin] / counts[bin] : NAN;
}

bool pf_plot_adapted(const PfEncounterEstimator *estimator, const char *path, GError **error)
{
    g_autoptr(PfEncounterFights) matrix = pf_fights_of_matrix(estimator->source, MOST_SHOWN, error);
    if (matrix == NULL)
        return false;
    Grids grids = {.x = {.caption = "enemy rating", .low = INFINITY},
                   .y = {.caption = "party strength", .low = INFINITY},
                   .scale = {.palette = PF_PALETTE_AMOUNT},
                   .bins = (size_t)CLAMP(sqrt((double)matrix->length) / 4, 2, MOST_BINS)};
    for (size_t i = 0; i < matrix->length; i++) {
        const PfEncounterFightFacts *facts = pf_fight_facts(matrix, i);
        grids.x.low = fmin(grids.x.low, facts->rating);
        grids.x.high = fmax(grids.x.high, facts->rating + 1.0);
        grids.y.low = fmin(grids.y.low, facts->strength);
        grids.y.high = fmax(grids.y.high, facts->strength + 1.0);
        grids.scale.high = fmax(grids.scale.high, pf_fight_party_size(matrix, i));
    }
    fill_grids(&grids, estimator, matrix);
    PfFigure figure = {
        .title = "The matrix, adapted to this player",
        .footnote = "Means over the matrix's fights in each square. Grey squares have none.",
        .legend = {.scale = &grids.scale, .scale_caption = "difficulty"},
        .n_panels = 2,
        .panel_titles = (const char *const[]){"As simulated", "For this player"},
        .x_ruler = &grids.x,
        .y_ruler = &grids.y,
        .draw_panel = draw_grid,
        .data = &grids,
    };
    pf_figure_size_panels(&figure, 1.1);
    return pf_figure_save(&figure, path, error);
}
