#include "cli/findings_request.h"

#include "cli/tools.h"
#include "cli/worker_options.h"
#include "client/compile/compile.h"

const GPtrArray *pf_known_thresholds(void)
{
    static GPtrArray *known;
    if (known != NULL)
        return known;
    known = pf_thresholds_new();
    for (const PfModelTools *const *tools = pf_model_tools; *tools != NULL; tools++)
        pf_thresholds_add(known, (*tools)->findings ? (*tools)->findings->thresholds : NULL);
    return known;
}

bool pf_findings_request(const PfResult *result, char **thresholds, PfFindingsRequest *request,
                         GError **error)
{
    const PfModel *const *models = pf_offered_models(error);
    if (models == NULL)
        return false;
    *request = (PfFindingsRequest){pf_model_find(models, result->model, PF_NOWHERE, NULL),
                                   pf_tools_of(pf_model_tools, result->model)->findings, thresholds,
                                   pf_known_thresholds()};
    return true;
}
