#include "worker/program.h"

#include "common/base/message.h"
#include "common/base/number.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

enum { MAX_IDLE_SCENES = 16 };

typedef struct {
    double *key;
    PfScene *scene;
    unsigned borrowers;
    bool prepared;
} Entry;

struct PfProgram {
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
    pf_scene_free(entry->scene);
    g_free(entry->key);
    g_free(entry);
}

PfProgram *pf_program_new(const PfModel *model, const PfRecipe *recipe, PfInputs *inputs,
                          GError **error)
{
    g_autoptr(PfProgram) program = g_new(PfProgram, 1);
    *program = (PfProgram){.references = 1,
                           .model = model,
                           .recipe = pf_message_copy(recipe),
                           .inputs = inputs,
                           .structural = g_ptr_array_new(),
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .entries = g_ptr_array_new_with_free_func(free_entry)};
    program->layout = pf_layout_new(program->recipe, error);
    if (program->layout == NULL)
        return NULL;
    for (size_t a = 0; a < recipe->n_axes; a++)
        for (size_t c = 0; c < recipe->axes[a]->n_columns; c++)
            if (recipe->axes[a]->columns[c]->structural)
                g_ptr_array_add(program->structural, program->recipe->axes[a]->columns[c]);
    return g_steal_pointer(&program);
}

PfProgram *pf_program_of_job(const PfModel *model, const PfJob *job, GError **error)
{
    PfInputs *inputs = pf_inputs_new_sealed();
    for (size_t i = 0; i < job->n_contents; i++) {
        g_autoptr(GBytes) bytes = g_bytes_new(job->contents[i].data, job->contents[i].len);
        pf_inputs_add(inputs, job->recipe->files[i]->name, bytes);
    }
    return pf_program_new(model, job->recipe, inputs, error);
}

PfProgram *pf_program_ref(PfProgram *program)
{
    program->references++;
    return program;
}

void pf_program_unref(PfProgram *program)
{
    if (program == NULL || --program->references > 0)
        return;
    g_ptr_array_unref(program->entries);
    g_ptr_array_unref(program->structural);
    pf_inputs_free(program->inputs);
    pf_layout_free(program->layout);
    pf_message_free(program->recipe);
    g_free(program);
}

const PfLayout *pf_program_layout(const PfProgram *program)
{
    return program->layout;
}

size_t pf_program_key_size(const PfProgram *program)
{
    return program->structural->len;
}

static PfScene *describe(PfProgram *program, const double *key, GError **error)
{
    const PfRecipe *recipe = program->recipe;
    const size_t n_keys = program->structural->len;
    g_autofree PfAssignment *assignments = g_new(PfAssignment, recipe->n_settings + n_keys + 1);
    g_autofree PfNumberText *numbers = g_new(PfNumberText, n_keys + 1);
    size_t count = 0;
    for (size_t i = 0; i < recipe->n_settings; i++)
        assignments[count++] =
            (PfAssignment){recipe->settings[i]->path, recipe->settings[i]->text, PF_NOWHERE};
    for (size_t i = 0; i < n_keys; i++) {
        const PfColumn *column = program->structural->pdata[i];
        if (isnan(key[i]))
            continue;
        numbers[i] = pf_number_text(key[i]);
        const bool is_index = key[i] >= 0 && key[i] < (double)column->n_texts;
        assignments[count++] = (PfAssignment){
            column->path, is_index ? column->texts[(size_t)key[i]] : numbers[i].text, PF_NOWHERE};
    }
    PfScenario *scenario =
        pf_scenario_new(program->model, assignments, count, program->inputs, error);
    return scenario == NULL ? NULL : pf_scene_new(scenario, program->layout, error);
}

static void evict_one(PfProgram *program)
{
    for (guint i = 0; i < program->entries->len; i++) {
        if (((Entry *)program->entries->pdata[i])->borrowers == 0) {
            g_ptr_array_remove_index(program->entries, i);
            return;
        }
    }
}

static Entry *find_or_describe(PfProgram *program, const double *key, GError **error)
{
    const size_t key_bytes = program->structural->len * sizeof *key;
    for (size_t i = 0; i < program->entries->len; i++) {
        Entry *entry = program->entries->pdata[i];
        if (key_bytes == 0 || memcmp(entry->key, key, key_bytes) == 0)
            return entry;
    }
    if (program->entries->len >= MAX_IDLE_SCENES)
        evict_one(program);
    PfScene *scene = describe(program, key, error);
    if (scene == NULL)
        return NULL;
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){.key = g_memdup2(key, key_bytes), .scene = scene};
    g_ptr_array_add(program->entries, entry);
    return entry;
}

static Entry *entry_of(const PfProgram *program, const PfScene *scene)
{
    Entry **entry = (Entry **)program->entries->pdata;
    while ((*entry)->scene != scene)
        entry++;
    return *entry;
}

const PfScene *pf_program_borrow(PfProgram *program, const double *key, GError **error)
{
    pthread_mutex_lock(&program->lock);
    Entry *entry = find_or_describe(program, key, error);
    if (entry != NULL)
        entry->borrowers++;
    pthread_mutex_unlock(&program->lock);
    return entry == NULL ? NULL : entry->scene;
}

void pf_program_return(PfProgram *program, const PfScene *scene)
{
    pthread_mutex_lock(&program->lock);
    entry_of(program, scene)->borrowers--;
    pthread_mutex_unlock(&program->lock);
}

bool pf_program_prepare(PfProgram *program, const PfScene *scene, GError **error)
{
    pthread_mutex_lock(&program->lock);
    Entry *entry = entry_of(program, scene);
    const bool prepared = entry->prepared = entry->prepared || program->model->prepare == NULL ||
                                            program->model->prepare(scene->scenario->data, error);
    pthread_mutex_unlock(&program->lock);
    return prepared;
}
