/* The report of a level, as an evaluator works through it in a browser. */
#include "tests/web/report/visit.h"

#include "tests/analysis/checks.h"
#include "tests/support/farm.h"

BrowserSuite(report_level);

#define THRESHOLD "--threshold noticeable=0.05"

static const char HEADER[] =
    "#, Description, Severity, Category, GameObject, Object ID, Entity Type\n";

static Pixel on_level(double x, double y)
{
    return browser_map_point("#level", x, y);
}

static Pixel at_boss(void)
{
    return on_level(17.5, 2.5);
}

static void await_notes(int count)
{
    browser_wait("$$('#notes .note').length === %d", count);
}

static void read_findings(void)
{
    browser_wait_text("#findings .finding", "Lethal combat");
    assert_contains(browser_text("#findings"), MARKUP);
    cr_assert_str_eq(browser_eval("$$('.finding').length"),
                     g_strchomp((char *)shell_ok("playfarm findings hall.h5 " THRESHOLD " --json | "
                                                 "grep -o '\"kind\"' | wc -l")));
    press_button("Make a note");
    write_note("From a finding");
}

static void filter_the_map(void)
{
    open_tab("Level");
    browser_choose("#level [name=profile]", "1");
    browser_wait_text("#level .caption", "profile: aggressor");
    const size_t n_entities = 4, boss = 3;
    assert_shown(tooltip_at(at_boss(), MARKUP), "visited by ",
                 100 * stored("hall.h5", "visited", n_entities + boss));

    browser_choose("#level [name=outcome]", "died");
    browser_choose("#level [name=paths]", "1");
    browser_wait_text("#level aside", "Only paths that ended");
    assert_contains(tooltip_at(on_level(1.5, 1.5), "0:00."), "Died");
    browser_choose("#level [name=from]", "4");
    browser_hover_at(on_level(1.5, 1.45));
    browser_wait("!$('.tooltip').innerText.includes('health')");
    browser_choose("#level [name=paths]", "0");

    const Pixel before = at_boss();
    press_button("+");
    cr_assert_gt(at_boss().x, before.x);
    press_button("Fit");
}

static void watch_replays(void)
{
    open_tab("Replays");
    browser_choose("#replays [name=cell]", "1");
    browser_wait_text("#replays aside", "profile = aggressor");
    press_button("A death");
    browser_wait_text("#replays table", "died\t1");
    browser_choose("#replays [name=company]", "cells");
    browser_wait("$$('.agents button').length === 2");
    press_button("play");
    browser_wait("$('[name=time]').value > 0");
    press_button("play");
    browser_choose("[name=time]", browser_eval("$('[name=time]').max"));
    browser_wait_text(".narration", "DEAD");
    browser_click(".agents button:last-child");
    browser_wait_text(".agents [aria-pressed=true]", "novice");
}

static void take_notes(void)
{
    open_tab("Level");
    browser_click_at(at_boss());
    press_button("severity:high");
    press_button("category:negative");
    browser_type("[name=tags]", "combat, " MARKUP);
    write_note(MARKUP " kills, at once");
    browser_click_at(on_level(10.5, 6.5));
    write_note("=1+1");
    tooltip_at((Pixel){at_boss().x, at_boss().y - 22}, "severity high");

    visit("hall.html");
    open_tab("Notes");
    await_notes(3);
    browser_wait_text(".note", MARKUP " kills, at once");
    browser_wait_text(".tally", "poi\t1\t·\t·\t·");
    browser_choose("#notes [name=tag]", "lethal-combat");
    await_notes(1);
    browser_click(".note [name^=edit]");
    press_button("Delete");
    await_notes(2);
}

static void assert_upload_refused(const char *ending, const char *text, const char *message)
{
    const char *path = text_of("bad%s", ending), *before = browser_text(".notes");
    write_file(path, text);
    browser_upload(text_of("[accept='%s']", ending), path);
    browser_wait_text(".toast", message);
    cr_assert_str_eq(browser_text(".notes"), before);
}

static void exchange_files(void)
{
    press_button("Save notes");
    const char *saved = read_file(browser_download("hall-notes.json"));
    press_button("Export CSV");
    cr_assert(g_str_has_prefix(read_file(browser_download("hall-evaluation.png")), "\x89PNG"));
    cr_assert_str_eq(shell_ok("cut -d, -f-7 %s", browser_download("hall-evaluation.csv")),
                     text_of("Severity,BOSS,POI,\nNone,,#2,\nLow,,,\nMed,,,\nHigh,#1,,\n\n%s"
                             "1,%s kills/ at once,HIGH,NEG,%s,4,BOSS\n2,'=1+1,NA,NA,'=1+1,3,POI\n",
                             HEADER, MARKUP, MARKUP));

    assert_upload_refused(".json", text_of("%.300s", saved), "it is damaged");
    assert_upload_refused(".json",
                          "{\"format\": \"playfarm-notes\", \"version\": 2, \"notes\": []}",
                          "version 1 only");
    assert_upload_refused(".json", shell_ok("sed s/neutral/so-so/ downloads/hall-notes.json"),
                          "note 2 has no valid \"category\"");
    assert_upload_refused(".csv",
                          text_of("%s1,a,LOW,NA,Gem,1,POI\n2,b,DIRE,NA,Gem,1,POI\n", HEADER),
                          "line 3 has the unknown severity");

    browser_eval("localStorage.clear()");
    visit("hall.html");
    open_tab("Notes");
    browser_upload("[accept='.csv']", "downloads/hall-evaluation.csv");
    await_notes(2);
    shell_ok("rm downloads/hall-notes.json; cut -d, -f-7 downloads/hall-evaluation.csv >seven.csv");
    press_button("Save notes");
    cr_assert_str_eq(read_file(browser_download("hall-notes.json")), saved);
    browser_upload("[accept='.csv']", "seven.csv");
    browser_wait_text(".toast", "Added 0 notes from seven.csv; 2 already here");
    cr_assert_str_eq(browser_text(".note:last-child p"), "=1+1");
    browser_upload("[accept='.json']", source_path("tests/formats/1/notes.json"));
    await_notes(4);
    browser_wait_text(".note", "Move it east?");
    browser_upload("[accept='.json']", source_path("tests/formats/1/notes.json"));
    browser_wait_text(".toast", "2 already here");
}

TestInBrowsers(report_level, an_evaluator_reads_filters_replays_and_takes_notes)
{
    play_hall();
    shell_ok("playfarm report hall.h5 " THRESHOLD);
    visit("hall.html");
    read_findings();
    filter_the_map();
    watch_replays();
    take_notes();
    exchange_files();
    browser_close();
}

static void assert_needs_token_and_host(const char *address)
{
    write_file("ask.py", "import http.client, sys\n"
                         "_, _, host, token, _ = sys.argv[1].split('/')\n"
                         "def status(path, **headers):\n"
                         "    connection = http.client.HTTPConnection(host)\n"
                         "    connection.request('GET', path, headers=headers)\n"
                         "    return connection.getresponse().status\n"
                         "for route in '', 'spread?measure=0', 'notes', 'replay?cell=0&run=0':\n"
                         "    assert status(f'/{token}/{route}') == 200\n"
                         "    assert status(f'/{route}') == 403\n"
                         "    assert status(f'/{token}/{route}', Host='example.org') == 403\n"
                         "for route in 'map?cell=2', 'replay?cell=0&run=40', "
                         "'excerpt?window=1-0':\n"
                         "    assert status(f'/{token}/{route}') == 400, route\n");
    shell_ok("\"$PLAYFARM_PYTHON\" ask.py %s", address);
}

Test(report_level, a_server_replays_any_run_and_keeps_notes_in_a_file)
{
    play_hall();
    const char *address =
        server_start("report hall.h5 --serve --threshold intended-length=1 2>server.log");
    assert_needs_token_and_host(address);
    visit(address);
    browser_wait_text(".finding", "Too long");
    open_tab("Replays");
    browser_choose("#replays [name=profile]", "0");
    browser_wait_text("#replays aside", "profile = novice");
    browser_choose("#replays [name=run]", "39");
    browser_wait_text("#replays aside", "HOW RUN 39 WENT");
    const char *told = shell_ok("playfarm replay hall.h5 --cell profile=novice --run 39");
    assert_shown(browser_text("#replays table"), "distance\t",
                 g_ascii_strtod(strstr(told, "distance = ") + strlen("distance = "), NULL));
    open_tab("Notes");
    press_button("Add a note");
    write_note("Still here");
    await("grep -q 'Still here' hall-notes.json");
    cr_assert_eq(server_stop(SIGTERM), 0);
    cr_assert_null(strstr(read_file("server.log"), "HDF5"));

    visit(server_start("report hall.h5 --serve"));
    open_tab("Notes");
    browser_wait_text(".note", "Still here");
    const char *kept = read_file("hall-notes.json");
    write_file("hall-notes.json", "{damaged");
    press_button("Add a note");
    write_note("Another");
    browser_wait_text(".toast", "Not kept yet in hall-notes.json");
    await_notes(2);
    browser_wait_text(".note:last-child", "not kept yet");
    cr_assert_str_eq(read_file("hall-notes.json"), "{damaged");
    write_file("hall-notes.json", kept);
    browser_wait("!$('.unkept')");
    assert_contains(read_file("hall-notes.json"), "Another");
    browser_close();
}

Test(report_level, bad_requests_are_refused_and_write_nothing)
{
    play_hall();
    shell_ok("playfarm run hall.yaml --runs 1 --sweep profile=explorer,random -o other.h5");
    assert_refused("playfarm report hall.h5 -o hall.h5", "hall.h5");
    assert_refused("playfarm report hall.yaml -o hall.html", "hall.yaml");
    assert_refused("playfarm report hall.h5 --serve -o hall.html", "--serve writes no file");
    assert_refused("playfarm report hall.h5 --threshold intended-lenght=1", "intended-length");
    assert_refused("playfarm report hall.h5 --compare other.h5", "no cell in common");
    cr_assert_not(g_file_test("hall.html", G_FILE_TEST_EXISTS));
}

static void tell_versions_apart(void)
{
    browser_wait_text("#level .caption", "2 of the 4 cells; the others have another version");
    browser_click_at(on_level(3.5, 5.5));
    write_note("The gem");
    browser_choose("#level [name='level.entities']", "1");
    browser_choose("#level [name=profile]", "1");
    browser_wait_text("#level .caption", "aggressor \u00b7 level.entities: moved.csv");
    const Pixel gem = on_level(6.5, 1.5);
    tooltip_at((Pixel){gem.x, gem.y - 22}, "The gem");
    open_tab("Replays");
    browser_choose("#replays [name=company]", "cells");
    browser_wait("$$('.agents button').length === 2");
    browser_choose("[name=time]", browser_eval("$('[name=time]').max"));
}

Test(report_level, versions_of_a_level_and_filters_show_only_what_is_true)
{
    play_hall();
    shell_ok(
        "sed 's/3,5,$/6,1,/' hall.csv >moved.csv && sed -i 's/, entities: hall.csv//' hall.yaml && "
        "playfarm run hall.yaml --sweep level.entities=hall.csv,moved.csv --set "
        "split_by_outcome=true -o two.h5 && "
        "playfarm report two.h5");
    visit("two.html#tab=Level");
    tell_versions_apart();

    visit("two.html#tab=Level&layer=heat&outcome=died&at=1+0");
    browser_wait_text("#level", "not shown under a filter");
    check_in_python("import xarray as xr\n"
                    "d = xr.open_dataset('two.h5').heat.sel(outcome='died', profile='aggressor')\n"
                    "open('figure', 'w').write(str(float(d[0, 2, 13])))\n");
    assert_shown(tooltip_at(on_level(13.5, 2.5), "at 1"), "",
                 g_ascii_strtod(read_file("figure"), NULL));
    browser_choose("#level [name=layer]", "death_map");
    browser_wait_text("#level", "Only paths that ended");
    browser_wait_text("#level", "LEAST VISITED");
    browser_close();
}

Test(report_level, a_finding_and_its_map_give_one_figure)
{
    play_hall();
    shell_ok("playfarm report hall.h5 --threshold noticeable=0.05");
    visit("hall.html");
    const char *sentence =
        browser_eval("(window.card = $$('.finding').find(e => "
                     "e.innerText.includes('Lethal'))).querySelector('dd').innerText");
    browser_eval("card.querySelector('[name=\"Show on the map\"]').click()");
    browser_wait_text("#level .caption", "Per run");
    assert_shown(
        sentence, "",
        g_ascii_strtod(strstr(tooltip_at(at_boss(), "kills"), "kills ") + strlen("kills "), NULL));

    /* A path is hit between its points, and never plays another run. */
    browser_choose("#level [name=paths]", "40");
    browser_click_at(on_level(1.5, 1.5));
    browser_wait("$('.toast')?.innerText.includes('but not its replay') || "
                 "location.hash.includes('Replays')");
    browser_close();
}

Test(report_level, floors_lie_side_by_side_with_their_own_values)
{
    write_file("room.txt", "########\n#......#\n#......#\n#......#\n########\n");
    write_file("things.csv", "name,type,x,y,floor\nIn,start,1,1,hall\nSteps,stairs,6,2,hall\n"
                             "Steps,stairs,1,1,cellar\nOut,final_goal,6,3,cellar\n");
    run_job("house", "model: explore\nruns: 20\nparams:\n  level:\n"
                     "    {floors: {cellar: room.txt, hall: room.txt}, entities: things.csv}\n");
    shell_ok("playfarm report house.h5");
    visit("house.html#tab=Level");
    for (int floor = 0; floor < 2; floor++) {
        const char *left =
            browser_eval("import('report/parts.js').then(parts => parts.load('map', {cell: 0}))"
                         ".then(({level}) => Object.values(level.floors[%d].corner).join(' '))",
                         floor);
        char *rest;
        const double x = g_ascii_strtod(left, &rest), y = g_ascii_strtod(rest, NULL);
        browser_hover_at(on_level(0, 0));
        assert_shown(tooltip_at(on_level(x + 3.3, y + 2.3),
                                floor ? "at 3, 2 m on hall" : "at 3, 2 m on cellar"),
                     "", stored("house.h5", "heat", (size_t)floor * 40 + 2 * 8 + 3));
    }
    open_tab("Replays");
    browser_choose("[name=time]", browser_eval("$('[name=time]').max"));
    browser_wait_text("#replays table", "finished\t1");
    browser_close();
}
