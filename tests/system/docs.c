/* What the manual prints works as printed. */
#include "tests/support/sandbox.h"

SandboxSuite(docs);

/* The first fenced block after @heading. */
static const char *block_of(const char *page, const char *heading)
{
    const char *section = strstr(read_file(source_path(page)), heading);
    cr_assert_not_null(section, "%s has no '%s'", page, heading);
    const char *start = strchr(strstr(section, "```"), '\n') + 1;
    return text_of("%.*s", (int)(strstr(start, "```") - start), start);
}

Test(docs, the_readmes_first_steps)
{
    shell_ok("set -e\n%s\ntest -s matrix.png", block_of("README.md", "## Try your own"));
}

Test(docs, the_commands_that_open_each_page_with_fewer_runs)
{
    const char *const pages[] = {"jobs", "explore", "levels", "arena", "dungeons"};
    const char *hurry = "playfarm() { [ $1 != run ] || set -- \"$@\" --runs 2; "
                        "command playfarm \"$@\"; }";
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++)
        shell_ok(
            "set -e; mkdir %s; cd %s; ln -s '%s' .; cp examples/explore/levels/keep/* .\n%s\n%s",
            pages[i], pages[i], source_path("examples"), hurry,
            block_of(text_of("docs/%s.md", pages[i]), "# "));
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
