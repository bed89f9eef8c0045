#include "models/explore/tools/findings/folding.h"

#include "models/level/sim/words.h"

#include <string.h>

static bool always(const PfExploreVariant *variant G_GNUC_UNUSED,
                   const PfFinding *cause G_GNUC_UNUSED, const PfFinding *effect G_GNUC_UNUSED)
{
    return true;
}

static bool cuts_most_short(const PfExploreVariant *variant, const PfFinding *cause,
                            const PfFinding *effect G_GNUC_UNUSED)
{
    const char *measure = g_str_equal(cause->kind, "soft-lock")  ? "stuck"
                          : g_str_equal(cause->kind, "too-long") ? "timeout"
                                                                 : "died";
    return pf_variant_mean(variant, NULL, measure, 0).value >
           pf_variant_threshold(variant, PF_THRESHOLD_MOST);
}

static bool bars_the_end(const PfExploreVariant *variant G_GNUC_UNUSED, const PfFinding *cause,
                         const PfFinding *effect G_GNUC_UNUSED)
{
    return cause->severity == PF_SEVERITY_HIGH;
}

static bool is_near(const PfExploreVariant *variant, const PfFinding *cause,
                    const PfFinding *effect)
{
    const double apart = hypot(cause->place.x - effect->place.x, cause->place.y - effect->place.y);
    return apart < 2.5 * fmax(cause->place.radius, effect->place.radius) + variant->speed;
}

static bool is_locked(const PfExploreVariant *variant G_GNUC_UNUSED,
                      const PfFinding *cause G_GNUC_UNUSED, const PfFinding *effect)
{
    return g_strcmp0(effect->cause, "locked") == 0;
}

static const struct {
    const char *causes, *effects;
    bool (*explains)(const PfExploreVariant *variant, const PfFinding *cause,
                     const PfFinding *effect);
} RULES[] = {
    {"unreachable", "too-long disorienting hidden-goal too-easy unused-area", bars_the_end},
    {"unreachable soft-lock", "missed-content", is_locked},
    {"lethal-combat hazard-attrition soft-lock too-long", "missed-content unused-area",
     cuts_most_short},
    {"lethal-combat hazard-attrition", "bottleneck", is_near},
    {"missed-content hidden-goal unreachable", "unused-area", is_near},
    {"missed-content", "lopsided-routes", is_near},
    {"disorienting", "missed-content unused-area", always},
};

static const char *consequence_of(const PfFinding *effect)
{
    return g_str_equal(effect->kind, "missed-content") ? "Content goes unseen as a result."
           : g_str_equal(effect->kind, "unused-area")  ? "A large area goes unused too."
           : g_str_equal(effect->kind, "bottleneck")   ? "There is no way round."
                                                       : NULL;
}

static PfFinding *cause_of(const PfExploreVariant *variant, guint first, const PfFinding *effect)
{
    const GPtrArray *list = variant->context->findings->list;
    for (size_t rule = 0; rule < G_N_ELEMENTS(RULES); rule++) {
        for (guint i = first; pf_words_contain(RULES[rule].effects, effect->kind) && i < list->len;
             i++) {
            PfFinding *cause = list->pdata[i];
            if (pf_words_contain(RULES[rule].causes, cause->kind) &&
                cause->severity >= effect->severity && RULES[rule].explains(variant, cause, effect))
                return cause;
        }
    }
    return NULL;
}

void pf_fold_findings(const PfExploreVariant *variant, guint first)
{
    GPtrArray *list = variant->context->findings->list;
    for (guint i = list->len; i-- > first;) {
        PfFinding *cause = cause_of(variant, first, list->pdata[i]);
        const char *consequence = consequence_of(list->pdata[i]);
        if (cause != NULL && consequence != NULL && strstr(cause->sentence, consequence) == NULL)
            pf_finding_say(cause, " %s", consequence);
        if (cause != NULL)
            g_ptr_array_remove_index(list, i);
    }
}
