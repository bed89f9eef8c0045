/* Replies that must wait for a disk. Meanwhile their peers get heartbeats, and keep waiting. */
#pragma once

#include "coordinator/listener/listener.h"
#include "coordinator/storage/disk_thread.h"

typedef struct {
    PfListener *listener;
    GQueue waiting; /* Of PfReply. */
} PfReplies;

typedef struct PfReply PfReply;
struct PfReply {
    PfReplies *replies;
    PfPeer to;
    PfEnvelope *request;
    void *context;
    PfEnvelope envelope; /* What will be sent. Its body is on the heap. */

    bool (*read)(PfReply *reply, GError **error);
    GList link;
};

/** Takes the body of @request. The reply lasts until pf_reply_send. */
PfReply *pf_reply_defer(PfReplies *replies, const PfPeer *to, PfEnvelope *request, void *context);

/** Sends the envelope of a PfReply, or @error as a refusal. It fits as a PfDiskDone. */
void pf_reply_send(void *reply, const GError *error);

/** Has @read fill in the envelope on the thread of @disk, then sends it. */
void pf_reply_from_disk(PfReply *reply, PfDiskThread *disk,
                        bool (*read)(PfReply *reply, GError **error));

/** About once a second. */
void pf_replies_tick(PfReplies *replies);
