#include "analysis/draw/colour.h"

#include "tests/analysis/checks.h"

#include <cairo.h>
#include <math.h>

SandboxSuite(plot);

typedef struct {
    size_t count;
    double x, y; /* Their centre. */
} Pixels;

static bool is_near(uint32_t channel, double share)
{
    return fabs((channel & 255) - 255 * share) <= 1;
}

static Pixels find_colour(const char *path, PfColour colour)
{
    cairo_surface_t *image = cairo_image_surface_create_from_png(path);
    cr_assert_eq(cairo_surface_status(image), CAIRO_STATUS_SUCCESS, "%s is no PNG", path);
    const uint32_t *data = (const uint32_t *)cairo_image_surface_get_data(image);
    const int stride = cairo_image_surface_get_stride(image) / 4;
    Pixels found = {0};
    for (int y = 0; y < cairo_image_surface_get_height(image); y++) {
        for (int x = 0; x < cairo_image_surface_get_width(image); x++) {
            const uint32_t pixel = data[y * stride + x];
            if (is_near(pixel >> 16, colour.red) && is_near(pixel >> 8, colour.green) &&
                is_near(pixel, colour.blue))
                found = (Pixels){found.count + 1, found.x + x, found.y + y};
        }
    }
    cairo_surface_destroy(image);
    return (Pixels){found.count, found.x / (double)found.count, found.y / (double)found.count};
}

Test(plot, puts_the_hardest_cell_where_its_labels_are)
{
    run_job("corner", "model: combat\n"
                      "runs: 64\n"
                      "sweep: {enemies.minion: [1, 4], enemies.brute: [2, 0]}\n");
    shell_ok("playfarm plot corner.h5 --x enemies.minion --y enemies.brute");
    const Pixels easiest = find_colour("corner.png", pf_palette_colour(PF_PALETTE_AMOUNT, 0));
    const Pixels hardest = find_colour("corner.png", pf_palette_colour(PF_PALETTE_AMOUNT, 1));
    cr_assert(easiest.count > 10000 && hardest.count > 10000);
    cr_assert(hardest.x > easiest.x + 100 && hardest.y < easiest.y - 100);
}

static void assert_draws(const char *arguments, PfColour colour)
{
    shell_ok("playfarm plot %s -o out.png", arguments);
    cr_assert_gt(find_colour("out.png", colour).count, 50, "plot %s", arguments);
}

Test(plot, draws_every_kind)
{
    run_small_job();
    const PfColour first = pf_series_colour(0, 2), second = pf_series_colour(1, 2);
    assert_draws("small.h5 --kind curves --x enemies.brute --y player", second);
    assert_draws("small.h5 --x enemies.brute --y duration", first);
    assert_draws("small.h5 --kind histogram --panels enemies.brute", second);
    assert_draws("small.h5 --measure deaths --x player", pf_colour_mix(second, PF_PAPER, 0.2));
    assert_draws("small.h5 --where player=#0,heroes.knight.attack=#0,enemies.brute=#2", first);
    shell_ok("playfarm plot small.h5 -o a.svg && playfarm plot small.h5 -o b.SVG");
    assert_contains(read_file("a.svg"), "</svg>");
    cr_assert(same_bytes("a.svg", "b.SVG"));
}

Test(plot, copes_with_one_cell_in_every_kind)
{
    run_job("one", "model: combat\nruns: 1\nparams: {enemies.brute: 1}\n");
    assert_contains(shell_ok("playfarm show one.h5"), "1 cell, 1 run");
    const char *const options[] = {"", "-m deaths", "--kind heatmap", "--kind curves", "-m runs"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        assert_draws(text_of("one.h5 %s", options[i]), PF_INK);
}

Test(plot, draws_a_grid_as_a_heatmap)
{
    run_level_job();
    assert_contains(shell_ok("playfarm show level.h5 --measure heat"), "(@@)");
    assert_draws("level.h5 --measure heat --kind heatmap", pf_palette_colour(PF_PALETTE_HEAT, 0));
}

Test(plot, refuses_what_it_cannot_draw)
{
    run_small_job();
    assert_refused("playfarm plot small.h5 -o out.jpg", "must end in .png or .svg");
    assert_refused("playfarm plot small.h5 --kind curve", "did you mean 'curves'?");
    assert_refused("playfarm plot small.h5 --kind observed", "'observed.difficulty'");
    assert_refused("playfarm plot small.h5 -o nowhere/out.png", "cannot write here");
}
