/* What a job has finished so far, as a result in a temporary folder. It holds one job at a time. */
#pragma once

#include "client/farm/remote.h"
#include "common/result/reader.h"

typedef struct PfSnapshot PfSnapshot;

typedef enum {
    PF_SNAPSHOT_CURRENT,
    PF_SNAPSHOT_RECENT, /* It may be old enough that fetching takes little of the farm's time. */
} PfSnapshotAge;

/** Borrows @remote. */
PfSnapshot *pf_snapshot_new(PfRemote *remote, GError **error);
void pf_snapshot_free(PfSnapshot *snapshot);

/** The result lasts until the next call. */
const PfResult *pf_snapshot_take(PfSnapshot *snapshot, uint64_t id, PfSnapshotAge age,
                                 GError **error);

/** Whether the job had gone further when the result was last taken. */
bool pf_snapshot_is_behind(const PfSnapshot *snapshot);
