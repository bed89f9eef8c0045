#include "models/dungeon/tools/designer/saved_rooms.h"

#include "models/dungeon/sim/formats/files.h"
#include "models/dungeon/tools/designer/folder.h"
#include "models/dungeon/tools/designer/request.h"
#include "models/dungeon/tools/room/json.h"

#include <unistd.h>

static bool add_to(PfDungeon *saved, const char *path, const json_t *request, GError **error)
{
    PfRoom room;
    g_autofree char *name = g_strdup(pf_asked_text(request, "name"));
    for (int i = 1; !json_object_get(request, "name") &&
                    (i == 1 || pf_dungeon_find(saved, name) != PF_NO_ROOM);
         i++) {
        g_free(name);
        name = g_strdup_printf("pin %d", i);
    }
    return pf_room_from_json(json_object_get(request, "add"), "the room", &room, error) &&
           pf_dungeon_add(saved, name, &room, PF_NOWHERE, error) &&
           pf_dungeon_save(saved, path, &pf_saved_file, NULL, error);
}

static bool take_from(PfDungeon *saved, const char *path, const char *name, GError **error)
{
    int index;
    if (!pf_dungeon_choose(saved, name, PF_NOWHERE, &index, error))
        return false;
    pf_dungeon_remove(saved, index);
    if (pf_dungeon_size(saved) > 0)
        return pf_dungeon_save(saved, path, &pf_saved_file, NULL, error);
    return unlink(path) == 0 || pf_fail(error, "%s cannot be removed", path);
}

json_t *pf_design_saved_rooms(const json_t *request, GError **error)
{
    const char *path =
        g_str_equal(pf_asked_text(request, "list"), "pins") ? "pins.dungeon" : "templates.dungeon";
    const char *unwanted = pf_asked_text(request, "remove");
    if (!pf_folder_check(path, error))
        return NULL;
    g_autoptr(PfDungeon) saved =
        g_file_test(path, G_FILE_TEST_EXISTS) ? pf_dungeon_load(path, error) : pf_dungeon_new();
    if (saved == NULL ||
        (json_object_get(request, "add") != NULL && !add_to(saved, path, request, error)) ||
        (*unwanted != '\0' && !take_from(saved, path, unwanted, error)))
        return NULL;
    json_auto_t *whole = pf_dungeon_json(saved);
    return json_incref(json_object_get(whole, "rooms"));
}
