/* Results of each model's first version stay of use, though their runs may not be played again. */
#include "tests/support/sandbox.h"

#include <glob.h>

SandboxSuite(earlier_models);

static void check(const char *stored)
{
    shell_ok("rm -f *; cp '%s' old.h5", stored);
    shell_ok("set -e; playfarm show old.h5; playfarm plot old.h5; playfarm export old.h5 -o a.csv;"
             "playfarm diff old.h5 old.h5; playfarm findings old.h5; playfarm report old.h5;"
             "playfarm report old.h5 --compare old.h5; test -s old.png -a -s a.csv -a -s old.html");
    const Outcome replay = shell(
        "playfarm replay old.h5 $(playfarm show old.h5 --json | \"$PLAYFARM_PYTHON\" -c 'import "
        "json, sys; print(*(\"--cell %%s=#0\" %% a[\"name\"] for a in "
        "json.load(sys.stdin)[\"axes\"]))')");
    if (replay.status != 0)
        assert_contains(replay.err, "was made by version 1");
}

Test(earlier_models, results_show_plot_export_compare_and_report)
{
    glob_t files;
    cr_assert_eq(glob(source_path("tests/models/*/version-1.h5"), 0, NULL, &files), 0);
    for (size_t f = 0; f < files.gl_pathc; f++)
        check(files.gl_pathv[f]);
    globfree(&files);
}
