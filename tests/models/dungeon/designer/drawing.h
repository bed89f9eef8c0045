/* Ways around the designer's page. */
#pragma once

#include "models/dungeon/sim/formats/files.h"
#include "tests/support/browser.h"

#define SETTLED "[aria-busy=false] "

/* The maps' margins, and the distance between rooms of the world view, in tiles. */
static const double ROOM_MARGIN = 2.25, WORLD_MARGIN = 3, WORLD_PITCH = 13;

static inline void press(const char *name)
{
    browser_click(text_of("button[name='%s']", name));
}

static inline Pixel tile(int x, int y)
{
    return browser_map_point("main", ROOM_MARGIN + x + 0.5, ROOM_MARGIN + y + 0.5);
}

static inline Pixel in_world(double x, double y)
{
    return browser_map_point("main", x, y);
}

/** Of a dungeon of three by three. */
static inline void go_to_room(int index)
{
    const int column = index % 3, row = index / 3;
    browser_click_at(browser_point(".minimap", 0.5 + 0.22 * (column - 1), (row + 0.5) / 3));
    browser_wait_text(".statistics", text_of("%c%d", 'A' + column, row + 1));
}

static inline void await_save(void)
{
    browser_wait("$('#saved').textContent === 'Saved'");
}

static inline PfRoom saved_room(const char *name)
{
    await_save();
    g_autoptr(PfDungeon) dungeon = pf_dungeon_load("untitled.dungeon", NULL);
    cr_assert(dungeon != NULL);
    return pf_dungeon_room(dungeon, pf_dungeon_find(dungeon, name))->room;
}
