#include "tests/support/sandbox.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static char *folder;
static GPtrArray *kept;

static const char *keep(char *text)
{
    if (kept == NULL)
        kept = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(kept, text);
    return text;
}

void sandbox_enter(void)
{
    folder = g_dir_make_tmp("playfarm-test-XXXXXX", NULL);
    cr_assert(folder != NULL && chdir(folder) == 0);
    g_setenv("PATH", text_of("%s:%s", build_path(""), g_getenv("PATH")), TRUE);
    g_setenv("XDG_RUNTIME_DIR", text_of("%s/.runtime", folder), TRUE);
    g_unsetenv("PLAYFARM_CONNECT");
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *walk)
{
    return remove(path);
}

void sandbox_leave(void)
{
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    g_clear_pointer(&folder, g_free);
    g_clear_pointer(&kept, g_ptr_array_unref);
}

const char *text_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return keep(text);
}

static const char *path_under(const char *variable, const char *relative)
{
    cr_assert_not_null(g_getenv(variable), "run the tests with 'make check'");
    return keep(g_build_filename(g_getenv(variable), relative, NULL));
}

const char *source_path(const char *relative)
{
    return path_under("PLAYFARM_SOURCE", relative);
}

const char *build_path(const char *relative)
{
    return path_under("PLAYFARM_BUILD", relative);
}

const char *read_file(const char *path)
{
    char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
    return keep(text);
}

void write_file(const char *path, const char *text)
{
    g_mkdir_with_parents(keep(g_path_get_dirname(path)), 0777);
    cr_assert(g_file_set_contents(path, text, -1, NULL));
}

bool same_bytes(const char *path, const char *other_path)
{
    return shell("cmp '%s' '%s'", path, other_path).status == 0;
}

static Outcome run_shell(const char *line)
{
    char *out, *err;
    int status;
    const char *words[] = {"/bin/sh", "-c", line, NULL};
    cr_assert(g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_DEFAULT, NULL, NULL, &out, &err,
                           &status, NULL));
    return (Outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), keep(out),
                     keep(err)};
}

Outcome shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = keep(g_strdup_vprintf(format, arguments));
    va_end(arguments);
    return run_shell(line);
}

const char *shell_ok(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = keep(g_strdup_vprintf(format, arguments));
    va_end(arguments);
    const Outcome outcome = run_shell(line);
    cr_assert_eq(outcome.status, 0, "'%s' gave %d: %s%s", line, outcome.status, outcome.out,
                 outcome.err);
    return outcome.out;
}

void assert_refused(const char *command, const char *message)
{
    const Outcome outcome = run_shell(command);
    cr_assert_eq(outcome.status, 2, "'%s' gave %d: %s", command, outcome.status, outcome.err);
    assert_contains(outcome.err, message);
}
