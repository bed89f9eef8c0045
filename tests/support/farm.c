#include "tests/support/farm.h"

#include "common/base/process.h"
#include "common/result/reader.h"

#include <jansson.h>
#include <sys/prctl.h>
#include <sys/wait.h>

static GArray *running;
static GPtrArray *arrays;

void farm_enter(void)
{
    sandbox_enter();
    g_setenv("PATH", text_of("%s:%s", build_path("tests/tools"), g_getenv("PATH")), TRUE);
    running = g_array_new(FALSE, FALSE, sizeof(pid_t));
    arrays = g_ptr_array_new_with_free_func(g_free);
}

void farm_leave(void)
{
    while (running->len > 0)
        finish(g_array_index(running, pid_t, 0), SIGKILL);
    g_array_unref(running);
    g_ptr_array_unref(arrays);
    sandbox_leave();
}

static void die_with_test(G_GNUC_UNUSED void *data)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

pid_t start(const char *log, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *words[] = {"/bin/sh", "-c", text_of("exec %s >>%s 2>&1", command, log), NULL};
    pid_t process;
    cr_assert(g_spawn_async(NULL, (char **)words, NULL, G_SPAWN_DO_NOT_REAP_CHILD, die_with_test,
                            NULL, &process, NULL));
    g_array_append_val(running, process);
    return process;
}

int finish(pid_t process, int signal)
{
    int status = 0;
    kill(process, signal);
    waitpid(process, &status, 0);
    for (guint i = 0; i < running->len; i++)
        if (g_array_index(running, pid_t, i) == process)
            g_array_remove_index(running, i);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void await(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (const double end = pf_now() + 60; shell("%s", line).status != 0; g_usleep(50000))
        cr_assert(pf_now() < end, "never true: %s\n%s", line, shell("tail *.log").out);
}

pid_t start_coordinator(const char *options)
{
    shell_ok("rm -f address");
    const pid_t process = start("coordinator.log",
                                "toyfarm coordinator --listen 'tcp://127.0.0.1:*' --state state "
                                "--address-file address %s",
                                options);
    await("test -s address");
    g_setenv("PLAYFARM_CONNECT", "@address", TRUE);
    return process;
}

const char *submit(const char *arguments)
{
    const char *output = shell_ok("toyfarm submit %s", arguments);
    cr_assert_eq(strlen(output), 13, "not an id alone: %s", output);
    return text_of("%.12s", output);
}

double job_figure(const char *id, const char *key)
{
    json_auto_t *status = json_loads(shell_ok("playfarm status %s --json", id), 0, NULL);
    const json_t *figure = json_object_get(json_array_get(json_object_get(status, "jobs"), 0), key);
    cr_assert(json_is_number(figure), "no %s", key);
    return json_number_value(figure);
}

const double *dataset(const char *path, const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PfResult) result = pf_result_open(path, &error);
    cr_assert_not_null(result, "%s", error == NULL ? "" : error->message);
    double *values = g_new(double, result->n_cells *pf_result_width(result, name, "") + 1);
    g_ptr_array_add(arrays, values);
    cr_assert(pf_result_read(result, name, "", 0, result->n_cells, values, NULL), "no %s", name);
    return values;
}

void assert_same_bytes_on_workers(const char *job)
{
    shell_ok("playfarm run %s -j1 -o one.h5", job);
    for (int threads = 1; threads <= 2; threads++)
        start("worker.log", "playfarm-worker --connect @address -j%d", threads);
    shell_ok("playfarm run %s -j0 --listen 127.0.0.1:0 --address-file address -o tcp.h5", job);
    cr_assert(same_bytes("one.h5", "tcp.h5"));
}
