#include "tests/web/report/visit.h"

#include "common/result/reader.h"

#include <math.h>

void play_hall(void)
{
    write_file("hall.txt", "########################\n#......................#\n"
                           "#......................#\n#......######..........#\n"
                           "#......######..........#\n#......................#\n"
                           "#......................#\n########################\n");
    write_file("hall.csv", "name,type,x,y,damage\nIn,start,1,1,\nOut,final_goal,22,6,\n"
                           "Gem,collectible,3,5,\n=1+1,poi,10,6,\n" MARKUP ",boss,17,2,5000\n");
    write_file("hall.yaml", "model: explore\nruns: 40\n"
                            "params: {level: {map: hall.txt, entities: hall.csv}, time_limit: 40}\n"
                            "sweep: {profile: [novice, aggressor]}\n");
    shell_ok("playfarm run hall.yaml -o hall.h5");
}

void visit(const char *address)
{
    browser_open(address);
    browser_wait("performance.getEntriesByName('ready').length");
}

void open_tab(const char *name)
{
    browser_click(text_of(".tabs [name=%s]", name));
}

void press_button(const char *name)
{
    browser_click(text_of(":is(main > :not([hidden]), dialog) button[name='%s']", name));
}

void write_note(const char *text)
{
    browser_type("dialog [name=text]", text);
    press_button("Save");
    browser_wait("!$('dialog')");
}

const char *tooltip_at(Pixel at, const char *part)
{
    browser_hover_at(at);
    browser_wait_text(".tooltip", part);
    return browser_text(".tooltip");
}

double stored(const char *path, const char *name, size_t index)
{
    g_autoptr(PfResult) result = pf_result_open(path, NULL);
    cr_assert_not_null(result);
    g_autofree double *values = g_new(double, pf_result_width(result, name, "") * result->n_cells);
    cr_assert(pf_result_read(result, name, "", 0, result->n_cells, values, NULL), "no %s", name);
    return values[index];
}

void assert_shown(const char *text, const char *before, double value)
{
    assert_contains(text, before);
    const char *digits = strstr(text, before) + strlen(before);
    char *end;
    const double shown = g_ascii_strtod(digits, &end);
    cr_assert(end > digits, "no number after \"%s\" in: %s", before, text);
    const char *point = memchr(digits, '.', (size_t)(end - digits));
    const double step = point != NULL ? pow(10, (double)(point + 1 - end)) : 1;
    cr_assert(fabs(shown - value) <= fmin(0.5001 * step, 0.1 * fabs(value)),
              "%g is stored, but the page has after \"%s\": %s", value, before, text);
}
