#include "analysis/show/show.h"

#include "analysis/show/summary.h"

static const PfViewRoom room_in_json = {.most_labels = 100000,
                                        .most_numbers = 200,
                                        .most_alone = PF_GROUPING_MAX_BINS,
                                        .most_panels = 200};
static const PfViewRoom room_in_terminal = {.most_labels = 1000,
                                            .most_numbers = PF_USUAL_BINS,
                                            .most_alone = PF_USUAL_BINS,
                                            .most_panels = PF_USUAL_BINS,
                                            .most_on_map = 28};

bool pf_show(FILE *out, const PfResult *result, const PfViewRequest *request, bool as_json,
             GError **error)
{
    g_autoptr(PfResultView) view =
        pf_view_new(result, request, as_json ? room_in_json : room_in_terminal, error);
    g_autoptr(PfResultSummary) summary = view != NULL ? pf_summary_compute(view, error) : NULL;
    if (summary == NULL)
        return false;
    if (as_json)
        pf_summary_print_json(out, summary);
    else
        pf_summary_print(out, summary);
    return true;
}
