/* Work of which only the newest matters: each comer cancels those before it, and waits its turn. */
#pragma once

#include <glib.h>

/** Starts as zeros. */
typedef struct {
    GMutex guard, turn;
    gint *newest;
} PfLatestRequest;

/** *@cancelled is set atomically if newer work comes before pf_latest_request_leave. */
void pf_latest_request_enter(PfLatestRequest *latest, gint *cancelled);
void pf_latest_request_leave(PfLatestRequest *latest, const gint *cancelled);

/** Cancels whatever is running or waiting. */
void pf_latest_request_clear(PfLatestRequest *latest);
