#include "models/dungeon/tools/designer/designer.h"

#include "analysis/json.h"
#include "models/dungeon/sim/formats/files.h"
#include "models/dungeon/tools/designer/edits.h"
#include "models/dungeon/tools/designer/folder.h"
#include "models/dungeon/tools/designer/inspect.h"
#include "models/dungeon/tools/designer/latest_request.h"
#include "models/dungeon/tools/designer/playtest/job.h"
#include "models/dungeon/tools/designer/playtest/playtest.h"
#include "models/dungeon/tools/designer/request.h"
#include "models/dungeon/tools/designer/saved_rooms.h"
#include "models/dungeon/tools/designer/suggestions.h"
#include "models/dungeon/tools/room/json.h"
#include "web/page/page.h"
#include "web/server/server.h"

enum { MAX_BODY = 8 << 20, MAX_SUBJECTS = 1000, PATIENCE_SECONDS = 3, STATUS_CONFLICT = 409 };

typedef struct {
    /* The first is the command line's. They are only ever added to, so any thread may read them. */
    PfDesignDocument *subjects[MAX_SUBJECTS];
    gint n_subjects;
    char **shared_settings; /* Those that are not about one level. */
    PfRemote *remote;
    PfFindingsRequest findings; /* Those of the playtests. */
    PfLatestRequest suggestions, playtests;
} Designer;

typedef struct {
    Designer *designer;
    PfWebCall *call;
    const json_t *body;
    const PfDesignDocument *design;
} Request;

static json_t *conflict(const Request *request, const char *file)
{
    pf_web_set_status(request->call, STATUS_CONFLICT);
    return pf_json_text(file);
}

static PfDungeon *drawing_of(const Request *request, GError **error)
{
    return pf_dungeon_from_json(json_object_get(request->body, "document"), "the drawing", error);
}

/** Returns the subject's number, or -1. */
static int admit(Designer *designer, const char *path, GError **error)
{
    for (int i = 0; i < designer->n_subjects; i++)
        if (*path == '\0' || g_str_equal(designer->subjects[i]->source, path))
            return i;
    if (designer->n_subjects == MAX_SUBJECTS) {
        pf_refuse(error, PF_NOWHERE, "%d files have been opened; start again", MAX_SUBJECTS);
        return -1;
    }
    const PfDesignDocumentChoice choice = {path, designer->shared_settings, .is_confined = true};
    PfDesignDocument *design = pf_design_document_new(&choice, error);
    designer->subjects[designer->n_subjects] = design;
    return design != NULL ? g_atomic_int_add(&designer->n_subjects, 1) : -1;
}

static json_t *open_file(const Request *request, GError **error)
{
    const int number = admit(request->designer, pf_asked_text(request->body, "name"), error);
    if (number < 0)
        return NULL;
    json_t *state = pf_design_document_load(request->designer->subjects[number],
                                            pf_asked_flag(request->body, "resume"), error);
    json_object_set_new(state, "subject", json_integer(number));
    return state;
}

static json_t *list_files(const Request *request G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    return pf_folder_levels();
}

static json_t *save(const Request *request, GError **error)
{
    g_autofree char *found = pf_design_document_revision(request->design);
    if (!g_str_equal(found, pf_asked_text(request->body, "revision")))
        return conflict(request, request->design->file);
    if (!pf_design_document_save(request->design, json_object_get(request->body, "document"),
                                 error))
        return NULL;
    return pf_design_document_load(request->design, true, error);
}

static bool export_job(const Request *request, const char *name, GError **error)
{
    if (strchr(name, '/') != NULL || !g_str_has_suffix(name, ".yaml"))
        return pf_refuse(error, PF_NOWHERE, "a job's name ends in .yaml, and has no folder");
    g_autofree char *text = pf_playtest_sweep(request->design, request->body, error);
    return text != NULL && pf_folder_write(name, text, error);
}

static json_t *export_file(const Request *request, GError **error)
{
    const char *name = pf_asked_text(request->body, "name");
    if (!pf_folder_check(name, error))
        return NULL;
    if (g_file_test(name, G_FILE_TEST_EXISTS) && !pf_asked_flag(request->body, "overwrite"))
        return conflict(request, name);
    if (pf_asked_flag(request->body, "job"))
        return export_job(request, name, error) ? json_object() : NULL;
    g_autoptr(PfDungeon) dungeon = drawing_of(request, error);
    g_autofree char *losses = NULL;
    if (dungeon == NULL || !pf_dungeon_save(dungeon, name, &pf_saved_file, &losses, error))
        return NULL;
    return json_pack("{s:s?}", "losses", losses);
}

static json_t *use_saved_rooms(const Request *request, GError **error)
{
    return pf_design_saved_rooms(request->body, error);
}

static json_t *edit(const Request *request, GError **error)
{
    g_autoptr(PfDungeon) dungeon = drawing_of(request, error);
    return dungeon != NULL && pf_design_edit(dungeon, request->body, error)
               ? pf_dungeon_json(dungeon)
               : NULL;
}

static json_t *inspect(const Request *request, GError **error)
{
    g_autoptr(PfDungeon) dungeon = drawing_of(request, error);
    return dungeon != NULL ? pf_design_inspect(dungeon) : NULL;
}

static int tab_of(const Request *request)
{
    return pf_asked_number(request->body, "tab", 0, INT32_MAX);
}

/** Cancelled work answers null. */
static json_t *leave(PfLatestRequest *latest, PfTabRequest *work, json_t *answer, GError **error)
{
    pf_latest_request_leave(latest, work);
    if (answer != NULL || !g_atomic_int_get(&work->cancelled))
        return answer;
    g_clear_error(error);
    return json_null();
}

static json_t *suggest(const Request *request, GError **error)
{
    PfTabRequest work = {.tab = tab_of(request)};
    pf_latest_request_enter(&request->designer->suggestions, &work);
    json_t *answer = pf_design_suggest(request->body, &work.cancelled, error);
    return leave(&request->designer->suggestions, &work, answer, error);
}

static json_t *playtest(const Request *request, GError **error)
{
    PfTabRequest work = {.tab = tab_of(request)};
    pf_latest_request_enter(&request->designer->playtests, &work);
    json_t *answer = pf_playtest(request->design, request->body, request->designer->remote,
                                 &request->designer->findings, &work.cancelled, error);
    return leave(&request->designer->playtests, &work, answer, error);
}

static json_t *stop_playtest(const Request *request, GError **error G_GNUC_UNUSED)
{
    pf_latest_request_clear(&request->designer->playtests, tab_of(request));
    return json_null();
}

static json_t *replay(const Request *request, GError **error)
{
    return pf_playtest_replay(request->design, request->body, error);
}

static bool answer(Designer *designer, PfWebCall *call,
                   json_t *(*handle)(const Request *, GError **), GError **error)
{
    json_auto_t *body = pf_web_body_json(call, error);
    if (body == NULL)
        return false;
    const int number = pf_asked_number(body, "subject", -1, MAX_SUBJECTS);
    const char *source = pf_asked_text(body, "source"); /* A restart numbers the files anew. */
    if (number < 0 || number >= g_atomic_int_get(&designer->n_subjects) ||
        (*source != '\0' && !g_str_equal(source, designer->subjects[number]->source)))
        return pf_refuse(error, PF_NOWHERE, "that file is not open");
    json_t *reply = handle(&(Request){designer, call, body, designer->subjects[number]}, error);
    return reply != NULL && pf_web_reply_json(call, reply);
}

#define JSON_ROUTE(handle)                                                       \
    static bool answer_##handle(void *designer, PfWebCall *call, GError **error) \
    {                                                                            \
        return answer(designer, call, handle, error);                            \
    }

JSON_ROUTE(open_file)
JSON_ROUTE(list_files)
JSON_ROUTE(save)
JSON_ROUTE(export_file)
JSON_ROUTE(use_saved_rooms)
JSON_ROUTE(edit)
JSON_ROUTE(inspect)
JSON_ROUTE(suggest)
JSON_ROUTE(playtest)
JSON_ROUTE(stop_playtest)
JSON_ROUTE(replay)

static bool answer_page(void *designer G_GNUC_UNUSED, PfWebCall *call, GError **error G_GNUC_UNUSED)
{
    json_auto_t *controls = pf_design_controls();
    static const char *const modules[] = {"models/dungeon/page/designer/main.js", NULL};
    return pf_web_reply(call, PF_PAGE_TYPE, pf_page_new(modules, "playfarm design", controls));
}

/* Only those that touch the user's files take turns. */
static const PfWebRoute ROUTES[] = {
    {"GET", "", answer_page, 0, true},
    {"POST", "open", answer_open_file, MAX_BODY, false},
    {"POST", "files", answer_list_files, MAX_BODY, false},
    {"POST", "save", answer_save, MAX_BODY, false},
    {"POST", "export", answer_export_file, MAX_BODY, false},
    {"POST", "saved", answer_use_saved_rooms, MAX_BODY, false},
    {"POST", "edit", answer_edit, MAX_BODY, true},
    {"POST", "inspect", answer_inspect, MAX_BODY, true},
    {"POST", "suggest", answer_suggest, MAX_BODY, true},
    {"POST", "playtest", answer_playtest, MAX_BODY, true},
    {"POST", "stop", answer_stop_playtest, MAX_BODY, true},
    {"POST", "replay", answer_replay, MAX_BODY, true},
    {0},
};

static char **settings_for_any_level(char *const *settings)
{
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (; settings != NULL && *settings != NULL; settings++)
        if (!g_str_has_prefix(*settings, "level."))
            g_strv_builder_add(kept, *settings);
    return g_strv_builder_end(kept);
}

static bool serve(Designer *designer, const PfLinkOptions *link, FILE *out, GError **error)
{
    if (link->address != NULL &&
        (designer->remote = pf_remote_new(link, PATIENCE_SECONDS, error)) == NULL)
        return false;
    g_autoptr(PfWebServer) server = pf_web_server_start("design", ROUTES, designer, error);
    if (server == NULL)
        return false;
    pf_web_server_attend(server, out);
    pf_latest_request_clear(&designer->suggestions, PF_EVERY_TAB);
    pf_latest_request_clear(&designer->playtests, PF_EVERY_TAB);
    return true;
}

bool pf_design(const PfDesignDocumentChoice *choice, const PfLinkOptions *link,
               const PfToolCall *call, GError **error)
{
    const PfModelTools *explore = pf_tools_of(call->tools, "explore");
    g_auto(GStrv) shared = settings_for_any_level(choice->settings);
    Designer designer = {.subjects = {pf_design_document_new(choice, error)},
                         .n_subjects = 1,
                         .shared_settings = shared,
                         .findings = {.model = explore->model, .examiner = explore->findings}};
    const bool has_served =
        designer.subjects[0] != NULL && serve(&designer, link, call->out, error);
    pf_remote_free(designer.remote);
    for (int i = 0; i < designer.n_subjects; i++)
        pf_design_document_free(designer.subjects[i]);
    return has_served;
}
