#include "web/report/notes.h"

#include "common/base/atomic_file.h"
#include "web/report/parts.h"

static char *notes_path(const PfReport *report)
{
    return pf_report_beside(report->result->path, "-notes.json");
}

/** A file that is not there yet is empty. */
static char *read_notes(const char *path, GError **error)
{
    char *text = NULL;
    g_autoptr(GError) failure = NULL;
    if (g_file_get_contents(path, &text, NULL, &failure))
        return text;
    if (g_error_matches(failure, G_FILE_ERROR, G_FILE_ERROR_NOENT))
        return g_strdup("");
    pf_fail(error, "%s", failure->message);
    return NULL;
}

bool pf_notes_read(void *report, PfWebCall *call, GError **error)
{
    g_autofree char *path = notes_path(report);
    char *text = read_notes(path, error);
    return text != NULL &&
           pf_web_reply(call, "text/plain; charset=utf-8", g_bytes_new_take(text, strlen(text)));
}

bool pf_notes_write(void *report, PfWebCall *call, GError **error)
{
    json_auto_t *body = pf_web_body_json(call, error);
    const char *before, *after;
    if (body == NULL)
        return false;
    if (json_unpack(body, "{s:s,s:s}", "before", &before, "after", &after) != 0)
        return pf_refuse(error, PF_NOWHERE, "give the notes before and after the change");
    g_autofree char *path = notes_path(report);
    g_autofree char *stored = read_notes(path, error);
    if (stored == NULL)
        return false;
    if (!g_str_equal(stored, before))
        return pf_web_reply_json(call, json_false());
    return pf_file_write(path, &pf_saved_file, after, strlen(after), error) &&
           pf_web_reply_json(call, json_true());
}
