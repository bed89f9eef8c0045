#include "coordinator/history.h"

#include "common/base/message.h"
#include "common/base/process.h"

#include <math.h>

static void halve(PfHistory *history)
{
    for (size_t i = 0; i < history->count / 2; i++) {
        const double earlier = history->samples[2 * i].runs_per_second;
        history->samples[i] = history->samples[2 * i + 1];
        history->samples[i].runs_per_second = (history->samples[i].runs_per_second + earlier) / 2;
    }
    history->count /= 2;
    history->n_halvings++;
}

void pf_history_note(PfHistory *history, uint64_t runs, uint32_t workers, uint32_t threads)
{
    const double seconds = pf_now() - history->marked_at;
    if (seconds < ldexp(0.9, (int)history->n_halvings))
        return;
    history->samples[history->count++] =
        (PfSample){PROTOBUF_C_MESSAGE_INIT(&pf_sample__descriptor), time(NULL),
                   (double)(runs - history->runs_at_mark) / seconds, workers, threads};
    history->runs_at_mark = runs;
    history->marked_at += seconds;
    if (history->count == PF_HISTORY_SAMPLES)
        halve(history);
}

void pf_history_list(const PfHistory *history, PfStatus *status)
{
    for (size_t i = 0; i < history->count; i++)
        PF_APPEND(status, history, g_memdup2(&history->samples[i], sizeof(PfSample)));
}
