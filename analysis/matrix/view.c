#include "analysis/matrix/view.h"

#include "analysis/matrix/defaults.h"
#include "analysis/phrase.h"

#include <math.h>

enum { MOST_ENTRIES = 1200000, MOST_PANEL_BINS = 12, FEWEST_LABELS = 60 };

static const char *const side_options[PF_SIDES] = {"--x", "--y", "--panels"};

size_t pf_view_dimensions(const PfResultView *view, const PfResultColumn **dimensions)
{
    size_t count = 0;
    for (size_t i = 0; i < view->result->n_axes; i++)
        dimensions[count++] = view->result->axes[i];
    for (size_t i = 0; i < view->quantity.n_dimensions; i++)
        dimensions[count++] = view->quantity.dimensions[i];
    return count;
}

bool pf_view_shows(const PfResultView *view, const PfResultColumn *dimension)
{
    for (size_t side = 0; side < PF_SIDES; side++) {
        if (view->sides[side].column != NULL && view->sides[side].column->dimension == dimension)
            return true;
    }
    return false;
}

bool pf_view_is_map(const PfResultView *view)
{
    const PfQuantity *quantity = &view->quantity;
    return pf_quantity_is_grid(quantity) &&
           view->sides[PF_SIDE_X].column == quantity->dimensions[quantity->n_dimensions - 1] &&
           view->sides[PF_SIDE_Y].column == quantity->dimensions[quantity->n_dimensions - 2];
}

static bool take_side(PfResultView *view, PfViewSide side, const char *name, GError **error)
{
    if (name == NULL)
        return true;
    const PfPlace place = pf_place(side_options[side], 0);
    const PfResultColumn *column = pf_result_column(view->result, name, place, error);
    if (column == NULL || !pf_quantity_check_dimension(&view->quantity, view->result,
                                                       column->dimension, place, error))
        return false;
    for (size_t other = 0; other < side; other++) {
        if (view->sides[other].column == column)
            return pf_refuse(error, place, "'%s' is already shown by %s", column->name,
                             side_options[other]);
    }
    view->sides[side].column = column;
    return true;
}

/** People also write `--y difficulty` for a curve of that measure. */
static bool names_a_measure(const PfResult *result, const char *name)
{
    PfQuantity quantity;
    return name != NULL && pf_result_column(result, name, PF_NOWHERE, NULL) == NULL &&
           pf_quantity_find(result, name, PF_NOWHERE, &quantity, NULL);
}

static bool take_request(PfResultView *view, PfViewRequest request, GError **error)
{
    if (request.measure == NULL && names_a_measure(view->result, request.y))
        request.measure = g_steal_pointer(&request.y);
    view->is_y_requested = request.y != NULL;
    view->quantity = pf_quantity_default(view->result);
    if (request.measure != NULL &&
        !pf_quantity_find(view->result, request.measure, pf_place("--measure", 0), &view->quantity,
                          error))
        return false;
    if (view->quantity.measure != NULL && view->quantity.measure->size == 0)
        return pf_refuse(error, pf_place(view->result->path, 0), "'%s' is empty",
                         view->quantity.name);
    return pf_quantity_check_selection(&view->quantity, view->result, view->selection, error) &&
           take_side(view, PF_SIDE_X, request.x, error) &&
           take_side(view, PF_SIDE_Y, request.y, error) &&
           take_side(view, PF_SIDE_PANELS, request.panels, error);
}

static size_t n_selected(const PfResultView *view, PfViewSide side)
{
    const PfResultColumn *column = view->sides[side].column;
    return column != NULL ? pf_selection_count(view->selection, column->dimension) : 1;
}

/** Shrinks both sides of a map alike, so that it keeps its shape. */
static size_t side_of_map(const PfResultView *view, PfViewSide side, size_t most)
{
    const size_t longer = MAX(n_selected(view, PF_SIDE_X), n_selected(view, PF_SIDE_Y));
    const size_t factor = (size_t)pf_round_step(fmax((double)longer / (double)most, 1));
    return (n_selected(view, side) + factor - 1) / factor;
}

static PfGroupLimits limits_of_panels(const PfResultColumn *column, PfViewRoom room)
{
    PfGroupLimits limits = pf_usual_limits(column, 0);
    limits.most_labels = room.most_panels;
    limits.most_numbers =
        column->dimension == column ? room.most_panels : MIN(room.most_panels, MOST_PANEL_BINS);
    limits.most_bins = MIN(limits.most_bins, MOST_PANEL_BINS);
    return limits;
}

/** @most keeps the whole matrix within bounds. */
static PfGroupLimits limits_of(const PfResultView *view, PfViewSide side, PfViewRoom room,
                               size_t bins, size_t most)
{
    const PfResultColumn *x = view->sides[PF_SIDE_X].column, *y = view->sides[PF_SIDE_Y].column;
    const PfResultColumn *column = view->sides[side].column;
    const bool shares_cases = x != NULL && y != NULL && x->dimension == y->dimension;
    PfGroupLimits limits = pf_usual_limits(column, shares_cases ? n_selected(view, side) : 0);
    const double per_panel =
        (double)room.most_labels / sqrt((double)view->sides[PF_SIDE_PANELS].count);
    limits.most_labels = MIN((size_t)fmax(per_panel, FEWEST_LABELS), most);

    size_t numbers = MIN(y != NULL ? room.most_numbers : room.most_alone, most);
    const bool is_map = pf_view_is_map(view);
    if (is_map)
        numbers = side_of_map(view, side, room.most_on_map > 0 ? room.most_on_map : numbers);
    if (bins > 0) {
        limits.most_numbers = limits.most_bins =
            MIN(bins, is_map || room.has_fine_bins ? numbers : MIN(most, PF_GROUPING_MAX_BINS));
        limits.avoids_gaps = false;
    } else if (column->dimension == column && limits.most_bins > 0) {
        limits.most_numbers = numbers;
        limits.most_bins = is_map || room.has_fine_bins ? numbers : MIN(limits.most_bins, numbers);
    }
    return limits;
}

static bool group_side(PfResultView *view, PfViewSide side, PfGroupLimits limits, GError **error)
{
    const PfResultColumn *column = view->sides[side].column;
    view->sides[side] =
        pf_grouping_make(column, pf_selection_mask(view->selection, column->dimension), limits);
    return view->sides[side].count > 0 || pf_refuse(error, pf_place(side_options[side], 0),
                                                    "no selected case has a '%s'", column->name);
}

static bool group_sides(PfResultView *view, PfViewRoom room, size_t bins, GError **error)
{
    const PfGrouping *x = &view->sides[PF_SIDE_X], *panels = &view->sides[PF_SIDE_PANELS];
    if (panels->column != NULL &&
        !group_side(view, PF_SIDE_PANELS, limits_of_panels(panels->column, room), error))
        return false;
    const size_t per_panel = MOST_ENTRIES / panels->count, square = (size_t)sqrt((double)per_panel);
    const bool is_map = pf_view_is_map(view);
    const size_t most_x = is_map ? square : per_panel / MIN(n_selected(view, PF_SIDE_Y), square);
    if (x->column != NULL &&
        !group_side(view, PF_SIDE_X, limits_of(view, PF_SIDE_X, room, bins, most_x), error))
        return false;
    return view->sides[PF_SIDE_Y].column == NULL ||
           group_side(
               view, PF_SIDE_Y,
               limits_of(view, PF_SIDE_Y, room, bins, is_map ? square : per_panel / x->count),
               error);
}

PfResultView *pf_view_new(const PfResult *result, const PfViewRequest *request, PfViewRoom room,
                          GError **error)
{
    if (request->bins < 0 || request->bins == 1) {
        pf_error_set(error, PF_ERROR_INPUT, pf_place("--bins", 0), "must be at least 2");
        return NULL;
    }
    g_autoptr(PfResultView) view = g_new0(PfResultView, 1);
    view->result = result;
    for (size_t side = 0; side < PF_SIDES; side++)
        view->sides[side] = PF_NO_GROUPING;
    view->selection = pf_selection_parse(result, request->where, "--where", error);
    if (view->selection == NULL)
        return NULL;
    view->streams = pf_streams_new(result, error);
    if (view->streams == NULL || !take_request(view, *request, error) ||
        !pf_view_choose_sides(view, error) ||
        !group_sides(view, room, (size_t)request->bins, error))
        return NULL;
    return g_steal_pointer(&view);
}

void pf_view_free(PfResultView *view)
{
    for (size_t side = 0; side < PF_SIDES; side++)
        pf_grouping_clear(&view->sides[side]);
    g_clear_pointer(&view->selection, pf_selection_free);
    g_clear_pointer(&view->streams, pf_streams_free);
    g_free(view);
}

PfResultView pf_view_overall(const PfResultView *view, PfQuantity quantity)
{
    PfResultView overall = *view;
    overall.quantity = quantity;
    for (size_t side = 0; side < PF_SIDES; side++)
        overall.sides[side] = PF_NO_GROUPING;
    return overall;
}
