/*
 * What is wrong with a level or a game, judged from a result. docs/findings.md gives each rule.
 *
 *   context.h      what a family of findings is given, and how it raises one
 *   thresholds.h   what counts as a problem
 *   cell_values.h  a measure of every cell; axis_steps.h orders an axis from less to more
 *   cliff.h        the finding that any model with a measure of failure gets
 *   failed_runs.h  the finding that a user's simulator gets when its runs fail
 *   example_run.h  choosing a run to replay
 */
#pragma once

#include "analysis/findings/thresholds.h"
#include "common/model/model.h"
#include "common/result/reader.h"

#include <jansson.h>

typedef enum { PF_SEVERITY_LOW, PF_SEVERITY_MEDIUM, PF_SEVERITY_HIGH, PF_N_SEVERITIES } PfSeverity;

extern const char *const pf_severity_names[PF_N_SEVERITIES];

/** A number behind a finding. A share runs from 0 to 1, and has the unit "share". */
typedef struct {
    const char *name;
    double value;
    double ci95;       /* The interval's half-width; 0 for what is exact, NAN if it is unknown. */
    const char *units; /* NULL if it has none. */
} PfEvidence;

/** Metres from the level's top left corner. The radius is NAN where there is no such place. */
typedef struct {
    double x, y, radius;
} PfFindingPlace;

typedef struct {
    char *name;
    char *type;
    double x, y; /* NAN for what is not on a map, such as a type of monster. */
    char *tile;  /* The same place as users name it, or NULL. */
} PfFindingEntity;

/** What marks a run as showing a finding: a value of @measure that is near @target. */
typedef struct {
    const char *measure;
    size_t index; /* Within a vector. */
    double target;
} PfExampleRun;

typedef struct {
    const char *kind;
    PfSeverity severity;
    double weight; /* From 0 to 1: orders findings of one severity. */
    char *sentence;
    const char *cause; /* Why something is missed, or NULL. */
    PfFindingPlace place;
    char *tile;          /* Its centre as users name it, or NULL. */
    GArray *entities;    /* Of PfFindingEntity, the most important first. */
    GArray *figures;     /* Of PfEvidence. */
    GPtrArray *affected; /* Of text: profiles or parties, the worst hit first. */
    size_t cell;         /* Where it shows most plainly. */
    GArray *cells; /* Of size_t: those that its figures are the mean of. Empty for `cell` alone. */
    PfExampleRun example;
    int64_t run; /* A run of that cell which shows it, or -1 if none can be replayed. */
} PfFinding;

typedef struct {
    GPtrArray *list;                  /* Of PfFinding, worst first. */
    GPtrArray *remarks;               /* Of text: what could not be checked, and why. */
    bool is_checked;                  /* False if nothing at all could be. */
    bool is_missing[PF_N_SEVERITIES]; /* What was not checked could hide a finding this severe. */
} PfFindings;

typedef struct PfFindingsContext PfFindingsContext;

/** A model's own families of findings. */
typedef struct {
    void (*examine)(PfFindingsContext *context);
    const PfThreshold *thresholds;
} PfExaminer;

/** Any part may be NULL. */
typedef struct {
    const PfModel *model;       /* That of the result, to play its runs again. */
    const PfExaminer *examiner; /* Without one, the findings follow from the measures' roles. */
    char **thresholds;          /* NAME=VALUE, NULL-terminated. */
    const GPtrArray *known_thresholds; /* What those may name. */
} PfFindingsRequest;

/** What the measures of @result mean: as its @model says, or else as the result does. */
static inline const PfRoles *pf_roles_of(const PfResult *result, const PfModel *model)
{
    return model != NULL ? &model->roles : &result->roles;
}

/** A model without findings gives none, and a remark. */
PfFindings *pf_findings_of(const PfResult *result, const PfFindingsRequest *request,
                           GError **error);

void pf_findings_free(PfFindings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfFindings, pf_findings_free)

/**
 * A list of objects, worst first:
 *
 *   kind, severity, sentence, cause (or null)
 *   place      {x, y, radius} in metres, or null
 *   entities   [{name, type, x, y}]; x and y are null off a map
 *   cell       {index, axes: {AXIS: value}}; the index is row-major
 *   cells      [index]: those that the figures are the mean of
 *   figures    [{name, value, ci95, units}]
 *   affected   [text]
 *   run        a number, or null
 *   replay     the command that replays that run of that cell, or null
 */
json_t *pf_findings_json(const PfFindings *findings, const PfResult *result);

/** The shell command that replays the finding's run; NULL if it has none. */
char *pf_finding_replay(const PfFinding *finding, const PfResult *result);

/** Prints the findings for people. */
void pf_findings_print(FILE *out, const PfFindings *findings, const PfResult *result);

bool pf_severity_parse(const char *text, PfPlace place, PfSeverity *severity, GError **error);

/**
 * Fails if any finding is @least or worse. Refuses if one could have been missed, or, when it
 * @allows_partial checks, only if nothing was checked.
 */
bool pf_findings_check(const PfFindings *findings, PfSeverity least, bool allows_partial,
                       GError **error);
