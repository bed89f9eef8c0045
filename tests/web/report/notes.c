/* Notes keep their identity and their subject, in any tab, file or rerun. */
#include "tests/web/report/visit.h"

#include "tests/analysis/checks.h"

#include <signal.h>

BrowserSuite(report_notes);

static const char *texts(void)
{
    return browser_eval("$$('.note > p').map(e => e.innerText).join('|')");
}

static void await_texts(const char *expected)
{
    browser_wait("$$('.note > p').map(e => e.innerText).join('|') === `%s` && !$('.unkept')",
                 expected);
}

static void add_note(const char *text)
{
    press_button("Add a note");
    write_note(text);
}

static void edit_note(int number)
{
    browser_click(text_of(".note:nth-last-child(%d) [name^=edit]", number));
}

static void play_fights(const char *cases, int runs)
{
    run_job("fights",
            text_of("model: combat\nruns: %d\nmeasures: [duration]\nsweep: {enemies.brute: [%s]}\n",
                    runs, cases));
    shell_ok("playfarm report fights.h5");
}

static void follow_a_rerun(void)
{
    for (int block = 0; block < 2; block++) {
        browser_click(text_of("[name='block %d']", block));
        browser_wait_text(".detail", text_of("brute: %d", block + 2));
        add_note(block ? "Three" : "Two");
    }
    play_fights("1, 4, 3", 6);
    visit("fights.html#tab=Notes");
    await_texts("Two|Three");
    browser_wait_text(".note:first-child", "its cell is not in this result");
    press_button("Show");
    browser_wait_text(".detail", "brute: 3");
    cr_assert_str_eq(browser_eval("$$('.noted').map(e => e.name)"), "block 1");
    open_tab("Notes");
}

static void undo_mistakes(void)
{
    press_button("Add a note");
    browser_type("dialog [name=tags]", "pacing");
    browser_type("dialog [name=text]", "1/5, at most");
    browser_press("Escape");
    await_texts("Two|Three|1/5, at most");
    edit_note(2);
    press_button("Delete");
    await_texts("Two|1/5, at most");
    browser_click(".toast [name=Undo]");
    await_texts("Two|Three|1/5, at most");
    browser_type("[name=search]", "PACING");
    await_texts("1/5, at most");
    visit("fights.html#tab=Notes");
}

static void edit_in_two_places(void)
{
    press_button("Save notes");
    const char *old = browser_download("fights-notes.json");
    edit_note(3);
    browser_turn_to(1);
    visit("fights.html#tab=Notes");
    edit_note(3);
    write_note("Two, too easy");
    browser_turn_to(0);
    write_note("Two, too short");
    await_texts("Two, too easy\\nTwo, too short|Three|1/5, at most");
    const char *before = texts();
    browser_upload("[accept='.json']", old);
    browser_wait_text(".toast", "3 already here");
    cr_assert_str_eq(texts(), before);
}

TestInBrowsers(report_notes, follow_their_subjects_and_are_never_doubled)
{
    play_fights("2, 3", 4);
    visit("fights.html#tab=Matrix");
    follow_a_rerun();
    undo_mistakes();
    edit_in_two_places();
    browser_close();
}

Test(report_notes, those_that_the_first_release_left_in_a_browser_are_found)
{
    play_hall();
    shell_ok("playfarm report hall.h5");
    visit("hall.html");
    browser_eval("import('report/parts.js').then(({overview}) => localStorage.setItem("
                 "`playfarm-notes ${overview.id} hall.h5`, JSON.stringify(%s)))",
                 read_file(source_path("tests/formats/1/notes.json")));
    for (int visits = 0; visits < 2; visits++) {
        visit("hall.html#tab=Notes");
        browser_wait("$$('.note').length === 2");
        browser_wait_text(".note", "Move it east?");
    }
    browser_close();
}

static void take_a_step(GRand *random, GPtrArray *expected, int step, const char *address)
{
    const int choice = g_rand_int_range(random, 0, 8), count = (int)expected->len;
    const int index = g_rand_int_range(random, 0, MAX(count, 1));
    const bool kills = g_rand_int_range(random, 0, 5) == 0 && choice > 0;
    browser_eval("$('.toasts')?.replaceChildren()");
    if (kills)
        server_stop(SIGKILL);
    if (choice == 0) {
        visit(address);
    } else if (choice <= 3 || count == 0) {
        g_ptr_array_add(expected, (char *)text_of("note %d", step));
        add_note(expected->pdata[count]);
    } else {
        edit_note(count - index);
        if (choice <= 5)
            write_note(expected->pdata[index] = (char *)text_of("edit %d", step));
        else
            press_button("Delete");
        if (choice == 6)
            g_ptr_array_remove_index(expected, (guint)index);
        else if (choice == 7)
            browser_click(".toast [name=Undo]");
    }
    if (kills)
        server_start("report fights.h5 --serve");
}

Test(report_notes, random_edits_undos_reloads_and_kills_lose_and_double_nothing)
{
    play_fights("2, 3", 4);
    const char *address = text_of("%s#tab=Notes", server_start("report fights.h5 --serve"));
    visit(address);
    browser_turn_to(1);
    visit(address);
    browser_expect_error("net::ERR_");
    g_autoptr(GRand) random = g_rand_new_with_seed(24);
    g_autoptr(GPtrArray) expected = g_ptr_array_new();
    for (int step = 0; step < 30; step++) {
        take_a_step(random, expected, step, address);
        const char *all = "";
        for (guint i = 0; i < expected->len; i++)
            all = text_of("%s%s%s", all, i > 0 ? "|" : "", (char *)expected->pdata[i]);
        await_texts(all);
        browser_turn_to(g_rand_int_range(random, 0, 2));
        await_texts(all);
    }
    cr_assert_str_eq(shell_ok("grep -c '\"text\"' fights-notes.json"),
                     text_of("%u\n", expected->len));
    browser_close();
}
