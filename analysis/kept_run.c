#include "analysis/kept_run.h"

#include "analysis/json.h"
#include "analysis/phrase.h"
#include "common/base/process.h"
#include "common/base/size.h"
#include "common/job/failures.h"

enum { MOST_LISTED_RUNS = 20 };

/* NULL for a file that is no text. A kept tail may start within a character. */
static char *text_of(const PfKeptFile *file)
{
    if (file->data.len == 0)
        return g_strdup("");
    return memchr(file->data.data, '\0', file->data.len) != NULL
               ? NULL
               : g_utf8_make_valid((const char *)file->data.data, (gssize)file->data.len);
}

static void print_lines(FILE *out, const char *title, char *text)
{
    fprintf(out, "\n--- %s\n", title);
    for (char *rest = g_strchomp(text), *line; (line = strsep(&rest, "\n")) != NULL;)
        fprintf(out, "%s\n", pf_make_printable(g_strchomp(line)));
}

void pf_kept_run_print(FILE *out, const PfKeptRun *run, const char *cell_name)
{
    fprintf(out, "Run %u of %s, as it was kept\n", run->run, cell_name);
    if (pf_run_has_failed(run))
        fprintf(out, "With the seed %" G_GUINT64_FORMAT ", the simulator %s.\n", run->seed,
                run->cause);
    g_autofree char *last_words = g_strdup(run->last_words);
    if (run->n_files == 0 && last_words[0] != '\0')
        print_lines(out, "last words", last_words);
    for (PfKeptFile *const *file = run->files; file < run->files + run->n_files; file++) {
        g_autofree char *text = text_of(*file);
        if (text != NULL)
            print_lines(out, (*file)->name, text);
        else
            fprintf(out, "\n--- %s: %s that are no text; --files writes them\n", (*file)->name,
                    pf_size_text((double)(*file)->data.len).text);
    }
}

void pf_kept_run_print_json(FILE *out, const PfKeptRun *run, const char *cell_name)
{
    json_t *files = json_object();
    for (PfKeptFile *const *file = run->files; file < run->files + run->n_files; file++) {
        g_autofree char *text = text_of(*file);
        json_object_set_new(files, (*file)->name, pf_json_text(text));
    }
    json_t *failure =
        !pf_run_has_failed(run)
            ? json_null()
            : json_pack("{s:I, s:o, s:o}", "seed", (json_int_t)run->seed, "cause",
                        pf_json_text(run->cause), "last_words", pf_json_text(run->last_words));
    pf_json_print(out, json_pack("{s:o, s:I, s:o, s:o}", "cell", pf_json_text(cell_name), "run",
                                 (json_int_t)run->run, "failure", failure, "files", files));
}

char *pf_kept_runs_remark(const GPtrArray *runs, uint64_t cell)
{
    g_autoptr(GPtrArray) numbers = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < runs->len && numbers->len <= MOST_LISTED_RUNS; i++) {
        const PfKeptRun *run = runs->pdata[i];
        if (run->cell == cell)
            g_ptr_array_add(numbers, numbers->len == MOST_LISTED_RUNS
                                         ? g_strdup("more")
                                         : g_strdup_printf("%u", run->run));
    }
    g_autofree char *list = pf_phrase_list(numbers);
    return numbers->len == 0 ? g_strdup("It keeps no run of this cell.")
                             : g_strdup_printf("Of this cell, it keeps --run %s.", list);
}
