#include "tests/support/browser.h"

#include <glib-unix.h>
#include <jansson.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>

enum { PATIENCE_SECONDS = 60, POLL_MICROSECONDS = 20000, CONTROL = 2, SHIFT = 8 };

static struct {
    GPid pid;
    FILE *commands, *messages;
    int last_id, n_loads;
    char *session;
    const char *home, *expected_error;
    GString *complaints;
} browser;

static GPid server;

static void die_with_parent(G_GNUC_UNUSED void *data)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static int reap(GPid *pid)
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

static const char *text_at(const json_t *object, const char *key, const char *inner)
{
    const json_t *value = json_object_get(object, key);
    return json_string_value(inner != NULL ? json_object_get(value, inner) : value) ?: "";
}

static bool is_complaint(const char *method, const json_t *details)
{
    if (g_str_equal(method, "Network.requestWillBeSent")) {
        const char *url = text_at(details, "request", "url");
        return !g_str_has_prefix(url, "data:") && !g_str_has_prefix(url, "blob:") &&
               !g_str_has_prefix(url, browser.home);
    }
    return g_str_equal(method, "Runtime.exceptionThrown") ||
           g_str_equal(text_at(details, "entry", "level"), "error") ||
           (g_str_equal(method, "Runtime.consoleAPICalled") &&
            g_str_equal(text_at(details, "type", NULL), "error"));
}

static json_t *receive(void)
{
    g_autofree char *line = NULL;
    size_t room = 0;
    cr_assert(getdelim(&line, &room, '\0', browser.messages) > 0, "Chromium has gone");
    json_t *message = json_loads(line, JSON_ALLOW_NUL, NULL);
    const char *method = text_at(message, "method", NULL);
    browser.n_loads += g_str_equal(method, "Page.loadEventFired");
    if (!is_complaint(method, json_object_get(message, "params")))
        return message;
    if (browser.expected_error != NULL && strstr(line, browser.expected_error) != NULL)
        browser.expected_error = NULL;
    else
        g_string_append_printf(browser.complaints, "%.700s\n", line);
    return message;
}

/** Takes over @parameters, and returns the result. */
static json_t *ask(const char *method, json_t *parameters)
{
    json_auto_t *command = json_pack("{s:i,s:s,s:o*,s:s*}", "id", ++browser.last_id, "method",
                                     method, "params", parameters, "sessionId", browser.session);
    json_dumpf(command, browser.commands, 0);
    fputc('\0', browser.commands);
    fflush(browser.commands);
    for (;;) {
        json_auto_t *message = receive();
        if (json_integer_value(json_object_get(message, "id")) != browser.last_id)
            continue;
        cr_assert(json_object_get(message, "error") == NULL, "%s: %s", method,
                  text_at(message, "error", "message"));
        return json_incref(json_object_get(message, "result"));
    }
}

static void tell(const char *method, json_t *parameters)
{
    json_decref(ask(method, parameters));
}

static void spawn(const char *folder)
{
    const char *arguments[] = {"chromium",
                               "--headless",
                               "--no-sandbox",
                               "--disable-gpu",
                               "--disable-dev-shm-usage",
                               "--no-first-run",
                               "--disable-background-networking",
                               "--disable-component-update",
                               "--no-proxy-server",
                               "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                               "--remote-debugging-pipe",
                               text_of("--user-data-dir=%s/.chromium", folder),
                               "about:blank",
                               NULL};
    int in[2], out[2];
    cr_assert(g_unix_open_pipe(in, FD_CLOEXEC, NULL) && g_unix_open_pipe(out, FD_CLOEXEC, NULL));
    cr_assert(g_spawn_async_with_pipes_and_fds(
                  NULL, arguments, NULL,
                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL,
                  die_with_parent, NULL, -1, -1, -1, (int[]){in[0], out[1]}, (int[]){3, 4}, 2,
                  &browser.pid, NULL, NULL, NULL, NULL),
              "cannot start chromium; run deploy/install-deps.sh test");
    close(in[0]);
    close(out[1]);
    browser.commands = fdopen(in[1], "w");
    browser.messages = fdopen(out[0], "r");
    browser.complaints = g_string_new(NULL);
}

static void launch(const char *folder)
{
    spawn(folder);
    tell("Browser.setDownloadBehavior", json_pack("{s:s,s:s}", "behavior", "allow", "downloadPath",
                                                  text_of("%s/downloads", folder)));
    json_auto_t *target = ask("Target.createTarget", json_pack("{s:s}", "url", "about:blank"));
    json_auto_t *session =
        ask("Target.attachToTarget",
            json_pack("{s:s,s:b}", "targetId", text_at(target, "targetId", NULL), "flatten", 1));
    browser.session = g_strdup(text_at(session, "sessionId", NULL));
    const char *const domains[] = {"Page", "Runtime", "Log", "Network"};
    for (size_t i = 0; i < G_N_ELEMENTS(domains); i++)
        tell(text_of("%s.enable", domains[i]), NULL);
    tell("Emulation.setDeviceMetricsOverride",
         json_pack("{s:i,s:i,s:i,s:b}", "width", 1360, "height", 860, "deviceScaleFactor", 1,
                   "mobile", 0));
}

void browser_open(const char *address)
{
    g_autofree char *folder = g_get_current_dir();
    const bool is_file = !g_str_has_prefix(address, "http://");
    browser.home = is_file ? text_of("file://%s/%s", folder, address) : text_of("%s", address);
    if (browser.pid == 0)
        launch(folder);
    const int n_loads = browser.n_loads;
    tell("Page.navigate", json_pack("{s:s}", "url", browser.home));
    while (browser.n_loads == n_loads)
        json_decref(receive());
}

/** Returns the complaints. Chromium ends when its pipe does. */
static const char *shut_down(void)
{
    fclose(browser.commands);
    fclose(browser.messages);
    reap(&browser.pid);
    const char *complaints = text_of("%s", browser.complaints->str);
    g_string_free(browser.complaints, TRUE);
    g_clear_pointer(&browser.session, g_free);
    return complaints;
}

void browser_close(void)
{
    browser_eval("new Promise(requestAnimationFrame)");
    const char *complaints = shut_down();
    cr_assert(complaints[0] == '\0', "the page complained: %s", complaints);
}

void browser_close_all(void)
{
    if (browser.pid != 0)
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
    browser.expected_error = part;
}

static json_t *evaluate(const char *expression)
{
    json_t *reply =
        ask("Runtime.evaluate", json_pack("{s:s,s:b,s:b}", "expression", expression, "awaitPromise",
                                          1, "includeCommandLineAPI", 1));
    cr_assert(json_object_get(reply, "exceptionDetails") == NULL, "%s: %s", expression,
              text_at(reply, "result", "description"));
    return reply;
}

static const char *evaluate_as_text(const char *expression)
{
    json_auto_t *reply = evaluate(text_of("(async ($, $$) => String(await (%s)))"
                                          "(s => document.querySelector(s),"
                                          " s => [...document.querySelectorAll(s)])",
                                          expression));
    return text_of("%s", text_at(reply, "result", "value"));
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
    cr_assert(g_get_monotonic_time() < deadline && browser.complaints->len == 0,
              "waited in vain for %s\n%s%.600s", what, browser.complaints->str,
              evaluate_as_text("document.body.innerText"));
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
        browser_eval("(async e => { e.scrollIntoView({block: 'nearest'});"
                     " for (const _ of [1, 2]) await new Promise(requestAnimationFrame);"
                     " const box = e.getBoundingClientRect(), at = %s;"
                     " return [box.x + at.x, box.y + at.y]; })(%s)",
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

static void mouse(const char *type, Pixel at, bool is_down)
{
    tell("Input.dispatchMouseEvent",
         json_pack("{s:s,s:f,s:f,s:s,s:i}", "type", type, "x", at.x, "y", at.y, "button",
                   is_down ? "left" : "none", "clickCount", is_down));
}

void browser_hover_at(Pixel at)
{
    mouse("mouseMoved", at, false);
}

void browser_click_at(Pixel at)
{
    browser_hover_at(at);
    mouse("mousePressed", at, true);
    mouse("mouseReleased", at, true);
}

void browser_drag(Pixel from, Pixel to)
{
    browser_hover_at(from);
    mouse("mousePressed", from, true);
    mouse("mouseMoved", (Pixel){(from.x + to.x) / 2, (from.y + to.y) / 2}, true);
    mouse("mouseMoved", to, true);
    mouse("mouseReleased", to, true);
}

void browser_click(const char *selector)
{
    browser_click_at(browser_point(selector, 0.5, 0.5));
}

void browser_type(const char *selector, const char *text)
{
    browser_eval("(e => { e.focus(); e.select(); })(%s)", element(selector));
    tell("Input.insertText", json_pack("{s:s}", "text", text));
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
    json_auto_t *found = evaluate(element(selector));
    tell("DOM.setFileInputFiles", json_pack("{s:[s],s:s}", "files", absolute, "objectId",
                                            text_at(found, "result", "objectId")));
}

void browser_press(const char *key)
{
    const int modifiers =
        (strstr(key, "Control+") ? CONTROL : 0) | (strstr(key, "Shift+") ? SHIFT : 0);
    const char *name = modifiers != 0 ? strrchr(key, '+') + 1 : key;
    const char *text = g_str_equal(name, "Enter") ? "\r" : name[1] || modifiers ? "" : name;
    const int code = g_str_equal(name, "Escape") ? 27 : g_ascii_toupper(text[0]);
    for (int is_up = 0; is_up < 2; is_up++)
        tell("Input.dispatchKeyEvent",
             json_pack("{s:s,s:s,s:s,s:i,s:i}", "type", is_up ? "keyUp" : "keyDown", "key", name,
                       "text", text, "modifiers", modifiers, "windowsVirtualKeyCode", code));
}

const char *browser_download(const char *name)
{
    const char *path = text_of("downloads/%s", name);
    for (const gint64 deadline = new_deadline(); !g_file_test(path, G_FILE_TEST_EXISTS);)
        nap_until(deadline, path);
    return path;
}

void browser_screenshot(const char *path)
{
    json_auto_t *picture = ask("Page.captureScreenshot", NULL);
    gsize size;
    g_autofree guchar *bytes = g_base64_decode(text_at(picture, "data", NULL), &size);
    cr_assert(g_file_set_contents(path, (char *)bytes, (gssize)size, NULL));
}
