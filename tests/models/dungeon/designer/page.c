/* The designer as its user meets it: in a browser, with a mouse and a keyboard. */
#include "tests/models/dungeon/designer/drawing.h"

#include <signal.h>

BrowserSuite(design_page);

static void paint_and_lock(void)
{
    browser_wait("$$('#suggestions .offer').length === 6");
    browser_wait_text("#verdict", "Infeasible");
    browser_drag(tile(3, 0), tile(3, 7));
    browser_press("3");
    browser_click_at(tile(7, 7));
    press("tool:treasure");
    browser_click_at(tile(1, 1));
    browser_press("l");
    browser_drag(tile(3, 0), tile(3, 2));
    browser_wait_text("#verdict", "Feasible");
    const PfRoom room = saved_room("a1");
    cr_assert_eq(pf_room_count(&room, PF_ROOM_TILE_WALL), 8);
    cr_assert_str_eq(pf_room_row(&room, 1).text, ".T.#.......");
    cr_assert_str_eq(pf_room_lock_row(&room, 2).text, "...x.......");
}

static void try_a_suggestion(void)
{
    const char *before = read_file("untitled.dungeon");
    const char *offer = "#suggestions" SETTLED ".offer:last-child > button";
    browser_hover_at(browser_point(offer, 0.5, 0.5));
    browser_wait_text(".statistics", "WITH THE PREVIEW");
    browser_wait("$$('.statistics .change').length > 0");
    cr_assert_str_eq(read_file("untitled.dungeon"), before);

    browser_click(offer);
    const PfRoom room = saved_room("a1");
    cr_assert_str_neq(read_file("untitled.dungeon"), before);
    browser_wait("$('#suggestions[aria-busy=false]')");
    cr_assert_null(strstr(browser_text(".statistics"), "PREVIEW"));
    for (int y = 0; y < 3; y++)
        cr_assert_eq(pf_room_tile(&room, (PfRoomSpot){3, y}), PF_ROOM_TILE_WALL);
    browser_hover_at(tile(5, 5));
    browser_press("Control+z");
    await_save();
    cr_assert_str_eq(read_file("untitled.dungeon"), before);
}

static void seal_and_mend(void)
{
    browser_press("2");
    browser_drag(tile(0, 4), tile(2, 4));
    browser_wait_text("#verdict", "cannot be reached");
    browser_press("1");
    browser_click_at(tile(1, 4));
    browser_wait_text("#verdict", "Feasible");
}

static void furnish_the_other_rooms(void)
{
    for (int i = 1; i < 9; i++) {
        go_to_room(i);
        browser_click(text_of("#suggestions" SETTLED ".offer:nth-child(%d) > button", 1 + i % 4));
        browser_wait_text("#verdict", "Feasible");
    }
}

static void playtest_and_replay(void)
{
    press("World");
    browser_wait_text("#verdict", "Every open tile can be reached");
    browser_click("[name=explorer]");
    browser_wait_text("#playtest[aria-busy=false]", "400 PLAYERS");
    browser_wait_text(".legend", "Seconds there");
    cr_assert_str_eq(browser_eval("$$('#playtest .bars .meter').length"), "9");
    press("Replay");
    browser_wait("$('dialog[open] [name=time]')?.value > 0");
    press("Close");
    browser_click("[name='Real fights']");
    browser_wait_text("#playtest", "Fight 1");
}

static void export_as(const char *format)
{
    press("Export");
    browser_choose("[name=format]", format);
    press("export");
    browser_wait("!$('dialog').open");
}

TestInBrowsers(design_page, a_new_user_builds_plays_and_exports_a_dungeon)
{
    browser_open(server_start("design"));
    paint_and_lock();
    try_a_suggestion();
    seal_and_mend();
    furnish_the_other_rooms();
    playtest_and_replay();

    await_save();
    const char *drawn = read_file("untitled.dungeon");
    browser_wait("$('#playtest[aria-busy=false]')");
    server_stop(SIGKILL);
    browser_open(server_start("design untitled.dungeon"));
    browser_wait_text("#verdict", "Feasible");
    export_as(".yaml");
    export_as(".map");
    export_as(".png");
    cr_assert(g_str_has_prefix(read_file(browser_download("untitled.png")), "\x89PNG"));
    cr_assert_str_eq(read_file("untitled.dungeon"), drawn);
    g_autoptr(PfDungeon) exported = pf_dungeon_load("untitled.map", NULL);
    cr_assert_eq(pf_dungeon_size(exported), 9);
    shell_ok("playfarm run untitled.yaml --runs 10 -o sweep.h5");
    assert_contains(shell_ok("playfarm show sweep.h5"), "damage_scale");
    browser_close();
}

Test(design_page, rooms_are_stamped_kept_and_rearranged)
{
    browser_open(server_start("design"));
    browser_choose("[name=stamp]", "Guard room");
    browser_click_at(tile(3, 3));
    browser_press("5");
    browser_click_at(tile(8, 8));
    browser_press("4");
    browser_press("f");
    browser_click_at(tile(3, 3));
    const PfRoom room = saved_room("a1");
    cr_assert_eq(pf_room_count(&room, PF_ROOM_TILE_ENEMY), 2);
    cr_assert_eq(pf_room_count(&room, PF_ROOM_TILE_BOSS), 9);
    cr_assert_gt(pf_room_count(&room, PF_ROOM_TILE_TREASURE), 80);
    press("History");
    press("version:2");

    press("panel:elites");
    browser_wait("$$('#elites[aria-busy=false] .offer').length > 3");
    press("panel:suggestions");
    browser_click("#suggestions" SETTLED "[name=Pin]");
    press("panel:kept");
    browser_wait_text("#kept", "pin 1");
    press("Save this room as a template");
    press("Save");
    browser_wait("$$('#kept .offer').length === 2");
    browser_click_at(tile(12, 5));
    browser_click("#kept section:last-child .offer > button");
    const PfRoom copy = saved_room("b1");
    cr_assert_eq(pf_room_count(&copy, PF_ROOM_TILE_BOSS), 9);
    cr_assert_eq(pf_room_count(&copy, PF_ROOM_TILE_WALL), 14);

    press("World");
    browser_eval("import('models/dungeon/page/designer/store.js').then(({store}) => { window.store "
                 "= store; })");
    press("Disable");
    browser_wait("$('[name=Enable]')");
    press("world:connect");
    browser_drag(in_world(WORLD_MARGIN + 10.5, WORLD_MARGIN + 10.5),
                 in_world(WORLD_MARGIN + WORLD_PITCH + 0.5, WORLD_MARGIN + WORLD_PITCH + 0.5));
    browser_wait("store.document.links.length === 13");
    browser_click_at(in_world(1, WORLD_MARGIN + 5.5));
    browser_wait("store.document.rooms.length === 10");
    const PfRoom joined = saved_room("a1");
    cr_assert_eq(pf_room_tile(&joined, (PfRoomSpot){10, 10}), PF_ROOM_TILE_DOOR);
    cr_assert_eq(pf_room_tile(&joined, (PfRoomSpot){10, 5}), PF_ROOM_TILE_FLOOR);
    cr_assert_eq(pf_room_tile(&joined, (PfRoomSpot){0, 5}), PF_ROOM_TILE_DOOR);
    browser_close();
}

Test(design_page, another_file_is_opened_and_reshaped)
{
    browser_open(server_start("design"));
    write_file("hall.dungeon", "rooms:\n  - {name: hall, tiles: [.D..., ....., .....]}\n");
    press("Open");
    press("hall.dungeon");
    browser_wait_text("[data-figure=passable]", "15");
    browser_press("6");
    browser_click_at(tile(4, 1));
    browser_wait("!$('[name=Undo]').disabled");
    browser_press("w");
    browser_type("[name=width]", "7");
    press("Resize");
    browser_wait_text("[data-figure=passable]", "21");
    press("layer:deaths");
    browser_wait_text(".legend", "die there");
    await_save();
    assert_contains(read_file("hall.dungeon"), "......D");
    browser_close();
}

TestInBrowsers(design_page, entities_are_placed_dragged_and_tagged_on_any_map)
{
    const char *map = "############\n#S........X#\n#..........#\n#....e.....#\n############\n";
    write_file("hall.txt", map);
    browser_open(server_start("design hall.txt --set level.legend.S=start "
                              "--set level.legend.X=final_goal --set level.legend.e=enemy_low"));
    browser_wait_text("#playtest", "200 PLAYERS");
    browser_drag(browser_map_point("", 5.5, 3.5), browser_map_point("", 8.5, 2.5));
    browser_type("[name=property]", "damage");
    browser_type("[name=value]", "40");
    press("Add property");
    press("tool:place");
    browser_choose("[name='new type']", "collectible");
    browser_click_at(browser_map_point("", 2.5, 3.5));
    press("layer:missed");
    browser_wait_text("#playtest[aria-busy=false]", "200 PLAYERS");
    await_save();
    const char *table = read_file("hall.entities.csv");
    assert_contains(table, ",enemy_low,8.5,2.5,40\n");
    assert_contains(table, "collectible,collectible,2.5,3.5,\n");
    cr_assert_str_eq(read_file("hall.txt"), map);

    export_as(".yaml");
    shell_ok("playfarm run hall.yaml --runs 10 -o hall.h5");
    browser_close();
}
