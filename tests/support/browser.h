/* A headless browser, with a real mouse and keyboard. */
#pragma once

#include "tests/support/sandbox.h"

/** Like SandboxSuite. End each test with browser_close, which checks the console. */
#define BrowserSuite(name) \
    TestSuite(name, .init = sandbox_enter, .fini = browser_leave, .timeout = 240)

void browser_leave(void);

/** Ends the browser and the server, for a suite that leaves its sandbox in another way. */
void browser_close_all(void);

typedef struct BrowserDriver BrowserDriver;
extern const BrowserDriver chromium, firefox;

/** Chromium, unless this is called first. */
void browser_use(const BrowserDriver *driver);

/** A test in each browser. The body follows. */
#define TestInBrowsers(suite, name) \
    static void name(void);         \
    Test(suite, name##_in_chromium) \
    {                               \
        name();                     \
    }                               \
    Test(suite, name##_in_firefox)  \
    {                               \
        browser_use(&firefox);      \
        name();                     \
    }                               \
    static void name(void)

/** Starts `playfarm @arguments`, and returns the address that it prints. */
const char *server_start(const char *arguments);

/** Sends @signal, and returns the exit status. */
int server_stop(int signal);

/** Shows a file of the sandbox or an http:// address. The same one again is a reload. */
void browser_open(const char *address);

/** Tab 0 is there from the start, and tab 1 is made when it is first asked for. */
void browser_turn_to(int tab);
void browser_resize(int width, int height);

/** Fails the test on any console error or foreign request so far, and closes the browser. */
void browser_close(void);

/** From now on, lets console errors that hold @part pass, such as refusals that a test provokes. */
void browser_expect_error(const char *part);

/** Evaluates JavaScript, awaits it and returns it as text. $ and $$ find elements. */
const char *browser_eval(const char *format, ...) G_GNUC_PRINTF(1, 2);

/** Waits until the JavaScript is true. */
void browser_wait(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* These take CSS selectors, and wait for their element to be there. */
const char *browser_text(const char *selector);
void browser_wait_text(const char *selector, const char *part);
void browser_click(const char *selector);

/** Replaces the text of a field. */
void browser_type(const char *selector, const char *text);

/** Sets a list or a slider. */
void browser_choose(const char *selector, const char *value);

/** Gives a file of the sandbox to an <input type=file>. */
void browser_upload(const char *selector, const char *path);

typedef struct {
    double x, y;
} Pixel;

/** The point at these shares of an element's width and height. */
Pixel browser_point(const char *selector, double across, double down);

/** Where the map inside @selector shows a place. */
Pixel browser_map_point(const char *selector, double x, double y);

void browser_hover_at(Pixel at);
void browser_click_at(Pixel at);

/** The second half of a double click. */
void browser_click_again_at(Pixel at);
void browser_drag(Pixel from, Pixel to);

/** Such as "a", "Enter", "ArrowLeft", " " or "Control+z". */
void browser_press(const char *key);

/** Waits for a download, and returns its path. */
const char *browser_download(const char *name);

void browser_screenshot(const char *path);
