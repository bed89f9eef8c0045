/*
 * A job on its way to being compiled. The steps, each in the file of its name:
 *
 *   placement  read which program it needs, on which workers
 *   axes       read the sweep, in all its forms
 *   undeclared list the job's own names for a simulator that declares none
 *   survey     have the model describe every scenario that the job reaches
 *   outputs    choose runs, measures and histograms
 *   tabulate   check every value, and make the rows and their labels
 *   conflicts  refuse a value that another would replace unseen
 *   bind_cases bind each case once, and note what describes it
 *   names      give every dataset a name of its own
 *   purpose    note an objection that the model has to every cell
 */
#pragma once

#include "common/base/number.h"
#include "common/input/sheet.h"
#include "common/model/scenario.h"
#include "proto/job.pb-c.h"
#include "worker/cell_runner.h"

typedef enum { PF_FORM_VALUES, PF_FORM_SCALE, PF_FORM_CASES } PfAxisForm;

typedef struct {
    const PfNode *node;
    PfAxisForm form;
    PfCases *cases; /* Empty until the survey, for a sample or a generator. */
    const PfGenerator *generator;
    bool is_sample;

    /* A table's cells stay in its sheet. */
    PfSheet *sheet;
    GArray *sheet_columns; /* Of size_t: one for each column of the cases. */
} PfWrittenAxis;

typedef struct {
    const PfModel *model;
    const PfNode *document;
    PfInputs *inputs;
    PfWrittenAxis *axes;
    size_t n_axes;

    PfScenario *base;           /* With the job's own parameters. */
    PfDescription *description; /* The union over all scenarios. */
    GHashTable *parameters;     /* Its parameters, by path. */
    PfJob *job;
    PfCellRunner *runner; /* Once the cases are bound. */
} PfJobBuilder;

static inline PfCaseColumn *pf_builder_column(const PfWrittenAxis *axis, size_t column)
{
    return axis->cases->columns->pdata[column];
}

/** The cell as it was written, or NULL if it is empty. A number's text lies in @buffer. */
const char *pf_builder_text(const PfWrittenAxis *axis, size_t column, size_t row,
                            PfNumberText *buffer);

/** Gives NAN for an empty cell. */
bool pf_builder_number(const PfWrittenAxis *axis, size_t column, size_t row, double *number,
                       GError **error);

/** Codes such as 007, and long ones, would not survive being numbers, and count as text. */
bool pf_builder_holds_numbers(const PfWrittenAxis *axis, size_t column);

/** Finds a parameter of the surveyed model, or refuses with a suggestion. */
const PfParameter *pf_builder_parameter(const PfJobBuilder *builder, const char *path,
                                        PfPlace place, GError **error);

/** Likewise a measure of @description. */
PfMeasure *pf_builder_measure(const PfDescription *description, const char *name, PfPlace place,
                              GError **error);

/** @text, or its name in the job if it refers to one of the job's files. */
const char *pf_builder_resolve(const PfJobBuilder *builder, const char *text, PfPlace place);

bool pf_builder_read_placement(PfJobBuilder *builder, GError **error);
bool pf_builder_read_axes(PfJobBuilder *builder, GError **error);
bool pf_builder_list_undeclared(PfJobBuilder *builder, GError **error);
bool pf_builder_survey(PfJobBuilder *builder, GError **error);
bool pf_builder_choose_outputs(PfJobBuilder *builder, GError **error);
bool pf_builder_tabulate(PfJobBuilder *builder, GError **error);
bool pf_builder_check_conflicts(const PfJobBuilder *builder, GError **error);
bool pf_builder_bind_cases(PfJobBuilder *builder, GError **error);
bool pf_builder_assign_names(PfJobBuilder *builder, GError **error);
char *pf_builder_find_objection(const PfJobBuilder *builder, uint64_t n_cells);
