/* The positions along one axis, as they were written or generated and before they are checked. */
#pragma once

#include "common/base/error.h"

enum { PF_AXIS_MAX_LENGTH = 10000000 };

typedef struct {
    char *name;
    bool is_note; /* Describes the case, and sets no parameter. */
    PfPlace place;
    GArray *numbers;  /* Of double. Read through pf_case_number. */
    GPtrArray *texts; /* Read through pf_case_text. */
} PfCaseColumn;

typedef struct {
    size_t length;
    GPtrArray *columns; /* Of PfCaseColumn. */
    GPtrArray *labels;  /* Read through pf_cases_label. */
    PfPlace place;      /* Where the cases were written. */
    GArray *lines;
    GHashTable *by_name[2];
    GStringChunk *strings;
} PfCases;

PfCases *pf_cases_new(PfPlace place);
void pf_cases_free(PfCases *cases);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfCases, pf_cases_free)

/** Starts a case. Labels are distinct, or all NULL. A @line of 0 stands for the axis's own. */
void pf_cases_add(PfCases *cases, const char *label, uint32_t line);

/** Finds or adds the column that sets the parameter at @path. */
PfCaseColumn *pf_cases_parameter(PfCases *cases, const char *path);

/** Finds or adds a column that is carried into the result under @name. */
PfCaseColumn *pf_cases_note(PfCases *cases, const char *name);

/* These fill the newest case. What a case does not set keeps the job's value. */
void pf_cases_set_number(PfCases *cases, PfCaseColumn *column, double number);
void pf_cases_set_text(PfCases *cases, PfCaseColumn *column, const char *text);

/* These give NAN or NULL where nothing is set. */
double pf_case_number(const PfCaseColumn *column, size_t index);
const char *pf_case_text(const PfCaseColumn *column, size_t index);
const char *pf_cases_label(const PfCases *cases, size_t index);

PfPlace pf_cases_place(const PfCases *cases, size_t index);
