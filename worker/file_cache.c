#include "worker/file_cache.h"

#include "common/base/digest.h"
#include "common/base/message.h"
#include "common/job/job.h"
#include "worker/build_loader.h"
#include "worker/run_control.h"

enum { MAX_JOBS = 8, MAX_BLOB_BYTES = 256 << 20, MAX_BLOBS = 4096 };

typedef struct {
    uint64_t job;
    PfDigest recipe;
    PfLoadedJob *loaded;
} Entry;

struct PfFileCache {
    const PfModel *const *models;
    GArray *entries; /* Oldest first. */
    GHashTable *blobs;
    size_t blob_bytes;

    GByteArray *download; /* NULL when there is none. */
    PfDigest wanted;
    PfChunk request;
    bool request_is_due, has_news;

    const PfCache *builds;
    int wake;
    PfBuildLoader *loader; /* One build is loaded at a time. */
    uint64_t loader_job;
};

static void clear_entry(void *entry)
{
    ((Entry *)entry)->loaded->has_ended = true;
    pf_loaded_job_unref(((Entry *)entry)->loaded);
}

PfFileCache *pf_file_cache_new(const PfModel *const *models, const PfCache *builds, int wake)
{
    PfFileCache *cache = g_new(PfFileCache, 1);
    *cache = (PfFileCache){.models = models,
                           .builds = builds,
                           .wake = wake,
                           .entries = g_array_new(FALSE, FALSE, sizeof(Entry)),
                           .blobs = pf_blob_table_new(),
                           .request = PF_CHUNK__INIT};
    g_array_set_clear_func(cache->entries, clear_entry);
    return cache;
}

void pf_file_cache_free(PfFileCache *cache)
{
    pf_file_cache_cancel(cache, 0);
    g_array_unref(cache->entries);
    g_hash_table_unref(cache->blobs);
    g_free(cache);
}

/* Returns the blob, or asks for it and returns NULL. */
static GBytes *need_blob(PfFileCache *cache, uint64_t job, ProtobufCBinaryData name, GError **error)
{
    PfDigest digest;
    if (!pf_digest_read(name, &digest)) {
        pf_fail(error, "the job names a file wrongly");
        return NULL;
    }
    GBytes *blob = g_hash_table_lookup(cache->blobs, &digest);
    if (blob == NULL && cache->download == NULL) {
        cache->download = g_byte_array_new();
        cache->wanted = digest;
        cache->request.job = job;
        cache->request.digest = pf_digest_field(&cache->wanted);
        cache->request_is_due = true;
    }
    return blob;
}

static const PfModel *find_model(const PfFileCache *cache, const PfRecipe *recipe, GError **error)
{
    for (const PfModel *const *model = cache->models; *model != NULL; model++)
        if (g_str_equal((*model)->name, recipe->model) &&
            g_str_equal((*model)->version, recipe->model_version))
            return *model;
    pf_fail(error, "the worker has no model '%s' of version %s", recipe->model,
            recipe->model_version);
    return NULL;
}

/* Returns the build, or has it loaded and returns NULL. */
static PfOpenBuild *need_build(PfFileCache *cache, const PfTask *task, const PfRecipe *recipe,
                               GError **error)
{
    PfDigest digest;
    if (cache->builds == NULL || !pf_digest_read(task->build, &digest)) {
        g_set_error(error, PF_RUN_ERROR, PF_RUN_WORKER_FAULT, "it accepts no builds");
        return NULL;
    }
    if (cache->loader == NULL) {
        cache->loader =
            pf_build_loader_start(cache->builds, task->job, &digest, recipe->model, cache->wake);
        cache->loader_job = task->job;
    }
    if (cache->loader_job != task->job || !pf_build_loader_is_done(cache->loader))
        return NULL;
    PfOpenBuild *build = pf_build_loader_finish(cache->loader, error);
    g_clear_pointer(&cache->loader, pf_build_loader_free);
    cache->has_news = true;
    if (build == NULL)
        pf_blame_worker(error);
    return build;
}

static PfLoadedJob *assemble(PfFileCache *cache, const PfTask *task, GError **error)
{
    GBytes *packed = need_blob(cache, task->job, task->recipe, error);
    if (packed == NULL)
        return NULL;
    pf_automessage PfRecipe *recipe = pf_message_unpack(
        &pf_recipe__descriptor, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
    if (recipe == NULL) {
        pf_fail(error, "the job's recipe is malformed");
        return NULL;
    }
    g_autoptr(PfInputs) inputs = pf_inputs_new_sealed();
    for (size_t i = 0; i < recipe->n_files; i++) {
        GBytes *content = need_blob(cache, task->job, recipe->files[i]->digest, error);
        if (content == NULL)
            return NULL;
        pf_inputs_add(inputs, recipe->files[i]->name, content);
    }
    PfOpenBuild *build = task->build.len > 0 ? need_build(cache, task, recipe, error) : NULL;
    const PfModel *model = build != NULL         ? &build->simulator->model
                           : task->build.len > 0 ? NULL
                                                 : find_model(cache, recipe, error);
    PfLoadedJob *loaded =
        model == NULL ? NULL : pf_loaded_job_new(model, recipe, g_steal_pointer(&inputs), error);
    if (loaded == NULL) {
        pf_open_build_free(build);
        return NULL;
    }
    loaded->origin = build;
    loaded->free_origin = pf_open_build_free;
    return loaded;
}

PfLoadedJob *pf_file_cache_find(PfFileCache *cache, const PfTask *task, GError **error)
{
    for (size_t i = 0; i < cache->entries->len; i++) {
        const Entry *entry = &g_array_index(cache->entries, Entry, i);
        if (entry->job == task->job && pf_digest_is(&entry->recipe, task->recipe))
            return entry->loaded;
    }
    Entry entry = {.job = task->job, .loaded = assemble(cache, task, error)};
    if (entry.loaded == NULL)
        return NULL;
    pf_digest_read(task->recipe, &entry.recipe);
    if (cache->entries->len == MAX_JOBS)
        g_array_remove_index(cache->entries, 0);
    g_array_append_val(cache->entries, entry);

    /* Loaded jobs hold their own files, so this forgets only what a later job might have shared. */
    if (cache->blob_bytes > MAX_BLOB_BYTES || g_hash_table_size(cache->blobs) > MAX_BLOBS) {
        g_hash_table_remove_all(cache->blobs);
        cache->blob_bytes = 0;
    }
    return entry.loaded;
}

PfChunk *pf_file_cache_take_request(PfFileCache *cache)
{
    if (!cache->request_is_due)
        return cache->loader == NULL ? NULL : pf_build_loader_take_request(cache->loader);
    cache->request_is_due = false;
    cache->request.offset = cache->download->len;
    return pf_message_copy(&cache->request);
}

bool pf_file_cache_receive(PfFileCache *cache, PfChunk *taken)
{
    pf_automessage PfChunk *chunk = taken;
    if (chunk->in_build) {
        if (cache->loader != NULL && cache->loader_job == chunk->job)
            pf_build_loader_receive(cache->loader, g_steal_pointer(&chunk));
        return true;
    }
    GByteArray *download = cache->download;
    if (download == NULL || chunk->job != cache->request.job ||
        !pf_digest_is(&cache->wanted, chunk->digest))
        return true; /* Of a download that was given up. */
    if (chunk->offset != download->len || chunk->size > PF_JOB_MAX_BYTES ||
        chunk->offset + chunk->data.len > chunk->size)
        return false;
    g_byte_array_append(download, chunk->data.data, (guint)chunk->data.len);
    cache->request_is_due = download->len < chunk->size;
    if (cache->request_is_due)
        return true;

    const PfDigest digest = pf_digest(download->data, download->len);
    g_autoptr(GBytes) blob = g_byte_array_free_to_bytes(g_steal_pointer(&cache->download));
    pf_blob_table_add(cache->blobs, &digest, blob);
    cache->blob_bytes += chunk->size;
    cache->has_news = true;
    return pf_digest_equal(&digest, &cache->wanted);
}

void pf_file_cache_cancel(PfFileCache *cache, uint64_t job)
{
    if (job == 0 || job == cache->loader_job)
        g_clear_pointer(&cache->loader, pf_build_loader_free);
    if (job != 0 && job != cache->request.job)
        return;
    g_clear_pointer(&cache->download, g_byte_array_unref);
    cache->request_is_due = false;
}

bool pf_file_cache_has_news(PfFileCache *cache)
{
    const bool has_news =
        cache->has_news || (cache->loader && pf_build_loader_is_done(cache->loader));
    cache->has_news = false;
    return has_news;
}

bool pf_file_cache_unload(PfFileCache *cache, uint64_t job)
{
    const guint before = cache->entries->len;
    for (guint i = before; i-- > 0;)
        if (g_array_index(cache->entries, Entry, i).job == job)
            g_array_remove_index(cache->entries, i);
    return cache->entries->len < before;
}
