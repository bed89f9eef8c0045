#include "tests/support/sandbox.h"

#include <jansson.h>

SandboxSuite(level_command);

static json_t *describe(const char *arguments)
{
    json_t *root = json_loads(shell_ok("playfarm level --json %s", arguments), 0, NULL);
    cr_assert_not_null(root);
    return root;
}

static json_int_t number(const json_t *root, const char *key)
{
    return json_integer_value(json_object_get(root, key));
}

Test(level_command, describes_a_map_that_has_no_start)
{
    write_file("a.txt", "#######\n#..~.K#\n#..#..#\n#.#####\n");
    const char *arguments = "a.txt --set 'legend.~=obstacle' --set legend.K=Key";
    json_t *root = describe(arguments);
    cr_assert(number(root, "width") == 7 && number(root, "height") == 4);
    cr_assert(number(root, "walls") == 19 && number(root, "obstacles") == 1);
    cr_assert_eq(number(root, "unreachable_cells"), 4);
    cr_assert_eq(number(json_object_get(root, "unmapped"), "key"), 1);
    json_decref(root);

    assert_contains(shell_ok("playfarm level %s", arguments), "has no start");
    const char *text = shell_ok("playfarm level %s --set types.Key=collectible --set types.Kee=poi "
                                "--set level.start.x=1 --set start.y=1",
                                arguments);
    assert_contains(text, "key (collectible) at x 5, y 1");
    assert_contains(text, "no object is a 'Kee'");
    assert_contains(text, "ready to be explored");
}

Test(level_command, refuses_what_it_cannot_understand)
{
    write_file("a.txt", "#.\n");
    assert_refused("playfarm level a.txt --set wall.layer=x", "did you mean 'walls.layer'");
    assert_refused("playfarm level a.txt --set walls", "NAME=VALUE");
    assert_refused("playfarm level a.txt --set start.x=0 --set start.y=0", "inside a wall");
    assert_refused("playfarm level a.txt -o a.gif", ".png");
}

Test(level_command, the_examples_are_whole_and_can_be_drawn)
{
    shell_ok("cp %s/*/* .", source_path("examples/explore/levels"));
    const char *const examples[] = {
        "keep.tmx --set obstacles.type=water --set dark.layer=Shadows -o a.png",
        "cove.txt --set legend=legend.txt --set entities=entities.csv -o b.svg"};
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        json_t *root = describe(examples[i]);
        cr_assert(number(root, "dark") > 0 && number(root, "obstacles") > 0);
        cr_assert_eq(number(root, "unreachable_cells"), 0);
        cr_assert_eq(json_array_size(json_object_get(root, "problems")), 0);
        cr_assert_eq(json_object_size(json_object_get(root, "unmapped")), 0);
        json_decref(root);
    }
    assert_contains(read_file("a.png"), "PNG");
    assert_contains(read_file("b.svg"), "</svg>");
}
