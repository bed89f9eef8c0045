#include "models/combat/tools/encounter/tasks.h"

#include "models/combat/tools/encounter/thesis/matrix_file.h"

#include <stdio.h>

enum { MOST_ROWS = 10000000 };

static bool write_matrix(FILE *out, PfEncounterMatrixSource *source, const char *output,
                         const char *rows, GError **error)
{
    int64_t at_most = MOST_ROWS;
    if (!pf_option_integer("--rows", rows, 1, MOST_ROWS, &at_most, error))
        return false;
    if (source->styles->len > 1 || source->settings->len > 0)
        return pf_refuse(error, pf_place(source->path, 0),
                         "more than party and group varies here, which the game could not tell "
                         "apart; pick one slice with --where AXIS=VALUE");
    g_autoptr(PfEncounterFights) fights = pf_fights_of_matrix(source, (size_t)at_most, error);
    if (fights == NULL || !pf_thesis_write(source, fights, output, error))
        return false;
    fprintf(out, "%s: %s rows for Thesis Quest\n", output, pf_count_text(fights->length).text);
    return true;
}

bool pf_run_export(const PfEncounterRequest *request, const char *output, const char *rows,
                   GError **error)
{
    if (output == NULL)
        return pf_refuse(error, PF_NOWHERE,
                         "name the file, as in -o game.encounter or -o Matrix.txt");
    const bool is_matrix = pf_is_thesis_name(output);
    if (is_matrix ? request->estimator.overrides != NULL : rows != NULL)
        return pf_refuse(error, PF_NOWHERE, "%s",
                         is_matrix ? "a Matrix.txt has no room for --overrides"
                                   : "--rows is for a Matrix.txt only");
    g_autoptr(PfEncounterEstimator) estimator =
        pf_estimator_open(request->matrix, &request->estimator, error);
    if (estimator == NULL)
        return false;
    if (is_matrix)
        return write_matrix(request->out, estimator->source, output, rows, error);
    if (!pf_estimator_prepare(estimator, &request->estimator, error) ||
        !pf_file_write(output, &pf_encounter_file_kind, estimator->model->header,
                       estimator->model->size, error))
        return false;
    fprintf(request->out, "%s: %s bytes for libplayfarm-encounter\n", output,
            pf_count_text(estimator->model->size).text);
    return true;
}
