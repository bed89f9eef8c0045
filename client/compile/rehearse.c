#include "client/compile/draft.h"

#include "client/compile/series.h"
#include "common/job/job.h"
#include "worker/player.h"

#include <math.h>

typedef struct {
    PfDraft *draft;
    PfPlayer *player;
    const double *rows[PF_MAX_AXES];
    double *blank; /* A row that sets nothing, as wide as any. */
} Rehearsal;

static void go_to_first_cell(Rehearsal *rehearsal)
{
    for (size_t a = 0; a < rehearsal->draft->n_axes; a++)
        rehearsal->rows[a] = pf_job_row(rehearsal->draft->job, a, 0);
}

/* Finds what the model refuses in one case before any run, while its line is still known. */
static bool bind_each_row(Rehearsal *rehearsal, size_t a, GError **error)
{
    const PfDraft *draft = rehearsal->draft;
    const PfCases *cases = draft->axes[a].cases;
    go_to_first_cell(rehearsal);
    for (size_t row = 0; row < cases->length; row++) {
        rehearsal->rows[a] = pf_job_row(draft->job, a, row);
        if (pf_player_seek(rehearsal->player, rehearsal->rows, error) != NULL)
            continue;
        const PfSeries *coordinate = draft->job->tables[a]->series[0];
        g_prefix_error(error, "with %s = %s: ", coordinate->name,
                       pf_series_text(draft->job, a, coordinate, row, &(PfNumberText){{0}}));
        pf_error_locate(error, pf_cases_place(cases, row));
        return false;
    }
    return true;
}

static bool touches(const PfAxis *axis, const PfDescriptor *descriptor)
{
    for (size_t c = 0; !axis->scales && c < axis->n_columns; c++)
        if (g_pattern_match_simple(descriptor->depends_on, axis->columns[c]->path))
            return true;
    return false;
}

static double descriptor_at(Rehearsal *rehearsal, const char *name)
{
    const PfSeat *seat = pf_player_seek(rehearsal->player, rehearsal->rows, NULL);
    const PfScenario *scenario = seat == NULL ? NULL : seat->scene->scenario;
    for (uint32_t i = 0; scenario != NULL && i < scenario->description->n_descriptors; i++)
        if (g_str_equal(scenario->description->descriptors[i]->name, name))
            return scenario->model->descriptor(seat->scratch, i);
    return NAN;
}

/* It describes the first axis of cases that bears on it, with no other axis changing it. */
static void add_descriptor(Rehearsal *rehearsal, const PfDescriptor *descriptor)
{
    const PfJob *job = rehearsal->draft->job;
    size_t home = SIZE_MAX;
    go_to_first_cell(rehearsal);
    for (size_t a = job->n_tables; a-- > 0;) {
        const PfAxis *axis = job->recipe->axes[a];
        if (axis->scales || touches(axis, descriptor))
            rehearsal->rows[a] = rehearsal->blank;
        if (rehearsal->draft->axes[a].form == PF_FORM_CASES && touches(axis, descriptor))
            home = a;
    }
    if (home == SIZE_MAX)
        return;
    PfSeries *series = pf_series_add_numbers(job->tables[home], descriptor->name, descriptor->help,
                                             job->recipe->axes[home]->length);
    for (size_t row = 0; row < series->n_numbers; row++) {
        rehearsal->rows[home] = pf_job_row(job, home, row);
        series->numbers[row] = descriptor_at(rehearsal, descriptor->name);
    }
}

static double *new_blank_row(const PfRecipe *recipe)
{
    size_t width = 1;
    for (size_t a = 0; a < recipe->n_axes; a++)
        width = MAX(width, recipe->axes[a]->n_columns);
    double *row = g_new(double, width);
    for (size_t c = 0; c < width; c++)
        row[c] = NAN;
    return row;
}

bool pf_draft_rehearse(PfDraft *draft, GError **error)
{
    g_autoptr(PfProgram) program = pf_program_of_job(draft->model, draft->job, error);
    if (program == NULL) {
        pf_error_locate(error, pf_node_get(draft->document, "sweep")->place);
        return false;
    }
    g_autoptr(PfPlayer) player = pf_player_new(program);
    g_autofree double *blank = new_blank_row(draft->job->recipe);
    Rehearsal rehearsal = {.draft = draft, .player = player, .blank = blank};
    if (draft->n_axes == 0 && pf_player_seek(player, rehearsal.rows, error) == NULL) {
        pf_error_locate(error, pf_node_get(draft->document, "params")->place);
        return false;
    }
    for (size_t a = 0; a < draft->n_axes; a++)
        if (!bind_each_row(&rehearsal, a, error))
            return false;
    for (size_t i = 0; i < draft->description->n_descriptors; i++)
        add_descriptor(&rehearsal, draft->description->descriptors[i]);
    return true;
}
