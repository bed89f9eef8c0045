/*
 * A model's numbers change only with its version. Each model's tests hold a golden.txt of small
 * jobs, one for each behaviour. After changing numbers on purpose, raise the model's version and
 * paste in the lines that the failure prints.
 */
#include "tests/support/farm.h"

#include "common/result/reader.h"

#include <glob.h>
#include <math.h>

FarmSuite(golden);

static const char *version_and_hash(const char *path)
{
    g_autoptr(PfResult) result = pf_result_open(path, NULL);
    cr_assert_not_null(result);
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    for (size_t m = 0; m < result->n_measures; m++) {
        const double *means = dataset(path, result->measures[m].name);
        for (size_t i = 0; i < result->n_cells * result->measures[m].size; i++)
            g_checksum_update(hash, (guchar *)&(double){isnan(means[i]) ? NAN : means[i]}, 8);
    }
    return text_of("%s %.16s", result->model_version, g_checksum_get_string(hash));
}

static void check_line(const char *file, const char *line)
{
    g_auto(GStrv) words = g_strsplit(line, " ", 3);
    g_autofree char *folder = g_get_current_dir();
    shell_ok("cd '%s' && playfarm %s -o '%s/golden.h5'", source_path(""), words[2], folder);
    const char *found = version_and_hash("golden.h5");
    const bool is_same_version = g_str_has_prefix(found, text_of("%s ", words[0]));
    cr_expect(g_str_has_prefix(line, found), "%s: %s\n%s %s", file,
              is_same_version ? "the numbers changed, and the version did not:"
                              : "pin the new version:",
              found, words[2]);
}

Test(golden, numbers_change_only_with_a_models_version)
{
    glob_t files;
    cr_assert_eq(glob(source_path("tests/models/*/golden.txt"), 0, NULL, &files), 0);
    for (size_t f = 0; f < files.gl_pathc; f++) {
        g_auto(GStrv) lines = g_strsplit(read_file(files.gl_pathv[f]), "\n", -1);
        for (char **line = lines; *line != NULL; line++)
            if (**line != '#' && **line != '\0')
                check_line(files.gl_pathv[f], *line);
    }
    globfree(&files);
}
