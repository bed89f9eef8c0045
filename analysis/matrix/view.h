/* What to look at: one quantity, over the selected cells, laid out in columns, rows and panels. */
#pragma once

#include "analysis/matrix/grouping.h"
#include "analysis/matrix/quantity.h"
#include "analysis/matrix/streams.h"
#include "analysis/selection.h"

/** As the user typed it. Whatever is NULL or 0 is chosen to suit the result. */
typedef struct {
    char *measure;
    char *x, *y, *panels;
    char **where;
    int bins;
} PfViewRequest;

typedef enum { PF_SIDE_X, PF_SIDE_Y, PF_SIDE_PANELS, PF_SIDES } PfViewSide;

/** How many groups a medium has room for on a side. */
typedef struct {
    size_t most_labels;
    size_t most_numbers; /* Of an axis. More go into the usual bins. */
    size_t most_alone;   /* Likewise for x, when there is no y. */
    size_t most_panels;
    size_t most_on_map; /* For the longer side of a grid, or 0 for most_numbers. */
    bool has_fine_bins; /* An axis gets as many bins as there is room for numbers. */
} PfViewRoom;

typedef struct {
    const PfResult *result;
    PfSelection *selection;
    PfStreams *streams;
    PfQuantity quantity;
    PfGrouping sides[PF_SIDES]; /* Y is used only if x is. */
    bool is_y_requested;
} PfResultView;

PfResultView *pf_view_new(const PfResult *result, const PfViewRequest *request, PfViewRoom room,
                          GError **error);

void pf_view_free(PfResultView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfResultView, pf_view_free)

/** A view of @quantity averaged over all that @view selects. It borrows, and is not freed. */
PfResultView pf_view_overall(const PfResultView *view, PfQuantity quantity);

/** Fills @dimensions with the axes and then the quantity's own, and returns how many. */
size_t pf_view_dimensions(const PfResultView *view, const PfResultColumn **dimensions);

/** Whether some side lies along @dimension. */
bool pf_view_shows(const PfResultView *view, const PfResultColumn *dimension);

/** Whether the view shows a grid by its own x and y. */
bool pf_view_is_map(const PfResultView *view);
