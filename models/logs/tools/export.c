#include "models/logs/tools/export.h"

#include "analysis/selection.h"
#include "client/playback.h"
#include "models/explore/sim/events.h"
#include "models/level/tools/cell_scenario.h"
#include "models/logs/tools/pathos_log.h"

#include <errno.h>
#include <string.h>

static bool write_runs(PfPlayback *playback, const PfLevel *level, uint32_t first, uint32_t count,
                       const char *path, GError **error)
{
    const bool is_folder =
        count > 1 || g_str_has_suffix(path, "/") || g_file_test(path, G_FILE_TEST_IS_DIR);
    if (is_folder && g_mkdir_with_parents(path, 0777) != 0)
        return pf_refuse(error, pf_place(path, 0), "cannot make this folder: %s",
                         g_strerror(errno));
    for (uint32_t number = first; number < first + count; number++) {
        g_autofree char *name = g_strdup_printf("agent-%u.csv", number);
        g_autofree char *file = g_build_filename(path, is_folder ? name : NULL, NULL);
        g_autoptr(PfPathosLog) log = pf_pathos_log_new(level);
        if (pf_playback_run(playback, number, &log->trace, error) == NULL ||
            !pf_pathos_log_save(log, file, error))
            return false;
    }
    return true;
}

bool pf_write_pathos_logs(const PfModel *model, const PfResult *result, const PfLogRequest *request,
                          GError **error)
{
    const int first = request->first, count = request->count;
    if (model == NULL || model->event_fields != pf_explore_event_fields)
        return pf_refuse(error, pf_place("--log", 0),
                         "PathOS logs are of explore, and this is a result of %s", result->model);
    g_autoptr(PfSelection) selection = pf_selection_parse(result, request->cell, "--cell", error);
    size_t index;
    if (selection == NULL || !pf_selection_cell(selection, &index, error))
        return false;
    g_autoptr(PfPlayback) playback =
        pf_playback_open(result, (const PfModel *const[]){model, NULL}, error);
    const PfScenario *scenario =
        playback != NULL ? pf_playback_seek(playback, index, NULL, error) : NULL;
    if (scenario == NULL)
        return false;
    const uint32_t n_runs = pf_playback_job(playback)->layout->runs.max;
    if (first < 0 || count < 1 || (int64_t)first + count > n_runs)
        return pf_refuse(error, PF_NOWHERE, "--run and --count must name runs from 0 to %u",
                         n_runs - 1);
    return write_runs(playback, pf_scenario_level(scenario), (uint32_t)first, (uint32_t)count,
                      request->path, error);
}
