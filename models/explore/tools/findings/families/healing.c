/* Health items that are too few, or in the wrong place. Both matter only to those who get hurt. */
#include "models/explore/tools/findings/families/families.h"

#include "analysis/phrase.h"
#include "models/explore/tools/findings/thresholds.h"

static bool *the_hurt(const PfStudy *study, const PfEstimate *damage)
{
    return pf_study_those_above(study, damage, pf_study_threshold(study, PF_THRESHOLD_REAL_HARM));
}

static bool is_health(const PfStudy *study, uint32_t entity)
{
    return study->site->level->entities[entity].role == PF_ROLE_HEALTH &&
           study->site->world->entities[entity].is_reachable;
}

void pf_find_scarce_healing(const PfStudy *study)
{
    g_autofree PfEstimate *each = pf_study_each(study, "damage", 0);
    g_autofree bool *crowd = the_hurt(study, each);
    if (crowd == NULL)
        return;
    const PfEstimate damage = pf_study_pool(study, crowd, each);
    const PfEstimate healing = pf_study_mean(study, crowd, "healing", 0);
    const PfEstimate recovered = pf_estimate_ratio(healing, damage);
    const PfEstimate found =
        pf_estimate_sum(healing, pf_study_mean(study, crowd, "healing_wasted", 0));
    if (!pf_surely_below(recovered, pf_study_threshold(study, PF_THRESHOLD_RECOVERY)) ||
        found.value >= damage.value)
        return;
    g_autoptr(GArray) items = pf_suspects_new();
    for (uint32_t i = 0; i < study->site->world->n_entities; i++)
        if (is_health(study, i))
            pf_suspects_add(items, i, 0);
    g_autofree char *stock =
        items->len > 0 ? pf_phrase_count(items->len, "health item") : g_strdup("no health item");
    const PfEstimate died = pf_study_mean(study, crowd, "died", 0);
    const bool is_fatal = died.value > pf_study_threshold(study, PF_THRESHOLD_NOTICEABLE);
    PfFinding *finding = pf_finding_raise(
        study->context, "scarce-healing", is_fatal ? PF_SEVERITY_HIGH : PF_SEVERITY_MEDIUM,
        (damage.value - healing.value) / 100,
        "Healing is scarce: %s lose %.0f health and get %.0f back; the level has %s.",
        pf_study_who(study, crowd), damage.value, healing.value, stock);
    pf_finding_figure(finding, "damage", damage, NULL);
    pf_finding_figure(finding, "healing", healing, NULL);
    pf_finding_figure(finding, "recovered", recovered, "share");
    pf_finding_figure(finding, "died", died, "share");
    pf_study_point_at_all(study, finding, items);
    const size_t player = pf_study_blame(study, finding, crowd, each);
    finding->example = (PfExampleRun){"damage", 0, each[player].value};
    if (items->len == 0)
        pf_study_point_at_peak(study, finding, "damage_map");
}

/** The share of an item's healing that goes unused, with an interval from the part that is used. */
static PfEstimate waste_of(const PfStudy *study, PfCrowd crowd, uint32_t entity)
{
    const PfEstimate used = pf_study_mean(study, crowd, "entity_healing", study->labels[entity]);
    const PfEstimate wasted =
        pf_study_mean(study, crowd, "entity_healing_wasted", study->labels[entity]);
    const double total = used.value + wasted.value;
    return (PfEstimate){wasted.value / total,
                        (wasted.value * used.ci95 + used.value * wasted.ci95) / (total * total)};
}

void pf_find_wasted_healing(const PfStudy *study)
{
    g_autofree PfEstimate *damage = pf_study_each(study, "damage", 0);
    g_autofree bool *crowd = the_hurt(study, damage);
    g_autoptr(GArray) items = pf_suspects_new();
    for (uint32_t i = 0; crowd != NULL && i < study->site->world->n_entities; i++)
        if (is_health(study, i) &&
            pf_surely_above(pf_study_mean(study, crowd, "visited", study->labels[i]),
                            pf_study_threshold(study, PF_THRESHOLD_NOTICEABLE)) &&
            pf_surely_above(waste_of(study, crowd, i),
                            pf_study_threshold(study, PF_THRESHOLD_WASTE)))
            pf_suspects_add(
                items, i,
                pf_study_mean(study, crowd, "entity_healing_wasted", study->labels[i]).value);
    if (items->len == 0)
        return;
    const uint32_t worst = pf_suspects_rank(items);
    const size_t label = study->labels[worst];
    const PfEstimate taken = pf_study_mean(study, crowd, "visited", label);
    const PfEstimate waste = waste_of(study, crowd, worst);
    const PfEstimate lowest = pf_study_mean(study, crowd, "lowest_health", 0);
    const bool is_missed = 100 - lowest.value > pf_study_threshold(study, PF_THRESHOLD_REAL_HARM);
    PfFinding *finding = pf_finding_raise(
        study->context, "wasted-healing", is_missed ? PF_SEVERITY_MEDIUM : PF_SEVERITY_LOW,
        taken.value * waste.value,
        "%s is used before it is needed: %s of %s take it, and %s of its healing is wasted, "
        "though they lose %.0f health in a run.",
        pf_study_name(study, worst), pf_share_text(taken.value).text, pf_study_who(study, crowd),
        pf_share_text(waste.value).text, pf_study_pool(study, crowd, damage).value);
    if (items->len > 1)
        pf_finding_say(finding, " The same goes for %u more.", items->len - 1);
    pf_finding_figure(finding, "wasted", waste, "share");
    pf_finding_figure(finding, "taken_by", taken, "share");
    pf_finding_figure(finding, "taken_after", pf_study_mean(study, crowd, "first_visit", label),
                      "s");
    pf_finding_figure(finding, "lowest_health", lowest, NULL);
    pf_study_point_at_all(study, finding, items);
    g_autofree PfEstimate *wasted = pf_study_each(study, "entity_healing_wasted", label);
    pf_study_blame(study, finding, crowd, wasted);
    finding->example = (PfExampleRun){"entity_healing_wasted", label,
                                      g_array_index(items, PfSuspect, 0).score / taken.value};
}
