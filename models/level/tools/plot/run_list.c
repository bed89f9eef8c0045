#include "models/level/tools/plot/run_list.h"

#include "common/base/number.h"
#include "models/level/sim/words.h"

static bool add_range(GArray *numbers, const char *item, uint64_t n_runs, size_t most,
                      GError **error)
{
    const PfPlace place = pf_place("--runs", 0);
    g_auto(GStrv) ends = g_strsplit_set(item, "-:", 2);
    guint64 first = 0, last = n_runs - 1;
    if (!pf_words_equal(item, "all") &&
        !(g_ascii_string_to_unsigned(ends[0], 10, 0, G_MAXUINT64, &first, NULL) &&
          g_ascii_string_to_unsigned(ends[ends[1] != NULL], 10, first, G_MAXUINT64, &last, NULL)))
        return pf_refuse(error, place, "'%s' must be a run's number, a range such as 0-9, or all",
                         item);
    if (last >= n_runs)
        return pf_refuse(error, place, "the cell has %s runs, numbered from 0",
                         pf_count_text(n_runs).text);
    if (last - first >= most - numbers->len)
        return pf_refuse(error, place, "at most %s runs can be taken at once",
                         pf_count_text(most).text);
    for (uint64_t number = first; number <= last; number++)
        g_array_append_val(numbers, number);
    return true;
}

GArray *pf_run_list_parse(const char *text, uint64_t n_runs, size_t most, GError **error)
{
    g_autoptr(GArray) numbers = g_array_new(false, false, sizeof(uint64_t));
    g_auto(GStrv) items = pf_words_split(text);
    for (size_t i = 0; i == 0 || items[i] != NULL; i++)
        if (!add_range(numbers, items[i] ?: "?", n_runs, most, error))
            return NULL;
    return g_steal_pointer(&numbers);
}
