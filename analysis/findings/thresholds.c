#include "analysis/findings/thresholds.h"

#include "common/base/number.h"
#include "common/base/suggest.h"

static const PfThreshold SHARED[] = {
    {"noticeable", 0.2, 0, 1, "The share of players that is too many to ignore"},
    {"most", 0.5, 0, 1, "The share of players, enemies or floor that makes a thing the rule"},
    {"large-area", 0.1, 0, 1, "The share of the floor that is a large part of a level"},
    {"cliff", 0.5, 0, 1, "The rise in the chance of a wipe that one step may bring"},
    {0},
};

void pf_thresholds_add(GPtrArray *thresholds, const PfThreshold *own)
{
    for (; own != NULL && own->name != NULL; own++)
        g_ptr_array_add(thresholds, (void *)own);
}

GPtrArray *pf_thresholds_new(void)
{
    GPtrArray *thresholds = g_ptr_array_new();
    pf_thresholds_add(thresholds, SHARED);
    return thresholds;
}

static const PfThreshold *parse(const GPtrArray *known, const char *text, double *value,
                                GError **error)
{
    const PfPlace place = pf_place("--threshold", 0);
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    if (g_strv_length(parts) != 2) {
        pf_refuse(error, place, "'%s' should be NAME=VALUE, as in most=0.6", text);
        return NULL;
    }
    g_autofree const char **names = g_new0(const char *, known->len + 1);
    for (guint i = 0; i < known->len; i++)
        names[i] = ((const PfThreshold *)known->pdata[i])->name;
    const char *name = g_strdelimit(g_strstrip(parts[0]), "_", '-');
    const int index = pf_name_index(name, names);
    if (index < 0) {
        pf_refuse_unknown(error, place, "threshold", name, names);
        return NULL;
    }
    const PfThreshold *threshold = known->pdata[index];
    if (pf_number_parse(g_strstrip(parts[1]), value) && *value >= threshold->min &&
        *value <= threshold->max)
        return threshold;
    pf_refuse(error, place, "%s must be a number from %s to %s, not '%s'", threshold->name,
              pf_number_text(threshold->min).text, pf_number_text(threshold->max).text, parts[1]);
    return NULL;
}

bool pf_thresholds_parse(const PfThreshold *own, const GPtrArray *known, char *const *texts,
                         double values[PF_MAX_THRESHOLDS], GError **error)
{
    g_autoptr(GPtrArray) used = pf_thresholds_new();
    pf_thresholds_add(used, own);
    g_assert(used->len <= PF_MAX_THRESHOLDS);
    for (guint i = 0; i < used->len; i++)
        values[i] = ((const PfThreshold *)used->pdata[i])->fallback;
    for (; texts != NULL && *texts != NULL; texts++) {
        double value;
        guint index;
        const PfThreshold *threshold = parse(known, *texts, &value, error);
        if (threshold == NULL)
            return false;
        if (g_ptr_array_find(used, threshold, &index))
            values[index] = value;
    }
    return true;
}
