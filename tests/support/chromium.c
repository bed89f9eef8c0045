/* Headless Chromium, over its DevTools pipe. Any request for another address is a complaint. */
#include "tests/support/browser_driver.h"

#include <glib-unix.h>
#include <stdio.h>

enum { CONTROL = 2, SHIFT = 8 };

static struct {
    GPid pid;
    FILE *commands, *messages;
    int last_id, n_loads;
    const char *session, *sessions[MOST_TABS];
    const char *homes[MOST_TABS], *expected_error;
    int tab;
    GString *complaints;
} browser;

static bool is_complaint(const char *method, const json_t *details)
{
    if (g_str_equal(method, "Network.requestWillBeSent")) {
        const char *url = text_at(details, "request", "url");
        bool is_own = g_str_has_prefix(url, "data:") || g_str_has_prefix(url, "blob:");
        for (int tab = 0; tab < MOST_TABS; tab++)
            is_own |= browser.homes[tab] != NULL && g_str_has_prefix(url, browser.homes[tab]);
        return !is_own;
    }
    return g_str_equal(method, "Runtime.exceptionThrown") ||
           g_str_equal(text_at(details, "entry", "level"), "error") ||
           (g_str_equal(method, "Runtime.consoleAPICalled") &&
            g_str_equal(text_at(details, "type", NULL), "error"));
}

static void send_command(const char *method, json_t *parameters, int id)
{
    json_auto_t *command = json_pack("{s:i,s:s,s:o*,s:s*}", "id", id, "method", method, "params",
                                     parameters, "sessionId", browser.session);
    json_dumpf(command, browser.commands, 0);
    fputc('\0', browser.commands);
    fflush(browser.commands);
}

static json_t *receive(void)
{
    g_autofree char *line = NULL;
    size_t room = 0;
    cr_assert(getdelim(&line, &room, '\0', browser.messages) > 0, "Chromium has gone");
    json_t *message = json_loads(line, JSON_ALLOW_NUL, NULL);
    const char *method = text_at(message, "method", NULL);
    browser.n_loads += g_str_equal(method, "Page.loadEventFired");
    if (g_str_equal(method, "Page.javascriptDialogOpening"))
        send_command("Page.handleJavaScriptDialog", json_pack("{s:b}", "accept", 1), 0);
    if (is_complaint(method, json_object_get(message, "params")) &&
        (browser.expected_error == NULL || strstr(line, browser.expected_error) == NULL))
        g_string_append_printf(browser.complaints, "%.700s\n", line);
    return message;
}

/** Takes over @parameters, and returns the result. */
static json_t *ask(const char *method, json_t *parameters)
{
    send_command(method, parameters, ++browser.last_id);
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

static void resize(int width, int height)
{
    tell("Emulation.setDeviceMetricsOverride",
         json_pack("{s:i,s:i,s:i,s:b}", "width", width, "height", height, "deviceScaleFactor", 1,
                   "mobile", 0));
}

static void turn_to(int tab)
{
    browser.session = browser.sessions[browser.tab = tab];
    if (browser.session == NULL) {
        json_auto_t *target = ask("Target.createTarget",
                                  json_pack("{s:s,s:b}", "url", "about:blank", "newWindow", 1));
        json_auto_t *session = ask(
            "Target.attachToTarget",
            json_pack("{s:s,s:b}", "targetId", text_at(target, "targetId", NULL), "flatten", 1));
        browser.session = browser.sessions[tab] =
            text_of("%s", text_at(session, "sessionId", NULL));
        const char *const domains[] = {"Page", "Runtime", "Log", "Network"};
        for (size_t i = 0; i < G_N_ELEMENTS(domains); i++)
            tell(text_of("%s.enable", domains[i]), NULL);
        resize(1360, 860);
    }
    tell("Page.bringToFront", NULL);
}

static void launch(const char *folder)
{
    memset(&browser, 0, sizeof browser);
    spawn(folder);
    tell("Browser.setDownloadBehavior", json_pack("{s:s,s:s}", "behavior", "allow", "downloadPath",
                                                  text_of("%s/downloads", folder)));
    turn_to(0);
}

static void load(const char *url)
{
    const int n_loads = browser.n_loads;
    tell("Page.navigate", json_pack("{s:s}", "url", url));
    while (browser.n_loads == n_loads)
        json_decref(receive());
}

static void navigate(const char *url)
{
    if (strchr(url, '#') != NULL)
        load("about:blank");
    browser.homes[browser.tab] = text_of("%.*s", (int)strcspn(url, "#"), url);
    load(url);
}

/* Chromium ends when its pipe does. */
static const char *shut_down(void)
{
    fclose(browser.commands);
    fclose(browser.messages);
    reap(&browser.pid);
    const char *complaints = text_of("%s", browser.complaints->str);
    g_string_free(browser.complaints, TRUE);
    return complaints;
}

static bool has_complained(void)
{
    return browser.complaints->len > 0;
}

static void expect_error(const char *part)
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
    json_auto_t *reply = evaluate(expression);
    return text_of("%s", text_at(reply, "result", "value"));
}

static void mouse(MouseAction action, Pixel at, int count)
{
    static const char *const types[] = {"mouseMoved", "mouseMoved", "mousePressed",
                                        "mouseReleased"};
    tell("Input.dispatchMouseEvent",
         json_pack("{s:s,s:f,s:f,s:s,s:i}", "type", types[action], "x", at.x, "y", at.y, "button",
                   action == MOUSE_MOVE ? "none" : "left", "clickCount", count));
}

static void key(const char *name, bool with_control, bool with_shift)
{
    const int modifiers = (with_control ? CONTROL : 0) | (with_shift ? SHIFT : 0);
    const char *text = g_str_equal(name, "Enter") ? "\r" : name[1] || modifiers ? "" : name;
    const int code = g_str_equal(name, "Escape")      ? 27
                     : g_str_equal(name, "Tab")       ? 9
                     : g_str_equal(name, "Backspace") ? 8
                                                      : g_ascii_toupper(text[0]);
    for (int is_up = 0; is_up < 2; is_up++)
        tell("Input.dispatchKeyEvent",
             json_pack("{s:s,s:s,s:s,s:i,s:i}", "type", is_up ? "keyUp" : "keyDown", "key", name,
                       "text", text, "modifiers", modifiers, "windowsVirtualKeyCode", code));
}

static void type(const char *text)
{
    tell("Input.insertText", json_pack("{s:s}", "text", text));
}

static void upload(const char *finder, const char *path)
{
    json_auto_t *found = evaluate(finder);
    tell("DOM.setFileInputFiles",
         json_pack("{s:[s],s:s}", "files", path, "objectId", text_at(found, "result", "objectId")));
}

static const char *screenshot(void)
{
    json_auto_t *picture = ask("Page.captureScreenshot", NULL);
    return text_of("%s", text_at(picture, "data", NULL));
}

const BrowserDriver chromium = {launch,  shut_down, has_complained,   expect_error, navigate,
                                turn_to, resize,    evaluate_as_text, mouse,        key,
                                type,    upload,    screenshot};
