#include "analysis/selection.h"

#include "tests/analysis/checks.h"

SandboxSuite(selection);

/** The number of the one cell that the conditions pick, or why they do not. */
static const char *pick(const char *first, const char *second)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PfResult) result = pf_result_open("odd.h5", &error);
    char *texts[] = {(char *)first, (char *)second, NULL};
    g_autoptr(PfSelection) selection = pf_selection_parse(result, texts, "--cell", &error);
    size_t cell = 0;
    if (selection == NULL || !pf_selection_cell(selection, &cell, &error))
        return text_of("%s", error->message);
    return text_of("cell %zu.", cell);
}

Test(selection, reads_labels_numbers_and_positions)
{
    run_job("odd", "model: combat\n"
                   "runs: 1\n"
                   "sweep:\n"
                   "  fight:\n"
                   "    cases: {plain: {enemies.brute: 1}, 'a, b=c': {enemies.brute: 2},\n"
                   "            '#0': {enemies.brute: 3}}\n"
                   "  tough: {scale: 'monsters.*.hp', by: [0.5, 1, 1.5]}\n");
    const char *const rows[][3] = {
        {"fight=plain", "tough=1", "cell 1."},
        {"FIGHT = Plain, tough=1.50", NULL, "cell 2."},
        {"tough=0,5,fight=#1", NULL, "cell 3."},
        {"fight=a, b=c,tough=#2", NULL, "cell 5."},
        {"fight=#0", "tough=:0.7", "cell 6."},
        {"enemies.brute=2", "tough=1", "cell 4."},
        {"fight=plain", NULL, "--cell: 3 values of 'tough' remain"},
        {"fight=plain,tough=1", "tough=1.5", "2 values of 'tough' remain"},
        {"fight=plan", NULL, "did you mean 'plain'?"},
        {"tuogh=1", NULL, "did you mean 'tough'?"},
        {"tough=1.4", NULL, "the nearest is 1.5"},
        {"tough=#3", NULL, "from #0 to #2"},
        {"tough=hard", NULL, "takes a number"},
        {"plain", NULL, "expected AXIS=VALUE"},
        {"fight=plain", "enemies.brute=2", "no case of 'fight' meets all"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        assert_contains(pick(rows[i][0], rows[i][1]), rows[i][2]);
}
