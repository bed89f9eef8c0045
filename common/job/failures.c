#include "common/job/failures.h"

#include "common/base/message.h"
#include "common/base/number.h"

#include <inttypes.h>
#include <math.h>

typedef struct {
    double value; /* Negated for a most, so that less is always better. */
    uint32_t run;
    bool is_set;
} Extreme;

struct PfExtremes {
    GArray *list; /* Of Extreme: two for each scalar. */
};

bool pf_allowance_parse(const char *text, PfPlace place, PfAllowance *allowance, GError **error)
{
    const bool is_share = g_str_has_suffix(text, "%");
    g_autofree char *digits = g_strstrip(g_strndup(text, strlen(text) - is_share));
    double number = 0;
    const bool is_number = text[0] == '\0' || pf_number_parse(digits, &number) ||
                           (is_share && pf_number_parse_comma(digits, &number));
    if (!is_number || number < 0 || number > (is_share ? 100 : PF_MAX_FAILURES) ||
        (!is_share && number != floor(number)))
        return pf_refuse(error, place,
                         "max_failures must be a share such as 1%%, or a whole number of runs up "
                         "to %s, not '%.60s'",
                         pf_count_text(PF_MAX_FAILURES).text, text);
    *allowance = is_share ? (PfAllowance){.share = number / 100} : (PfAllowance){.runs = number};
    return true;
}

uint64_t pf_allowance_of(PfAllowance allowance, double n_runs)
{
    return (uint64_t)fmin(allowance.runs + allowance.share * n_runs + 1e-6, PF_MAX_FAILURES);
}

/* It is the last key of a job's text. */
void pf_job_set_max_failures(PfJob *job, const char *text)
{
    if (g_str_equal(job->max_failures, text))
        return;
    const char *line = strstr(job->yaml, "\nmax_failures:");
    g_autoptr(GString) yaml = g_string_new_len(job->yaml, line ? line + 1 - job->yaml : -1);
    if (text[0] != '\0')
        g_string_append_printf(yaml, "max_failures: %s\n", text);
    pf_message_set_text(&job->yaml, yaml->str);
    pf_message_set_text(&job->max_failures, text);
}

char *pf_with_last_words(const char *message, const char *last_words)
{
    g_autoptr(GString) words = g_string_new(last_words);
    g_string_replace(words, "\n", "\n  ", 0);
    return g_strconcat(message, words->len > 0 ? "\nThe last that it wrote:\n  " : "", words->str,
                       NULL);
}

char *pf_failure_text(const PfKeptRun *run, const char *simulator)
{
    g_autofree char *message = g_strdup_printf("with the seed %" PRIu64 ", the simulator '%s' %s",
                                               run->seed, simulator, run->cause);
    return pf_with_last_words(message, run->last_words);
}

void pf_kept_run_drop_files(PfKeptRun *run)
{
    while (run->n_files > 0)
        pf_message_free(run->files[--run->n_files]);
}

PfExtremes *pf_extremes_new(void)
{
    PfExtremes *extremes = g_new(PfExtremes, 1);
    extremes->list = g_array_new(FALSE, TRUE, sizeof(Extreme));
    return extremes;
}

void pf_extremes_free(PfExtremes *extremes)
{
    if (extremes != NULL)
        g_array_unref(extremes->list);
    g_free(extremes);
}

bool pf_extremes_offer(PfExtremes *extremes, const PfKeptRun *run)
{
    g_array_set_size(extremes->list, MAX(extremes->list->len, 2 * (guint)run->n_values));
    for (size_t i = 0; i < 2 * run->n_values; i++) {
        Extreme *known = &g_array_index(extremes->list, Extreme, i);
        const double value = i % 2 == 0 ? run->values[i / 2] : -run->values[i / 2];
        if (!isnan(value) && (!known->is_set || value < known->value ||
                              (value == known->value && run->run < known->run)))
            *known = (Extreme){value, run->run, true};
    }
    return pf_extremes_hold(extremes, run->run);
}

bool pf_extremes_hold(const PfExtremes *extremes, uint32_t run)
{
    for (size_t i = 0; i < extremes->list->len; i++) {
        const Extreme *known = &g_array_index(extremes->list, Extreme, i);
        if (known->is_set && known->run == run)
            return true;
    }
    return false;
}
