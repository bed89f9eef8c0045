#include "tests/support/manual.h"

const char *block_of(const char *page, const char *heading)
{
    const char *section = strstr(read_file(source_path(page)), heading);
    cr_assert_not_null(section, "%s has no '%s'", page, heading);
    const char *start = strchr(strstr(section + strlen(heading), "```"), '\n') + 1;
    return text_of("%.*s", (int)(strstr(start, "```") - start), start);
}

void run_opening_commands(const char *name)
{
    const char *hurry = "playfarm() { [ $1 != run ] || set -- \"$@\" --runs 2; "
                        "command playfarm \"$@\"; }";
    shell_ok("set -e; mkdir %s; cd %s; ln -s '%s' .; cp examples/explore/levels/keep/* .\n%s\n%s",
             name, name, source_path("examples"), hurry,
             block_of(text_of("docs/%s.md", name), "# "));
}
