#include "tests/support/sandbox.h"

#include "models/explore/sim/explore.h"
#include "models/level/tools/plot/gather.h"

#include <math.h>

SandboxSuite(level_plot);

static void run_job(void)
{
    write_file("a.txt", "############\n#..........#\n#....##....#\n#..........#\n############\n");
    write_file("b.txt",
               "##############\n#............#\n#............#\n#............#\n##############\n");
    write_file("e.csv", "name,type,x,y\nin,start,1,1\ncoin,collectible,9,3\nbat,enemy,7,1\n");
    write_file("job.yaml", "model: explore\nruns: 8\n"
                           "params: {level.entities: e.csv, time_limit: 20, time_slice: 10}\n"
                           "sweep: {level.map: [a.txt, b.txt], profile: [explorer, novice]}\n");
    shell_ok("playfarm run job.yaml -j1 -o r.h5 && rm a.txt b.txt e.csv");
}

/** Returns the sum of the heat in each panel, as text. */
static const char *totals(char *where, char *panels, char *minus)
{
    g_autoptr(PfResult) result = pf_result_open("r.h5", NULL);
    const PfResultMeasure *heat = pf_result_measure(result, "heat", PF_NOWHERE, NULL);
    const PfViewRequest view = {.where = (char *[]){where, NULL}, .panels = panels};
    const PfPlotRequest request = {&view, .minus = minus != NULL ? (char *[]){minus, NULL} : NULL};
    g_autoptr(PfCellScenarios) scenarios = pf_cell_scenarios_new(&pf_explore_model, result, NULL);
    g_autoptr(PfSlicing) slicing = pf_slicing_new(result, &request, heat->dimensions, 1, NULL);
    const char *text = "";
    for (guint i = 0; i < slicing->panels->len; i++) {
        const PfPanelSlices *slices = &g_array_index(slicing->panels, PfPanelSlices, i);
        g_autoptr(PfMapCells) shown = pf_map_cells_new(slicing, &slices->shown, scenarios, NULL);
        PfMapPanel panel = {0}, other = {0};
        cr_assert(pf_gather_values(shown, heat, &panel, NULL));
        if (minus != NULL) {
            g_autoptr(PfMapCells) base =
                pf_map_cells_new(slicing, &slices->subtracted, scenarios, NULL);
            cr_assert(pf_gather_values(base, heat, &other, NULL) &&
                      pf_subtract_panel(&panel, &other, NULL));
        }
        double sum = 0;
        for (size_t square = 0; square < panel.columns * panel.rows; square++)
            sum += isnan(panel.grid[square]) ? 0 : panel.grid[square];
        text = text_of("%s[%s] %u wide: %.0f ", text, slices->title, panel.level->width,
                       round(sum) + 0.0);
        pf_map_panel_clear(&panel);
        pf_map_panel_clear(&other);
    }
    return text;
}

Test(level_plot, panels_average_cells_and_add_up_parts)
{
    run_job();
    cr_assert_str_eq(totals("profile=novice", NULL, NULL),
                     "[a.txt] 12 wide: 20 [b.txt] 14 wide: 20 ");
    cr_assert_str_eq(totals("level.map=b.txt", "time_slice", NULL),
                     "[time_slice = 0 s] 14 wide: 10 [time_slice = 10 s] 14 wide: 10 ");
    cr_assert_str_eq(totals("level.map=a.txt,time_slice=0:10", "none", "time_slice=0"),
                     "[] 12 wide: 10 ");
    cr_assert_str_eq(totals("profile=novice", NULL, "level.map=a.txt"), "[] 14 wide: 0 ");
}

Test(level_plot, every_kind_is_drawn_from_the_result_alone)
{
    run_job();
    const char *const kinds[] = {"",
                                 "-m seen_map",
                                 "--kind entities",
                                 "-m first_visit",
                                 "--kind paths",
                                 "--runs all -w profile=novice",
                                 "--minus profile=novice",
                                 "--kind entities --minus level.map=a.txt",
                                 "-m finished"};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        shell_ok("playfarm plot r.h5 %s -o %zu.svg", kinds[i], i);
        for (size_t earlier = 0; earlier < i; earlier++)
            cr_assert(!same_bytes(text_of("%zu.svg", i), text_of("%zu.svg", earlier)), "%s",
                      kinds[i]);
    }
}

Test(level_plot, refuses_what_would_mislead)
{
    run_job();
    assert_refused("playfarm plot r.h5 --panels profile", "the map changes along 'level.map'");
    assert_refused("playfarm plot r.h5 -m seen_map -w time_slice=0", "cannot be narrowed");
    assert_refused("playfarm plot r.h5 --kind paths --panels level.map", "--where profile=VALUE");
    assert_refused("playfarm plot r.h5 --runs 5-8", "the cell has 8 runs");
    assert_refused("playfarm plot r.h5 --kind map -m finished", "is not a grid");
}
