#include "tests/models/level/reading.h"

#include <png.h>

SandboxSuite(level_grids);

Test(level_grids, text_reads_the_same_however_it_was_saved)
{
    const char *const forms[] = {"###\n#.#\n", "###\r\n#.#", "\xEF\xBB\xBF###\n#.#\n",
                                 "\n###  \n#.#\t\n\n\n", "###\r#.#\r"};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        write_file("a.txt", forms[i]);
        cr_assert_str_eq(sketch("a.txt", ""), "###/#.#");
    }
}

Test(level_grids, broken_text_is_refused_with_its_line)
{
    write_file("a.txt", "###\n#.\n");
    assert_contains(level_refusal("a.txt", ""), "a.txt:2: this row has 2 cells");
    write_file("a.txt", "###\n#q#\n");
    assert_contains(level_refusal("a.txt", ""), "a.txt:2: 'q' in column 2 is not in the legend");
    write_file("a.txt", "\n\n");
    assert_contains(level_refusal("a.txt", ""), "empty");
    write_file("a.txt", "##\n##\n");
    assert_contains(level_refusal("a.txt", ""), "every cell is a wall");
    write_file("a.txt", text_of("%20000d\n", 0));
    assert_contains(level_refusal("a.txt", ""), "too large");
    assert_contains(level_refusal("missing.txt", ""), "job.yaml:1: cannot read 'missing.txt'");
}

Test(level_grids, legends_come_from_settings_and_files)
{
    write_file("a.txt", "█~eE\n.,\n");
    const char *own = "legend.█=wall\nlegend.~=water\nlegend.e=enemy\nlegend.E=goal, dark\n"
                      "legend.,=dark\nlegend.space=wall";
    cr_assert_str_eq(sketch("a.txt", own), "#~.,/.,##");
    cr_assert_str_eq(entities_of("a.txt", own), "enemy enemy 2.5 0.5; goal goal 3.5 0.5");

    write_file("a.txt", "..\n  \n.\n");
    cr_assert_str_eq(sketch("a.txt", "legend.space=wall"), "../##/.#");

    write_file("b.txt", "XPO-e\n");
    write_file("lines", "X = WALL\r\nP = ELEMENT (LAVA)\nO = ELEMENT + FLOOR\n- = VOID\ne = FOE");
    write_file("tags.json",
               "{\"tiles\": {\"X\": [\"solid\"], \"P\": \"water\", \"O\": [\"floor\"],"
               "\"-\": [\"empty\", \"out of bounds\"], \"e\": [\"foe\", \"walkable\"]}}");
    cr_assert_str_eq(sketch("b.txt", "legend=lines"), "#~.#.");
    cr_assert_str_eq(sketch("b.txt", "legend=tags.json"), "#~.#.");
    cr_assert_str_eq(entities_of("b.txt", "legend=tags.json"), "foe enemy 4.5 0.5");

    write_file("c.txt", "#.~\n");
    write_file("few", "~ = obstacle\n");
    cr_assert_str_eq(sketch("c.txt", "legend=few"), "#.~");
    write_file("few", "~ = floor\n. = wall\n");
    cr_assert_str_eq(sketch("c.txt", "legend=few"), "##.");
}

Test(level_grids, a_misspelt_meaning_is_not_left_out)
{
    write_file("a.txt", "#.e\n");
    assert_contains(level_refusal("a.txt", "legend.e=enemi"),
                    "the legend's 'e' is an unknown entity type 'enemi'; did you mean 'enemy'?");
    cr_assert_str_eq(entities_of("a.txt", "legend.e=bat\ntypes.bat=enemy"), "bat enemy 2.5 0.5");
    cr_assert_str_eq(entities_of("a.txt", "legend.e=bat\ntypes.bat=ignore"), "");
}

Test(level_grids, vglc_levels_are_recognised_and_facing_doors_joined)
{
    write_file("zelda.txt", "WWWWWWWW\nFBDWWDPF\n");
    cr_assert_str_eq(sketch("zelda.txt", ""), "########/.~....~.");
    write_file("doom.txt", "-XXXX\n<<.WE\n");
    cr_assert_str_eq(sketch("doom.txt", "play"), "#####/.....");
}

Test(level_grids, moving_ai_maps_give_the_height_first)
{
    write_file("a.map", "type octile\nheight 2\nwidth 4\nmap\n.G@O\nTSW.\n");
    cr_assert_str_eq(sketch("a.map", ""), "..##/#.~.");
    write_file("a.map", "type octile\nheight 3\nwidth 4\nmap\n....\n");
    assert_contains(level_refusal("a.map", ""), "says 3 rows, but there are 1");
    write_file("a.map", "type octile\nheight 900000\nwidth 900000\nmap\n.\n");
    assert_contains(level_refusal("a.map", ""), "too large");
}

static void write_png(const char *path, uint32_t width, uint32_t format, const uint8_t *pixels)
{
    png_image image = {.version = PNG_IMAGE_VERSION, .width = width, .height = 1, .format = format};
    cr_assert(png_image_write_to_file(&image, path, 0, pixels, 0, NULL));
}

Test(level_grids, light_pixels_are_floor)
{
    write_png("a.png", 4, PNG_FORMAT_GRAY, (uint8_t[]){0, 255, 100, 160});
    cr_assert_str_eq(sketch("a.png", ""), "#.#.");
    cr_assert_str_eq(sketch("a.png", "walls.values=light"), ".#.#");
    write_png("a.png", 3, PNG_FORMAT_RGB, (uint8_t[]){0, 0, 0, 0, 0, 255, 255, 255, 255});
    cr_assert_str_eq(sketch("a.png", "obstacles.values=#0000FF"), "#~.");
    write_png("a.png", 2, PNG_FORMAT_GA, (uint8_t[]){255, 255, 255, 0});
    cr_assert_str_eq(sketch("a.png", ""), ".#");
    write_png("a.png", 2, PNG_FORMAT_GA, (uint8_t[]){0, 255, 0, 0});
    cr_assert_str_eq(sketch("a.png", ""), "#.");
    shell_ok("head -c 50 a.png > cut.png");
    assert_contains(level_refusal("cut.png", ""), "not a readable PNG");
    static const uint8_t wide[20000];
    write_png("a.png", sizeof wide, PNG_FORMAT_GRAY, wide);
    assert_contains(level_refusal("a.png", ""), "too large");
}
