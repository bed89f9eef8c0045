#include "worker/loaded_job.h"

#include "common/base/message.h"
#include "common/base/number.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

enum { MAX_IDLE_SCENES = 16 };

typedef struct {
    double *key;
    PfJobScenario *cached;
    unsigned borrowers;
    bool prepared;
} Entry;

struct PfLoadedJob {
    atomic_uint references;
    const PfModel *model;
    PfRecipe *recipe;
    PfLayout *layout;
    PfInputs *inputs;
    GPtrArray *structural; /* Of PfColumn. */

    pthread_mutex_t lock;
    GPtrArray *entries; /* Oldest first. */
};

static void free_entry(void *data)
{
    Entry *entry = data;
    pf_job_scenario_free(entry->cached);
    g_free(entry->key);
    g_free(entry);
}

PfLoadedJob *pf_loaded_job_new(const PfModel *model, const PfRecipe *recipe, PfInputs *inputs,
                               GError **error)
{
    g_autoptr(PfLoadedJob) loaded = g_new(PfLoadedJob, 1);
    *loaded = (PfLoadedJob){.references = 1,
                            .model = model,
                            .recipe = pf_message_copy(recipe),
                            .inputs = inputs,
                            .structural = g_ptr_array_new(),
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .entries = g_ptr_array_new_with_free_func(free_entry)};
    loaded->layout = pf_layout_new(loaded->recipe, error);
    if (loaded->layout == NULL)
        return NULL;
    for (size_t a = 0; a < recipe->n_axes; a++)
        for (size_t c = 0; c < recipe->axes[a]->n_columns; c++)
            if (recipe->axes[a]->columns[c]->structural)
                g_ptr_array_add(loaded->structural, loaded->recipe->axes[a]->columns[c]);
    return g_steal_pointer(&loaded);
}

PfLoadedJob *pf_loaded_job_of(const PfModel *model, const PfJob *job, GError **error)
{
    PfInputs *inputs = pf_inputs_new_sealed();
    for (size_t i = 0; i < job->n_contents; i++) {
        g_autoptr(GBytes) bytes = g_bytes_new(job->contents[i].data, job->contents[i].len);
        pf_inputs_add(inputs, job->recipe->files[i]->name, bytes);
    }
    return pf_loaded_job_new(model, job->recipe, inputs, error);
}

PfLoadedJob *pf_loaded_job_ref(PfLoadedJob *loaded)
{
    loaded->references++;
    return loaded;
}

void pf_loaded_job_unref(PfLoadedJob *loaded)
{
    if (loaded == NULL || --loaded->references > 0)
        return;
    g_ptr_array_unref(loaded->entries);
    g_ptr_array_unref(loaded->structural);
    pf_inputs_free(loaded->inputs);
    pf_layout_free(loaded->layout);
    pf_message_free(loaded->recipe);
    g_free(loaded);
}

const PfLayout *pf_loaded_job_layout(const PfLoadedJob *loaded)
{
    return loaded->layout;
}

size_t pf_loaded_job_key_size(const PfLoadedJob *loaded)
{
    return loaded->structural->len;
}

static PfJobScenario *describe(PfLoadedJob *loaded, const double *key, GError **error)
{
    const PfRecipe *recipe = loaded->recipe;
    const size_t n_keys = loaded->structural->len;
    g_autofree PfAssignment *assignments = g_new(PfAssignment, recipe->n_settings + n_keys + 1);
    g_autofree PfNumberText *numbers = g_new(PfNumberText, n_keys + 1);
    size_t count = 0;
    for (size_t i = 0; i < recipe->n_settings; i++)
        assignments[count++] =
            (PfAssignment){recipe->settings[i]->path, recipe->settings[i]->text, PF_NOWHERE};
    for (size_t i = 0; i < n_keys; i++) {
        const PfColumn *column = loaded->structural->pdata[i];
        if (isnan(key[i]))
            continue;
        numbers[i] = pf_number_text(key[i]);
        const bool is_index = key[i] >= 0 && key[i] < (double)column->n_texts;
        assignments[count++] = (PfAssignment){
            column->path, is_index ? column->texts[(size_t)key[i]] : numbers[i].text, PF_NOWHERE};
    }
    PfScenario *scenario =
        pf_scenario_new(loaded->model, assignments, count, loaded->inputs, error);
    return scenario == NULL ? NULL : pf_job_scenario_new(scenario, loaded->layout, error);
}

static void evict_one(PfLoadedJob *loaded)
{
    for (guint i = 0; i < loaded->entries->len; i++) {
        if (((Entry *)loaded->entries->pdata[i])->borrowers == 0) {
            g_ptr_array_remove_index(loaded->entries, i);
            return;
        }
    }
}

static Entry *find_or_describe(PfLoadedJob *loaded, const double *key, GError **error)
{
    const size_t key_bytes = loaded->structural->len * sizeof *key;
    for (size_t i = 0; i < loaded->entries->len; i++) {
        Entry *entry = loaded->entries->pdata[i];
        if (key_bytes == 0 || memcmp(entry->key, key, key_bytes) == 0)
            return entry;
    }
    if (loaded->entries->len >= MAX_IDLE_SCENES)
        evict_one(loaded);
    PfJobScenario *cached = describe(loaded, key, error);
    if (cached == NULL)
        return NULL;
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){.key = g_memdup2(key, key_bytes), .cached = cached};
    g_ptr_array_add(loaded->entries, entry);
    return entry;
}

static Entry *entry_of(const PfLoadedJob *loaded, const PfJobScenario *cached)
{
    Entry **entry = (Entry **)loaded->entries->pdata;
    while ((*entry)->cached != cached)
        entry++;
    return *entry;
}

const PfJobScenario *pf_loaded_job_borrow(PfLoadedJob *loaded, const double *key, GError **error)
{
    pthread_mutex_lock(&loaded->lock);
    Entry *entry = find_or_describe(loaded, key, error);
    if (entry != NULL)
        entry->borrowers++;
    pthread_mutex_unlock(&loaded->lock);
    return entry == NULL ? NULL : entry->cached;
}

void pf_loaded_job_return(PfLoadedJob *loaded, const PfJobScenario *cached)
{
    pthread_mutex_lock(&loaded->lock);
    entry_of(loaded, cached)->borrowers--;
    pthread_mutex_unlock(&loaded->lock);
}

bool pf_loaded_job_prepare(PfLoadedJob *loaded, const PfJobScenario *cached, GError **error)
{
    pthread_mutex_lock(&loaded->lock);
    Entry *entry = entry_of(loaded, cached);
    const bool prepared = entry->prepared = entry->prepared || loaded->model->prepare == NULL ||
                                            loaded->model->prepare(cached->scenario->data, error);
    pthread_mutex_unlock(&loaded->lock);
    return prepared;
}
