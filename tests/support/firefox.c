/* Headless Firefox, over Marionette. It resolves no names, and its log shows the pages' errors. */
#include "tests/support/browser_driver.h"
#include "tests/support/farm.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static struct {
    GPid pid;
    FILE *stream;
    int last_id;
    const char *handles[MOST_TABS], *log;
} browser;

static const char PREFERENCES[] = "user_pref('marionette.port', 0);\n"
                                  "user_pref('network.dns.disabled', true);\n"
                                  "user_pref('network.trr.mode', 5);\n"
                                  "user_pref('network.proxy.type', 0);\n"
                                  "user_pref('network.captive-portal-service.enabled', false);\n"
                                  "user_pref('network.connectivity-service.enabled', false);\n"
                                  "user_pref('browser.download.folderList', 2);\n"
                                  "user_pref('browser.download.alwaysOpenPanel', false);\n";

static json_t *receive(void)
{
    g_autofree char *head = NULL;
    size_t room = 0;
    cr_assert(getdelim(&head, &room, ':', browser.stream) > 0, "Firefox has gone");
    const size_t size = g_ascii_strtoull(head, NULL, 10);
    g_autofree char *text = g_malloc(size);
    cr_assert_eq(fread(text, 1, size, browser.stream), size);
    return json_loadb(text, size, JSON_ALLOW_NUL, NULL);
}

/** Takes over @parameters, and returns the result. */
static json_t *ask(const char *name, json_t *parameters)
{
    json_auto_t *command = json_pack("[i,i,s,o]", 0, ++browser.last_id,
                                     text_of("WebDriver:%s", name), parameters ?: json_object());
    g_autofree char *text = json_dumps(command, JSON_ENSURE_ASCII);
    cr_assert(dprintf(fileno(browser.stream), "%zu:%s", strlen(text), text) > 0);
    json_auto_t *reply = receive();
    cr_assert(json_is_null(json_array_get(reply, 2)), "%s: %s", text,
              text_at(json_array_get(reply, 2), "message", NULL));
    return json_incref(json_array_get(reply, 3));
}

static const char *text_from(const char *name, json_t *parameters, const char *key)
{
    json_auto_t *result = ask(name, parameters);
    return text_of("%s", text_at(result, key, NULL));
}

static void tell(const char *name, json_t *parameters)
{
    json_decref(ask(name, parameters));
}

static void resize(int width, int height)
{
    tell("SetWindowRect", json_pack("{s:i,s:i}", "width", width, "height", height + 90));
}

static void launch(const char *folder)
{
    memset(&browser, 0, sizeof browser);
    browser.log = text_of("%s/.firefox/log", folder);
    shell_ok("mkdir -p .firefox downloads");
    write_file(".firefox/user.js", text_of("%suser_pref('browser.download.dir', '%s/downloads');\n",
                                           PREFERENCES, folder));
    char line[] = "HOME=$PWD/.firefox exec firefox-esr --headless --marionette --no-remote "
                  "--profile .firefox >.firefox/log 2>&1";
    cr_assert(g_spawn_async(NULL, (char *[]){"/bin/sh", "-c", line, NULL}, NULL,
                            G_SPAWN_DO_NOT_REAP_CHILD, die_with_parent, NULL, &browser.pid, NULL));
    await("test -s .firefox/MarionetteActivePort");
    const guint64 port = g_ascii_strtoull(read_file(".firefox/MarionetteActivePort"), NULL, 10);
    const struct sockaddr_in address = {
        AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}, {0}};
    const int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    cr_assert_eq(connect(connection, (const struct sockaddr *)&address, sizeof address), 0);
    browser.stream = fdopen(connection, "r");
    json_decref(receive());
    tell("NewSession", NULL);
    browser.handles[0] = text_from("GetWindowHandle", NULL, "value");
    resize(1360, 860);
}

static const char *complaints(void)
{
    return shell_ok("grep -aE '^JavaScript error: (file|http|data|blob):' '%s' || true",
                    browser.log);
}

static const char *shut_down(void)
{
    kill(browser.pid, SIGKILL);
    if (browser.stream != NULL)
        fclose(browser.stream);
    reap(&browser.pid);
    return complaints();
}

static bool has_complained(void)
{
    return *complaints() != '\0';
}

/* A request that fails is no error in Firefox's log. */
static void expect_error(G_GNUC_UNUSED const char *part)
{
}

static void navigate(const char *url)
{
    tell("Navigate", json_pack("{s:s}", "url", "about:blank"));
    tell("Navigate", json_pack("{s:s}", "url", url));
}

static void turn_to(int tab)
{
    const bool is_new = browser.handles[tab] == NULL;
    if (is_new)
        browser.handles[tab] =
            text_from("NewWindow", json_pack("{s:s}", "type", "window"), "handle");
    tell("SwitchToWindow", json_pack("{s:s}", "handle", browser.handles[tab]));
    if (is_new)
        resize(1360, 860);
}

static json_t *script_for(const char *expression)
{
    return json_pack("{s:s,s:[]}", "script", text_of("return %s;", expression), "args");
}

static const char *evaluate(const char *expression)
{
    return text_from("ExecuteScript", script_for(expression), "value");
}

static void perform(const char *device, json_t *actions)
{
    tell("PerformActions", json_pack("{s:[{s:s,s:s,s:o}]}", "actions", "type", device, "id", device,
                                     "actions", actions));
}

/* Firefox counts clicks by itself. */
static void mouse(MouseAction action, Pixel at, G_GNUC_UNUSED int count)
{
    static const char *const types[] = {"pointerMove", "pointerMove", "pointerDown", "pointerUp"};
    perform("pointer", json_pack("[{s:s,s:i,s:i,s:i}]", "type", types[action], "x",
                                 (int)(at.x + 0.5), "y", (int)(at.y + 0.5), "button", 0));
}

static void add_stroke(json_t *actions, const char *type, const char *value)
{
    json_array_append_new(actions, json_pack("{s:s,s:s}", "type", type, "value", value));
}

static void key(const char *name, bool with_control, bool with_shift)
{
    static const char *const CODES[][2] = {
        {"Backspace", "\ue003"},  {"Tab", "\ue004"},       {"Enter", "\ue006"},
        {"Escape", "\ue00c"},     {"ArrowLeft", "\ue012"}, {"ArrowUp", "\ue013"},
        {"ArrowRight", "\ue014"}, {"ArrowDown", "\ue015"}, {"Delete", "\ue017"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CODES); i++)
        name = g_str_equal(name, CODES[i][0]) ? CODES[i][1] : name;
    const char *const keys[] = {with_control ? "\ue009" : NULL, with_shift ? "\ue008" : NULL, name};
    json_t *actions = json_array();
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(keys); i++)
        if (keys[i % G_N_ELEMENTS(keys)] != NULL)
            add_stroke(actions, i < G_N_ELEMENTS(keys) ? "keyDown" : "keyUp",
                       keys[i % G_N_ELEMENTS(keys)]);
    perform("key", actions);
}

static void type(const char *text)
{
    json_t *actions = json_array();
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        const char *letter = text_of("%.*s", (int)(g_utf8_next_char(text) - text), text);
        add_stroke(actions, "keyDown", letter);
        add_stroke(actions, "keyUp", letter);
    }
    perform("key", actions);
}

static void upload(const char *finder, const char *path)
{
    json_auto_t *found = ask("ExecuteScript", script_for(finder));
    tell("ElementSendKeys",
         json_pack("{s:s,s:s}", "id",
                   text_at(found, "value", "element-6066-11e4-a52e-4f735466cecf"), "text", path));
}

static const char *screenshot(void)
{
    return text_from("TakeScreenshot", json_pack("{s:b}", "full", 0), "value");
}

const BrowserDriver firefox = {launch,  shut_down, has_complained, expect_error, navigate,
                               turn_to, resize,    evaluate,       mouse,        key,
                               type,    upload,    screenshot};
