/* What the server knows of a request while it is answered. Routes use server.h. */
#pragma once

#include "web/server/server.h"

#include <microhttpd.h>

struct PfWebCall {
    struct MHD_Connection *connection;
    const PfWebRoute *route;
    GString *body;

    unsigned status;
    const char *type;
    GBytes *content;
};

PfWebCall *pf_web_call_new(struct MHD_Connection *connection);
void pf_web_call_free(PfWebCall *call);

/** Makes the reply a line of plain text. */
void pf_web_call_decline(PfWebCall *call, unsigned status, const char *message);

enum MHD_Result pf_web_call_send(const PfWebCall *call);
