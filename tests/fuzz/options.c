/* What commands take beside a job: what to look at, tables of targets, and pairs of places. */
#include "tests/fuzz/targets.h"

#include "analysis/matrix/matrix.h"
#include "cli/simulations.h"
#include "models/level/tools/describe/summary.h"
#include "search/tune/goals.h"

/* The lines are --measure, --x, --y, --panels, and then each --where. The dashboard takes the same.
 */
bool accepts_view(G_GNUC_UNUSED const Target *target, GBytes *bytes)
{
    static PfResult *result;
    g_autofree char *path = target_path("tests/formats/1/result.h5");
    result = result ?: pf_result_open(path, NULL);
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL) ?: "", g_bytes_get_size(bytes));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    if (g_strv_length(lines) < 4)
        return false;
    char *names[4];
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        names[i] = lines[i][0] != '\0' ? lines[i] : NULL;
    const PfViewRequest request = {names[0], names[1], names[2], names[3], lines + 4, 0};
    g_autoptr(PfResultView) view =
        pf_view_new(result, &request, (PfViewRoom){60, 40, 40, 8, 200, false}, NULL);
    g_autoptr(PfMatrix) matrix = view != NULL ? pf_matrix_compute(view, NULL) : NULL;
    return matrix != NULL;
}

bool accepts_targets(const Target *target, GBytes *bytes)
{
    static PfSearch *search;
    if (search == NULL) {
        g_autoptr(GBytes) text = g_bytes_new_static(target->job, strlen(target->job));
        g_autoptr(PfNode) document = pf_job_file_parse(text, "job", NULL, NULL);
        search = pf_search_new(
            document, &(PfSearchOptions){.name = "job", .models = pf_builtin_models}, NULL);
    }
    g_autofree char *path = target_file(bytes);
    g_autoptr(GArray) goals = pf_tune_read_goals(search, &(PfTuneRequest){.table = path}, NULL);
    return goals != NULL;
}

bool accepts_pairs(G_GNUC_UNUSED const Target *target, GBytes *bytes)
{
    g_autofree char *map = target_path("tests/fuzz/samples/floors/hall.txt");
    g_autoptr(PfLevelSummary) summary =
        pf_level_summarise(map, (char *[]){"start.x=1", "start.y=1", NULL}, NULL);
    g_autofree char *path = target_file(bytes);
    json_auto_t *lengths = pf_level_summary_walks(summary, path, NULL);
    return lengths != NULL;
}
