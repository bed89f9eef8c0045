/* A goal that players come near to, and still do not see. */
#include "models/explore/tools/findings/families/families.h"

#include "models/explore/tools/findings/thresholds.h"

typedef struct {
    double exposure;    /* The share of its approach from which it shows. */
    PfEstimate arrived; /* At least these see some of the ground near it. */
    PfEstimate seen;
} Sighting;

/** The approach is the floor near the goal that is no farther from the start than the goal is. */
static Sighting sighting_of(const PfExploreVariant *variant, uint32_t goal, const float *seen_map)
{
    const PfExploreFloor *walkable = variant->walkable;
    const size_t stand = pf_floor_stand(walkable, goal);
    g_autofree float *walks = pf_walking_distances(&walkable->world->terrain, &stand, 1,
                                                   PF_TO_SOURCES, pf_variant_nearby(variant));
    const PfVector face = walkable->world->entities[goal].face;
    double approach = 0, showing = 0, arrived = 0;
    for (size_t i = 0; i < walkable->n_tiles; i++) {
        if (!isfinite(walks[i]))
            continue;
        arrived = fmax(arrived, seen_map[i]);
        if (walkable->from_start[i] > walkable->from_start[stand])
            continue;
        approach++;
        showing += pf_is_within(pf_floor_centre(walkable, i), face, (float)variant->sight_range) &&
                   pf_shows_from(walkable->world->terrain.opaque, pf_floor_tile(walkable, i), face);
    }
    return (Sighting){showing / approach, pf_variant_share(variant, arrived),
                      pf_variant_mean(variant, NULL, "seen", variant->labels[goal])};
}

/** The arrivals are only a lower bound, so it is enough that some arrive and most never see it. */
static bool is_hidden(const PfExploreVariant *variant, const Sighting *sighting)
{
    const double noticeable = pf_variant_threshold(variant, PF_THRESHOLD_NOTICEABLE);
    const PfEstimate blind =
        pf_variant_share(variant, sighting->arrived.value - sighting->seen.value);
    const bool few_see =
        pf_surely_below(sighting->seen, 1 - pf_variant_threshold(variant, PF_THRESHOLD_MOST));
    return sighting->exposure < pf_variant_threshold(variant, PF_THRESHOLD_EXPOSURE) &&
           (pf_surely_above(blind, noticeable) || (few_see && pf_surely_above(blind, 0) &&
                                                   pf_surely_above(sighting->arrived, noticeable)));
}

/** Of several final goals any will do, so only the one that most players see is judged. */
static bool must_be_seen(const PfExploreVariant *variant, uint32_t goal)
{
    const PfExploreEntity *entity = &variant->walkable->world->entities[goal];
    if (!entity->is_reachable || entity->always_known)
        return false;
    if (entity->base != PF_TYPE_FINAL_GOAL)
        return entity->base == PF_TYPE_MANDATORY_GOAL;
    const GArray *finals = variant->walkable->final_goals;
    const double seen = pf_variant_mean(variant, NULL, "seen", variant->labels[goal]).value;
    for (guint i = 0; i < finals->len; i++) {
        const uint32_t other = g_array_index(finals, uint32_t, i);
        if (variant->walkable->world->entities[other].always_known ||
            pf_variant_mean(variant, NULL, "seen", variant->labels[other]).value > seen)
            return false;
    }
    return true;
}

static GArray *hidden_goals(const PfExploreVariant *variant, const float *seen_map)
{
    GArray *goals = pf_entity_scores_new();
    for (uint32_t i = 0; i < variant->walkable->world->n_entities; i++) {
        if (!must_be_seen(variant, i))
            continue;
        const Sighting sighting = sighting_of(variant, i, seen_map);
        if (is_hidden(variant, &sighting))
            pf_entity_scores_add(goals, i, sighting.arrived.value - sighting.seen.value);
    }
    return goals;
}

bool pf_has_hidden_goal(const PfExploreVariant *variant)
{
    g_autofree float *seen_map = pf_variant_grid(variant, "seen_map");
    g_autoptr(GArray) goals = hidden_goals(variant, seen_map);
    return goals->len > 0;
}

void pf_find_hidden_goal(const PfExploreVariant *variant)
{
    g_autofree float *seen_map = pf_variant_grid(variant, "seen_map");
    g_autoptr(GArray) goals = hidden_goals(variant, seen_map);
    if (goals->len == 0)
        return;
    const uint32_t worst = pf_entity_scores_rank(goals);
    const Sighting sighting = sighting_of(variant, worst, seen_map);
    const double unseen = 1 - sighting.seen.value;
    const bool is_severe = unseen > pf_variant_threshold(variant, PF_THRESHOLD_MOST);
    PfFinding *finding = pf_finding_raise(
        variant->context, "hidden-goal", is_severe ? PF_SEVERITY_HIGH : PF_SEVERITY_MEDIUM, unseen,
        "The goal %s is hidden: at least %s of players see the ground near it, but only %s see "
        "the goal. It shows from %s of its approach.",
        pf_variant_name(variant, worst), pf_share_text(sighting.arrived.value).text,
        pf_share_text(sighting.seen.value).text, pf_share_text(sighting.exposure).text);
    pf_finding_figure(finding, "see_the_goal", sighting.seen, "share");
    pf_finding_figure(finding, "see_its_surroundings", sighting.arrived, "share");
    pf_finding_figure(finding, "exposure", pf_exactly(sighting.exposure), "share");
    pf_variant_point_at_all(variant, finding, goals);
    g_autofree PfEstimate *blind = pf_variant_each(variant, "seen", variant->labels[worst]);
    for (size_t player = 0; player < variant->n_players; player++)
        blind[player].value = 1 - blind[player].value;
    g_autofree bool *players_in = pf_variant_those_above(
        variant, blind, pf_variant_threshold(variant, PF_THRESHOLD_NOTICEABLE));
    pf_variant_name_affected(variant, finding, players_in, blind);
    finding->example = (PfExampleRun){"seen", variant->labels[worst], 0};
}
