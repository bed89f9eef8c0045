/* A level that can be finished, but not after certain steps. */
#include "models/explore/tools/findings/families/families.h"

enum { MOST_STEPS_TOLD = 8 };

static const char *verb_for(const PfExploreEntity *entity)
{
    return entity->base == PF_TYPE_DOOR   ? "open"
           : entity->base == PF_TYPE_LINK ? "go through"
           : pf_is_enemy(entity->base)    ? "fight"
                                          : "take";
}

static void tell_steps(const PfExploreVariant *variant, PfFinding *finding, const GArray *steps)
{
    const guint first = steps->len - MIN(steps->len, MOST_STEPS_TOLD);
    if (first > 0)
        pf_finding_say(finding, "%u steps, then ", first);
    for (guint i = first; i < steps->len; i++) {
        const uint32_t entity = g_array_index(steps, uint32_t, i);
        pf_finding_say(finding, "%s%s %s", i > first ? ", then " : "",
                       verb_for(&variant->walkable->world->entities[entity]),
                       pf_variant_name(variant, entity));
    }
    for (guint i = steps->len; i-- > 0;)
        pf_variant_point_at(variant, finding, g_array_index(steps, uint32_t, i));
}

/** The entity by which most players got stuck, or UINT32_MAX. */
static uint32_t commonest_trap(const PfExploreVariant *variant)
{
    g_autoptr(GArray) traps = pf_entity_scores_new();
    for (uint32_t i = 0; i < variant->walkable->world->n_entities; i++) {
        const double share =
            pf_variant_mean(variant, NULL, "entity_stuck", variant->labels[i]).value;
        if (share > 0)
            pf_entity_scores_add(traps, i, share);
    }
    return traps->len > 0 ? pf_entity_scores_rank(traps) : UINT32_MAX;
}

void pf_find_soft_lock(const PfExploreVariant *variant)
{
    if (variant->locks == NULL)
        return;
    const uint32_t trap = commonest_trap(variant);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    const PfVerdict verdict = pf_locks_find_trap(variant->locks, trap, steps);
    if (verdict != PF_SURELY && trap != UINT32_MAX)
        g_array_append_val(steps, trap);
    if (steps->len == 0 && verdict == PF_TOO_MANY_STATES)
        pf_findings_skip(variant->context, PF_SEVERITY_HIGH,
                         "Partly checked: soft-lock. No player got stuck, but the level's keys, "
                         "resources and links have too many states to search them all.");
    if (steps->len == 0)
        return;
    const size_t label = variant->labels[g_array_index(steps, uint32_t, steps->len - 1)];
    const PfEstimate stuck = pf_variant_mean(variant, NULL, "stuck", 0);
    const PfEstimate by_it = pf_variant_mean(variant, NULL, "entity_stuck", label);
    PfFinding *finding =
        pf_finding_raise(variant->context, "soft-lock", PF_SEVERITY_HIGH,
                         0.5 + fmax(stuck.value, 0) / 2, "Players can get stuck for good. %s: ",
                         verdict == PF_SURELY ? "The shortest way there" : "The last step");
    tell_steps(variant, finding, steps);
    if (stuck.value > 0)
        pf_finding_say(finding, ". %s of players get stuck", pf_share_text(stuck.value).text);
    if (stuck.value > by_it.value + 1e-9)
        pf_finding_say(finding, ", %s by that last step", pf_share_text(by_it.value).text);
    pf_finding_say(finding, stuck.value == 0 ? ". No simulated player did so." : ".");
    pf_finding_figure(finding, "stuck", stuck, "share");
    pf_finding_figure(finding, "stuck_by_the_last_step", by_it, "share");
    pf_finding_figure(finding, "steps", pf_exactly(steps->len), NULL);
    pf_variant_name_everyone(variant, finding, "entity_stuck", label);
    if (by_it.value > 0)
        finding->example = (PfExampleRun){"entity_stuck", label, 1};
}
