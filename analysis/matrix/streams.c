#include "analysis/matrix/streams.h"

#include "common/base/random.h"
#include "common/result/job_tree.h"

static void read_job(PfStreams *streams, const PfResult *result, const PfNode *job)
{
    streams->stops_early = pf_node_get(pf_node_get(job, "runs"), "ci95") != NULL;
    const PfNode *paired = pf_node_get(job, "paired");
    for (size_t i = 0; i < pf_node_count(paired); i++) {
        const char *name = pf_node_item(paired, i)->text;
        for (size_t axis = 0; name != NULL && axis < result->n_axes; axis++)
            streams->is_paired[axis] |= g_ascii_strcasecmp(name, result->axes[axis]->name) == 0;
    }
}

static uint64_t hash_entry(const PfResultColumn *column, size_t index)
{
    if (column->is_text)
        return pf_hash_text(column->labels[index]);
    uint64_t bits = 0;
    memcpy(&bits, &column->numbers[index], sizeof bits);
    return bits;
}

static bool mix_into_keys(uint64_t **keys, const PfResult *result, const PfResultColumn *column,
                          GError **error)
{
    if (!pf_result_load(result, column, error))
        return false;
    if (*keys == NULL)
        *keys = g_new0(uint64_t, column->length);
    for (size_t i = 0; i < column->length; i++)
        (*keys)[i] = pf_hash_pair((*keys)[i], hash_entry(column, i));
    pf_result_unload(column);
    return true;
}

static int compare_keys(const void *first, const void *second)
{
    const uint64_t a = *(const uint64_t *)first;
    const uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static bool has_repeats(const uint64_t *keys, size_t count)
{
    g_autofree uint64_t *sorted = g_memdup2(keys, count * sizeof *keys);
    qsort(sorted, count, sizeof *sorted, compare_keys);
    for (size_t i = 1; i < count; i++) {
        if (sorted[i] == sorted[i - 1])
            return true;
    }
    return false;
}

PfStreams *pf_streams_new(const PfResult *result, GError **error)
{
    g_autoptr(PfNode) job = pf_job_tree(result, error);
    if (job == NULL)
        return NULL;
    g_autoptr(PfStreams) streams = g_new0(PfStreams, 1);
    read_job(streams, result, job);

    for (guint i = 0; i < result->descriptors->len; i++) {
        const PfResultColumn *column = result->descriptors->pdata[i];
        const int axis = pf_result_axis_index(result, column->dimension);
        if (column->role == PF_COLUMN_PARAMETER && axis >= 0 && !streams->is_paired[axis] &&
            !mix_into_keys(&streams->case_keys[axis], result, column, error))
            return NULL;
    }
    for (size_t axis = 0; axis < result->n_axes; axis++) {
        uint64_t **keys = &streams->case_keys[axis];
        if (*keys != NULL && !has_repeats(*keys, result->axes[axis]->length))
            g_clear_pointer(keys, g_free);
    }
    return g_steal_pointer(&streams);
}

void pf_streams_free(PfStreams *streams)
{
    if (streams == NULL)
        return;
    for (size_t axis = 0; axis < PF_RESULT_MAX_RANK; axis++)
        g_free(streams->case_keys[axis]);
    g_free(streams);
}

static void *family_of(const uint64_t *keys, const size_t *positions, const int32_t *places,
                       size_t index)
{
    const uint64_t key = keys != NULL ? keys[positions != NULL ? positions[index] : index] : 0;
    return GSIZE_TO_POINTER(pf_hash_pair(key, places != NULL ? (uint64_t)places[index] : 0));
}

float *pf_streams_sharing(const PfStreams *streams, size_t axis, const size_t *positions,
                          size_t count, const int32_t *places)
{
    const uint64_t *keys = streams->case_keys[axis];
    if (count == 1 || (keys == NULL && !streams->is_paired[axis]))
        return NULL;
    g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        void *family = family_of(keys, positions, places, i);
        const size_t size = GPOINTER_TO_SIZE(g_hash_table_lookup(sizes, family));
        g_hash_table_insert(sizes, family, GSIZE_TO_POINTER(size + 1));
    }
    float *sharing = g_new(float, count);
    for (size_t i = 0; i < count; i++)
        sharing[i] = (float)GPOINTER_TO_SIZE(
            g_hash_table_lookup(sizes, family_of(keys, positions, places, i)));
    return sharing;
}
