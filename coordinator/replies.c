#include "coordinator/replies.h"

#include "common/base/message.h"

PfReply *pf_reply_defer(PfReplies *replies, const PfPeer *to, PfEnvelope *request, void *context)
{
    PfReply *reply = g_new(PfReply, 1);
    *reply = (PfReply){.replies = replies,
                       .to = *to,
                       .request = g_memdup2(request, sizeof *request),
                       .context = context,
                       .envelope = PF_ENVELOPE__INIT,
                       .link.data = reply};
    *request = (PfEnvelope)PF_ENVELOPE__INIT;
    g_queue_push_tail_link(&replies->waiting, &reply->link);
    return reply;
}

void pf_reply_send(void *data, const GError *error)
{
    g_autofree PfReply *reply = data;
    if (error != NULL)
        pf_listener_refuse(reply->replies->listener, &reply->to, error);
    else
        pf_listener_send(reply->replies->listener, &reply->to, &reply->envelope);
    g_queue_unlink(&reply->replies->waiting, &reply->link);
    pf_message_free(g_memdup2(&reply->envelope, sizeof reply->envelope));
    pf_message_free(reply->request);
}

static bool read_reply(void *reply, GError **error)
{
    return ((PfReply *)reply)->read(reply, error);
}

void pf_reply_from_disk(PfReply *reply, PfDiskThread *disk,
                        bool (*read)(PfReply *reply, GError **error))
{
    reply->read = read;
    pf_disk_thread_run(disk, read_reply, pf_reply_send, reply);
}

void pf_replies_tick(PfReplies *replies)
{
    for (const GList *link = replies->waiting.head; link != NULL; link = link->next)
        pf_listener_send(replies->listener, &((PfReply *)link->data)->to,
                         &PF_BARE_ENVELOPE(HEARTBEAT, heartbeat));
}
