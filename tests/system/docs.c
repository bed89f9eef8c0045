/* What the manual prints works as printed. */
#include "tests/support/manual.h"

SandboxSuite(docs);

Test(docs, the_readmes_first_steps)
{
    shell_ok("set -e\n%s\ntest -s matrix.png", block_of("README.md", "## Try your own"));
}

Test(docs, the_commands_that_open_each_page_with_fewer_runs)
{
    const char *const pages[] = {"jobs", "explore", "levels", "dungeons", "commands"};
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++)
        run_opening_commands(pages[i]);
}

Test(docs, the_questions_with_fewer_runs_and_groups)
{
    shell_ok("set -e; playfarm() { [ $1 = init ] || set -- \"$@\" --runs 2; command playfarm "
             "\"$@\"; sed -i 's/sample: [0-9]*/sample: 1/' game/job.yaml; }\n%s",
             block_of("docs/questions.md", "# "));
}

Test(docs, the_example_job)
{
    write_file("job.yaml", block_of("docs/jobs.md", "## The job file"));
    assert_contains(shell_ok("playfarm run job.yaml"), "job.h5: ");
}

Test(docs, every_page_is_in_the_readme_and_every_link_leads_somewhere)
{
    shell_ok("cd '%s' && for page in docs/*.md; do grep -q \"($page)\" README.md || "
             "{ echo $page; exit 1; }; done",
             source_path(""));
    shell_ok("cd '%s' && for page in *.md docs/*.md; do "
             "for link in $(grep -o ']([^):#]*[)#]' $page | tr -d '])(#'); do "
             "test -e $(dirname $page)/$link || { echo $page: $link; exit 1; }; done; done",
             source_path(""));
}
