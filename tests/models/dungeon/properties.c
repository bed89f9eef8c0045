#include "models/dungeon/sim/evolve/suggest.h"
#include "models/dungeon/sim/formats/files.h"
#include "models/dungeon/sim/traversal.h"
#include "tests/support/sandbox.h"

#include <math.h>

TestSuite(dungeon_properties, .timeout = 240);

static PfRoom random_room(PfRandom *random, uint32_t longest, uint32_t lock_percent)
{
    const int width = 3 + (int)pf_random_below(random, longest - 2);
    const int height = 3 + (int)pf_random_below(random, longest - 2);
    PfRoom room = pf_room_blank(width, height, 1 + pf_random_below(random, 15));
    const uint32_t walls = pf_random_below(random, 50);
    for (int i = 0; i < width * height; i++) {
        const uint32_t draw = pf_random_below(random, 100);
        if (room.tiles[i] != PF_ROOM_TILE_DOOR)
            room.tiles[i] = draw < walls ? PF_ROOM_TILE_WALL
                            : draw < 90  ? PF_ROOM_TILE_FLOOR
                                         : 2 + draw % 2;
        room.locked[i] = pf_random_below(random, 100) < lock_percent;
    }
    room.entrance = pf_room_entrance(&room);
    return room;
}

static PfRoom mirrored(const PfRoom *room, int way)
{
    PfRoom image = way == 2 ? pf_room_blank(room->height, room->width, 0) : *room;
    for (int i = 0; i < pf_room_area(room); i++) {
        const PfRoomSpot at = pf_room_spot(room, i);
        const PfRoomSpot images[] = {
            {room->width - 1 - at.x, at.y}, {at.x, room->height - 1 - at.y}, {at.y, at.x}};
        image.tiles[pf_room_index(&image, images[way])] = room->tiles[i];
        if (i == room->entrance)
            image.entrance = pf_room_index(&image, images[way]);
    }
    return image;
}

Test(dungeon_properties, mirror_images_agree_and_no_score_is_nan)
{
    PfRandom random = pf_random_stream(1, 0, 0);
    const PfRoomOverrides overrides = pf_room_overrides_none();
    for (int i = 0; i < 600; i++) {
        const PfRoom room = random_room(&random, i % 2 ? 12 : 32, 0),
                     image = mirrored(&room, i % 3);
        const PfRoomObjective objective =
            pf_objective_of(&overrides, (PfDungeonPreset)(i % PF_PRESETS));
        g_autofree PfDungeonScore *a = pf_score_room(&room, &objective, NULL, NULL);
        g_autofree PfDungeonScore *b = pf_score_room(&image, &objective, NULL, NULL);
        cr_assert(a->entrance.safety == b->entrance.safety &&
                      a->entrance.greed == b->entrance.greed && a->symmetry == b->symmetry,
                  "room %d", i);
        cr_assert(a->rating.fitness >= 0 && a->rating.fitness <= 1 &&
                      a->rating.is_feasible == (a->n_flaws == 0),
                  "room %d", i);
        for (int d = 0; d < PF_ROOM_DIMENSIONS; d++)
            cr_assert(a->dimensions[d] >= 0 && a->dimensions[d] <= 1, "room %d", i);
    }
}

Test(dungeon_properties, every_width_of_the_kernel_finds_the_same)
{
    PfRandom random = pf_random_stream(2, 0, 0);
    static PfDungeonFrame frame;
    static PfDungeonStructure found[3];
    for (int i = 0; i < 300; i++) {
        const PfRoom room = random_room(&random, 11, 0);
        pf_frame_init(&frame, &room, PF_SCAN_COLUMNS, NULL);
        memset(found, 0, sizeof found);
        pf_dissect_128(&frame, room.tiles, ~0U, &found[0]);
        pf_dissect_256(&frame, room.tiles, ~0U, &found[1]);
        pf_dissect_1024(&frame, room.tiles, ~0U, &found[2]);
        for (int other = 1; other < 3; other++)
            cr_assert(found[0].n_links == found[other].n_links &&
                          found[0].lost_tiles == found[other].lost_tiles &&
                          found[0].safe_from_doors == found[other].safe_from_doors &&
                          memcmp(found[0].region_of, found[other].region_of,
                                 sizeof found->region_of) == 0,
                      "room %d", i);
    }
}

Test(dungeon_properties, suggestions_are_feasible_and_keep_locks_and_doors)
{
    PfRandom random = pf_random_stream(3, 0, 0);
    int refused = 0;
    for (int i = 0; i < 60; i++) {
        const PfRoom room = random_room(&random, i % 10 ? 13 : 32, 15);
        PfDungeonSuggestRequest request = {
            .overrides = pf_room_overrides_none(), .is_fresh = i % 3 == 0, .count = 2, .seed = i};
        request.overrides.scoring = i % 4 == 0;
        request.overrides.symmetry = i % 2;
        cr_assert(pf_fields_set(pf_room_override_fields,
                                (PfAssignment){"search.generations", "5", {0}}, &request.overrides,
                                NULL));
        g_autoptr(GError) error = NULL;
        g_autoptr(GArray) found =
            i % 10 == 1
                ? pf_suggest_elites(&room, &request,
                                    (PfDungeonElitesGrid){PF_ROOM_LENIENCY, PF_ROOM_LINEARITY, 3},
                                    &error)
                : pf_suggest_rooms(&room, &request, &error);
        if (found == NULL) {
            assert_contains(error->message, "no room can be feasible");
            refused++;
        }
        for (guint k = 0; found != NULL && k < found->len; k++) {
            const PfDungeonSuggestion *each = &g_array_index(found, PfDungeonSuggestion, k);
            g_autofree PfDungeonScore *score =
                pf_score_room(&each->room, &each->objective, &room, NULL);
            bool is_kept = true;
            for (int t = 0; t < pf_room_area(&room); t++)
                if (room.locked[t] || room.tiles[t] == PF_ROOM_TILE_DOOR ||
                    each->room.tiles[t] == PF_ROOM_TILE_DOOR)
                    is_kept &= room.tiles[t] == each->room.tiles[t];
            cr_assert(is_kept && score->rating.is_feasible &&
                          score->rating.fitness == each->fitness,
                      "room %d", i);
        }
    }
    cr_assert(refused < 20);
}

Test(dungeon_properties, a_grid_follows_its_rooms)
{
    g_autoptr(PfDungeon) dungeon = pf_dungeon_new_grid(3, 1, 11, 11);
    cr_assert(pf_dungeon_resize(dungeon, 1, 5, 7, NULL));
    pf_dungeon_enable(dungeon, 2, false);
    g_autofree PfDungeonTraversal *traversal = pf_traversal_dungeon(dungeon);
    cr_assert(traversal->is_feasible && dungeon->links->len == 1 && traversal->rooms[1].steps == 1);
    pf_dungeon_enable(dungeon, 2, true);
    pf_dungeon_remove(dungeon, 0);
    cr_assert(dungeon->links->len == 1 &&
              pf_room_count(&pf_dungeon_room(dungeon, 0)->room, PF_ROOM_TILE_DOOR) == 1);
}
