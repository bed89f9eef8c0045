#include "web/server/call.h"

#include <string.h>

static const char *const HEADERS[][2] = {
    {"Cache-Control", "no-store"},
    {"Referrer-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
    {"X-Frame-Options", "DENY"},
};

PfWebCall *pf_web_call_new(struct MHD_Connection *connection)
{
    PfWebCall *call = g_new(PfWebCall, 1);
    *call = (PfWebCall){.connection = connection, .body = g_string_new(NULL)};
    return call;
}

void pf_web_call_free(PfWebCall *call)
{
    if (call == NULL)
        return;
    g_string_free(call->body, TRUE);
    g_bytes_unref(call->content);
    g_free(call);
}

const char *pf_web_path(const PfWebCall *call)
{
    return call->route->path;
}

const char *pf_web_argument(const PfWebCall *call, const char *name)
{
    return MHD_lookup_connection_value(call->connection, MHD_GET_ARGUMENT_KIND, name);
}

bool pf_web_index(const PfWebCall *call, const char *name, uint64_t limit, uint64_t *index,
                  GError **error)
{
    const char *text = pf_web_argument(call, name);
    guint64 number = 0;
    if (text == NULL || limit == 0 ||
        !g_ascii_string_to_unsigned(text, 10, 0, limit - 1, &number, NULL))
        return pf_refuse(error, PF_NOWHERE, "%s must be a whole number below %" G_GUINT64_FORMAT,
                         name, limit);
    *index = number;
    return true;
}

json_t *pf_web_body_json(const PfWebCall *call, GError **error)
{
    json_error_t problem;
    json_t *value = json_loadb(call->body->str, call->body->len, JSON_REJECT_DUPLICATES, &problem);
    if (value == NULL)
        pf_refuse(error, PF_NOWHERE, "the request is not JSON: %s", problem.text);
    return value;
}

bool pf_web_reply(PfWebCall *call, const char *type, GBytes *content)
{
    g_bytes_unref(call->content);
    call->type = type;
    call->content = content;
    return true;
}

bool pf_web_reply_json(PfWebCall *call, json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    json_decref(value);
    return pf_web_reply(call, "application/json",
                        g_bytes_new_with_free_func(text, text ? strlen(text) : 0, free, text));
}

void pf_web_set_status(PfWebCall *call, unsigned status)
{
    call->status = status;
}

void pf_web_call_decline(PfWebCall *call, unsigned status, const char *message)
{
    call->status = status;
    pf_web_reply(call, "text/plain; charset=utf-8", g_bytes_new(message, strlen(message)));
}

enum MHD_Result pf_web_call_send(const PfWebCall *call)
{
    size_t size = 0;
    const void *data = call->content != NULL ? g_bytes_get_data(call->content, &size) : NULL;
    struct MHD_Response *response =
        MHD_create_response_from_buffer(size, (void *)data, MHD_RESPMEM_PERSISTENT);
    for (size_t i = 0; i < G_N_ELEMENTS(HEADERS); i++)
        MHD_add_response_header(response, HEADERS[i][0], HEADERS[i][1]);
    if (call->content != NULL)
        MHD_add_response_header(response, "Content-Type", call->type);
    const unsigned usual = call->content != NULL ? MHD_HTTP_OK : MHD_HTTP_NO_CONTENT;
    const enum MHD_Result queued =
        MHD_queue_response(call->connection, call->status != 0 ? call->status : usual, response);
    MHD_destroy_response(response);
    return queued;
}
