#include "models/logs/sim/formats.h"

PfLog *pf_log_new(const char *player, const char *file)
{
    PfLog *log = g_new0(PfLog, 1);
    log->player = g_strdup(player);
    log->file = file;
    log->entries = g_array_new(false, false, sizeof(PfLogEntry));
    return log;
}

void pf_log_free(void *data)
{
    PfLog *log = data;
    g_free(log->player);
    g_array_unref(log->entries);
    g_free(log);
}

static int compare_entries(const void *first, const void *second)
{
    const PfLogEntry *a = first, *b = second;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time)
                              : (a->line > b->line) - (a->line < b->line);
}

void pf_log_sort(PfLog *log)
{
    g_array_sort(log->entries, compare_entries);
}

static bool has_position(const PfLog *log)
{
    for (guint i = 0; i < log->entries->len; i++)
        if (pf_log_entry(log, i)->entity == NULL)
            return true;
    return false;
}

bool pf_logs_read(const PfInput *file, PfLogOptions options, GPtrArray *logs, GError **error)
{
    size_t length;
    const char *bytes = pf_file_text(file->bytes, file->path, &length, error);
    if (bytes == NULL)
        return false;
    g_autofree char *text = g_strndup(bytes, length);
    const char separator = pf_pathos_log_separator(text);
    const guint first = logs->len;
    if (separator != 0 ? !pf_read_pathos_log(file, text, separator, logs, error)
                       : !pf_read_position_sheet(file, options, logs, error))
        return false;
    for (guint i = first; i < logs->len; i++)
        pf_log_sort(logs->pdata[i]);
    return (logs->len > first && has_position(logs->pdata[first])) ||
           pf_refuse(error, pf_place(file->path, 0), "the log holds no positions");
}
