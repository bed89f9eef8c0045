/* A report's server, in this process. The first line is the route, and any more are a body. */
#include "tests/fuzz/targets.h"

#include "web/report/report.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <unistd.h>

static unsigned port;
static char token[64];

/* The result is given a folder that does not exist, so no request can write notes. */
static void *serve(void *out)
{
    g_autofree char *source = target_path("tests/formats/1/result.h5");
    PfResult *result = pf_result_open(source, NULL);
    g_free(result->path);
    result->path = g_strdup("/nonexistent/result.h5");
    pf_report_serve(pf_report_new(&(PfReportRequest){.result = result}, NULL), out, NULL);
    return NULL;
}

static void start(void)
{
    int ends[2];
    g_assert(pipe(ends) == 0);
    g_thread_unref(g_thread_new("report", serve, fdopen(ends[1], "w")));
    FILE *in = fdopen(ends[0], "r");
    char line[128];
    g_assert(fgets(line, sizeof line, in) != NULL);
    char *rest;
    port = (unsigned)g_ascii_strtoull(strrchr(line, ':') + 1, &rest, 10);
    g_strlcpy(token, g_strchomp(rest), sizeof token);
    fclose(in);
}

bool accepts_route(G_GNUC_UNUSED const Target *target, GBytes *bytes)
{
    if (port == 0)
        start();
    g_autofree char *route =
        g_strndup(g_bytes_get_data(bytes, NULL) ?: "", g_bytes_get_size(bytes));
    char *body = route;
    strsep(&body, "\n");
    body = body ?: "";
    g_autofree char *request =
        g_strdup_printf("%s %s%s HTTP/1.0\r\nHost: 127.0.0.1:%u\r\nContent-Length: %zu\r\n\r\n%s",
                        *body != '\0' ? "POST" : "GET", token, route, port, strlen(body), body);
    const struct sockaddr_in address = {
        AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}, {0}};
    const int connection = socket(AF_INET, SOCK_STREAM, 0);
    char reply[16] = "";
    if (connect(connection, (const struct sockaddr *)&address, sizeof address) == 0 &&
        send(connection, request, strlen(request), MSG_NOSIGNAL) > 0)
        recv(connection, reply, sizeof reply - 1, MSG_WAITALL);
    close(connection);
    return strstr(reply, " 200") != NULL;
}
