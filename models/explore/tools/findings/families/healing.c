/* Health items that are too few, or in the wrong place. Both matter only to those who get hurt. */
#include "models/explore/tools/findings/families/families.h"

#include "analysis/phrase.h"
#include "models/explore/tools/findings/experiment.h"
#include "models/explore/tools/findings/thresholds.h"
#include "models/level/sim/floors.h"

static const double LEAST_HEALTH_GAINED = 10;

static bool *the_hurt(const PfExploreVariant *variant, const PfEstimate *damage)
{
    return pf_variant_those_above(variant, damage,
                                  pf_variant_threshold(variant, PF_THRESHOLD_REAL_HARM));
}

static bool is_health(const PfExploreVariant *variant, uint32_t entity)
{
    return variant->walkable->level->entities[entity].role == PF_ROLE_HEALTH &&
           variant->walkable->world->entities[entity].is_reachable;
}

void pf_find_scarce_healing(const PfExploreVariant *variant)
{
    g_autofree PfEstimate *each = pf_variant_each(variant, "damage", 0);
    g_autofree bool *players_in = the_hurt(variant, each);
    if (players_in == NULL)
        return;
    const PfEstimate damage = pf_variant_pool(variant, players_in, each);
    const PfEstimate healing = pf_variant_mean(variant, players_in, "healing", 0);
    const PfEstimate recovered = pf_estimate_ratio(healing, damage);
    const PfEstimate found =
        pf_estimate_sum(healing, pf_variant_mean(variant, players_in, "healing_wasted", 0));
    if (!pf_surely_below(recovered, pf_variant_threshold(variant, PF_THRESHOLD_RECOVERY)) ||
        found.value >= damage.value)
        return;
    g_autoptr(GArray) items = pf_entity_scores_new();
    for (uint32_t i = 0; i < variant->walkable->world->n_entities; i++)
        if (is_health(variant, i))
            pf_entity_scores_add(items, i, 0);
    g_autofree char *stock =
        items->len > 0 ? pf_phrase_count(items->len, "health item") : g_strdup("no health item");
    const PfEstimate died = pf_variant_mean(variant, players_in, "died", 0);
    const bool is_fatal = died.value > pf_variant_threshold(variant, PF_THRESHOLD_NOTICEABLE);
    PfFinding *finding = pf_finding_raise(
        variant->context, "scarce-healing", is_fatal ? PF_SEVERITY_HIGH : PF_SEVERITY_MEDIUM,
        (damage.value - healing.value) / 100,
        "Healing is scarce: %s lose %.0f health and get %.0f back; the level has %s.",
        pf_variant_who(variant, players_in), damage.value, healing.value, stock);
    pf_finding_figure(finding, "damage", damage, NULL);
    pf_finding_figure(finding, "healing", healing, NULL);
    pf_finding_figure(finding, "recovered", recovered, "share");
    pf_finding_figure(finding, "died", died, "share");
    pf_variant_point_at_all(variant, finding, items);
    const size_t player = pf_variant_name_affected(variant, finding, players_in, each);
    finding->example = (PfExampleRun){"damage", 0, each[player].value};
    if (items->len == 0)
        pf_variant_point_at_peak(variant, finding, "damage_map");
}

/** The share of an item's healing that goes unused, with an interval from the part that is used. */
static PfEstimate waste_of(const PfExploreVariant *variant, PfExplorePlayerSet players_in,
                           uint32_t entity)
{
    const PfEstimate used =
        pf_variant_mean(variant, players_in, "entity_healing", variant->labels[entity]);
    const PfEstimate wasted =
        pf_variant_mean(variant, players_in, "entity_healing_wasted", variant->labels[entity]);
    const double total = used.value + wasted.value;
    return (PfEstimate){wasted.value / total,
                        (wasted.value * used.ci95 + used.value * wasted.ci95) / (total * total)};
}

/** A few steps on from the danger that does most harm, towards the goal. */
static PfVector after_the_worst(const PfExploreVariant *variant, PfExplorePlayerSet players_in)
{
    const PfExploreFloor *walkable = variant->walkable;
    g_autoptr(GArray) dangers = pf_entity_scores_new();
    for (uint32_t i = 0; i < walkable->world->n_entities; i++)
        pf_entity_scores_add(
            dangers, i,
            fmax(pf_variant_mean(variant, players_in, "entity_damage", variant->labels[i]).value,
                 0));
    const size_t stand = pf_floor_stand(walkable, pf_entity_scores_rank(dangers));
    g_autofree float *walks =
        pf_walking_distances(&walkable->world->terrain, &stand, 1, PF_FROM_SOURCES, variant->speed);
    size_t best = stand;
    for (size_t i = 0; i < walkable->n_tiles; i++)
        best = isfinite(walks[i]) && walkable->to_goal[i] < walkable->to_goal[best] ? i : best;
    return pf_floor_centre(walkable, best);
}

void pf_find_wasted_healing(const PfExploreVariant *variant)
{
    g_autofree PfEstimate *damage = pf_variant_each(variant, "damage", 0);
    g_autofree bool *players_in = the_hurt(variant, damage);
    g_autoptr(GArray) items = pf_entity_scores_new();
    for (uint32_t i = 0; players_in != NULL && i < variant->walkable->world->n_entities; i++)
        if (is_health(variant, i) &&
            pf_surely_above(pf_variant_mean(variant, players_in, "visited", variant->labels[i]),
                            pf_variant_threshold(variant, PF_THRESHOLD_NOTICEABLE)) &&
            pf_surely_above(waste_of(variant, players_in, i),
                            pf_variant_threshold(variant, PF_THRESHOLD_WASTE)))
            pf_entity_scores_add(
                items, i,
                pf_variant_mean(variant, players_in, "entity_healing_wasted", variant->labels[i])
                    .value);
    if (items->len == 0)
        return;
    const uint32_t worst = pf_entity_scores_rank(items);
    const size_t label = variant->labels[worst];
    const PfEstimate taken = pf_variant_mean(variant, players_in, "visited", label);
    const PfEstimate waste = waste_of(variant, players_in, worst);
    const PfEstimate lowest = pf_variant_mean(variant, players_in, "lowest_health", 0);
    const PfVector better = after_the_worst(variant, players_in);
    const PfExploreExperiment moved = pf_try_moving(variant, players_in, worst, better);
    /* A level that is merely generous wastes healing too, and nobody is the worse for it. */
    const bool saves_lives = pf_surely_above(moved.died.fall, 0.02);
    const bool is_needed =
        100 - lowest.value > pf_variant_threshold(variant, PF_THRESHOLD_REAL_HARM);
    if (!saves_lives && !(is_needed && (isnan(moved.health.before) ||
                                        pf_surely_below(moved.health.fall, -LEAST_HEALTH_GAINED))))
        return;
    PfFinding *finding = pf_finding_raise(
        variant->context, "wasted-healing", saves_lives ? PF_SEVERITY_MEDIUM : PF_SEVERITY_LOW,
        taken.value * waste.value,
        "%s is used before it is needed: %s of %s take it, and %s of its healing is wasted, "
        "though they lose %.0f health in a run.",
        pf_variant_name(variant, worst), pf_share_text(taken.value).text,
        pf_variant_who(variant, players_in), pf_share_text(waste.value).text,
        pf_variant_pool(variant, players_in, damage).value);
    g_autofree char *change =
        g_strconcat("With it at ",
                    pf_level_place_text(variant->walkable->level, better.x, better.y).text, NULL);
    if (!pf_finding_tell_deaths(finding, change, &moved) && !isnan(moved.health.before))
        pf_finding_say(finding, " %s, they end with %.0f health instead of %.0f.", change,
                       moved.health.after, moved.health.before);
    pf_finding_figure(finding, "wasted", waste, "share");
    pf_finding_figure(finding, "taken_by", taken, "share");
    pf_finding_figure(finding, "taken_after",
                      pf_variant_mean(variant, players_in, "first_visit", label), "s");
    pf_finding_figure(finding, "lowest_health", lowest, NULL);
    pf_variant_point_at(variant, finding, worst);
    g_autofree PfEstimate *wasted = pf_variant_each(variant, "entity_healing_wasted", label);
    pf_variant_name_affected(variant, finding, players_in, wasted);
    finding->example =
        (PfExampleRun){"entity_healing_wasted", label,
                       g_array_index(items, PfExploreEntityScore, 0).score / taken.value};
}
