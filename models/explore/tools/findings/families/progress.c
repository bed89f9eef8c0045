/* Why players take too long: the way is long, or they lose it, perhaps as it all looks alike. */
#include "models/explore/tools/findings/families/families.h"

#include "models/explore/tools/findings/likeness.h"
#include "models/explore/tools/findings/thresholds.h"

typedef struct {
    PfEstimate share; /* Of the floor. */
    PfExploreViewpoint oftenest;
} Sameness;

typedef struct {
    double intended; /* Seconds. */
    double direct;   /* Seconds of walking, at least, for a player who knows the way. */
    uint32_t goal;   /* The final goal that most players see. */
    PfEstimate timeout, seen;
    bool is_guided; /* Players know where the goal is from the start. */
} Course;

static Sameness sameness_of(const PfExploreVariant *variant, bool landmarks_tell_apart)
{
    Sameness sameness = {0};
    double count = 0;
    for (guint i = 0; i < variant->viewpoints->len; i++) {
        const PfExploreViewpoint *viewpoint =
            &g_array_index(variant->viewpoints, PfExploreViewpoint, i);
        if (viewpoint->copies < pf_variant_threshold(variant, PF_THRESHOLD_COPIES) ||
            (landmarks_tell_apart && viewpoint->has_landmark))
            continue;
        count++;
        if (viewpoint->copies > sameness.oftenest.copies)
            sameness.oftenest = *viewpoint;
    }
    sameness.share = pf_share_of_runs(count / variant->viewpoints->len, variant->viewpoints->len);
    return sameness;
}

static bool is_most(const PfExploreVariant *variant, PfEstimate share)
{
    return pf_surely_above(share, pf_variant_threshold(variant, PF_THRESHOLD_MOST));
}

static PfFindingPlace place_of(const PfExploreVariant *variant, const Sameness *sameness)
{
    return (PfFindingPlace){sameness->oftenest.at.x, sameness->oftenest.at.y,
                            variant->walkable->level->tile_size};
}

void pf_find_repetitive(const PfExploreVariant *variant)
{
    const Sameness sameness = sameness_of(variant, false);
    if (!is_most(variant, sameness.share))
        return;
    PfFinding *finding = pf_finding_raise(
        variant->context, "repetitive", PF_SEVERITY_MEDIUM, sameness.share.value,
        "The level repeats itself: from %s of the floor, the walls look the same as from at "
        "least %.0f other places. One view occurs %u times.",
        pf_share_text(sameness.share.value).text,
        ceil(pf_variant_threshold(variant, PF_THRESHOLD_COPIES)) - 1, sameness.oftenest.copies);
    pf_finding_figure(finding, "repeated_floor", sameness.share, "share");
    pf_finding_figure(finding, "most_copies", pf_exactly(sameness.oftenest.copies), NULL);
    finding->place = place_of(variant, &sameness);
    pf_variant_name_everyone(variant, finding, "coverage", 0);
}

static Course course_of(const PfExploreVariant *variant)
{
    const PfExploreFloor *walkable = variant->walkable;
    const double intended = pf_variant_threshold(variant, PF_THRESHOLD_INTENDED_LENGTH);
    Course course = {.intended = isnan(intended) ? variant->time_limit : intended,
                     .timeout = pf_variant_mean(variant, NULL, "timeout", 0),
                     .seen = {-1, 0}};
    double metres = walkable->to_goal[pf_floor_index_at(walkable, walkable->world->start)];
    for (uint32_t i = 0; i < walkable->world->n_entities; i++) {
        const size_t stand = pf_floor_stand(walkable, i);
        if (walkable->world->entities[i].base == PF_TYPE_MANDATORY_GOAL)
            metres = fmax(metres, walkable->from_start[stand] + walkable->to_goal[stand]);
    }
    course.direct = metres / variant->speed;
    for (guint i = 0; i < walkable->final_goals->len; i++) {
        const uint32_t goal = g_array_index(walkable->final_goals, uint32_t, i);
        const PfEstimate seen = pf_variant_mean(variant, NULL, "seen", variant->labels[goal]);
        course.is_guided |= walkable->world->entities[goal].always_known;
        if (seen.value > course.seen.value) {
            course.goal = goal;
            course.seen = seen;
        }
    }
    return course;
}

/** Adds what too-long and disorienting have in common when players run out of time. */
static void show_timeouts(const PfExploreVariant *variant, const Course *course, PfFinding *finding)
{
    pf_finding_figure(finding, "out_of_time", course->timeout, "share");
    pf_finding_figure(finding, "see_the_goal", course->seen, "share");
    pf_finding_figure(finding, "shortest_walk", pf_exactly(course->direct), "s");
    pf_variant_point_at(variant, finding, course->goal);
    g_autofree PfEstimate *each = pf_variant_each(variant, "timeout", 0);
    g_autofree bool *players_in = pf_variant_those_above(
        variant, each, pf_variant_threshold(variant, PF_THRESHOLD_NOTICEABLE));
    pf_variant_name_affected(variant, finding, players_in, each);
    finding->example = (PfExampleRun){"timeout", 0, 1};
}

static bool find_slow_finishers(const PfExploreVariant *variant, const Course *course)
{
    const PfEstimate time = pf_variant_mean(variant, NULL, "finish_time", 0);
    if (!pf_surely_above(time, course->intended))
        return false;
    PfFinding *finding = pf_finding_raise(
        variant->context, "too-long",
        time.value > 2 * course->intended ? PF_SEVERITY_HIGH : PF_SEVERITY_MEDIUM,
        1 - course->intended / time.value,
        "The level is too long: those who finish take %.0f s, and it is meant to take %.0f s. The "
        "shortest walk takes %.0f s.",
        time.value, course->intended, course->direct);
    pf_finding_figure(finding, "finish_time", time, "s");
    pf_finding_figure(finding, "intended_length", pf_exactly(course->intended), "s");
    pf_finding_figure(finding, "shortest_walk", pf_exactly(course->direct), "s");
    pf_variant_point_at(variant, finding, course->goal);
    g_autofree PfEstimate *each = pf_variant_each(variant, "finish_time", 0);
    g_autofree bool *players_in = pf_variant_those_above(variant, each, course->intended);
    const size_t player = pf_variant_name_affected(variant, finding, players_in, each);
    finding->example = (PfExampleRun){"finish_time", 0, each[player].value};
    return true;
}

static void raise_too_long(const PfExploreVariant *variant, const Course *course, bool is_far)
{
    PfFinding *finding =
        pf_finding_raise(variant->context, "too-long", PF_SEVERITY_HIGH, course->timeout.value,
                         "The level is too long: %s of players are still playing after %.0f s. ",
                         pf_share_text(course->timeout.value).text, variant->time_limit);
    if (is_far)
        pf_finding_say(finding, "The shortest walk alone takes %.0f s of the intended %.0f s.",
                       course->direct, course->intended);
    else
        pf_finding_say(finding, "Most know where the goal is, but have too much to do first.");
    pf_finding_figure(finding, "intended_length", pf_exactly(course->intended), "s");
    show_timeouts(variant, course, finding);
}

static void find_disorienting(const PfExploreVariant *variant, const Course *course,
                              bool is_explained)
{
    const Sameness sameness = sameness_of(variant, true);
    const PfEstimate retraced = pf_variant_mean(variant, NULL, "backtracking", 0);
    const bool is_alike = is_most(variant, sameness.share);
    const bool circles =
        pf_surely_above(retraced, pf_variant_threshold(variant, PF_THRESHOLD_RETRACING));
    if (is_explained && !is_alike && !circles)
        return;
    PfFinding *finding = pf_finding_raise(
        variant->context, "disorienting", is_explained ? PF_SEVERITY_MEDIUM : PF_SEVERITY_HIGH,
        course->timeout.value, "Players lose their way: %s ever see the goal. ",
        pf_share_text(course->seen.value).text);
    if (is_alike) {
        pf_finding_say(finding,
                       "%s of the floor looks like other places and has no landmark in view.",
                       pf_share_text(sameness.share.value).text);
        pf_finding_figure(finding, "alike_and_unmarked", sameness.share, "share");
        finding->place = place_of(variant, &sameness);
    } else if (circles) {
        pf_finding_say(finding, "They go in circles: %s of their steps lead onto old ground.",
                       pf_share_text(retraced.value).text);
    } else {
        pf_finding_say(finding, "It is a walk of only %.0f s, but nothing leads them there.",
                       course->direct);
    }
    pf_finding_figure(finding, "backtracking", retraced, "share");
    show_timeouts(variant, course, finding);
}

void pf_find_slow_progress(const PfExploreVariant *variant)
{
    if (variant->walkable->final_goals->len == 0)
        return;
    const Course course = course_of(variant);
    if (!isfinite(course.direct))
        return; /* A mandatory goal is unreachable, which says it all. */
    bool is_long = find_slow_finishers(variant, &course);
    if (!is_most(variant, course.timeout))
        return;
    const bool is_far =
        course.direct > pf_variant_threshold(variant, PF_THRESHOLD_DIRECT_SHARE) * course.intended;
    if (course.intended > variant->time_limit && course.direct <= course.intended) {
        pf_findings_skip(variant->context, PF_SEVERITY_HIGH,
                         "Not checked: too-long and disorienting. Most runs were "
                         "cut off by a time_limit below the intended length.");
        return;
    }
    const bool knows_goal =
        course.is_guided || course.seen.value > pf_variant_threshold(variant, PF_THRESHOLD_MOST);
    const bool is_hidden = pf_has_hidden_goal(variant);
    if (!is_long && (is_far || (knows_goal && !is_hidden))) {
        raise_too_long(variant, &course, is_far);
        is_long = true;
    }
    if (!knows_goal)
        find_disorienting(variant, &course, is_long || is_hidden);
}
