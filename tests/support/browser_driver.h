/* What browser.c needs of a browser. */
#pragma once

#include "tests/support/browser.h"

#include <jansson.h>

typedef enum { MOUSE_MOVE, MOUSE_DRAG, MOUSE_PRESS, MOUSE_RELEASE } MouseAction;

struct BrowserDriver {
    void (*launch)(const char *folder);

    /** Returns the errors on the console. */
    const char *(*shut_down)(void);
    bool (*has_complained)(void);
    void (*expect_error)(const char *part);

    /** Loads @url afresh, even if it is the one shown. */
    void (*navigate)(const char *url);

    /** Turns to a tab, counted from 0. The first that is not there yet is made. */
    void (*turn_to)(int tab);
    void (*resize)(int width, int height);

    /** Awaits @expression, which gives text. */
    const char *(*evaluate)(const char *expression);

    /** @count is 2 for the second half of a double click. */
    void (*mouse)(MouseAction action, Pixel at, int count);
    void (*key)(const char *name, bool with_control, bool with_shift);
    void (*type)(const char *text);
    void (*upload)(const char *finder, const char *path);

    /** A PNG, in base 64. */
    const char *(*screenshot)(void);
};

enum { MOST_TABS = 2 };

void die_with_parent(void *unused);

/** Waits for a process, zeroes @pid and returns the exit status. */
int reap(GPid *pid);

/** The text at @key, or at @inner within that; empty if there is none. */
const char *text_at(const json_t *object, const char *key, const char *inner);
