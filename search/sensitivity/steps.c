#include "search/sensitivity/steps.h"

#include "common/base/process.h"

enum { MOST_PARAMETERS = 2000 };

/* Drops what rounding leaves behind, as in 3.3000000000000003. */
static double as_typed(double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.12g", value), NULL);
}

/* Zero has no percentage, so it moves by a share of a short range, or else by one. */
static double size_of_step(const PfParameter *parameter, double value, double share)
{
    const double range = parameter->max - parameter->min;
    const double size = value != 0                ? fabs(value) * share
                        : range > 0 && range <= 2 ? range * share
                                                  : 1;
    return parameter->kind == PF_KIND__INTEGER ? fmax(round(size), 1) : size;
}

static char *step_to(const PfParameter *parameter, double value)
{
    return pf_parameter_check(parameter, value, PF_NOWHERE, NULL)
               ? g_strdup(pf_number_text(value).text)
               : NULL;
}

static PfSensitivityEffect plan_steps(PfSearchParameter found, double percent)
{
    PfSensitivityEffect effect = {
        found.parameter->path,        NAN, NAN, percent, .opposite = PF_UNKNOWN,
        .partners = g_ptr_array_new()};
    const double size = size_of_step(found.parameter, found.value, percent / 100);
    for (size_t i = 0; i < 2; i++) {
        const double sign = i == 0 ? 1 : -1;
        effect.steps[i] =
            found.is_swept
                ? g_strconcat("x", pf_number_text(as_typed(1 + sign * percent / 100)).text, NULL)
                : step_to(found.parameter, as_typed(found.value + sign * size));
    }
    effect.from = found.is_swept ? NAN : found.value;
    return effect;
}

/** Compiles the steps @first to @end, counted over all effects, in one job. */
static bool can_be_played(const PfSensitivity *sensitivity, size_t first, size_t end,
                          GError **error)
{
    g_autoptr(PfNode) candidates = pf_candidates_new();
    pf_candidates_add(candidates);
    for (size_t i = first; i < end; i++) {
        const PfSensitivityEffect *effect = pf_sensitivity_effect(sensitivity, i / 2);
        if (effect->steps[i % 2] != NULL)
            pf_candidate_set(pf_candidates_add(candidates), effect->path, effect->steps[i % 2]);
    }
    g_autoptr(PfCompiled) compiled = pf_search_compile(
        sensitivity->search, candidates, (const char *[]){sensitivity->measure->name, NULL}, error);
    return compiled != NULL;
}

/* A model may refuse a value that is within its range, such as a chance that makes a sum pass 1. */
static void drop_refused_steps(PfSensitivity *sensitivity, size_t first, size_t end)
{
    if (can_be_played(sensitivity, first, end, NULL))
        return;
    if (end - first == 1) {
        g_clear_pointer(&pf_sensitivity_effect(sensitivity, first / 2)->steps[first % 2], g_free);
        return;
    }
    drop_refused_steps(sensitivity, first, (first + end) / 2);
    drop_refused_steps(sensitivity, (first + end) / 2, end);
}

/** Steps down where it cannot step up. Returns false if it can do neither. */
static bool settle_direction(PfSensitivityEffect *effect)
{
    if (effect->steps[0] == NULL) {
        effect->steps[0] = g_steal_pointer(&effect->steps[1]);
        effect->percent = -effect->percent;
    }
    if (effect->steps[0] != NULL && !isnan(effect->from) &&
        pf_number_parse(effect->steps[0], &effect->to))
        effect->percent =
            effect->from != 0 ? 100 * (effect->to - effect->from) / fabs(effect->from) : NAN;
    return effect->steps[0] != NULL;
}

bool pf_sensitivity_plan(PfSensitivity *sensitivity, const PfSensitivityRequest *request,
                         GError **error)
{
    const PfPlace place = pf_place("--vary", 0);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(PfSearchParameter));
    for (char **pattern = request->patterns; *pattern != NULL; pattern++)
        if (!pf_search_match(sensitivity->search, *pattern, found, error))
            return false;
    if (found->len > MOST_PARAMETERS)
        return pf_refuse(error, place, "%u parameters match; the limit is %d", found->len,
                         MOST_PARAMETERS);
    for (guint i = 0; i < found->len; i++) {
        const PfSearchParameter one = g_array_index(found, PfSearchParameter, i);
        if (isnan(one.value) && !one.is_swept)
            return pf_refuse(error, place, "%s is not set; give it a value with --set",
                             one.parameter->path);
        const PfSensitivityEffect effect = plan_steps(one, request->percent);
        g_array_append_val(sensitivity->effects, effect);
    }
    if (!can_be_played(sensitivity, 0, 0, error))
        return false;
    drop_refused_steps(sensitivity, 0, 2 * (size_t)found->len);
    for (guint i = found->len; i-- > 0;) {
        if (settle_direction(pf_sensitivity_effect(sensitivity, i)))
            continue;
        pf_caution("%s is left out: the model refuses a step in either direction",
                   pf_sensitivity_effect(sensitivity, i)->path);
        g_array_remove_index(sensitivity->effects, i);
    }
    return sensitivity->effects->len > 0 ||
           pf_refuse(error, place, "none of these can take a step");
}
