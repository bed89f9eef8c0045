#include "models/logs/tools/import.h"

#include "common/base/suggest.h"
#include "models/logs/sim/clock.h"
#include "models/logs/sim/logs.h"

#include <string.h>

enum { MAX_DEPTH = 8, MAX_FILES = 20000 };

/** Puts agent-2 before agent-10, so that runs keep the players' numbers. */
static int compare_names(const void *first, const void *second)
{
    return strverscmp(*(char *const *)first, *(char *const *)second);
}

static bool collect(GPtrArray *files, const char *path, int depth, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        if (depth == 0 || g_regex_match_simple("\\.csv$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0))
            g_ptr_array_add(files, g_strdup(path));
        return files->len <= MAX_FILES ||
               pf_refuse(error, pf_place(path, 0), "at most %d files can be imported at once",
                         MAX_FILES);
    }
    g_autoptr(GDir) folder = depth < MAX_DEPTH ? g_dir_open(path, 0, NULL) : NULL;
    if (folder == NULL)
        return pf_refuse(error, pf_place(path, 0),
                         "this folder cannot be read, or lies over %d deep", MAX_DEPTH);
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(folder)) != NULL;)
        if (*name != '.')
            g_ptr_array_add(entries, g_build_filename(path, name, NULL));
    g_ptr_array_sort(entries, compare_names);
    const guint before = files->len;
    for (guint i = 0; i < entries->len; i++)
        if (!collect(files, entries->pdata[i], depth + 1, error))
            return false;
    return depth > 0 || files->len > before ||
           pf_refuse(error, pf_place(path, 0), "this folder holds no .csv file");
}

/** Adds a parameter for each file, once however often it is named, and counts their players. */
static bool add_logs(GPtrArray *sets, char *const *paths, PfInputs *inputs, PfLogOptions options,
                     guint *players, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (; *paths != NULL; paths++)
        if (!collect(files, *paths, 0, error))
            return false;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < files->len; i++) {
        g_autoptr(GPtrArray) logs = g_ptr_array_new_with_free_func(pf_log_free);
        const PfInput *file = pf_inputs_open(inputs, PF_NOWHERE, files->pdata[i], error);
        if (file == NULL || !pf_logs_read(file, options, logs, error))
            return false;
        if (!g_hash_table_add(seen, (void *)file))
            continue;
        *players += logs->len;
        g_ptr_array_add(
            sets, g_strdup_printf("logs.%u=%s", g_hash_table_size(seen), (char *)files->pdata[i]));
    }
    return true;
}

/** Enough to count sessions, which the unit of time can split. Compiling then checks the logs. */
static PfLogOptions counting_options(char *const *settings)
{
    PfLogOptions options = {.is_stored = true};
    for (; settings != NULL && *settings != NULL; settings++) {
        g_auto(GStrv) parts = g_strsplit(*settings, "=", 2);
        if (g_strv_length(parts) == 2 && g_str_equal(g_strstrip(parts[0]), "time_unit"))
            options.time_unit =
                pf_clock_units[MAX(pf_name_index(g_strstrip(parts[1]), pf_clock_unit_names), 0)];
    }
    return options;
}

PfCompiled *pf_import_compile(char *const *paths, const char *level, char *const *settings,
                              GError **error)
{
    static const char JOB[] = "model: logs\nkeep_runs: true\n";
    g_autoptr(PfInputs) inputs = pf_inputs_new_recording();
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func(g_free);
    guint players = 0;
    if (!add_logs(sets, paths, inputs, counting_options(settings), &players, error))
        return NULL;
    if (level != NULL)
        g_ptr_array_add(sets, g_strconcat("level.map=", level, NULL));
    for (; settings != NULL && *settings != NULL; settings++) {
        const bool is_whole = g_regex_match_simple(
            "^(level\\.|grid\\.|(scale|visit_radius|time_unit|up) *=)", *settings, G_REGEX_RAW, 0);
        g_ptr_array_add(sets, g_strconcat(is_whole ? "" : "level.", *settings, NULL));
    }
    g_ptr_array_add(sets, NULL);

    g_autofree char *runs = g_strdup_printf("%u", players);
    g_autoptr(GBytes) text = g_bytes_new_static(JOB, strlen(JOB));
    const PfOverrides overrides = {.sets = (char **)sets->pdata, .runs = runs};
    g_autoptr(PfNode) job = pf_job_file_parse(text, "import", &overrides, error);
    return job != NULL
               ? pf_compile(job, inputs, (const PfModel *const[]){&pf_logs_model, NULL}, error)
               : NULL;
}
