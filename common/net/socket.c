#include "common/net/socket.h"

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <math.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <unistd.h>

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} Address;

static void copy_address(const Address *from, uint32_t host[4], uint16_t *port)
{
    *port = from->v4.sin_port;
    if (from->any.sa_family == AF_INET)
        host[0] = from->v4.sin_addr.s_addr;
    else
        memcpy(host, &from->v6.sin6_addr, sizeof from->v6.sin6_addr);
}

/* Asks for the socket of this machine that runs from @far to @near. */
static uid_t find_tcp_owner(const Address *far, const Address *near)
{
    struct {
        struct nlmsghdr header;
        struct inet_diag_req_v2 body;
    } request = {{sizeof request, SOCK_DIAG_BY_FAMILY, .nlmsg_flags = NLM_F_REQUEST},
                 {(uint8_t)far->any.sa_family, IPPROTO_TCP, .idiag_states = ~0U,
                  .id.idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}}};
    copy_address(far, request.body.id.idiag_src, &request.body.id.idiag_sport);
    copy_address(near, request.body.id.idiag_dst, &request.body.id.idiag_dport);
    struct {
        struct nlmsghdr header;
        struct inet_diag_msg body;
    } reply = {0};
    const int kernel = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
    if (kernel < 0)
        return PF_UNKNOWN_USER;
    if (send(kernel, &request, sizeof request, 0) > 0)
        recv(kernel, &reply, sizeof reply, MSG_DONTWAIT);
    close(kernel);
    /* A socket that its process has closed has no inode, and would pass for root's. */
    return reply.header.nlmsg_type == SOCK_DIAG_BY_FAMILY && reply.body.idiag_inode != 0 &&
                   reply.body.idiag_state != TCP_LISTEN
               ? reply.body.idiag_uid
               : PF_UNKNOWN_USER;
}

uid_t pf_socket_peer_user(int socket)
{
    Address near = {0}, far = {0};
    if (getsockname(socket, &near.any, &(socklen_t){sizeof near}) != 0 ||
        getpeername(socket, &far.any, &(socklen_t){sizeof far}) != 0)
        return PF_UNKNOWN_USER;
    if (near.any.sa_family != AF_UNIX)
        return find_tcp_owner(&far, &near);
    struct ucred peer = {.uid = PF_UNKNOWN_USER};
    getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer});
    return peer.uid;
}

bool pf_socket_peer_is_us(int socket)
{
    return pf_socket_peer_user(socket) == geteuid();
}

double pf_socket_silence(int socket)
{
    struct tcp_info info;
    return getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info}) == 0
               ? info.tcpi_last_data_recv / 1000.0
               : INFINITY;
}
