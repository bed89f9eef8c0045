#include "models/dungeon/sim/formats/formats.h"

#include "common/base/atomic_file.h"
#include "common/base/suggest.h"

typedef enum { OURS, EDDY_TEXT, EDDY_XML, TILED, LETTERS, UNKNOWN } Kind;

static Kind kind_of(const PfInput *file)
{
    static const char *const patterns[] = {
        [OURS] = "(?i)(^|[\\n{,])\\s*\"?rooms\"?\\s*:",
        [EDDY_TEXT] = "^\\s*[0-9]",
        [EDDY_XML] = "^\\s*<(?s:.*?<)?(Room|Dungeon)[\\s>]",
        [TILED] = "^\\s*(<|\\{(?s:.*)\"layers\")",
        [LETTERS] = ("(?i)^\\s*[" PF_ROOM_TILE_LETTERS "]{3,}\\s"),
    };
    static const Kind order[] = {EDDY_XML, TILED, OURS, EDDY_TEXT, LETTERS};
    size_t length;
    const char *text = pf_file_text(file->bytes, file->path, &length, NULL);
    g_autofree char *head = text == NULL ? g_strdup("") : g_strndup(text, MIN(length, 4096));
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++)
        if (g_regex_match_simple(patterns[order[i]], head, G_REGEX_RAW, 0))
            return order[i];
    return UNKNOWN;
}

static bool has_ending(const char *path, const char *ending)
{
    return g_ascii_strcasecmp(strrchr(path, '.') ?: "", ending) == 0;
}

bool pf_is_dungeon_file(const PfInput *file)
{
    if (has_ending(file->path, ".dungeon") || has_ending(file->path, ".yaml"))
        return true;
    const Kind kind = kind_of(file);
    if (kind == EDDY_TEXT)
        return has_ending(file->path, ".map") ||
               g_regex_match_simple("(^|/)run_[^/]*_map_[^/]*$", file->path, G_REGEX_RAW, 0);
    return kind == EDDY_XML;
}

PfDungeon *pf_dungeon_read(const PfInput *file, PfInputs *inputs, GError **error)
{
    const Kind kind = kind_of(file);
    if (kind == TILED || has_ending(file->path, ".tmj"))
        return pf_read_tiled_dungeon(file, inputs, error);
    if (g_bytes_get_size(file->bytes) > PF_DUNGEON_MAX_BYTES) {
        pf_refuse(error, pf_place(file->path, 0), "a dungeon's file has at most %d MB",
                  PF_DUNGEON_MAX_BYTES >> 20);
        return NULL;
    }
    if (kind == EDDY_XML)
        return pf_read_eddy_xml(file, inputs, error);
    if (kind == LETTERS && has_ending(file->path, ".txt"))
        return pf_read_room_letters(file, error);
    if (kind == EDDY_TEXT ||
        (kind >= LETTERS && (has_ending(file->path, ".map") || has_ending(file->path, ".txt"))))
        return pf_read_eddy_text(file, error);
    return pf_dungeon_parse(file->bytes, file->path, error);
}

PfDungeon *pf_dungeon_load(const char *path, GError **error)
{
    g_autoptr(PfInputs) inputs = pf_inputs_new_recording();
    const PfInput *file = pf_inputs_open(inputs, PF_NOWHERE, path, error);
    return file == NULL ? NULL : pf_dungeon_read(file, inputs, error);
}

GArray *pf_grid_rows(char *text, PfPlace first)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(PfDungeonGridRow));
    for (PfPlace place = first; *text != '\0'; place.line++) {
        char *end = text + strcspn(text, "\r\n");
        char *next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
        *end = '\0';
        const PfDungeonGridRow row = {g_strstrip(text), place};
        if (*row.text != '\0')
            g_array_append_val(rows, row);
        text = next;
    }
    return rows;
}

bool pf_grid_check(const GArray *rows, const char *letters, const char *legend, PfPlace place,
                   GError **error)
{
    if (rows->len == 0)
        return pf_refuse(error, place, "there are no tiles");
    const size_t width = strlen(g_array_index(rows, PfDungeonGridRow, 0).text);
    for (guint i = 0; i < rows->len; i++) {
        const PfDungeonGridRow *row = &g_array_index(rows, PfDungeonGridRow, i);
        const char *end = row->text + strspn(row->text, letters);
        if (*end != '\0')
            return pf_refuse(error, row->place, "unknown tile '%.*s' at character %td; %s",
                             (int)(g_utf8_next_char(end) - end), g_ascii_iscntrl(*end) ? "?" : end,
                             end - row->text + 1, legend);
        if (strlen(row->text) != width)
            return pf_refuse(error, row->place,
                             "the grid is ragged: this line has %zu tiles, but "
                             "the first has %zu",
                             strlen(row->text), width);
    }
    return true;
}

void pf_output_lose(PfDungeonOutput *output, bool is_lost, const char *what)
{
    if (is_lost && !g_ptr_array_find_with_equal_func(output->losses, what, g_str_equal, NULL))
        g_ptr_array_add(output->losses, (char *)what);
}

static bool write_ours(const PfDungeon *dungeon, PfDungeonOutput *output,
                       GError **error G_GNUC_UNUSED)
{
    g_autofree char *text = pf_dungeon_format(dungeon);
    g_string_append(output->text, text);
    return true;
}

typedef bool (*Writer)(const PfDungeon *dungeon, PfDungeonOutput *output, GError **error);

static Writer writer_for(const char *path, GError **error)
{
    static const struct {
        const char *ending;
        Writer write;
    } writers[] = {
        {".dungeon", write_ours},     {".yaml", write_ours},       {".map", pf_write_eddy_text},
        {".txt", pf_write_eddy_text}, {".xml", pf_write_eddy_xml}, {".tmx", pf_write_tmx},
        {".tmj", pf_write_tmj},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(writers); i++)
        if (has_ending(path, writers[i].ending))
            return writers[i].write;
    pf_refuse(error, pf_place(path, 0),
              "the ending names the format: .dungeon for playfarm's own, "
              ".map or .xml for Eddy's, .tmx or .tmj for Tiled's");
    return NULL;
}

bool pf_dungeon_check_name(const char *path, GError **error)
{
    return writer_for(path, error) != NULL;
}

/* Files that go with the output, such as its tile sheet, stay as the user left them. */
static bool write_output(const PfDungeonOutput *output, const PfOutputKind *kind, GError **error)
{
    if (!pf_file_write(output->path, kind, output->text->str, output->text->len, error))
        return false;
    g_autofree char *folder = g_path_get_dirname(output->path);
    GHashTableIter others;
    void *name, *bytes;
    for (g_hash_table_iter_init(&others, output->others);
         g_hash_table_iter_next(&others, &name, &bytes);) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS) &&
            !pf_file_write(path, kind, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                           error))
            return false;
    }
    return true;
}

bool pf_dungeon_save(const PfDungeon *dungeon, const char *path, const PfOutputKind *kind,
                     char **losses, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GHashTable) others =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    PfDungeonOutput output = {path, text, others, lost};
    const Writer write = writer_for(path, error);
    bool has_entities = false;
    for (int i = 0; i < pf_dungeon_size(dungeon); i++)
        has_entities |= pf_dungeon_room(dungeon, i)->n_entities > 0;
    if (write != writer_for(".dungeon", NULL)) {
        pf_output_lose(&output, has_entities, "entities");
        pf_output_lose(&output, dungeon->waiting_links->len > 0, "disabled rooms' links");
    }
    if (write == NULL || !write(dungeon, &output, error) || !write_output(&output, kind, error))
        return false;
    if (losses != NULL)
        *losses = lost->len == 0 ? NULL : g_strjoinv(", ", (char **)pf_name_list(lost));
    return true;
}
