/* What a model's tools/ folder adds to the program. Every part is optional. */
#pragma once

#include "analysis/findings/findings.h"
#include "analysis/matrix/view.h"
#include "common/base/command.h"

/** `playfarm plot`, as the user typed it. Any part may be NULL. */
typedef struct {
    const PfViewRequest *view;
    const char *kind;
    char **minus; /* Conditions, as for `where`, that pick what to subtract. */
    const char *runs;
} PfPlotRequest;

typedef struct {
    /** Whether @request asks for one of these, or leaves the choice open and @result has one. */
    bool (*suits)(const PfResult *result, const PfPlotRequest *request);
    bool (*draw)(const PfModel *model, const PfResult *result, const PfPlotRequest *request,
                 const char *path, GError **error);
} PfPictures;

/** `playfarm replay --log`: some runs of the one cell that the conditions leave. */
typedef struct {
    char **cell;
    int first, count;
    const char *path;
} PfLogRequest;

typedef struct PfModelTools {
    const PfModel *model;
    const PfCommand *const *commands; /* NULL-terminated. */
    const PfExaminer *findings;
    const PfPictures *pictures;
    const struct PfReportViews *report;

    /** For `init`: writes a job for the user's own @source into @folder, and returns its path. */
    char *(*start_job)(const char *source, char **settings, const char *folder, GError **error);

    /**
     * For `diff`, where @own is of this model and @other is not: says how alike they are, in @text
     * and as the JSON returned, and draws where they differ unless @picture is NULL.
     */
    json_t *(*liken)(const PfResult *own, const PfResult *other, const PfModel *other_model,
                     const char *picture, GString *text, GError **error);

    /** For `init`, from the @project of a game's editor; @as_rules, with rules of its own. */
    char *(*start_project)(const char *project, char **settings, bool as_rules, const char *folder,
                           GError **error);

    /** For `check`: what a scenario's user should know, as texts that it owns. */
    const GPtrArray *(*notes)(const void *scenario);

    /** Writes runs of any @model whose events it understands as log files. */
    bool (*write_logs)(const PfModel *model, const PfResult *result, const PfLogRequest *request,
                       GError **error);
} PfModelTools;

/** The tools of the model @name among the NULL-terminated @all. A user's simulator has none. */
static inline const PfModelTools *pf_tools_of(const PfModelTools *const *all, const char *name)
{
    static const PfModelTools none;
    for (; *all != NULL; all++)
        if ((*all)->model != NULL && g_str_equal((*all)->model->name, name))
            return *all;
    return &none;
}
