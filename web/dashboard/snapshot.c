#include "web/dashboard/snapshot.h"

#include "client/farm/fetch.h"
#include "common/base/folder.h"
#include "common/base/message.h"
#include "common/base/process.h"
#include "common/job/job.h"

enum { REST_FOR_A_FETCH = 9 }; /* Times as long as the fetch took. */

struct PfSnapshot {
    PfRemote *remote;
    char *folder;
    PfResult *result;
    PfJobStatus *status; /* From just before the result was fetched. */
    double recent_until;
    bool is_behind;
};

PfSnapshot *pf_snapshot_new(PfRemote *remote, GError **error)
{
    char *folder = g_dir_make_tmp("playfarm-dashboard-XXXXXX", error);
    return folder == NULL ? NULL
                          : g_memdup2(&(PfSnapshot){remote, .folder = folder}, sizeof(PfSnapshot));
}

void pf_snapshot_free(PfSnapshot *snapshot)
{
    g_clear_pointer(&snapshot->result, pf_result_free);
    pf_message_free(snapshot->status);
    pf_folder_remove(snapshot->folder);
    g_free(snapshot->folder);
    g_free(snapshot);
}

static bool will_do(const PfSnapshot *snapshot, const PfJobStatus *now, PfSnapshotAge age)
{
    const PfJobStatus *then = snapshot->status;
    if (snapshot->result == NULL || then->id != now->id ||
        then->submitted_at != now->submitted_at || then->state != now->state)
        return false;
    return (then->runs_done == now->runs_done && then->ended_at == now->ended_at) ||
           (age == PF_SNAPSHOT_RECENT && !pf_job_has_ended(now) &&
            pf_now() < snapshot->recent_until);
}

const PfResult *pf_snapshot_take(PfSnapshot *snapshot, uint64_t id, PfSnapshotAge age,
                                 GError **error)
{
    pf_automessage PfStatus *status =
        pf_remote_manage(snapshot->remote, PF_REMOTE_QUERY, id, error);
    if (status == NULL)
        return NULL;
    const bool is_kept = will_do(snapshot, status->jobs[0], age);
    snapshot->is_behind = is_kept && snapshot->status->runs_done != status->jobs[0]->runs_done;
    if (is_kept)
        return snapshot->result;
    g_clear_pointer(&snapshot->result, pf_result_free);
    pf_message_free(snapshot->status);
    snapshot->status = pf_message_copy(status->jobs[0]);
    g_autofree char *path = g_build_filename(snapshot->folder, "result.h5", NULL);
    const double start = pf_now();
    if (pf_remote_fetch(snapshot->remote, id, path, true, error))
        snapshot->result = pf_result_open(path, error);
    snapshot->recent_until = pf_now() + REST_FOR_A_FETCH * (pf_now() - start);
    return snapshot->result;
}

bool pf_snapshot_is_behind(const PfSnapshot *snapshot)
{
    return snapshot->is_behind;
}
