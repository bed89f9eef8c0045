#include "worker/build_loader.h"

#include "common/base/message.h"
#include "worker/external/build.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct PfBuildLoader {
    PfChunkSource source; /* First, so that it leads back here. */
    atomic_uint references;
    const PfCache *cache;
    uint64_t job;
    PfDigest digest;
    char *simulator;
    int wake;

    GAsyncQueue *requests, *replies; /* Of PfChunk. */
    GQueue awaited;                  /* Copies of the requests that have no reply yet. */
    atomic_bool is_unwanted, is_done;
    PfOpenBuild *build;
    GError *error;
};

void pf_open_build_free(void *data)
{
    PfOpenBuild *build = data;
    if (build == NULL)
        return;
    pf_simulator_free(build->simulator);
    pf_simulator_list_free(build->list);
    pf_cache_release(build->entry);
    g_free(build);
}

static void release(PfBuildLoader *loader)
{
    if (--loader->references > 0)
        return;
    pf_open_build_free(loader->build);
    g_clear_error(&loader->error);
    g_queue_clear_full(&loader->awaited, pf_message_free);
    g_async_queue_unref(loader->requests);
    g_async_queue_unref(loader->replies);
    close(loader->wake);
    g_free(loader->simulator);
    g_free(loader);
}

static void ask(PfChunkSource *source, const PfDigest *digest, uint64_t offset)
{
    PfBuildLoader *loader = (PfBuildLoader *)source;
    PfChunk *request = pf_message_new(&pf_chunk__descriptor);
    request->job = loader->job;
    request->digest = pf_message_bytes(digest->bytes, sizeof digest->bytes);
    request->offset = offset;
    request->in_build = true;
    g_queue_push_tail(&loader->awaited, pf_message_copy(request));
    g_async_queue_push(loader->requests, request);
    eventfd_write(loader->wake, 1);
}

/* Replies to an earlier loader's requests may still be on their way. */
static PfChunk *receive(PfChunkSource *source)
{
    PfBuildLoader *loader = (PfBuildLoader *)source;
    pf_automessage PfChunk *wanted = g_queue_pop_head(&loader->awaited);
    PfDigest digest;
    pf_digest_read(wanted->digest, &digest);
    while (!loader->is_unwanted) {
        pf_automessage PfChunk *chunk = g_async_queue_pop(loader->replies);
        if (pf_digest_is(&digest, chunk->digest) && chunk->offset == wanted->offset)
            return g_steal_pointer(&chunk);
    }
    return NULL;
}

static bool open_build(PfBuildLoader *loader, PfOpenBuild *build, GError **error)
{
    g_autofree char *folder = NULL;
    build->entry =
        pf_build_install(loader->cache, &loader->digest, &loader->source, &folder, error);
    const PfSimulatorOptions options = {.build = folder, .build_digest = &loader->digest};
    if (build->entry == NULL ||
        !(build->list = pf_simulator_list_read(&options, (const PfModel *[]){NULL}, error)))
        return false;
    for (size_t i = 0; i < build->list->specs->len && !loader->is_unwanted; i++) {
        PfSimulatorSpec *spec = build->list->specs->pdata[i];
        spec->cache = *loader->cache;
        if (g_str_equal(spec->name, loader->simulator))
            return (build->simulator = pf_simulator_open(spec, error)) != NULL;
    }
    return pf_fail(error, "the build has no simulator '%s'", loader->simulator);
}

static void *load(void *data)
{
    PfBuildLoader *loader = data;
    loader->build = g_new0(PfOpenBuild, 1);
    if (!open_build(loader, loader->build, &loader->error))
        g_clear_pointer(&loader->build, pf_open_build_free);
    loader->is_done = true;
    eventfd_write(loader->wake, 1);
    release(loader);
    return NULL;
}

PfBuildLoader *pf_build_loader_start(const PfCache *cache, uint64_t job, const PfDigest *build,
                                     const char *simulator, int wake)
{
    PfBuildLoader *loader = g_new(PfBuildLoader, 1);
    *loader = (PfBuildLoader){.source = {ask, receive},
                              .references = 2,
                              .cache = cache,
                              .job = job,
                              .digest = *build,
                              .simulator = g_strdup(simulator),
                              .wake = fcntl(wake, F_DUPFD_CLOEXEC, 0),
                              .requests = g_async_queue_new_full(pf_message_free),
                              .replies = g_async_queue_new_full(pf_message_free)};
    g_thread_unref(g_thread_new("build", load, loader));
    return loader;
}

void pf_build_loader_free(PfBuildLoader *loader)
{
    loader->is_unwanted = true;
    pf_build_loader_receive(loader, pf_message_new(&pf_chunk__descriptor));
    release(loader);
}

PfChunk *pf_build_loader_take_request(PfBuildLoader *loader)
{
    return g_async_queue_try_pop(loader->requests);
}

void pf_build_loader_receive(PfBuildLoader *loader, PfChunk *chunk)
{
    g_async_queue_push(loader->replies, chunk);
}

bool pf_build_loader_is_done(const PfBuildLoader *loader)
{
    return loader->is_done;
}

PfOpenBuild *pf_build_loader_finish(PfBuildLoader *loader, GError **error)
{
    if (loader->error != NULL)
        g_propagate_error(error, g_steal_pointer(&loader->error));
    return g_steal_pointer(&loader->build);
}
