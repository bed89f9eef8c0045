#include "analysis/findings/findings.h"

#include <math.h>
#include <string.h>

const char *const pf_severity_names[PF_N_SEVERITIES] = {"low", "medium", "high"};

static void free_finding(void *data)
{
    PfFinding *finding = data;
    g_free(finding->sentence);
    g_array_unref(finding->entities);
    g_array_unref(finding->figures);
    g_ptr_array_unref(finding->affected);
    g_free(finding);
}

static bool find_lethal_combat(const PfResult *result, GPtrArray *list, GError **error)
{
    double worst[3] = {0};
    size_t worst_cell = 0;
    for (size_t cell = 0; cell < result->n_cells; cell++) {
        double died[3];
        if (!pf_result_read(result, "died", "", cell, 1, &died[0], error) ||
            !pf_result_read(result, "died", "_ci95", cell, 1, &died[1], error) ||
            !pf_result_read(result, "died", "_max_run", cell, 1, &died[2], error))
            return false;
        if (died[0] > worst[0]) {
            memcpy(worst, died, sizeof died);
            worst_cell = cell;
        }
    }
    if (worst[0] < 0.5)
        return true;
    const PfFinding finding = {
        .kind = "lethal-combat",
        .severity = PF_SEVERITY_HIGH,
        .weight = worst[0],
        .sentence = g_strdup_printf("%.0f%% of the players die.", 100 * worst[0]),
        .place = {NAN, NAN, NAN},
        .entities = g_array_new(FALSE, FALSE, sizeof(PfFindingEntity)),
        .figures = g_array_new(FALSE, FALSE, sizeof(PfEvidence)),
        .affected = g_ptr_array_new(),
        .cell = worst_cell,
        .run = (int64_t)worst[2],
    };
    g_array_append_vals(finding.figures, &(PfEvidence){"died", worst[0], worst[1], "share"}, 1);
    g_ptr_array_add(list, g_memdup2(&finding, sizeof finding));
    return true;
}

PfFindings *pf_findings_of(const PfResult *result, char *const *thresholds G_GNUC_UNUSED,
                           GError **error)
{
    g_autoptr(PfFindings) findings = g_new(PfFindings, 1);
    *findings = (PfFindings){g_ptr_array_new_with_free_func(free_finding),
                             g_ptr_array_new_with_free_func(g_free)};
    if (strcmp(result->model, "explore") == 0 && pf_result_width(result, "died", "") == 1 &&
        !find_lethal_combat(result, findings->list, error))
        return NULL;
    return g_steal_pointer(&findings);
}

void pf_findings_free(PfFindings *findings)
{
    if (findings == NULL)
        return;
    g_ptr_array_unref(findings->list);
    g_ptr_array_unref(findings->remarks);
    g_free(findings);
}
