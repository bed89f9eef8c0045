#include "analysis/encounter/tasks.h"

#include "analysis/encounter/thesis/matrix_file.h"

#include <stdio.h>
#include <sys/stat.h>

enum { MOST_ROWS = 10000000 };

static bool is_same_file(const char *path, const char *other_path)
{
    struct stat one, other;
    return other_path != NULL && stat(path, &one) == 0 && stat(other_path, &other) == 0 &&
           one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

bool pf_check_output(const PfEncounterRequest *request, const char *output, GError **error)
{
    return output == NULL ||
           !(is_same_file(output, request->matrix) ||
             is_same_file(output, request->adviser.overrides)) ||
           pf_refuse(error, pf_place(output, 0), "this is an input; write to another file");
}

static bool write_matrix(PfMatrixSource *source, const char *output, const char *rows,
                         GError **error)
{
    int64_t at_most = MOST_ROWS;
    if (!pf_option_integer("--rows", rows, 1, MOST_ROWS, &at_most, error))
        return false;
    if (source->styles->len > 1 || source->settings->len > 0)
        return pf_refuse(error, pf_place(source->path, 0),
                         "more than party and group varies here, which the game could not tell "
                         "apart; pick one slice with --where AXIS=VALUE");
    g_autoptr(PfFights) fights = pf_fights_of_matrix(source, (size_t)at_most, error);
    if (fights == NULL || !pf_thesis_write(source, fights, output, error))
        return false;
    printf("%s: %s rows for Thesis Quest\n", output, pf_count_text(fights->length).text);
    return true;
}

bool pf_run_export(const PfEncounterRequest *request, const char *output, const char *rows,
                   GError **error)
{
    if (output == NULL)
        return pf_refuse(error, PF_NOWHERE,
                         "name the file, as in -o game.encounter or -o Matrix.txt");
    const bool is_matrix = pf_is_thesis_name(output);
    if (is_matrix ? request->adviser.overrides != NULL : rows != NULL)
        return pf_refuse(error, PF_NOWHERE, "%s",
                         is_matrix ? "a Matrix.txt has no room for --overrides"
                                   : "--rows is for a Matrix.txt only");
    if (!pf_check_output(request, output, error))
        return false;
    g_autoptr(PfAdviser) adviser = pf_adviser_open(request->matrix, &request->adviser, error);
    if (adviser == NULL)
        return false;
    if (is_matrix)
        return write_matrix(adviser->source, output, rows, error);
    if (!pf_adviser_prepare(adviser, &request->adviser, error) ||
        !pf_write_bytes(output, adviser->model->header, adviser->model->size, error))
        return false;
    printf("%s: %s bytes for libplayfarm-encounter\n", output,
           pf_count_text(adviser->model->size).text);
    return true;
}
