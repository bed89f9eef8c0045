/* The files of builds, on their way from clients to workers through a disk thread of their own. */
#pragma once

#include "coordinator/jobs.h"
#include "coordinator/replies.h"

#define PF_NO_BUILDER                                                                          \
    "only a key on the coordinator's --allow-builds list may send builds, since a build runs " \
    "programs on the workers"

typedef struct {
    PfJobs *jobs;
    PfReplies *replies;
    PfDiskThread *disk;
    char *folder; /* NULL without a state folder. */
} PfBuilds;

/* Each of these replies to @from once the disk has answered. */
void pf_builds_list_missing(PfBuilds *builds, const PfPeer *from, PfEnvelope *request);
void pf_builds_put_files(PfBuilds *builds, const PfPeer *from, PfEnvelope *request);
void pf_builds_send_chunk(PfBuilds *builds, const PfPeer *from, PfEnvelope *request);

/** Checks that the build with @digest is all there and durable, then calls @done. */
void pf_builds_seal(PfBuilds *builds, ProtobufCBinaryData digest, PfDiskDone *done, void *data);

/** Keeps the files that no unfinished job needs within the cache's size. */
void pf_builds_trim(PfBuilds *builds);
