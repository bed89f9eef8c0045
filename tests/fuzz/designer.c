#include "tests/fuzz/targets.h"

#include "models/dungeon/tools/designer/edits.h"
#include "models/dungeon/tools/designer/inspect.h"
#include "models/dungeon/tools/designer/playtest/job.h"
#include "models/dungeon/tools/designer/request.h"
#include "models/dungeon/tools/designer/suggestions.h"
#include "models/dungeon/tools/room/json.h"

static bool accepts_drawing(const json_t *body)
{
    const gint cancelled = true;
    json_decref(pf_design_suggest(body, &cancelled, NULL));
    g_autoptr(PfDungeon) dungeon =
        pf_dungeon_from_json(json_object_get(body, "document"), "the drawing", NULL);
    if (dungeon == NULL || !pf_design_edit(dungeon, body, NULL))
        return false;
    json_decref(pf_design_inspect(dungeon));
    json_decref(pf_dungeon_json(dungeon));
    return true;
}

/* One body goes to all that the routes do with it, short of playing and writing files. */
bool accepts_request(G_GNUC_UNUSED const Target *target, GBytes *bytes)
{
    json_auto_t *body = json_loadb(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                   JSON_REJECT_DUPLICATES, NULL);
    if (body == NULL)
        return false;
    const bool is_map = pf_asked_number(body, "subject", 0, 1);
    g_autofree char *map = target_path("tests/fuzz/samples/level.txt");
    json_auto_t *params = json_object(), *parsed = NULL;
    const PfDesignDocument design = {map, map, is_map, params, NULL};
    g_free(pf_playtest_sweep(&design, body, NULL));
    g_autoptr(PfCompiled) compiled = pf_playtest_compile(&design, body, &parsed, NULL);
    return (is_map || accepts_drawing(body)) && compiled != NULL;
}
