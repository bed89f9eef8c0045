/* A goal that players come near to, and still do not see. */
#include "models/explore/tools/findings/families/families.h"

#include "models/explore/tools/findings/thresholds.h"

typedef struct {
    double exposure;    /* The share of its approach from which it shows. */
    PfEstimate arrived; /* At least these see some of the ground near it. */
    PfEstimate seen;
} Sighting;

/** The approach is the floor near the goal that is no farther from the start than the goal is. */
static Sighting survey(const PfStudy *study, uint32_t goal, const float *seen_map)
{
    const PfSite *site = study->site;
    const size_t stand = pf_site_stand(site, goal);
    g_autofree float *walks = pf_site_distances(site, &stand, 1, pf_study_nearby(study));
    const PfVector face = site->world->entities[goal].face;
    double approach = 0, showing = 0, arrived = 0;
    for (size_t i = 0; i < site->n_tiles; i++) {
        if (!isfinite(walks[i]))
            continue;
        arrived = fmax(arrived, seen_map[i]);
        if (site->from_start[i] > site->from_start[stand])
            continue;
        approach++;
        showing += pf_is_within(pf_site_centre(site, i), face, (float)study->sight_range) &&
                   pf_shows_from(site->world->terrain.opaque, pf_site_tile(site, i), face);
    }
    return (Sighting){showing / approach, pf_study_share(study, arrived),
                      pf_study_mean(study, NULL, "seen", study->labels[goal])};
}

/** The arrivals are only a lower bound, so it is enough that some arrive and most never see it. */
static bool is_hidden(const PfStudy *study, const Sighting *sighting)
{
    const double noticeable = pf_study_threshold(study, PF_THRESHOLD_NOTICEABLE);
    const PfEstimate blind = pf_study_share(study, sighting->arrived.value - sighting->seen.value);
    const bool few_see =
        pf_surely_below(sighting->seen, 1 - pf_study_threshold(study, PF_THRESHOLD_MOST));
    return sighting->exposure < pf_study_threshold(study, PF_THRESHOLD_EXPOSURE) &&
           (pf_surely_above(blind, noticeable) || (few_see && pf_surely_above(blind, 0) &&
                                                   pf_surely_above(sighting->arrived, noticeable)));
}

/** Of several final goals any will do, so only the one that most players see is judged. */
static bool must_be_seen(const PfStudy *study, uint32_t goal)
{
    const PfEntity *entity = &study->site->world->entities[goal];
    if (!entity->is_reachable || entity->always_known)
        return false;
    if (entity->base != PF_TYPE_FINAL_GOAL)
        return entity->base == PF_TYPE_MANDATORY_GOAL;
    const GArray *finals = study->site->final_goals;
    const double seen = pf_study_mean(study, NULL, "seen", study->labels[goal]).value;
    for (guint i = 0; i < finals->len; i++) {
        const uint32_t other = g_array_index(finals, uint32_t, i);
        if (study->site->world->entities[other].always_known ||
            pf_study_mean(study, NULL, "seen", study->labels[other]).value > seen)
            return false;
    }
    return true;
}

static GArray *hidden_goals(const PfStudy *study, const float *seen_map)
{
    GArray *goals = pf_suspects_new();
    for (uint32_t i = 0; i < study->site->world->n_entities; i++) {
        if (!must_be_seen(study, i))
            continue;
        const Sighting sighting = survey(study, i, seen_map);
        if (is_hidden(study, &sighting))
            pf_suspects_add(goals, i, sighting.arrived.value - sighting.seen.value);
    }
    return goals;
}

bool pf_has_hidden_goal(const PfStudy *study)
{
    g_autofree float *seen_map = pf_study_grid(study, "seen_map");
    g_autoptr(GArray) goals = hidden_goals(study, seen_map);
    return goals->len > 0;
}

void pf_find_hidden_goal(const PfStudy *study)
{
    g_autofree float *seen_map = pf_study_grid(study, "seen_map");
    g_autoptr(GArray) goals = hidden_goals(study, seen_map);
    if (goals->len == 0)
        return;
    const uint32_t worst = pf_suspects_rank(goals);
    const Sighting sighting = survey(study, worst, seen_map);
    const double unseen = 1 - sighting.seen.value;
    const bool is_severe = unseen > pf_study_threshold(study, PF_THRESHOLD_MOST);
    PfFinding *finding = pf_finding_raise(
        study->context, "hidden-goal", is_severe ? PF_SEVERITY_HIGH : PF_SEVERITY_MEDIUM, unseen,
        "The goal %s is hidden: at least %s of players see the ground near it, but only %s see "
        "the goal. It shows from %s of its approach.",
        pf_study_name(study, worst), pf_share_text(sighting.arrived.value).text,
        pf_share_text(sighting.seen.value).text, pf_share_text(sighting.exposure).text);
    pf_finding_figure(finding, "see_the_goal", sighting.seen, "share");
    pf_finding_figure(finding, "see_its_surroundings", sighting.arrived, "share");
    pf_finding_figure(finding, "exposure", pf_exactly(sighting.exposure), "share");
    pf_study_point_at_all(study, finding, goals);
    g_autofree PfEstimate *blind = pf_study_each(study, "seen", study->labels[worst]);
    for (size_t player = 0; player < study->n_players; player++)
        blind[player].value = 1 - blind[player].value;
    g_autofree bool *crowd =
        pf_study_those_above(study, blind, pf_study_threshold(study, PF_THRESHOLD_NOTICEABLE));
    pf_study_blame(study, finding, crowd, blind);
    finding->example = (PfExampleRun){"seen", study->labels[worst], 0};
}
