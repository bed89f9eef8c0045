#include "common/net/address.h"

#include <arpa/inet.h>
#include <netdb.h>

static bool is_loopback(const char *host)
{
    struct in_addr number;
    return g_str_equal(host, "[::1]") ||
           (inet_pton(AF_INET, host, &number) == 1 && ntohl(number.s_addr) >> 24 == 127);
}

bool pf_address_parse(const char *text, bool listening, PfAddress *address, GError **error)
{
    *address = (PfAddress){.is_local = true};
    if (strlen(text) >= sizeof address->endpoint - sizeof "tcp://")
        return pf_refuse(error, PF_NOWHERE, "the address '%.40s...' is too long", text);
    if (g_str_has_prefix(text, "ipc://") || g_str_has_prefix(text, "inproc://")) {
        g_strlcpy(address->endpoint, text, sizeof address->endpoint);
        return true;
    }

    g_autofree char *host = g_strdup(text + (g_str_has_prefix(text, "tcp://") ? 6 : 0));
    char *port = strrchr(host, ':');
    if (port != NULL)
        *port++ = '\0';
    const bool any_port = listening && g_strcmp0(port, "*") == 0;
    if (port == NULL || host[0] == '\0' || strpbrk(host, listening ? "/; " : "/; *") != NULL ||
        !(any_port || g_ascii_string_to_unsigned(port, 10, !listening, 65535, NULL, NULL)))
        return pf_refuse(error, PF_NOWHERE,
                         "'%s' is no address; write tcp://HOST:PORT or ipc://PATH", text);

    const char *name = g_ascii_strcasecmp(host, "localhost") == 0 ? "127.0.0.1" : host;
    g_snprintf(address->endpoint, sizeof address->endpoint, "tcp://%s:%s", name, port);
    address->is_local = is_loopback(name);
    address->is_ipv6 = host[0] == '[' || host[0] == '*';
    return true;
}

void pf_address_resolve(PfAddress *address)
{
    if (address->is_local || address->is_ipv6)
        return;
    g_autofree char *host = g_strdup(address->endpoint + strlen("tcp://"));
    *strrchr(host, ':') = '\0';
    struct addrinfo *found;
    if (getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found) != 0)
        return;
    address->is_ipv6 = true;
    for (const struct addrinfo *each = found; each != NULL; each = each->ai_next)
        address->is_ipv6 &= each->ai_family == AF_INET6;
    freeaddrinfo(found);
}
