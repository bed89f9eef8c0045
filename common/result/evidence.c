#include "common/result/evidence.h"

#include "common/base/message.h"
#include "common/base/process.h"
#include "common/result/fetch.h"

#include <jansson.h>

int pf_kept_run_compare(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
    const PfKeptRun *first = a, *second = b;
    return first->cell != second->cell ? (first->cell > second->cell ? 1 : -1)
                                       : (first->run > second->run) - (first->run < second->run);
}

static PfKeptRun *find_or_add(GTree *runs, uint64_t cell, uint32_t run)
{
    PfKeptRun *kept = g_tree_lookup(runs, &(PfKeptRun){.cell = cell, .run = run});
    if (kept == NULL) {
        kept = pf_message_new(&pf_kept_run__descriptor);
        kept->cell = cell;
        kept->run = run;
        g_tree_insert(runs, kept, kept);
    }
    return kept;
}

static bool read_failures(GTree *runs, GBytes *bytes, size_t n_cells)
{
    json_auto_t *list = json_loadb(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0, NULL);
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_int_t cell, run, seed;
        const char *cause, *last_words;
        if (json_unpack(json_array_get(list, i), "{s:I, s:I, s:I, s:s, s:s}", "cell", &cell, "run",
                        &run, "seed", &seed, "cause", &cause, "last_words", &last_words) != 0 ||
            (size_t)cell >= n_cells)
            return false;
        PfKeptRun *kept = find_or_add(runs, (uint64_t)cell, (uint32_t)run);
        kept->seed = (uint64_t)seed;
        pf_message_set_text(&kept->cause, cause);
        pf_message_set_text(&kept->last_words, last_words);
        pf_make_printable(kept->cause);
    }
    return json_is_array(list);
}

static bool read_file(GTree *runs, const PfInput *input, size_t n_cells)
{
    g_auto(GStrv) parts = g_strsplit(input->name, "/", 3);
    uint64_t cell, run;
    if (g_strv_length(parts) != 3 ||
        !g_ascii_string_to_unsigned(parts[0], 10, 0, n_cells - 1, &cell, NULL) ||
        !g_ascii_string_to_unsigned(parts[1], 10, 0, UINT32_MAX, &run, NULL))
        return false;
    PfKeptFile *file = pf_message_new(&pf_kept_file__descriptor);
    file->name = pf_make_printable(g_strdup(parts[2]));
    file->data =
        pf_message_bytes(g_bytes_get_data(input->bytes, NULL), g_bytes_get_size(input->bytes));
    PfKeptRun *kept = find_or_add(runs, cell, (uint32_t)run);
    PF_APPEND(kept, files, file);
    return true;
}

static gboolean append_run(void *kept, G_GNUC_UNUSED void *value, void *list)
{
    g_ptr_array_add(list, kept);
    return FALSE;
}

GPtrArray *pf_result_kept_runs(const PfResult *result, GError **error)
{
    g_autoptr(PfInputs) files = pf_inputs_new_sealed();
    g_autoptr(GTree) runs = g_tree_new_full(pf_kept_run_compare, NULL, NULL, NULL);
    bool is_sound = pf_fetch_files(result->fetcher, PF_EVIDENCE_GROUP, files);
    g_autoptr(GPtrArray) all = pf_inputs_list(files);
    for (size_t i = 0; is_sound && i < all->len; i++) {
        const PfInput *input = all->pdata[i];
        is_sound = g_str_equal(input->name, PF_EVIDENCE_LIST)
                       ? read_failures(runs, input->bytes, result->n_cells)
                       : read_file(runs, input, result->n_cells);
    }
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func(pf_message_free);
    g_tree_foreach(runs, append_run, list);
    if (is_sound)
        return g_steal_pointer(&list);
    pf_refuse(error, pf_place(result->path, 0), "its " PF_EVIDENCE_GROUP " is damaged");
    return NULL;
}

char *pf_result_program(const PfResult *result)
{
    return pf_fetch_text(result->fetcher, "/", "program");
}
