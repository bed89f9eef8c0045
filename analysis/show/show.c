#include "analysis/show/show.h"

#include "analysis/show/summary.h"
#include "analysis/show/terminal_matrix.h"

static const PfViewRoom room_in_json = {{200, 200, 36}, .most_alone = PF_GROUPING_MAX};

bool pf_show(const PfResult *result, const PfViewRequest *request, bool as_json, GError **error)
{
    g_autoptr(PfResultView) view =
        pf_view_new(result, request, as_json ? room_in_json : pf_terminal_room(), error);
    g_autoptr(PfResultSummary) summary = view != NULL ? pf_summary_compute(view, error) : NULL;
    if (summary == NULL)
        return false;
    if (as_json)
        pf_summary_print_json(summary);
    else
        pf_summary_print(summary);
    return true;
}
