/* The designer loses and misplaces nothing: not with two tabs, a stopped server or a hasty hand. */
#include "tests/models/dungeon/designer/drawing.h"

#include <signal.h>

BrowserSuite(design_keeping);

#define STORE "(await import('models/dungeon/page/designer/store.js')).store"

static int walls_in(const char *name)
{
    const PfRoom room = saved_room(name);
    return pf_room_count(&room, PF_ROOM_TILE_WALL);
}

static void open_two_tabs(const char *address)
{
    for (int tab = 0; tab < 2; tab++) {
        browser_turn_to(tab);
        browser_open(address);
        browser_wait_text("#verdict", "easible");
    }
}

static void edit_one_room_in_both(void)
{
    browser_expect_error("409");
    const char *theirs = shell_ok("sed '0,/\\.\\.#\\./s//.##./' untitled.dungeon");
    go_to_room(0);
    write_file("untitled.dungeon", theirs);
    browser_click_at(tile(6, 6));
    browser_wait_text(".warning", "has also changed a1");
    cr_assert_str_eq(read_file("untitled.dungeon"), theirs);
    press("Load that version");
    cr_assert_eq(walls_in("a1"), 2);
    const char *loaded = read_file("untitled.dungeon");
    browser_press("Control+z");
    browser_wait_text(".question", "would replace what another tab or program has done to a1");
    press("Cancel");
    cr_assert_str_eq(read_file("untitled.dungeon"), loaded);
}

static void remove_a_pin_hastily(void)
{
    press("panel:kept");
    const Pixel remove = browser_point("#kept [name=Remove]", 0.5, 0.5);
    browser_click_at(remove);
    browser_wait("$$('#kept .offer').length === 1");
    browser_click_again_at(remove);
    browser_click(".toast [name=Undo]");
    browser_wait("$$('#kept .offer').length === 2");
}

Test(design_keeping, two_tabs_keep_each_others_work)
{
    open_two_tabs(server_start("design"));
    go_to_room(4);
    browser_click_at(tile(3, 3));
    await_save();
    browser_turn_to(0);
    browser_click_at(tile(2, 2));
    cr_assert_eq(walls_in("a1"), 1);
    cr_assert_eq(walls_in("b2"), 1);
    for (int tab = 0; tab < 2; tab++) {
        browser_turn_to(tab);
        browser_wait("$('#playtest[aria-busy=false]')?.textContent.includes('200 players')");
        browser_click("#suggestions" SETTLED "[name=Pin]");
        browser_wait_text(".toast", "Pinned");
    }
    cr_assert_str_eq(shell_ok("grep -c 'name: .*pin' pins.dungeon"), "2\n");
    remove_a_pin_hastily();
    browser_press("Control+z");
    cr_assert_eq(walls_in("b2"), 0);
    cr_assert_eq(walls_in("a1"), 1);
    edit_one_room_in_both();
    browser_close();
}

TestInBrowsers(design_keeping, edits_outlive_the_server)
{
    write_file(
        "cave.dungeon",
        "# Ann's cave\nrooms:\n  # the way in\n  - name: hall\n    tiles: [.D..., ....., .....]\n");
    const char *address = server_start("design cave.dungeon");
    browser_open(address);
    browser_wait_text("#playtest[aria-busy=false]", "");
    browser_expect_error("net::ERR_");
    server_stop(SIGKILL);
    browser_click_at(tile(3, 1));
    browser_wait_text(".warning", "does not answer");
    press("Download the drawing");
    assert_contains(read_file(browser_download("cave.dungeon")), "...#.");
    g_autoptr(PfDungeon) rescued = pf_dungeon_load("downloads/cave.dungeon", NULL);
    cr_assert_not_null(rescued);
    cr_assert_str_eq(server_start("design cave.dungeon"), address);
    await_save();
    for (const char *const *part = (const char *[]){"...#.", "# Ann's cave", "# the way in", NULL};
         *part; part++)
        assert_contains(read_file("cave.dungeon"), *part);
    browser_close();
}

/** What the tabs have been told is saved: a wall for each of their strokes, in a room each. */
typedef struct {
    int n_strokes, n_undoable;
} Tab;

static void take_a_step(GRand *random, Tab *tab, int index, const char *address)
{
    const int choice = g_rand_int_range(random, 0, 8);
    if (choice == 0) {
        await_save();
        browser_open(address);
        browser_wait_text("#verdict", "easible");
        go_to_room(4 * index);
        tab->n_undoable = 0;
    } else if (choice <= 2 && tab->n_undoable > 0) {
        browser_press("Control+z");
        tab->n_undoable--;
        tab->n_strokes--;
    } else {
        if (choice == 3)
            server_stop(SIGKILL);
        browser_click_at(tile(1 + tab->n_strokes % 9, 1 + 2 * (tab->n_strokes / 9)));
        tab->n_strokes++;
        tab->n_undoable++;
        if (choice == 3)
            server_start("design untitled.dungeon");
    }
}

Test(design_keeping, random_edits_undos_reloads_and_kills_lose_nothing)
{
    const char *address = text_of("%s#untitled.dungeon", server_start("design"));
    open_two_tabs(address);
    browser_expect_error("Failed to load resource");
    g_autoptr(GRand) random = g_rand_new_with_seed(24);
    Tab tabs[2] = {{1, 1}, {1, 1}};
    for (int index = 0; index < 2; index++) {
        browser_turn_to(index);
        go_to_room(4 * index);
        browser_click_at(tile(1, 1));
    }
    for (int step = 0; step < 30; step++) {
        const int index = g_rand_int_range(random, 0, 2);
        browser_turn_to(index);
        take_a_step(random, &tabs[index], index, address);
        if (g_rand_boolean(random))
            cr_assert_eq(walls_in(index ? "b2" : "a1"), tabs[index].n_strokes, "at step %d", step);
    }
    for (int index = 0; index < 2; index++) {
        browser_turn_to(index);
        await_save();
    }
    cr_assert_eq(walls_in("a1"), tabs[0].n_strokes);
    cr_assert_eq(walls_in("b2"), tabs[1].n_strokes);
    browser_close();
}

static void disable_and_enable(void)
{
    const char *before = read_file("untitled.dungeon");
    press("Disable");
    browser_wait("$('[name=Enable]')");
    await_save();
    browser_open(browser_eval("location.href"));
    press("World");
    browser_click_at(in_world(WORLD_MARGIN + 5, WORLD_MARGIN + 5));
    press("Enable");
    browser_wait("$('[name=Disable]')");
    await_save();
    write_file("before.dungeon", before);
    cr_assert_str_eq(shell_ok("sort untitled.dungeon"), shell_ok("sort before.dungeon"));
}

static void ask_before_cutting(void)
{
    const char *before = read_file("untitled.dungeon");
    browser_type("[name=width]", "5");
    press("Resize");
    browser_wait_text(".question", "cuts 1 painted tile");
    press("Cancel");
    browser_expect_error("409");
    press("Export");
    browser_type("[name=file]", "untitled.dungeon");
    press("export");
    browser_wait("$('[name=\"Replace it\"]')");
    browser_type("[name=file]", "other.dungeon");
    browser_wait("!$('[name=\"Replace it\"]')");
    press("Close");
    cr_assert_str_eq(read_file("untitled.dungeon"), before);
}

static void add_and_remove(void)
{
    browser_click_at(in_world(1, WORLD_MARGIN + 5.5));
    browser_wait("%s.document.rooms.length === 10", STORE);
    browser_wait_text(
        "main",
        text_of("CHANGE %s", browser_eval("%s.document.rooms[9].name.toUpperCase()", STORE)));
    const Pixel remove = browser_point("[name=Remove]", 0.5, 0.5);
    browser_click_at(remove);
    browser_wait("%s.document.rooms.length === 9", STORE);
    browser_click_again_at(remove);
    await_save();
    cr_assert_str_eq(browser_eval("%s.versions.length", STORE), "4");
}

Test(design_keeping, rooms_come_back_whole_and_nothing_is_cut_unasked)
{
    browser_open(server_start("design"));
    browser_click_at(tile(8, 8));
    browser_choose("[name=entity]", "health_low");
    browser_click_at(tile(2, 2));
    await_save();
    assert_contains(read_file("untitled.dungeon"), "health_low");
    press("World");
    disable_and_enable();
    ask_before_cutting();
    add_and_remove();
    browser_close();
}

TestInBrowsers(design_keeping, typing_goes_to_the_entity_that_was_chosen)
{
    write_file("hall.txt",
               "############\n#..........#\n#..........#\n#..........#\n############\n");
    write_file("hall.csv",
               "name,type,x,y\nIn,start,1,1\nOut,final_goal,10,1\nA,poi,3.25,3.25\nB,poi,7,3\n");
    browser_open(server_start("design hall.txt --set level.entities=hall.csv"));
    browser_wait_text("#playtest[aria-busy=false]", "PLAYERS");
    const Pixel first = browser_map_point("", 3.25, 3.25);
    browser_drag(first, (Pixel){first.x + 1, first.y});
    browser_type("aside [name=name]", "+1 sword");
    browser_click_at(browser_map_point("", 7.5, 3.5));
    browser_wait("$('aside [name=name]').value === 'B'");
    browser_type("aside [name=name]", "Well");
    browser_press("Tab");
    browser_press("Backspace");
    press("Keys");
    browser_press("Delete");
    press("Close");
    await_save();
    const char *table = read_file(browser_text("h1"));
    assert_contains(table, "+1 sword,poi,3.25,3.25");
    assert_contains(table, "Well,poi,7.5,3.5");
    browser_open(browser_eval("location.href"));
    browser_click_at(browser_map_point("", 3.25, 3.25));
    browser_wait("$('aside [name=name]')?.value === '+1 sword'");
    browser_close();
}
