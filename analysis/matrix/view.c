#include "analysis/matrix/view.h"

#include "analysis/matrix/defaults.h"
#include "analysis/phrase.h"

#include <math.h>

enum { MOST_DESCRIPTOR_BINS = 40, MOST_GROUPS = 1200000 };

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

/** Bins of a descriptor are worth having only if each holds a few cases. */
static size_t most_descriptor_bins(const PfResultView *view, const PfResultColumn *column)
{
    const PfResultColumn *x = view->sides[PF_SIDE_X].column;
    const PfResultColumn *y = view->sides[PF_SIDE_Y].column;
    if (x == NULL || y == NULL || x->dimension != y->dimension)
        return MOST_DESCRIPTOR_BINS;
    const double n_cases = (double)pf_selection_count(view->selection, column->dimension);
    return (size_t)fmin(fmax(sqrt(n_cases), 8), MOST_DESCRIPTOR_BINS);
}

static bool group_side(PfResultView *view, PfViewSide side, size_t room, size_t most_labels,
                       int bins, GError **error)
{
    const PfResultColumn *column = view->sides[side].column;
    if (column == NULL)
        return true;
    if (column->is_text)
        room = most_labels > 0 ? MIN(room, most_labels) : room;
    else if (bins > 0)
        room = MIN(room, (size_t)bins);
    else if (column->dimension != column)
        room = MIN(room, most_descriptor_bins(view, column));
    view->sides[side] = pf_grouping_make(column, view->selection, room, bins == 0);
    return view->sides[side].count > 0 || pf_refuse(error, pf_place(side_options[side], 0),
                                                    "no selected case has a '%s'", column->name);
}

/** Shrinks both sides of a map alike, so that it keeps its shape. */
static void fit_map(const PfResultView *view, PfViewRoom *room, size_t longest)
{
    const size_t most =
        MIN(room->most_on_map > 0 ? room->most_on_map : room->most[PF_SIDE_X], longest);
    const size_t width = pf_selection_count(view->selection, view->sides[PF_SIDE_X].column);
    const size_t height = pf_selection_count(view->selection, view->sides[PF_SIDE_Y].column);
    const size_t factor = (size_t)pf_round_step(fmax((double)MAX(width, height) / (double)most, 1));
    room->most[PF_SIDE_X] = (width + factor - 1) / factor;
    room->most[PF_SIDE_Y] = (height + factor - 1) / factor;
}

static bool group_sides(PfResultView *view, PfViewRoom room, int bins, GError **error)
{
    if (!group_side(view, PF_SIDE_PANELS, room.most[PF_SIDE_PANELS], 0, 0, error))
        return false;
    const size_t per_panel = MOST_GROUPS / view->sides[PF_SIDE_PANELS].count;
    const size_t longest = (size_t)sqrt((double)per_panel);
    if (pf_view_is_map(view))
        fit_map(view, &room, longest);
    if (view->sides[PF_SIDE_Y].column == NULL)
        return group_side(view, PF_SIDE_X, MIN(room.most_alone, per_panel), room.most_labels, bins,
                          error);
    return group_side(view, PF_SIDE_X, MIN(room.most[PF_SIDE_X], longest), room.most_labels, bins,
                      error) &&
           group_side(view, PF_SIDE_Y, MIN(room.most[PF_SIDE_Y], longest), room.most_labels, bins,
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
        !pf_view_choose_sides(view, error) || !group_sides(view, room, request->bins, error))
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
