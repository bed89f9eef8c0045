#include "common/result/write/plan.h"

#include "common/model/description.h"
#include "common/result/evidence.h"

static const struct {
    const char *suffix, *meaning;
} parts[PF_N_PARTS] = {
    {"", ""},
    {"_std", ", standard deviation"},
    {"_ci95", ", half-width of the 95% interval"},
    {"_min", ", least"},
    {"_max", ", most"},
    {"_count", ", runs that have it"},
    {"_min_run", ", first run with the least"},
    {"_max_run", ", first run with the most"},
    {"_hist", ", runs in each bin"},
    {"_p10", ", 10th percentile"},
    {"_p50", ", median"},
    {"_p90", ", 90th percentile"},
    {"_runs", ", each run"},
};

const char *pf_part_suffix(PfPart part)
{
    return parts[part].suffix;
}

const char *pf_part_meaning(PfPart part)
{
    return parts[part].meaning;
}

bool pf_plan_has_part(const PfRecipe *recipe, const PfMeasure *measure, PfPart part)
{
    if (pf_measure_keeps_best(measure))
        return part == PF_PART_MEAN;
    if (part <= PF_PART_MAX)
        return part == PF_PART_MEAN || !measure->grid;
    if (part == PF_PART_COUNT)
        return measure->optional && !measure->grid;
    if (part <= PF_PART_MAX_RUN)
        return measure->n_dimensions == 0;
    if (part <= PF_PART_P90)
        return measure->histogram != NULL;
    return recipe->keep_runs && measure->n_dimensions == 0;
}

GPtrArray *pf_plan_names(const PfRecipe *recipe)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(names, g_strdup("inputs"));
    g_ptr_array_add(names, g_strdup("runs"));
    g_ptr_array_add(names, g_strdup(PF_FAILED_RUNS));
    g_ptr_array_add(names, g_strdup(PF_EVIDENCE_GROUP));
    if (recipe->keep_runs)
        g_ptr_array_add(names, g_strdup("run"));
    for (size_t i = 0; i < recipe->outputs->n_dimensions; i++)
        g_ptr_array_add(names, g_strdup(recipe->outputs->dimensions[i]->name));
    for (size_t i = 0; i < recipe->outputs->n_measures; i++) {
        const PfMeasure *measure = recipe->outputs->measures[i];
        for (PfPart part = 0; part < PF_N_PARTS; part++)
            if (pf_plan_has_part(recipe, measure, part))
                g_ptr_array_add(names, g_strconcat(measure->name, parts[part].suffix, NULL));
        if (measure->histogram != NULL)
            g_ptr_array_add(names, g_strconcat(measure->name, "_bin", NULL));
    }
    return names;
}

double pf_plan_bytes(const PfLayout *layout, double runs_per_cell)
{
    enum { PER_DATASET = 1000, PER_VALUE_OF_ONE_RUN = 7, PER_VALUE = 18, PER_KEPT = 3 };
    double cell = layout->n_values * (runs_per_cell > 1 ? PER_VALUE : PER_VALUE_OF_ONE_RUN) +
                  layout->n_bins + layout->n_kept * runs_per_cell * PER_KEPT;
    for (size_t i = 0; i < layout->n_fields; i++)
        cell += layout->fields[i].measure->grid ? layout->fields[i].size : 0;
    g_autoptr(GPtrArray) names = pf_plan_names(layout->recipe);
    return cell * (double)layout->n_cells + (double)names->len * PER_DATASET;
}
