#include "models/dungeon/tools/designer/document.h"

#include "analysis/json.h"
#include "models/dungeon/sim/formats/comments.h"
#include "models/dungeon/sim/formats/files.h"
#include "models/dungeon/tools/designer/entities.h"
#include "models/dungeon/tools/designer/folder.h"
#include "models/dungeon/tools/room/json.h"

#include <sys/stat.h>

enum { NEW_GRID_SIDE = 3 };

static GMutex shown_mutex;

static bool exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static char *with_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    const size_t stem = dot != NULL && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path);
    return g_strdup_printf("%.*s%s", (int)stem, path, ending);
}

static char *untitled(void)
{
    char *name = g_strdup("untitled.dungeon");
    for (int i = 2; exists(name); i++) {
        g_free(name);
        name = g_strdup_printf("untitled-%d.dungeon", i);
    }
    return name;
}

static bool read_settings(char *const *settings, json_t *params, GError **error)
{
    for (; settings != NULL && *settings != NULL; settings++) {
        const char *sign = strchr(*settings, '=');
        if (sign == NULL || !g_utf8_validate(*settings, -1, NULL))
            return pf_refuse(error, pf_place("--set", 0),
                             "'%s' must be PATH=VALUE, as in level.walls.layer=Collision",
                             *settings);
        sign += sign[1] == '=';
        json_object_setn_new(params, *settings, (size_t)(sign - *settings), json_string(sign + 1));
    }
    return true;
}

/** A Tiled map is a dungeon only if it can be read as one. */
static bool tell_kind(PfDesignDocument *design, PfInputs *inputs, GError **error)
{
    if (g_str_has_suffix(design->source, ".dungeon") && !exists(design->source))
        return true;
    const PfInput *file = pf_inputs_open(inputs, PF_NOWHERE, design->source, error);
    if (file == NULL || design->is_map || pf_is_dungeon_file(file))
        return file != NULL;
    const bool is_tiled = g_regex_match_simple("\\.tm[xj]$", file->path, G_REGEX_CASELESS, 0);
    g_autoptr(PfDungeon) dungeon = is_tiled ? pf_dungeon_read(file, inputs, NULL) : NULL;
    design->is_map = dungeon == NULL;
    return true;
}

/** A map's own entities, and the settings that place them, give way to the table in @file. */
static json_t *params_for(const PfDesignDocument *design, const char *file)
{
    json_t *params = json_deep_copy(design->params), *value;
    json_object_set_new(params, "level.map", json_string(design->is_map ? design->source : file));
    if (!design->is_map)
        return params;
    const char *path;
    void *next;
    json_object_foreach_safe(params, next, path,
                             value) if (g_str_has_prefix(path, "level.types.") ||
                                        g_str_has_prefix(path, "level.start."))
        json_object_del(params, path);
    json_object_set_new(params, "level.entities", json_string(file));
    json_object_set_new(params, "level.map_entities", json_string("false"));
    return params;
}

json_t *pf_design_document_params(const PfDesignDocument *design)
{
    return params_for(design, design->file);
}

static json_t *load_map(const PfDesignDocument *design, bool resumes, PfInputs *inputs,
                        GError **error)
{
    json_auto_t *params =
        resumes ? pf_design_document_params(design) : json_deep_copy(design->params);
    json_object_set_new(params, "level.map", json_string(design->source));
    PfLevel *level = NULL;
    json_t *state = pf_design_level(params, inputs, &level, error);
    if (level != NULL) {
        G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shown_mutex);
        g_ptr_array_set_size(design->shown, 0);
        g_ptr_array_add(design->shown, level);
    }
    json_object_set(state, "document", json_object_get(state, "entities"));
    json_object_del(state, "entities");
    return state;
}

static json_t *load_dungeon(const char *path, PfInputs *inputs, GError **error)
{
    g_autoptr(PfDungeon) dungeon = NULL;
    if (exists(path)) {
        const PfInput *file = pf_inputs_open(inputs, PF_NOWHERE, path, error);
        dungeon = file != NULL ? pf_dungeon_read(file, inputs, error) : NULL;
    } else {
        dungeon = pf_dungeon_new_grid(NEW_GRID_SIDE, NEW_GRID_SIDE, PF_ROOM_USUAL_SIDE,
                                      PF_ROOM_USUAL_SIDE);
    }
    return dungeon != NULL ? json_pack("{s:o}", "document", pf_dungeon_json(dungeon)) : NULL;
}

/** Saved edits are taken up again, unless another program has written their dungeon since. */
static bool resumes_edits(const PfDesignDocument *design)
{
    struct stat own, source;
    return stat(design->file, &own) == 0 && (design->is_map || stat(design->source, &source) != 0 ||
                                             own.st_mtime >= source.st_mtime);
}

static json_t *load(const PfDesignDocument *design, bool must_resume, PfInputs *inputs,
                    GError **error)
{
    const bool resumes = must_resume ? exists(design->file) : resumes_edits(design);
    g_autofree char *revision = resumes ? pf_design_document_revision(design) : g_strdup("");
    json_t *state = design->is_map
                        ? load_map(design, resumes, inputs, error)
                        : load_dungeon(resumes ? design->file : design->source, inputs, error);
    json_object_set_new(state, "source", pf_json_text(design->source));
    json_object_set_new(state, "file", pf_json_text(design->file));
    json_object_set_new(state, "revision", json_string(revision));
    return state;
}

json_t *pf_design_document_load(const PfDesignDocument *design, bool must_resume, GError **error)
{
    g_autoptr(PfInputs) inputs = pf_inputs_new_recording();
    return load(design, must_resume, inputs, error);
}

PfDesignDocument *pf_design_document_new(const PfDesignDocumentChoice *choice, GError **error)
{
    g_autoptr(PfDesignDocument) design = g_new(PfDesignDocument, 1);
    *design = (PfDesignDocument){choice->path != NULL ? g_strdup(choice->path) : untitled(), NULL,
                                 choice->as_map, json_object(),
                                 g_ptr_array_new_with_free_func((GDestroyNotify)pf_level_free)};
    g_autoptr(PfInputs) inputs = pf_inputs_new_recording();
    if (!g_utf8_validate(design->source, -1, NULL)) {
        pf_refuse(error, PF_NOWHERE, "the file's name must be UTF-8");
        return NULL;
    }
    if ((choice->is_confined && !pf_folder_check(design->source, error)) ||
        !read_settings(choice->settings, design->params, error) ||
        !tell_kind(design, inputs, error))
        return NULL;
    design->file = with_ending(design->source, design->is_map ? ".entities.csv" : ".dungeon");
    g_autoptr(GError) failure = NULL;
    json_auto_t *state = load(design, false, inputs, &failure);
    if (choice->is_confined &&
        (!pf_folder_check(design->file, error) || !pf_folder_check_inputs(inputs, error)))
        return NULL;
    if (state == NULL) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    return g_steal_pointer(&design);
}

void pf_design_document_free(PfDesignDocument *design)
{
    if (design == NULL)
        return;
    g_free(design->source);
    g_free(design->file);
    json_decref(design->params);
    g_ptr_array_unref(design->shown);
    g_free(design);
}

char *pf_design_document_revision(const PfDesignDocument *design)
{
    g_autoptr(GBytes) bytes = pf_file_read(design->file, PF_NOWHERE, NULL);
    return bytes != NULL ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : g_strdup("");
}

static char *text_for(const PfDesignDocument *design, const json_t *document, GError **error)
{
    if (!design->is_map) {
        g_autoptr(PfDungeon) dungeon = pf_dungeon_from_json(document, "the drawing", error);
        return dungeon != NULL ? pf_dungeon_format(dungeon) : NULL;
    }
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shown_mutex);
    json_auto_t *rows = design->shown != NULL
                            ? pf_entity_table_placed(design->shown->pdata[0], document)
                            : json_deep_copy(document);
    char *text = json_is_array(rows) ? pf_entity_table_text(rows) : NULL;
    if (text == NULL)
        pf_refuse(error, PF_NOWHERE, "the entities must be a table of at most %d columns",
                  PF_ENTITY_TABLE_MAX_COLUMNS);
    return text;
}

static json_t *stage_text(const PfDesignDocument *design, const char *text, PfInputs *inputs)
{
    const char *name = design->is_map ? "drawing.entities.csv" : "drawing.dungeon";
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    pf_inputs_add(inputs, name, bytes);
    return params_for(design, name);
}

json_t *pf_design_document_stage(const PfDesignDocument *design, const json_t *document,
                                 PfInputs *inputs, GError **error)
{
    g_autofree char *text = text_for(design, document, error);
    return text != NULL ? stage_text(design, text, inputs) : NULL;
}

static bool check_entities(const PfDesignDocument *design, const char *text, GError **error)
{
    g_autoptr(PfInputs) inputs = pf_inputs_new_recording();
    json_auto_t *params = stage_text(design, text, inputs);
    json_auto_t *parsed = pf_design_level(params, inputs, NULL, error);
    return parsed != NULL;
}

bool pf_design_document_save(const PfDesignDocument *design, const json_t *document, GError **error)
{
    g_autofree char *text = text_for(design, document, error), *old = NULL;
    if (text == NULL || (design->is_map && !check_entities(design, text, error)))
        return false;
    const bool has_old = !design->is_map && g_file_get_contents(design->file, &old, NULL, NULL) &&
                         g_utf8_validate(old, -1, NULL);
    g_autofree char *commented = has_old ? pf_carry_comments(old, text) : NULL;
    return pf_folder_write(design->file, commented ?: text, error);
}
