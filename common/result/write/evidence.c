#include "common/result/write/evidence.h"

#include "common/base/message.h"
#include "common/result/evidence.h"

#include <jansson.h>
#include <stdlib.h>

enum { LAST_LINE_BYTES = 120, FULL_LAST_WORDS = 10000, LEAST_FILE_BYTES = 256 };

struct PfEvidenceWriter {
    PfStore *store;
    hid_t group; /* 0 until something is kept. */
    uint64_t n_cells;
    GQueue waiting;
    GString *failures;
    size_t n_failures;
    size_t spent[2]; /* On extremes, and on failures. Each may take half of the room. */
};

PfEvidenceWriter *pf_evidence_writer_new(PfStore *store, uint64_t n_cells)
{
    PfEvidenceWriter *writer = g_new(PfEvidenceWriter, 1);
    *writer =
        (PfEvidenceWriter){.store = store, .n_cells = n_cells, .failures = g_string_new(NULL)};
    return writer;
}

void pf_evidence_writer_add(PfEvidenceWriter *writer, const PfKeptRun *run)
{
    g_queue_push_tail(&writer->waiting, pf_message_copy(run));
}

static void put_file(PfEvidenceWriter *writer, const char *name, const void *data, size_t size)
{
    if (writer->group == 0)
        writer->group = pf_store_group(writer->store, PF_EVIDENCE_GROUP);
    pf_store_input(writer->store, writer->group, name, data, size);
}

/* Failures take their room as they come. Extremes share theirs out among the cells. */
static void put_files(PfEvidenceWriter *writer, const PfKeptRun *run)
{
    const bool has_failed = pf_run_has_failed(run);
    const double share = has_failed ? 1 : (double)(run->cell + 1) / (double)writer->n_cells;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (PfKeptFile *const *file = run->files; file < run->files + run->n_files; file++) {
        const size_t cost = MAX((*file)->data.len, LEAST_FILE_BYTES);
        if ((double)(writer->spent[has_failed] + cost) > share * PF_EVIDENCE_BYTES / 2 ||
            !g_hash_table_add(names, (*file)->name))
            continue;
        g_autofree char *name =
            g_strdup_printf("%" G_GUINT64_FORMAT "/%u/%s", run->cell, run->run, (*file)->name);
        put_file(writer, name, (*file)->data.data, (*file)->data.len);
        writer->spent[has_failed] += cost;
    }
}

static void list_failure(PfEvidenceWriter *writer, const PfKeptRun *run)
{
    const bool is_brief = writer->n_failures++ >= FULL_LAST_WORDS;
    const char *line = strrchr(run->last_words, '\n');
    g_autofree char *start = is_brief
                                 ? g_strndup(line ? line + 1 : run->last_words, LAST_LINE_BYTES)
                                 : g_strdup(run->last_words);
    g_autofree char *words = g_utf8_make_valid(start, -1),
                    *cause = g_utf8_make_valid(run->cause, -1);
    json_auto_t *entry = json_pack("{s:I, s:I, s:I, s:s, s:s}", "cell", (json_int_t)run->cell,
                                   "run", (json_int_t)run->run, "seed", (json_int_t)run->seed,
                                   "cause", cause, "last_words", words);
    char *text = json_dumps(entry, 0);
    g_string_append_printf(writer->failures, "%s%s", writer->failures->len == 0 ? "[" : ",\n ",
                           text);
    free(text);
}

uint32_t pf_evidence_writer_put_cell(PfEvidenceWriter *writer, uint64_t cell, bool *is_given_up)
{
    *is_given_up = false;
    if (writer->waiting.length == 0)
        return 0;
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func(pf_message_free);
    g_autoptr(PfExtremes) extremes = pf_extremes_new();
    uint32_t n_first_failed = 0, n_failed = 0;
    while (writer->waiting.length > 0 && ((PfKeptRun *)writer->waiting.head->data)->cell <= cell) {
        pf_automessage PfKeptRun *run = g_queue_pop_head(&writer->waiting);
        if (run->cell < cell || n_first_failed == PF_GIVE_UP_RUNS)
            continue;
        n_first_failed += pf_run_has_failed(run) && run->run < PF_GIVE_UP_RUNS;
        pf_extremes_offer(extremes, run);
        g_ptr_array_add(runs, g_steal_pointer(&run));
    }
    for (size_t i = 0; i < runs->len; i++) {
        const PfKeptRun *run = runs->pdata[i];
        if (pf_run_has_failed(run))
            list_failure(writer, run);
        if (pf_run_has_failed(run) ? n_failed++ < PF_FAILURES_WITH_FILES
                                   : pf_extremes_hold(extremes, run->run))
            put_files(writer, run);
    }
    *is_given_up = n_first_failed == PF_GIVE_UP_RUNS;
    return n_failed;
}

void pf_evidence_writer_put(PfEvidenceWriter *writer, const PfKeptRun *run)
{
    if (pf_run_has_failed(run))
        list_failure(writer, run);
    put_files(writer, run);
}

void pf_evidence_writer_close(PfEvidenceWriter *writer)
{
    if (writer->n_failures > 0) {
        g_string_append(writer->failures, "]\n");
        put_file(writer, PF_EVIDENCE_LIST, writer->failures->str, writer->failures->len);
    }
    if (writer->group != 0)
        H5Gclose(writer->group);
    g_queue_clear_full(&writer->waiting, pf_message_free);
    g_string_free(writer->failures, TRUE);
    g_free(writer);
}
