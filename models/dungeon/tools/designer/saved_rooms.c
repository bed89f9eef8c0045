#include "models/dungeon/tools/designer/saved_rooms.h"

#include "models/dungeon/sim/formats/files.h"
#include "models/dungeon/tools/designer/folder.h"
#include "models/dungeon/tools/designer/request.h"
#include "models/dungeon/tools/room/json.h"

#include <unistd.h>

static bool add_to(PfDungeon *shelf, const char *path, const json_t *request, GError **error)
{
    PfRoom room;
    return pf_room_from_json(json_object_get(request, "add"), "the room", &room, error) &&
           pf_dungeon_add(shelf, pf_asked_text(request, "name"), &room, PF_NOWHERE, error) &&
           pf_dungeon_save(shelf, path, &pf_saved_file, NULL, error);
}

static bool take_from(PfDungeon *shelf, const char *path, const char *name, GError **error)
{
    int index;
    if (!pf_dungeon_choose(shelf, name, PF_NOWHERE, &index, error))
        return false;
    pf_dungeon_remove(shelf, index);
    if (pf_dungeon_size(shelf) > 0)
        return pf_dungeon_save(shelf, path, &pf_saved_file, NULL, error);
    return unlink(path) == 0 || pf_fail(error, "%s cannot be removed", path);
}

json_t *pf_design_saved_rooms(const json_t *request, GError **error)
{
    const char *path =
        g_str_equal(pf_asked_text(request, "shelf"), "pins") ? "pins.dungeon" : "templates.dungeon";
    const char *unwanted = pf_asked_text(request, "remove");
    if (!pf_folder_check(path, error))
        return NULL;
    g_autoptr(PfDungeon) shelf =
        g_file_test(path, G_FILE_TEST_EXISTS) ? pf_dungeon_load(path, error) : pf_dungeon_new();
    if (shelf == NULL ||
        (json_object_get(request, "add") != NULL && !add_to(shelf, path, request, error)) ||
        (*unwanted != '\0' && !take_from(shelf, path, unwanted, error)))
        return NULL;
    json_auto_t *whole = pf_dungeon_json(shelf);
    return json_incref(json_object_get(whole, "rooms"));
}
