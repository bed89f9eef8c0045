#include "common/input/yaml.h"

#include "tests/support/sandbox.h"

SandboxSuite(yaml);

static PfNode *parse(const char *text, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    return pf_yaml_parse(bytes, "f.yaml", error);
}

static const char *reformatted(const char *text)
{
    g_autoptr(PfNode) root = parse(text, NULL);
    cr_assert_not_null(root, "refused: %s", text);
    g_autofree char *formatted = pf_yaml_format(root);
    return text_of("%s", formatted);
}

static void assert_bad(const char *text, const char *message)
{
    g_autoptr(GError) error = NULL;
    cr_assert_null(parse(text, &error), "accepted: %s", text);
    assert_contains(error->message, message);
}

Test(yaml, saved_in_any_way_reads_the_same)
{
    const char *clean = reformatted("a: 1\nb: [x, y]\n");
    cr_assert_str_eq(
        reformatted("\xEF\xBB\xBF# title\r\n---\r\na: 1\r\n\r\nb:\r\n- x\r\n- y\r\n---\r\n"),
        clean);
    cr_assert_str_eq(reformatted(clean), clean);
}

Test(yaml, anchors_and_merges_are_expanded)
{
    cr_assert_str_eq(reformatted("a: &base {x: 1, y: 2}\nb: {<<: *base, y: 3}"),
                     reformatted("a: {x: 1, y: 2}\nb: {y: 3, x: 1}"));
}

Test(yaml, faults_name_their_line)
{
    assert_bad("a: 1\nb: 2\nA: 3", "f.yaml:3: duplicate key 'A', first given on line 1");
    assert_bad("a: 1\nb: &x [*x]", "f.yaml:2: '*x' refers to no finished anchor");
    assert_bad("a: 1\nb: [1, 2\nc: 3", "f.yaml:3: invalid YAML");
    assert_bad("a: 1\nb: caf\xE9", "f.yaml:2: this is not UTF-8");
    assert_bad("a: 1\n---\nb: 2", "f.yaml:3: a second YAML document");
    assert_bad("```yaml\na: 1\n```\n", "f.yaml:1: invalid YAML: remove the lines of ```");
    assert_bad("a:\n\tb: 1\n", "f.yaml:2: invalid YAML: this line is indented with a tab");
    assert_bad("a:\u00A01\nb: 2\n", "f.yaml:1: invalid YAML: this line has a no-break space");
    assert_bad("a: 1\nb:2\nc: 3\n", "f.yaml:2: invalid YAML: put a space after the colon");
    assert_bad("a: 1\nb: 2\nc: \a\n", "f.yaml:3: invalid YAML: control characters");
    assert_bad("# nothing\n", "the file is empty");
}

Test(yaml, decimal_commas_in_brackets_are_not_misread)
{
    assert_bad("a: [0,5, 1,5]", "f.yaml:1: a comma inside brackets");
    assert_bad("a: {from: 0,5, to: 2}", "a comma inside brackets");
    cr_assert_str_eq(reformatted("a: [1,2,3]"), reformatted("a: [1, 2, 3]"));
}

Test(yaml, depth_and_expansion_are_limited)
{
    g_autofree char *deep = g_strnfill(100000, '[');
    assert_bad(deep, "nested more than 32");
    const char *bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
    for (int i = 1; i < 9; i++) {
        const char *five = text_of("*a%1$d, *a%1$d, *a%1$d, *a%1$d, *a%1$d", i - 1);
        bomb = text_of("%sa%d: &a%d [%s, %s]\n", bomb, i, i, five, five);
    }
    assert_bad(bomb, "more than 2000000 values");
    g_autofree char *word = g_strnfill(2 << 20, 'x');
    assert_bad(text_of("[&a %s, *a, *a, *a, *a, *a, *a, *a, *a]", word), "over 16 MiB of text");
}

Test(yaml, steps_are_decimal_and_include_the_end)
{
    g_autoptr(PfNode) range = parse("{from: 0, to: 0.7, step: 0.1}", NULL);
    g_autoptr(GArray) numbers = pf_node_numbers(range, NULL);
    const double expected[] = {0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7};
    cr_assert_eq(numbers->len, G_N_ELEMENTS(expected));
    cr_assert_arr_eq(numbers->data, expected, sizeof expected);
}
