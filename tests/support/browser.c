#include "tests/support/browser_driver.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>

enum { PATIENCE_SECONDS = 60, POLL_MICROSECONDS = 20000 };

static const BrowserDriver *driver = &chromium;
static bool is_running;
static GPid server;

void die_with_parent(G_GNUC_UNUSED void *data)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

int reap(GPid *pid)
{
    int status = 0;
    waitpid(*pid, &status, 0);
    *pid = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

const char *server_start(const char *arguments)
{
    const char *line = text_of("exec '%s' %s", build_path("playfarm"), arguments);
    int out;
    cr_assert(g_spawn_async_with_pipes(NULL, (char *[]){"/bin/sh", "-c", (char *)line, NULL}, NULL,
                                       G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL,
                                       die_with_parent, NULL, &server, NULL, &out, NULL, NULL));
    FILE *stream = fdopen(out, "r");
    char address[256];
    cr_assert(fgets(address, sizeof address, stream), "playfarm %s gave no address", arguments);
    fclose(stream);
    return text_of("%s", g_strchomp(address));
}

int server_stop(int signal)
{
    cr_assert(server != 0);
    kill(server, signal);
    return reap(&server);
}

const char *text_at(const json_t *object, const char *key, const char *inner)
{
    const json_t *value = json_object_get(object, key);
    return json_string_value(inner != NULL ? json_object_get(value, inner) : value) ?: "";
}

void browser_use(const BrowserDriver *chosen)
{
#ifdef __SANITIZE_ADDRESS__
    cr_skip_test("the same steps in Chromium take the program through the sanitizers");
#endif
    driver = chosen;
}

static const char *launch(void)
{
    g_autofree char *folder = g_get_current_dir();
    if (!is_running) {
        is_running = true;
        driver->launch(folder);
    }
    return text_of("%s", folder);
}

void browser_open(const char *address)
{
    const char *folder = launch();
    driver->navigate(strstr(address, "://") ? address : text_of("file://%s/%s", folder, address));
}

void browser_turn_to(int tab)
{
    launch();
    driver->turn_to(tab);
}

void browser_resize(int width, int height)
{
    driver->resize(width, height);
}

static const char *shut_down(void)
{
    is_running = false;
    return driver->shut_down();
}

void browser_close(void)
{
    browser_eval("new Promise(requestAnimationFrame)");
    const char *complaints = shut_down();
    cr_assert(complaints[0] == '\0', "the page complained: %s", complaints);
}

void browser_close_all(void)
{
    if (is_running)
        fputs(shut_down(), stderr);
    if (server != 0)
        server_stop(SIGKILL);
}

void browser_leave(void)
{
    browser_close_all();
    sandbox_leave();
}

void browser_expect_error(const char *part)
{
    driver->expect_error(part);
}

static const char *evaluate_as_text(const char *expression)
{
    return driver->evaluate(text_of("(async ($, $$) => String(await (%s)))"
                                    "(s => document.querySelector(s),"
                                    " s => [...document.querySelectorAll(s)])",
                                    expression));
}

const char *browser_eval(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *expression = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return evaluate_as_text(expression);
}

static void nap_until(gint64 deadline, const char *what)
{
    cr_assert(g_get_monotonic_time() < deadline && !driver->has_complained(),
              "waited in vain for %s\n%.900s", what,
              evaluate_as_text("document.body.innerText.replace(/\\s+/g, ' ')"));
    g_usleep(POLL_MICROSECONDS);
}

static gint64 new_deadline(void)
{
    return g_get_monotonic_time() + (gint64)PATIENCE_SECONDS * G_USEC_PER_SEC;
}

void browser_wait(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *condition = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (const gint64 deadline = new_deadline(); *browser_eval("!!(%s)", condition) != 't';)
        nap_until(deadline, condition);
}

static const char *quoted(const char *text)
{
    json_auto_t *string = json_string(text);
    g_autofree char *literal = json_dumps(string, JSON_ENCODE_ANY);
    return text_of("%s", literal);
}

/** Waits for an element, and returns JavaScript that finds it. */
static const char *element(const char *selector)
{
    const char *finder = text_of("document.querySelector(%s)", quoted(selector));
    browser_wait("%s", finder);
    return finder;
}

const char *browser_text(const char *selector)
{
    return browser_eval("%s.innerText", element(selector));
}

void browser_wait_text(const char *selector, const char *part)
{
    browser_wait("$$(%s).some(e => e.innerText.includes(%s))", quoted(selector), quoted(part));
}

/** Scrolls to an element. @place is JavaScript for {x, y} within it, `e`, whose box is `box`. */
static Pixel locate(const char *selector, const char *place)
{
    const char *pair =
        browser_eval("(async find => { find().scrollIntoView({block: 'nearest'});"
                     " for (const _ of [1, 2]) await new Promise(requestAnimationFrame);"
                     " const e = find(), box = e.getBoundingClientRect(), at = %s;"
                     " return [box.x + at.x, box.y + at.y]; })(() => %s)",
                     place, element(selector));
    return (Pixel){g_ascii_strtod(pair, NULL), g_ascii_strtod(strchr(pair, ',') + 1, NULL)};
}

Pixel browser_point(const char *selector, double across, double down)
{
    return locate(selector, text_of("({x: box.width * %g, y: box.height * %g})", across, down));
}

Pixel browser_map_point(const char *selector, double x, double y)
{
    return locate(text_of("%s .map canvas", selector),
                  text_of("(([s, x, y]) => ({x: x + s * %g, y: y + s * %g}))"
                          "(JSON.parse(e.dataset.view))",
                          x, y));
}

void browser_hover_at(Pixel at)
{
    driver->mouse(MOUSE_MOVE, at, 0);
}

static void click(Pixel at, int count)
{
    driver->mouse(MOUSE_PRESS, at, count);
    driver->mouse(MOUSE_RELEASE, at, count);
}

void browser_click_at(Pixel at)
{
    browser_hover_at(at);
    click(at, 1);
}

void browser_click_again_at(Pixel at)
{
    click(at, 2);
}

void browser_drag(Pixel from, Pixel to)
{
    browser_hover_at(from);
    driver->mouse(MOUSE_PRESS, from, 1);
    driver->mouse(MOUSE_DRAG, (Pixel){(from.x + to.x) / 2, (from.y + to.y) / 2}, 1);
    driver->mouse(MOUSE_DRAG, to, 1);
    driver->mouse(MOUSE_RELEASE, to, 1);
}

void browser_click(const char *selector)
{
    browser_click_at(browser_point(selector, 0.5, 0.5));
}

void browser_type(const char *selector, const char *text)
{
    browser_eval("(e => { e.focus(); e.select(); })(%s)", element(selector));
    driver->type(text);
}

void browser_choose(const char *selector, const char *value)
{
    const char *taken = browser_eval("(e => { e.value = %s; for (const type of ['input', 'change'])"
                                     " e.dispatchEvent(new Event(type, {bubbles: true}));"
                                     " return e.value; })(%s)",
                                     quoted(value), element(selector));
    cr_assert_str_eq(taken, value, "%s does not offer '%s'", selector, value);
}

void browser_upload(const char *selector, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    driver->upload(element(selector), absolute);
}

void browser_press(const char *key)
{
    const bool with_control = strstr(key, "Control+"), with_shift = strstr(key, "Shift+");
    driver->key(with_control || with_shift ? strrchr(key, '+') + 1 : key, with_control, with_shift);
}

const char *browser_download(const char *name)
{
    const char *path = text_of("downloads/%s", name);
    GStatBuf status;
    for (const gint64 deadline = new_deadline(); g_stat(path, &status) != 0 || status.st_size == 0;)
        nap_until(deadline, path);
    return path;
}

void browser_screenshot(const char *path)
{
    gsize size;
    g_autofree guchar *bytes = g_base64_decode(driver->screenshot(), &size);
    cr_assert(g_file_set_contents(path, (char *)bytes, (gssize)size, NULL));
}
