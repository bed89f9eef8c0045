#include "models/dungeon/tools/report.h"

#include "analysis/json.h"
#include "models/dungeon/tools/room/json.h"
#include "models/dungeon/tools/room/result_rooms.h"
#include "web/report/parts.h"

static bool holds(const PfResult *result, const char *rooms, const char *ranking)
{
    return pf_result_width(result, rooms, "") > 0 && pf_result_width(result, ranking, "_max") > 0;
}

/** The conditions that pick @cell; none for PF_ALL_CELLS. */
static GStrv conditions_of(const PfResult *result, size_t cell)
{
    GStrv conditions = g_new0(char *, result->n_axes + 1);
    if (cell == PF_ALL_CELLS)
        return conditions;
    size_t indices[PF_RESULT_MAX_RANK];
    pf_result_locate(result, cell, indices);
    for (size_t a = 0; a < result->n_axes; a++)
        conditions[a] = g_strdup_printf("%s=#%zu", result->axes[a]->name, indices[a]);
    return conditions;
}

/** Takes over @found. */
static bool add_panels(PfReportData *data, const char *key, GArray *found)
{
    g_autoptr(GArray) panels = found;
    for (guint i = 0; panels != NULL && i < panels->len; i++) {
        const PfDungeonPanel *panel = &g_array_index(panels, PfDungeonPanel, i);
        json_array_append_new(json_object_get(data->root, key),
                              json_pack("{s:o,s:o,s:o}", "room", pf_room_json(&panel->room),
                                        "fitness", pf_json_number(panel->fitness), "place",
                                        pf_spot_json(panel->cell)));
    }
    return panels != NULL;
}

static PfReportData *make_rooms(const PfReport *report, size_t cell, G_GNUC_UNUSED size_t n_cells,
                                GError **error)
{
    const PfResult *result = report->result;
    g_auto(GStrv) where = conditions_of(result, cell);
    g_autofree char *joined = g_strjoinv(",", where);
    g_autofree char *quoted = g_shell_quote(joined);
    g_autoptr(PfReportData) data = pf_report_data_new();
    pf_report_data_set(data, "where", pf_json_text(*where != NULL ? quoted : NULL));
    pf_report_data_set(data, "best", json_array());
    pf_report_data_set(data, "elites", json_array());
    if ((cell != PF_ALL_CELLS && holds(result, "best_room", "fitness") &&
         !add_panels(data, "best", pf_result_best_rooms(result, where, error))) ||
        (holds(result, "elite_room", "elite_fitness") &&
         !add_panels(data, "elites", pf_result_elites(result, where, error))))
        return NULL;
    return g_steal_pointer(&data);
}

static const char *kind_of(const PfResultMeasure *measure)
{
    return g_str_has_suffix(measure->name, "_room") ? "room" : NULL;
}

static const PfReportPart rooms = {"rooms", "rooms", 120, .has_overall = true, .make = make_rooms};

const PfReportViews pf_dungeon_views = {
    .module = "models/dungeon/page/report.js",
    .parts = (const PfReportPart *const[]){&rooms, NULL},
    .kind_of = kind_of,
};
