#include "analysis/matrix/defaults.h"

enum { MOST_NAMED_CASES = 20, MOST_PANELS = 12, MOST_HISTOGRAMS = 5, ENOUGH_VARIETY = 200 };

static size_t kept(const PfResultView *view, const PfResultColumn *dimension)
{
    return pf_selection_count(view->selection, dimension);
}

static bool is_own(const PfResultView *view, const PfResultColumn *dimension)
{
    return pf_result_axis_index(view->result, dimension) < 0;
}

/** The longest dimension that is not shown yet and has from 2 to @most positions; or NULL. */
static const PfResultColumn *next_dimension(const PfResultView *view, size_t most)
{
    const PfResultColumn *dimensions[PF_RESULT_MAX_RANK];
    const size_t count = pf_view_dimensions(view, dimensions);
    const PfResultColumn *best = NULL;
    for (size_t i = 0; i < count; i++) {
        const size_t length = kept(view, dimensions[i]);
        if (length < 2 || length > most || pf_view_shows(view, dimensions[i]))
            continue;
        if (is_own(view, dimensions[i]) && !pf_quantity_is_grid(&view->quantity))
            return dimensions[i];
        if (best == NULL || length > kept(view, best))
            best = dimensions[i];
    }
    return best;
}

static bool is_free(const PfResultView *view, const PfResultColumn *column)
{
    for (size_t side = 0; side < PF_SIDES; side++) {
        if (view->sides[side].column == column)
            return false;
    }
    return true;
}

/** Sets @best to the numeric descriptor of this role that varies most, if any varies. */
static bool find_descriptor(const PfResultView *view, const PfResultColumn *axis, const bool *mask,
                            PfColumnRole role, const PfResultColumn **best, GError **error)
{
    size_t most_variety = 1;
    for (guint i = 0; i < view->result->descriptors->len && most_variety <= ENOUGH_VARIETY; i++) {
        const PfResultColumn *column = view->result->descriptors->pdata[i];
        if (column->dimension != axis || column->role != role || column->is_text ||
            !is_free(view, column))
            continue;
        if (!pf_result_load(view->result, column, error))
            return false;
        const size_t variety = pf_count_distinct(column, mask, ENOUGH_VARIETY);
        if (variety > most_variety) {
            most_variety = variety;
            *best = column;
        }
    }
    return true;
}

bool pf_view_best_descriptor(const PfResultView *view, const PfResultColumn *axis, const bool *mask,
                             const PfResultColumn **best, GError **error)
{
    size_t n_cases = 0;
    for (size_t i = 0; axis->lists_cases && i < axis->length; i++)
        n_cases += mask == NULL || mask[i];
    *best = NULL;
    return n_cases <= MOST_NAMED_CASES ||
           (find_descriptor(view, axis, mask, PF_COLUMN_DESCRIPTOR, best, error) &&
            (*best != NULL || find_descriptor(view, axis, mask, PF_COLUMN_PARAMETER, best, error)));
}

/** Gives @side the descriptor that best orders the cases of @dimension, or else @otherwise. */
static bool describe_side(PfResultView *view, PfViewSide side, const PfResultColumn *dimension,
                          const PfResultColumn *otherwise, GError **error)
{
    const PfResultColumn *column = NULL;
    if (!pf_view_best_descriptor(view, dimension, pf_selection_mask(view->selection, dimension),
                                 &column, error))
        return false;
    view->sides[side].column = column != NULL ? column : otherwise;
    return true;
}

static bool choose_side(PfResultView *view, PfViewSide side, GError **error)
{
    const PfResultColumn *dimension = next_dimension(view, SIZE_MAX);
    if (dimension != NULL)
        return describe_side(view, side, dimension, dimension, error);
    /* A batch is one axis, but two of its descriptors still make a matrix. */
    const PfResultColumn *x = view->sides[PF_SIDE_X].column;
    return x == NULL || x->dimension == x || describe_side(view, side, x->dimension, NULL, error);
}

static size_t longest_label(const PfResultColumn *column)
{
    size_t longest = 0;
    for (size_t i = 0; i < column->length; i++)
        longest = MAX(longest, strlen(column->labels[i]));
    return longest;
}

static void swap_sides(PfResultView *view)
{
    const PfResultColumn *x = view->sides[PF_SIDE_X].column;
    view->sides[PF_SIDE_X].column = view->sides[PF_SIDE_Y].column;
    view->sides[PF_SIDE_Y].column = x;
}

/** Text reads better beside rows than under columns. */
static bool reads_better_swapped(const PfResultColumn *x, const PfResultColumn *y)
{
    return x != NULL && y != NULL && x->is_text &&
           (!y->is_text || longest_label(x) > longest_label(y));
}

static void choose_for_grid(PfResultView *view)
{
    const PfResultColumn *const *end = view->quantity.dimensions + view->quantity.n_dimensions;
    view->sides[PF_SIDE_X].column = end[-1];
    view->sides[PF_SIDE_Y].column = end[-2];
    if (view->sides[PF_SIDE_PANELS].column == NULL)
        view->sides[PF_SIDE_PANELS].column = next_dimension(view, MOST_PANELS);
}

bool pf_view_choose_sides(PfResultView *view, GError **error)
{
    const PfResultColumn **x = &view->sides[PF_SIDE_X].column;
    const PfResultColumn **y = &view->sides[PF_SIDE_Y].column;
    const bool is_open = *x == NULL && *y == NULL;
    if (is_open && pf_quantity_is_grid(&view->quantity) &&
        !pf_view_shows(view, view->quantity.dimensions[view->quantity.n_dimensions - 1]) &&
        !pf_view_shows(view, view->quantity.dimensions[view->quantity.n_dimensions - 2])) {
        choose_for_grid(view);
        return true;
    }
    if (*x == NULL && !choose_side(view, PF_SIDE_X, error))
        return false;
    if (*y == NULL) {
        const PfResultColumn *next = next_dimension(view, SIZE_MAX);
        if (is_open && view->quantity.kind == PF_QUANTITY_HISTOGRAM)
            *y = next_dimension(view, MOST_HISTOGRAMS);
        else if ((is_open || (next != NULL && is_own(view, next))) &&
                 !choose_side(view, PF_SIDE_Y, error))
            return false;
    }
    if (*x == NULL || (is_open && reads_better_swapped(*x, *y)))
        swap_sides(view);
    return true;
}
