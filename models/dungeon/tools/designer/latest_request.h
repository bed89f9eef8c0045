/* Work of which only each tab's newest matters: a comer cancels its tab's last, and waits its turn.
 */
#pragma once

#include <glib.h>

/** Starts as zeros. */
typedef struct {
    GMutex guard, turn;
    GSList *requests;
} PfLatestRequest;

typedef struct {
    int tab;
    gint cancelled; /* Set atomically. */
} PfTabRequest;

void pf_latest_request_enter(PfLatestRequest *latest, PfTabRequest *request);
void pf_latest_request_leave(PfLatestRequest *latest, PfTabRequest *request);

enum { PF_EVERY_TAB = -1 };

/** Cancels whatever is running or waiting for @tab. */
void pf_latest_request_clear(PfLatestRequest *latest, int tab);
