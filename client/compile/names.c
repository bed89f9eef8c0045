#include "client/compile/job_builder.h"

#include "common/base/suggest.h"
#include "common/result/write/plan.h"

enum { MAX_NAME_BYTES = 200 };

/* netCDF's tools look names up in their composed form, and trip over these. */
static bool suits_netcdf(const char *name)
{
    g_autofree char *composed = g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
    return g_strcmp0(composed, name) == 0 &&
           !g_regex_match_simple("^ | $|[[:cntrl:]]|^_nc4_non_coord_", name, 0, 0);
}

static bool claim(GHashTable *taken, const char *name, PfPlace place, GError **error)
{
    if (name[0] == '\0' || g_str_equal(name, ".") || strchr(name, '/') != NULL ||
        strlen(name) > MAX_NAME_BYTES)
        return pf_refuse(error, place,
                         "'%.60s' cannot name a dataset; use up to %d letters, and no '/'", name,
                         MAX_NAME_BYTES);
    if (!suits_netcdf(name))
        return pf_refuse(
            error, place,
            "R and other readers could not open a dataset called '%s'; give it a plain "
            "name, with no blank at either end, control character or separate accent",
            name);
    return g_hash_table_add(taken, (char *)name) ||
           pf_refuse(error, place, "the result already has a dataset called '%s'; rename this",
                     name);
}

/* An axis of values bears its parameter's name, which the user cannot change. */
static bool claim_axis(GHashTable *taken, const char *name, const PfWrittenAxis *axis,
                       GError **error)
{
    if (axis->form == PF_FORM_VALUES && g_hash_table_contains(taken, name))
        return pf_refuse(error, axis->node->place,
                         "the result already has a dataset called '%s'; sweep this parameter under "
                         "another name, as in 'NAME: {cases: {LABEL: {%s: VALUE}}}'",
                         name, name);
    return claim(taken, name, axis->node->place, error);
}

/* The coordinates attribute separates names by blanks, so these names can hold none. */
static bool claim_series(GHashTable *taken, const char *axis, PfSeries *series, PfPlace place,
                         GError **error)
{
    static const char blanks[] = " \t\r\n";
    g_autofree char *written = g_utf8_make_valid(series->name, -1);
    g_free(series->name);
    series->name = g_utf8_normalize(written, -1, G_NORMALIZE_NFC);
    if (g_hash_table_contains(taken, g_strdelimit(series->name, blanks, '_'))) {
        g_autofree char *plain = series->name;
        series->name = g_strdelimit(g_strconcat(axis, ".", plain, NULL), blanks, '_');
    }
    return claim(taken, series->name, place, error);
}

bool pf_builder_assign_names(PfJobBuilder *builder, GError **error)
{
    const PfJob *job = builder->job;
    g_autoptr(GPtrArray) planned = pf_plan_names(job->recipe);
    g_autoptr(GHashTable) taken = pf_name_table_new();
    for (size_t i = 0; i < planned->len; i++)
        if (!claim(taken, planned->pdata[i], builder->document->place, error))
            return false;
    for (size_t a = 0; a < builder->n_axes; a++)
        if (!claim_axis(taken, job->recipe->axes[a]->name, &builder->axes[a], error))
            return false;
    for (size_t a = 0; a < builder->n_axes; a++)
        for (size_t i = 1; i < job->tables[a]->n_series; i++)
            if (!claim_series(taken, job->recipe->axes[a]->name, job->tables[a]->series[i],
                              builder->axes[a].cases->place, error))
                return false;
    return true;
}
