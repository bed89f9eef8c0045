/* A compiled job: its rows, its identity and the names of its cells. */
#pragma once

#include "common/base/number.h"
#include "common/job/layout.h"

enum { PF_JOB_FORMAT = 1, PF_JOB_MAX_BYTES = 900 << 20, PF_MAX_PRIORITY = 1000 };

/** Checks all of @job, which may come from a peer or a file, and returns its layout. */
PfLayout *pf_job_layout(const PfJob *job, GError **error);

static inline const double *pf_job_row(const PfJob *job, size_t axis, size_t position)
{
    const size_t width = job->recipe->axes[axis]->n_columns;
    return width == 0 ? NULL : job->tables[axis]->rows + position * width;
}

/** Appends the rows that @work touches to an array of doubles, as a task carries them. */
void pf_job_append_rows(const PfJob *job, const PfLayout *layout, PfWork work, GArray *rows);

bool pf_series_is_text(const PfJob *job, size_t axis, const PfSeries *series);
double pf_series_number(const PfJob *job, size_t axis, const PfSeries *series, size_t position);

/** Serves numbers too; their text lies in @buffer. */
const char *pf_series_text(const PfJob *job, size_t axis, const PfSeries *series, size_t position,
                           PfNumberText *buffer);

/** For people: "party = knight 3, hp = 20". */
char *pf_job_cell_name(const PfJob *job, const PfLayout *layout, uint64_t cell);

/** For a shell: " --cell 'party=#4' --cell 'hp=#0'". */
char *pf_job_cell_options(const PfLayout *layout, uint64_t cell);

/** Ids are 48 bits, written as 12 hexadecimal digits. */
enum { PF_JOB_ID_BITS = 48 };
PfNumberText pf_job_id_text(uint64_t id);
bool pf_job_id_parse(const char *text, uint64_t *id, GError **error);

static inline bool pf_job_has_ended(const PfJobStatus *status)
{
    return status->state != PF_JOB_STATE__JOB_RUNNING && status->state != PF_JOB_STATE__JOB_WAITING;
}

/** "running", "waiting", "done", "failed" or "cancelled". */
const char *pf_job_state_name(PfJobState state);

/** For a job that has ended: true if it is done, and otherwise an error that says what happened. */
bool pf_job_succeeded(const PfJobStatus *status, GError **error);
