/* Reports of fights, rooms and other results. One browser sees them all, to save time. */
#include "tests/web/report/visit.h"

#include "tests/analysis/checks.h"

#include <signal.h>

BrowserSuite(report_models);

static void report_of(const char *name, const char *options)
{
    shell_ok("playfarm report %s.h5 %s", name, options);
    visit(text_of("%s.html", name));
}

static const char *block(int index)
{
    return text_of("[name='block %d']", index);
}

static const char *hover_block(int index, const char *part)
{
    return tooltip_at(browser_point(block(index), 0.5, 0.5), part);
}

static void play_fights(const char *name, const char *options)
{
    write_file("fights.yaml",
               "model: combat\nruns: 24\nparams: {rules: thesis-quest}\nsweep:\n"
               "  heroes.knight.attack: [10, 20]\n  enemies:\n    cases:\n"
               "      \"" MARKUP "\": {enemies.brute: 3}\n"
               "      \"=1+1\": {enemies.brute: 5}\n"
               "  player: [simple, smart]\npaired: [player]\nranges: {duration: [0, 20]}\n");
    shell_ok("playfarm run fights.yaml -o %s.h5 %s", name, options);
}

static void read_the_matrix(void)
{
    play_fights("before", "--set heroes.ranger.attack=3");
    play_fights("fights", "");
    report_of("fights", "--compare before.h5");
    open_tab("Matrix");
    browser_choose("[name=measure]", "duration");
    browser_wait_text("#matrix .stage", "Duration: change from before.h5");
    browser_choose("[name=rows]", "heroes.knight.attack");
    browser_choose("[name=columns]", "enemies");
    press_button("compare:this");
    cr_assert_str_eq(browser_eval("$$('.x-label').map(e => e.innerText)"), MARKUP ",=1+1");

    /* The page averages by itself, and must agree with the program. */
    const char *row = shell_ok("playfarm export fights.h5 -m duration -x enemies "
                               "-y heroes.knight.attack | tail -1 | cut -d, -f-5");
    g_auto(GStrv) fields = g_strsplit(row, ",", -1);
    const char *tip = hover_block(3, "48 runs in 2 cells");
    assert_shown(tip, "", g_ascii_strtod(fields[g_strv_length(fields) - 2], NULL));
    assert_shown(tip, "± ", g_ascii_strtod(fields[g_strv_length(fields) - 1], NULL));

    browser_choose("#matrix [name=player]", "1");
    for (int i = 0; i < 4; i++) {
        tip = hover_block(i, text_of("enemies: %s\n24 runs in 1 cell", i % 2 ? "=1+1" : MARKUP));
        assert_shown(tip, "", stored("fights.h5", "duration", 2 * i + 1));
        assert_shown(tip, "± ", stored("fights.h5", "duration_ci95", 2 * i + 1));
    }
    press_button("compare:change");
    assert_shown(hover_block(0, MARKUP), "",
                 stored("fights.h5", "duration", 1) - stored("before.h5", "duration", 1));
}

static void watch_a_fight(void)
{
    browser_click(block(3));
    browser_wait_text(".detail", "DISTRIBUTION OF 24 RUNS");
    assert_shown(browser_text(".detail"), "most\t", stored("fights.h5", "duration_max", 7));
    assert_shown(browser_text(".detail"), "before.h5\t", stored("before.h5", "duration", 7));
    press_button("Add a note");
    write_note("Too slow");
    browser_wait("$('%s')", "[name=\"block 3\"].noted");
    press_button("Worst");
    browser_wait("$('[name=time]').value > 0");
    assert_shown(browser_text("#replays table"), "difficulty\t",
                 stored("fights.h5", "difficulty_max", 7));
    browser_choose("[name=time]", browser_eval("$('[name=time]').max"));
    browser_wait_text(".story", " dies");
    cr_assert_str_eq(browser_eval("$$('.unit').length"), "8");
}

static void watch_rounds_and_layers(void)
{
    run_job("layers", "model: combat\nruns: 4\nparams: {enemies.brute: 12}\n");
    report_of("layers", "");
    open_tab("Replays");
    browser_wait_text("#replays .second-layer", "its max HP");
    run_job("rounds", text_of("model: combat\nruns: 2\nparams: {rules: '%s'}\nsweep: {enemies: "
                              "{budgets: [8], sample: 1}}\n",
                              source_path("examples/combat/drowned-bell/rules.yaml")));
    report_of("rounds", "");
    open_tab("Replays");
    browser_wait_text(".transport output", "round 1 / round ");
}

/** Ann is struck down, gets up with 4 of her 10 HP, and takes those into the second fight. */
static void watch_a_day(void)
{
    write_file(
        "day-rules.yaml",
        "time: turns\nheroes: {ann: {hp: 10, attack: 1, down: dazed}, bo: {hp: 99, attack: 1}}\n"
        "monsters: {orc: {hp: 3, attack: 'if(round == 1, 10, 0)', target: first enemy},\n"
        "  rat: {hp: 9, attack: 0}}\n"
        "statuses: {dazed: {on_turn: {heal: 4}}}\ndays: {long: [orc, rat]}\n");
    run_job("day", "model: combat\nruns: 1\nparams: {rules: day-rules.yaml, day: long}\n");
    report_of("day", "");
    open_tab("Replays");
    browser_wait_text(".transport output", "/ fight 2, round 5");
    browser_choose("[name=time]", "9");
    browser_wait_text(".story", "ann gets up");
    browser_wait_text(".transport output", "fight 2, round 1 /");
    cr_assert_str_eq(browser_eval("$('.unit .meter div').style.width"), "40%");
}

static void browse_rooms(void)
{
    shell_ok("playfarm run '%s' --runs 1 --sweep search.generations=5 --sweep preset=big,small "
             "-o rooms.h5",
             source_path("examples/dungeon/presets.yaml"));
    report_of("rooms", "");
    browser_wait("$$('.gallery canvas').length === 2 && $('.elites canvas')");
    browser_click(".gallery button:last-child");
    assert_shown(browser_text("dialog"), "fitness ", stored("rooms.h5", "fitness_max", 1));
    shell_ok("%s && test -s room-1.dungeon", browser_text("dialog code"));
}

/** Two of its cells have no runs, and must not count in the level's averages. */
static void read_a_partial_result(void)
{
    play_hall();
    shell_ok("playfarm run hall.yaml --sweep profile=novice --sweep experience=0 -o a.h5 && "
             "playfarm run hall.yaml --sweep profile=explorer --sweep experience=1 -o b.h5 && "
             "playfarm merge a.h5 b.h5 -o partial.h5");
    report_of("partial", "");
    browser_wait_text(".top-bar", "partial result");
    open_tab("Level");
    browser_wait_text("#level .caption", "2 of the 4 cells");
    open_tab("Matrix");
    browser_wait("$$('.tiles .empty').length === 2");
}

static void watch_real_players(void)
{
    write_file("log.csv", "player,time,x,y\nann,0,1,1\nann,8,20,1\n");
    shell_ok("playfarm import log.csv --level hall.txt --set level.entities=hall.csv -o real.h5");
    report_of("real", "");
    browser_wait_text("#level .legend", "Time");
    open_tab("Replays");
    browser_wait_text("#replays table", "distance\t19 m");
}

static const char *dice_option(void)
{
    return text_of("--simulator \"dice=$PLAYFARM_PYTHON '%s'\"",
                   source_path("examples/external/dice.py"));
}

static void read_an_external_result(void)
{
    shell_ok("playfarm run '%s' --runs 4 %s -o dice.h5", source_path("examples/external/dice.yaml"),
             dice_option());
    report_of("dice", "");
    open_tab("Matrix");
    assert_shown(hover_block(14, "sides: 20"), "", stored("dice.h5", "roll", 14));
    browser_click(block(14));
    browser_wait_text(".detail", text_of("Worst: run %g", stored("dice.h5", "roll_min_run", 14)));

    shell_ok("playfarm run '%s' %s -o cliff.h5", source_path("examples/external/dice.yaml"),
             dice_option());
    report_of("cliff", dice_option());
    browser_wait_text("#findings", "Difficulty cliff");
    open_tab("Matrix");
    browser_click(block(14));
    press_button("Worst");
    browser_wait_text("#replays table", text_of("roll\t%g", stored("cliff.h5", "roll_min", 14)));
}

static void replay_an_external_run(void)
{
    visit(server_start(text_of("report dice.h5 --serve %s", dice_option())));
    open_tab("Replays");
    browser_wait_text("#replays aside", "dice = 2, sides = 6");
    browser_choose("#replays [name=run]", "3");
    browser_wait_text("#replays h3", "RUN 3");
    const char *told =
        shell_ok("playfarm replay dice.h5 --cell dice=2 --cell sides=6 --run 3 %s", dice_option());
    assert_contains(told, text_of("roll = %s", browser_eval("$('#replays td + td').innerText")));
    cr_assert_eq(server_stop(SIGTERM), 0);
}

TestInBrowsers(report_models, each_kind_of_result_shows_what_it_stores)
{
    read_the_matrix();
    watch_a_fight();
    watch_rounds_and_layers();
    watch_a_day();
    browse_rooms();
    read_a_partial_result();
    watch_real_players();
    read_an_external_result();
    replay_an_external_run();
    browser_close();
}
