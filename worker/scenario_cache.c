#include "worker/scenario_cache.h"

#include "common/base/number.h"
#include "common/base/process.h"

#include <math.h>
#include <pthread.h>

/* Between these counts, it grows until the process has grown by its share of the memory. */
enum { LEAST_SCENARIOS = 4, MOST_SCENARIOS = 4096, MEMORY_SHARES = 8 };
#define MOST_BYTES (UINT64_C(2) << 30)

typedef struct {
    GBytes *key;
    PfJobScenario *scenario;
    unsigned borrowers;
    bool prepared;
    GList link; /* Among the idle, while nobody borrows it. */
} Entry;

struct PfScenarioCache {
    const PfModel *model;
    const PfLayout *layout;
    PfInputs *inputs;
    GPtrArray *structural; /* Of PfColumn. */

    pthread_mutex_t lock;
    GHashTable *entries;
    GQueue idle;           /* The latest first. */
    uint64_t memory_limit; /* 0 until it is needed. */
};

static void free_entry(void *data)
{
    Entry *entry = data;
    pf_job_scenario_free(entry->scenario);
    g_bytes_unref(entry->key);
    g_free(entry);
}

PfScenarioCache *pf_scenario_cache_new(const PfModel *model, const PfLayout *layout,
                                       PfInputs *inputs)
{
    PfScenarioCache *cache = g_new(PfScenarioCache, 1);
    *cache = (PfScenarioCache){
        model,
        layout,
        inputs,
        g_ptr_array_new(),
        PTHREAD_MUTEX_INITIALIZER,
        .entries = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, NULL, free_entry)};
    const PfRecipe *recipe = layout->recipe;
    for (size_t a = 0; a < recipe->n_axes; a++)
        for (size_t c = 0; c < recipe->axes[a]->n_columns; c++)
            if (recipe->axes[a]->columns[c]->structural)
                g_ptr_array_add(cache->structural, recipe->axes[a]->columns[c]);
    return cache;
}

void pf_scenario_cache_free(PfScenarioCache *cache)
{
    if (cache == NULL)
        return;
    g_hash_table_unref(cache->entries);
    g_ptr_array_unref(cache->structural);
    g_free(cache);
}

size_t pf_scenario_cache_key_size(const PfScenarioCache *cache)
{
    return cache->structural->len;
}

static PfJobScenario *describe(PfScenarioCache *cache, const double *key, GError **error)
{
    const PfRecipe *recipe = cache->layout->recipe;
    const size_t n_keys = cache->structural->len;
    g_autofree PfAssignment *assignments = g_new(PfAssignment, recipe->n_settings + n_keys + 1);
    g_autofree PfNumberText *numbers = g_new(PfNumberText, n_keys + 1);
    size_t count = 0;
    for (size_t i = 0; i < recipe->n_settings; i++)
        assignments[count++] =
            (PfAssignment){recipe->settings[i]->path, recipe->settings[i]->text, PF_NOWHERE};
    for (size_t i = 0; i < n_keys; i++) {
        const PfColumn *column = cache->structural->pdata[i];
        if (isnan(key[i]))
            continue;
        numbers[i] = pf_number_text(key[i]);
        const bool is_index = key[i] >= 0 && key[i] < (double)column->n_texts;
        assignments[count++] = (PfAssignment){
            column->path, is_index ? column->texts[(size_t)key[i]] : numbers[i].text, PF_NOWHERE};
    }
    PfScenario *scenario = pf_scenario_new(cache->model, assignments, count, cache->inputs, error);
    return scenario == NULL ? NULL : pf_job_scenario_new(scenario, cache->layout, error);
}

static bool is_full(PfScenarioCache *cache, size_t count)
{
    if (count < LEAST_SCENARIOS || count >= MOST_SCENARIOS)
        return count >= MOST_SCENARIOS;
    if (cache->memory_limit == 0)
        cache->memory_limit =
            pf_resident_memory() + MIN(pf_usable_memory() / MEMORY_SHARES, MOST_BYTES);
    return pf_resident_memory() > cache->memory_limit;
}

bool pf_scenario_cache_is_full(PfScenarioCache *cache, size_t count)
{
    pthread_mutex_lock(&cache->lock);
    const bool full = is_full(cache, count);
    pthread_mutex_unlock(&cache->lock);
    return full;
}

static Entry *find(const PfScenarioCache *cache, const double *key)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(key, cache->structural->len * sizeof *key);
    return g_hash_table_lookup(cache->entries, bytes);
}

/* Sweeps go round in circles, where the scenario that was used last is the last to be wanted. */
static Entry *add(PfScenarioCache *cache, const double *key, GError **error)
{
    if (cache->idle.length > 0 && is_full(cache, g_hash_table_size(cache->entries)))
        g_hash_table_remove(cache->entries,
                            ((Entry *)g_queue_pop_head_link(&cache->idle)->data)->key);
    PfJobScenario *scenario = describe(cache, key, error);
    if (scenario == NULL)
        return NULL;
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){g_bytes_new(key, cache->structural->len * sizeof *key), scenario,
                     .link.data = entry};
    g_hash_table_insert(cache->entries, entry->key, entry);
    g_queue_push_head_link(&cache->idle, &entry->link);
    return entry;
}

const PfJobScenario *pf_scenario_cache_borrow(PfScenarioCache *cache, const double *key,
                                              GError **error)
{
    pthread_mutex_lock(&cache->lock);
    Entry *entry = find(cache, key) ?: add(cache, key, error);
    if (entry != NULL && entry->borrowers++ == 0)
        g_queue_unlink(&cache->idle, &entry->link);
    pthread_mutex_unlock(&cache->lock);
    return entry == NULL ? NULL : entry->scenario;
}

void pf_scenario_cache_return(PfScenarioCache *cache, const double *key)
{
    pthread_mutex_lock(&cache->lock);
    Entry *entry = find(cache, key);
    if (--entry->borrowers == 0)
        g_queue_push_head_link(&cache->idle, &entry->link);
    pthread_mutex_unlock(&cache->lock);
}

bool pf_scenario_cache_prepare(PfScenarioCache *cache, const double *key, GError **error)
{
    pthread_mutex_lock(&cache->lock);
    Entry *entry = find(cache, key);
    const bool prepared = entry->prepared =
        entry->prepared || cache->model->prepare == NULL ||
        cache->model->prepare(entry->scenario->scenario->data, error);
    pthread_mutex_unlock(&cache->lock);
    return prepared;
}
