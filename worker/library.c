#include "worker/library.h"

#include "common/base/digest.h"
#include "common/base/message.h"
#include "common/job/job.h"

enum { MAX_PROGRAMS = 8, MAX_BLOB_BYTES = 256 << 20, MAX_BLOBS = 4096 };

typedef struct {
    PfDigest recipe;
    PfProgram *program;
} Entry;

struct PfLibrary {
    const PfModel *const *models;
    GArray *entries; /* Oldest first. */
    GHashTable *blobs;
    size_t blob_bytes;

    GByteArray *download; /* NULL when there is none. */
    PfDigest wanted;
    PfChunk request;
    bool request_is_due;
};

static void clear_entry(void *entry)
{
    pf_program_unref(((Entry *)entry)->program);
}

PfLibrary *pf_library_new(const PfModel *const *models)
{
    PfLibrary *library = g_new(PfLibrary, 1);
    *library = (PfLibrary){.models = models,
                           .entries = g_array_new(FALSE, FALSE, sizeof(Entry)),
                           .blobs = pf_blob_table_new(),
                           .request = PF_CHUNK__INIT};
    g_array_set_clear_func(library->entries, clear_entry);
    return library;
}

void pf_library_free(PfLibrary *library)
{
    pf_library_cancel(library, 0);
    g_array_unref(library->entries);
    g_hash_table_unref(library->blobs);
    g_free(library);
}

/* Returns the blob, or asks for it and returns NULL. */
static GBytes *need_blob(PfLibrary *library, uint64_t job, ProtobufCBinaryData name, GError **error)
{
    PfDigest digest;
    if (!pf_digest_read(name, &digest)) {
        pf_fail(error, "the job names a file wrongly");
        return NULL;
    }
    GBytes *blob = g_hash_table_lookup(library->blobs, &digest);
    if (blob == NULL && library->download == NULL) {
        library->download = g_byte_array_new();
        library->wanted = digest;
        library->request.job = job;
        library->request.digest = pf_digest_field(&library->wanted);
        library->request_is_due = true;
    }
    return blob;
}

static const PfModel *find_model(const PfLibrary *library, const PfRecipe *recipe, GError **error)
{
    for (const PfModel *const *model = library->models; *model != NULL; model++)
        if (g_str_equal((*model)->name, recipe->model) &&
            g_str_equal((*model)->version, recipe->model_version))
            return *model;
    pf_fail(error, "the worker has no model '%s' of version %s", recipe->model,
            recipe->model_version);
    return NULL;
}

static PfProgram *assemble(PfLibrary *library, const PfTask *task, GError **error)
{
    GBytes *packed = need_blob(library, task->job, task->recipe, error);
    if (packed == NULL)
        return NULL;
    pf_automessage PfRecipe *recipe = pf_message_unpack(
        &pf_recipe__descriptor, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
    if (recipe == NULL) {
        pf_fail(error, "the job's recipe is malformed");
        return NULL;
    }
    const PfModel *model = find_model(library, recipe, error);
    if (model == NULL)
        return NULL;
    g_autoptr(PfInputs) inputs = pf_inputs_new_sealed();
    for (size_t i = 0; i < recipe->n_files; i++) {
        GBytes *content = need_blob(library, task->job, recipe->files[i]->digest, error);
        if (content == NULL)
            return NULL;
        pf_inputs_add(inputs, recipe->files[i]->name, content);
    }
    return pf_program_new(model, recipe, g_steal_pointer(&inputs), error);
}

PfProgram *pf_library_find(PfLibrary *library, const PfTask *task, GError **error)
{
    for (size_t i = 0; i < library->entries->len; i++) {
        const Entry *entry = &g_array_index(library->entries, Entry, i);
        if (pf_digest_is(&entry->recipe, task->recipe))
            return entry->program;
    }
    Entry entry = {.program = assemble(library, task, error)};
    if (entry.program == NULL)
        return NULL;
    pf_digest_read(task->recipe, &entry.recipe);
    if (library->entries->len == MAX_PROGRAMS)
        g_array_remove_index(library->entries, 0);
    g_array_append_val(library->entries, entry);

    /* Programs hold their own files, so this forgets only what a later job might have shared. */
    if (library->blob_bytes > MAX_BLOB_BYTES || g_hash_table_size(library->blobs) > MAX_BLOBS) {
        g_hash_table_remove_all(library->blobs);
        library->blob_bytes = 0;
    }
    return entry.program;
}

PfChunk *pf_library_take_request(PfLibrary *library)
{
    if (!library->request_is_due)
        return NULL;
    library->request_is_due = false;
    library->request.offset = library->download->len;
    return &library->request;
}

bool pf_library_receive(PfLibrary *library, const PfChunk *chunk)
{
    GByteArray *download = library->download;
    if (download == NULL || chunk->job != library->request.job ||
        !pf_digest_is(&library->wanted, chunk->digest))
        return true; /* Of a download that was given up. */
    if (chunk->offset != download->len || chunk->size > PF_JOB_MAX_BYTES ||
        chunk->offset + chunk->data.len > chunk->size)
        return false;
    g_byte_array_append(download, chunk->data.data, (guint)chunk->data.len);
    library->request_is_due = download->len < chunk->size;
    if (library->request_is_due)
        return true;

    const PfDigest digest = pf_digest(download->data, download->len);
    g_autoptr(GBytes) blob = g_byte_array_free_to_bytes(g_steal_pointer(&library->download));
    pf_blob_table_add(library->blobs, &digest, blob);
    library->blob_bytes += chunk->size;
    return pf_digest_equal(&digest, &library->wanted);
}

void pf_library_cancel(PfLibrary *library, uint64_t job)
{
    if (job != 0 && job != library->request.job)
        return;
    g_clear_pointer(&library->download, g_byte_array_unref);
    library->request_is_due = false;
}
