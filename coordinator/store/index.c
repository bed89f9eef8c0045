#include "coordinator/store/index.h"

#include "common/base/message.h"

#include <inttypes.h>
#include <sys/stat.h>

/* A rebuilt program may play other runs under the same version, so it starts afresh. */
static void add_this_program(PfFingerprint *kind)
{
    struct stat program = {0};
    stat("/proc/self/exe", &program);
    PF_FINGERPRINT_ADD(kind, program.st_size);
    PF_FINGERPRINT_ADD(kind, program.st_mtim);
}

static PfFingerprint kind_of(const PfJob *job)
{
    const PfRecipe *recipe = job->recipe;
    PfFingerprint kind = {0};
    add_this_program(&kind);
    pf_fingerprint_add_text(&kind, recipe->model);
    pf_fingerprint_add_text(&kind, recipe->model_version);
    pf_fingerprint_add_text(&kind, job->program);
    pf_fingerprint_add(&kind, job->build.data, job->build.len);
    PF_FINGERPRINT_ADD(&kind, recipe->seed);
    PF_FINGERPRINT_ADD(&kind, recipe->keep_runs);
    pf_automessage PfDescription *outputs = pf_message_copy(recipe->outputs);
    for (size_t i = 0; i < outputs->n_measures; i++)
        outputs->measures[i]->ci95 = 0;
    pf_fingerprint_add_message(&kind, outputs);
    return kind;
}

static bool is_power_of_two(uint32_t number)
{
    return (number & (number - 1)) == 0;
}

/** Whether the job goes on wherever the one that played @pack did, and ends its rounds with it. */
static bool goes_as_far(const PfLayout *layout, const PfPack *pack)
{
    for (size_t i = 0; i < layout->n_fields; i++) {
        const double target = layout->fields[i].measure->ci95;
        if (pack->targets[i] > 0 && !(target > 0 && target <= pack->targets[i]))
            return false;
    }
    return pack->runs.min == layout->runs.min ||
           (pack->runs.min < layout->runs.min && is_power_of_two(pack->runs.min) &&
            is_power_of_two(layout->runs.min));
}

/** Whether @entry is a node of the tree along which the job sums its runs; see tally.h. */
static bool is_node(PfRuns runs, const PfPack *pack, const PfPackEntry *entry)
{
    const uint32_t first = entry->first_run, end = first + entry->n_runs,
                   round_end = pf_round_end(runs, first);
    if (end > round_end) /* Whole rounds, which goes_as_far has compared. */
        return first == 0 && pf_round_end(runs, end - 1) == end;
    if (end > pf_round_end(pack->runs, first) && !is_power_of_two(pack->runs.min))
        return false;
    uint32_t round_start = 0;
    while (pf_round_end(runs, round_start) < round_end)
        round_start = pf_round_end(runs, round_start);
    const uint64_t full_size = (uint64_t)1 << g_bit_storage(2 * (gulong)entry->n_runs - 1) >> 1;
    return (first - round_start) % full_size == 0 &&
           (entry->n_runs == full_size || end == round_end);
}

static bool is_usable(const PfLayout *layout, const PfPack *pack, const PfPackEntry *entry,
                      bool goes_on)
{
    const uint64_t end = (uint64_t)entry->first_run + entry->n_runs;
    return entry->n_runs > 0 && end <= (goes_on ? layout->runs.max : layout->runs.min) &&
           is_node(layout->runs, pack, entry);
}

static guint hash_key(const void *key)
{
    guint hash;
    memcpy(&hash, key, sizeof hash);
    return hash;
}

static gboolean are_keys_equal(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(PfFingerprint)) == 0;
}

static void add_pack(PfStoreIndex *index, PfPack *pack, GHashTable *wanted, const PfLayout *layout)
{
    const bool goes_on = goes_as_far(layout, pack);
    bool is_used = false;
    for (const PfPackEntry *entry = pack->entries; entry < pack->entries + pack->n_entries;
         entry++) {
        if (!g_hash_table_contains(wanted, &entry->cell) ||
            !is_usable(layout, pack, entry, goes_on))
            continue;
        GArray *items = g_hash_table_lookup(index->items, &entry->cell);
        if (items == NULL)
            g_hash_table_insert(index->items, (void *)&entry->cell,
                                items = g_array_new(FALSE, FALSE, sizeof(PfStoredRuns)));
        g_array_append_vals(items, (&(PfStoredRuns){pack, entry}), 1);
        is_used = true;
    }
    if (is_used)
        g_ptr_array_add(index->packs, pack);
    else
        pf_pack_free(pack);
}

PfStoreIndex *pf_store_index_read(const char *folder, const PfJob *job, const PfLayout *layout)
{
    PfStoreIndex *index = g_new(PfStoreIndex, 1);
    *index = (PfStoreIndex){
        kind_of(job), NULL, g_ptr_array_new_with_free_func(pf_pack_free),
        g_hash_table_new_full(hash_key, are_keys_equal, NULL, (GDestroyNotify)g_array_unref)};
    index->prefix = g_strdup_printf("%016" PRIx64 "-", index->kind.low);
    g_autoptr(GHashTable) wanted = g_hash_table_new(hash_key, are_keys_equal);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        PfPack *pack = g_str_has_prefix(name, index->prefix)
                           ? pf_pack_open(path, index->kind, layout->n_fields)
                           : NULL;
        if (pack == NULL)
            continue;
        for (uint64_t cell = g_hash_table_size(wanted) > 0 ? layout->n_cells : 0;
             cell < layout->n_cells; cell++)
            g_hash_table_add(wanted, job->cell_keys.data + cell * sizeof(PfFingerprint));
        add_pack(index, pack, wanted, layout);
    }
    return index;
}

void pf_store_index_free(PfStoreIndex *index)
{
    g_hash_table_unref(index->items);
    g_ptr_array_unref(index->packs);
    g_free(index->prefix);
    g_free(index);
}

const PfStoredRuns *pf_store_index_find(const PfStoreIndex *index, PfFingerprint cell,
                                        uint32_t first_run)
{
    const GArray *items = g_hash_table_lookup(index->items, &cell);
    const PfStoredRuns *longest = NULL;
    for (guint i = 0; items != NULL && i < items->len; i++) {
        const PfStoredRuns *item = &g_array_index(items, PfStoredRuns, i);
        if (item->entry->first_run == first_run &&
            (longest == NULL || item->entry->n_runs > longest->entry->n_runs))
            longest = item;
    }
    return longest;
}
