#include "common/input/inputs.h"

#include "common/base/folder.h"

#include <errno.h>
#include <sys/stat.h>

enum { END_OF_DOS_FILE = '\x1A' }; /* What `copy a+b` leaves behind. */

struct PfInputs {
    bool sealed;
    GHashTable *by_name; /* Owns the inputs. */
    GHashTable *by_path;
    GPtrArray *log;
    GHashTable *folders; /* From the path of each that was recorded, to its name. */
};

static void free_input(void *data)
{
    PfInput *input = data;
    g_bytes_unref(input->bytes);
    g_free((char *)input->name);
    g_free(input);
}

PfInputs *pf_inputs_new_recording(void)
{
    PfInputs *inputs = g_new0(PfInputs, 1);
    inputs->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_input);
    inputs->by_path = g_hash_table_new(g_str_hash, g_str_equal);
    inputs->folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return inputs;
}

PfInputs *pf_inputs_new_sealed(void)
{
    PfInputs *inputs = pf_inputs_new_recording();
    inputs->sealed = true;
    return inputs;
}

bool pf_inputs_are_sealed(const PfInputs *inputs)
{
    return inputs->sealed;
}

void pf_inputs_free(PfInputs *inputs)
{
    if (inputs == NULL)
        return;
    g_hash_table_unref(inputs->folders);
    g_hash_table_unref(inputs->by_path);
    g_hash_table_unref(inputs->by_name);
    g_free(inputs);
}

/* Two paths may lead to one name; the first one's bytes stay. */
static const PfInput *record(PfInputs *inputs, const char *name, const char *path, GBytes *bytes)
{
    PfInput *input = g_hash_table_lookup(inputs->by_name, name);
    if (input == NULL) {
        input = g_new(PfInput, 1);
        *input = (PfInput){g_strdup(name), g_intern_string(path), g_bytes_ref(bytes)};
        g_hash_table_insert(inputs->by_name, (char *)input->name, input);
    }
    g_hash_table_insert(inputs->by_path, (char *)g_intern_string(path), input);
    return input;
}

void pf_inputs_add(PfInputs *inputs, const char *name, GBytes *bytes)
{
    record(inputs, name, name, bytes);
}

static char *beside(const char *file, const char *reference)
{
    const char *slash = file == NULL ? NULL : strrchr(file, '/');
    if (slash == NULL || g_path_is_absolute(reference))
        return g_strdup(reference);
    return g_strdup_printf("%.*s/%s", (int)(slash - file), file, reference);
}

/* Drops "." and folds "a/..", without looking at the disk. The result is relative. */
static char *normalized(const char *path)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    g_autofree char **kept = g_new0(char *, g_strv_length(parts) + 1);
    size_t count = 0;
    for (char **part = parts; *part != NULL; part++) {
        if (g_str_equal(*part, "..") && count > 0 && !g_str_equal(kept[count - 1], ".."))
            kept[--count] = NULL;
        else if (**part != '\0' && !g_str_equal(*part, "."))
            kept[count++] = *part;
    }
    return g_strjoinv("/", kept);
}

/* A file's name is the path from the job to it, through the files that refer to it. */
static char *full_name(const PfInputs *inputs, PfPlace from, const char *reference)
{
    const PfInput *referrer =
        from.file == NULL ? NULL : g_hash_table_lookup(inputs->by_path, from.file);
    g_autofree char *joined = beside(referrer == NULL ? NULL : referrer->name, reference);
    return normalized(joined);
}

/* Absolute paths stay out of results, so such a file goes by its shortest free ending. */
static const char *shortest_free_ending(const PfInputs *inputs, const char *name)
{
    for (size_t i = strlen(name); i > 0; i--)
        if (name[i - 1] == '/' && !g_hash_table_contains(inputs->by_name, name + i))
            return name + i;
    return name;
}

static const PfInput *longest_known_ending(const PfInputs *inputs, const char *name)
{
    const PfInput *input = g_hash_table_lookup(inputs->by_name, name);
    for (const char *slash = name; input == NULL && (slash = strchr(slash, '/')) != NULL;)
        input = g_hash_table_lookup(inputs->by_name, ++slash);
    return input;
}

static const PfInput *look_up(const PfInputs *inputs, PfPlace from, const char *reference)
{
    if (!inputs->sealed) {
        g_autofree char *path = beside(from.file, reference);
        return g_hash_table_lookup(inputs->by_path, path);
    }
    g_autofree char *name = full_name(inputs, from, reference);
    return g_path_is_absolute(reference) ? longest_known_ending(inputs, name)
                                         : g_hash_table_lookup(inputs->by_name, name);
}

void pf_inputs_log_reads(PfInputs *inputs, GPtrArray *log)
{
    inputs->log = log;
}

const PfInput *pf_inputs_find(const PfInputs *inputs, PfPlace from, const char *reference)
{
    const PfInput *input = look_up(inputs, from, reference);
    if (input != NULL && inputs->log != NULL)
        g_ptr_array_add(inputs->log, (void *)input);
    return input;
}

const PfInput *pf_inputs_open(PfInputs *inputs, PfPlace from, const char *reference, GError **error)
{
    const PfInput *known = pf_inputs_find(inputs, from, reference);
    if (known != NULL)
        return known;
    if (inputs->sealed) {
        pf_refuse(error, from, "'%s' is not among the job's files", reference);
        return NULL;
    }

    g_autofree char *path = beside(from.file, reference);
    g_autoptr(GBytes) bytes = pf_file_read(path, from, error);
    return bytes != NULL ? pf_inputs_put(inputs, from, reference, bytes, error) : NULL;
}

char *pf_input_path(PfPlace from, const char *reference)
{
    return beside(from.file, reference);
}

const PfInput *pf_inputs_put(PfInputs *inputs, PfPlace from, const char *reference, GBytes *bytes,
                             GError **error)
{
    g_autofree char *path = beside(from.file, reference);
    g_autofree char *full = full_name(inputs, from, reference);
    const char *name = g_path_is_absolute(reference) ? shortest_free_ending(inputs, full) : full;
    const PfInput *namesake = g_hash_table_lookup(inputs->by_name, name);
    if (namesake != NULL && !g_bytes_equal(namesake->bytes, bytes)) {
        pf_refuse(error, from, "'%s' and '%s' differ, but would both be stored as '%s'; rename one",
                  path, namesake->path, name);
        return NULL;
    }
    return record(inputs, name, path, bytes);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(PfInput *const *)a)->name, (*(PfInput *const *)b)->name);
}

GPtrArray *pf_inputs_list(const PfInputs *inputs)
{
    GPtrArray *list = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, inputs->by_name);
    for (void *input; g_hash_table_iter_next(&each, NULL, &input);)
        g_ptr_array_add(list, input);
    g_ptr_array_sort(list, compare_names);
    if (inputs->log != NULL)
        g_ptr_array_extend(inputs->log, list, NULL, NULL);
    return list;
}

/* @left counts down the files and the bytes that the folder may still hold. */
static bool record_folder(PfInputs *inputs, const char *name, const char *path, PfPlace from,
                          int64_t left[2], GError **error)
{
    g_autoptr(GPtrArray) entries = pf_folder_list(path, error);
    for (size_t i = 0; entries != NULL && i < entries->len; i++) {
        g_autofree char *inner_name = g_strconcat(name, "/", entries->pdata[i], NULL);
        g_autofree char *inner = g_build_filename(path, entries->pdata[i], NULL);
        if (pf_is_tool_folder(entries->pdata[i]))
            continue;
        const bool is_folder = g_file_test(inner, G_FILE_TEST_IS_DIR);
        g_autoptr(GBytes) bytes = is_folder ? NULL : pf_file_read(inner, from, error);
        if (!is_folder && bytes == NULL)
            return false;
        if (--left[0] < 0 || (left[1] -= bytes ? (int64_t)g_bytes_get_size(bytes) : 0) < 0)
            return pf_refuse(
                error, from,
                "with '%s', the folder passes %d files or 256 MiB, which is all that "
                "travels with a job; put it in a build, or declare the parameter as text",
                inner, PF_FOLDER_MAX_FILES);
        if (is_folder && !record_folder(inputs, inner_name, inner, from, left, error))
            return false;
        if (!is_folder && !g_bytes_equal(record(inputs, inner_name, inner, bytes)->bytes, bytes))
            return pf_refuse(error, from, "two files would be stored as '%s'; rename one",
                             inner_name);
    }
    return entries != NULL;
}

char *pf_inputs_open_folder(PfInputs *inputs, PfPlace from, const char *reference, GPtrArray *files,
                            GError **error)
{
    g_autofree char *path = beside(from.file, reference),
                    *full = full_name(inputs, from, reference);
    g_autofree char *name =
        g_path_is_absolute(reference) ? g_path_get_basename(full) : g_strdup(full);
    if (name[strspn(name, "./")] == '\0' ||
        (!inputs->sealed && !g_file_test(path, G_FILE_TEST_IS_DIR)))
        return NULL;
    if (!inputs->sealed && !g_hash_table_contains(inputs->folders, path) &&
        !record_folder(inputs, name, path, from,
                       (int64_t[]){PF_FOLDER_MAX_FILES, PF_INPUT_MAX_BYTES}, error))
        return NULL;
    g_autofree char *prefix = g_strconcat(name, "/", NULL);
    g_autoptr(GPtrArray) all = pf_inputs_list(inputs);
    for (size_t i = 0; i < all->len; i++)
        if (g_str_has_prefix(((PfInput *)all->pdata[i])->name, prefix))
            g_ptr_array_add(files, all->pdata[i]);
    if (files->len > 0 && !inputs->sealed && !g_hash_table_contains(inputs->folders, path))
        g_hash_table_insert(inputs->folders, g_strdup(path), g_strdup(name));
    return files->len > 0 ? g_steal_pointer(&name) : NULL;
}

const PfInput *pf_inputs_open_within(PfInputs *inputs, PfPlace from, const char *reference,
                                     const char *file, GError **error)
{
    g_autofree char *folder = beside(from.file, reference),
                    *full = full_name(inputs, from, reference);
    g_autofree char *folder_name = g_path_is_absolute(reference)
                                       ? g_path_get_basename(full)
                                       : g_strdup(*full != '\0' ? full : ".");
    g_autofree char *joined = g_build_filename(folder_name, file, NULL), *name = normalized(joined);
    g_autofree char *path = g_build_filename(folder, file, NULL);
    const PfInput *known = g_hash_table_lookup(inputs->sealed ? inputs->by_name : inputs->by_path,
                                               inputs->sealed ? name : path);
    if (known == NULL && inputs->sealed)
        pf_refuse(error, from, "'%s' is not among the job's files", name);
    if (inputs->sealed || (known != NULL && g_str_equal(known->name, name)))
        return known;
    /* A file that was opened by an absolute path has a shorter name, and keeps that too. */
    const PfInput *earlier = known;
    g_autoptr(GBytes) bytes =
        earlier != NULL ? g_bytes_ref(earlier->bytes) : pf_file_read(path, from, error);
    if (bytes == NULL)
        return NULL;
    known = g_hash_table_lookup(inputs->by_name, name);
    if (known != NULL && !g_bytes_equal(known->bytes, bytes)) {
        pf_refuse(error, from, "two folders would be stored as '%s'; rename one", folder_name);
        return NULL;
    }
    known = record(inputs, name, path, bytes);
    if (earlier != NULL)
        g_hash_table_insert(inputs->by_path, (char *)g_intern_string(path), (PfInput *)earlier);
    if (!g_hash_table_contains(inputs->folders, folder))
        g_hash_table_insert(inputs->folders, g_strdup(folder), g_strdup(folder_name));
    return known;
}

const char *pf_inputs_find_folder(const PfInputs *inputs, PfPlace from, const char *reference)
{
    g_autofree char *path = beside(from.file, reference);
    return g_hash_table_lookup(inputs->folders, path);
}

static const char *why_unreadable(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == ENOENT ? "there is no such file; check the path" : g_strerror(errno);
    if (S_ISDIR(status.st_mode))
        return "it is a folder; name a file";
    if (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode))
        return "it is a device; name a file";
    return status.st_size > PF_INPUT_MAX_BYTES ? "it is over the limit of 256 MiB" : NULL;
}

static GBytes *read_bytes(const char *path, PfPlace from, GError **error)
{
    const char *reason = why_unreadable(path);
    g_autoptr(GError) failure = NULL;
    char *data;
    size_t size;
    if (reason == NULL && g_file_get_contents(path, &data, &size, &failure))
        return g_bytes_new_take(data, size);
    pf_refuse(error, from, "cannot read '%s': %s", path, reason ? reason : failure->message);
    return NULL;
}

static PfWorkbookReader read_workbook;

void pf_file_set_workbook_reader(PfWorkbookReader reader)
{
    read_workbook = reader;
}

/* Where the file's name ends, and "#SHEET" may follow; NULL for any other file. */
static const char *workbook_end(const char *path)
{
    for (const char *dot = strchr(path, '.'); dot != NULL; dot = strchr(dot + 1, '.'))
        if ((g_ascii_strncasecmp(dot, ".xlsx", 5) == 0 ||
             g_ascii_strncasecmp(dot, ".xlsm", 5) == 0) &&
            strchr("#", dot[5]) != NULL)
            return dot + 5;
    return NULL;
}

bool pf_path_is_workbook(const char *path)
{
    return workbook_end(path) != NULL;
}

GBytes *pf_file_read(const char *path, PfPlace from, GError **error)
{
    /* A sheet that a result gave back is CSV, under the name by which its job knows it. */
    const char *end = read_workbook != NULL ? workbook_end(path) : NULL;
    if (end == NULL || (*end == '#' && g_file_test(path, G_FILE_TEST_EXISTS)))
        return read_bytes(path, from, error);
    g_autofree char *file = g_strndup(path, (size_t)(end - path));
    g_autoptr(GBytes) bytes = read_bytes(file, from, error);
    if (bytes == NULL ||
        (g_bytes_get_size(bytes) > 0 &&
         g_utf8_validate_len(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL)))
        return g_steal_pointer(&bytes);
    return read_workbook(bytes, file, *end == '#' ? end + 1 : NULL, error);
}

const char *pf_file_text(GBytes *bytes, const char *path, size_t *length, GError **error)
{
    const char *text = g_bytes_get_data(bytes, length), *invalid;
    if (*length == 0)
        return "";
    if (!g_utf8_validate_len(text, *length, &invalid)) {
        uint32_t line = 1;
        for (const char *letter = text; letter < invalid; letter++)
            line += *letter == '\n';
        pf_refuse(error, pf_place(path, line),
                  "this is not UTF-8 text; save the file as UTF-8, or a table as .xlsx");
        return NULL;
    }
    const size_t mark = *length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    *length -= mark + (text[*length - 1] == END_OF_DOS_FILE);
    return text + mark;
}
