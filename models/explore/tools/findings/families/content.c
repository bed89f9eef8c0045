/* What players cannot reach, and what they could but do not. */
#include "models/explore/tools/findings/families/families.h"

#include "analysis/phrase.h"
#include "common/base/suggest.h"
#include "models/explore/sim/explore.h"

typedef struct {
    const char *name; /* As the model's `cause` dimension has it. */
    const char *reason;
} Cause;

static const Cause BARRIERS[] = {
    {"unreachable", "no walk leads there, even with every door open"},
    {"locked", "every player lacks the key, resource or goal that it takes"},
};

static const Cause OVERSIGHTS[] = {
    {"unseen", "unseen, though it is near something that they like"},
    {"nothing_nearby", "unseen, with nothing attractive nearby to draw them there"},
    {"deterred", "seen, but they are deterred by a danger"},
    {"forgotten", "seen, but forgotten"},
    {"passed_over", "seen and remembered, but other things came first"},
    {"locked", "locked, and they lack what it takes"},
};

/** Where `missed` holds the share who miss @entity for @cause. */
static size_t index_of(const PfExploreVariant *variant, const Cause *cause, uint32_t entity)
{
    const PfResultMeasure *missed = pf_findings_measure(variant->context, "missed");
    if (missed->n_dimensions != 2 || !missed->dimensions[0]->is_text)
        return SIZE_MAX;
    const int row = pf_name_index(cause->name, missed->dimensions[0]->labels);
    return row < 0 || variant->labels[entity] == SIZE_MAX
               ? SIZE_MAX
               : (size_t)row * missed->dimensions[1]->length + variant->labels[entity];
}

static PfEstimate missed_for(const PfExploreVariant *variant, const Cause *cause, uint32_t entity)
{
    return pf_variant_mean(variant, NULL, "missed", index_of(variant, cause, entity));
}

static bool lacks_goal(const PfExploreVariant *variant)
{
    const PfExploreWorld *world = variant->walkable->world;
    for (uint32_t i = 0; i < world->n_entities; i++)
        if (world->entities[i].base == PF_TYPE_MANDATORY_GOAL && !world->entities[i].is_reachable)
            return true;
    return false;
}

/** The exact search overrules what the runs suggest. */
static bool is_barred(const PfExploreVariant *variant, const Cause *barrier, uint32_t entity)
{
    const PfEstimate missed = missed_for(variant, barrier, entity);
    if (barrier == &BARRIERS[0])
        return !variant->walkable->world->entities[entity].is_reachable;
    const PfExploreBaseType base = variant->walkable->world->entities[entity].base;
    const PfVerdict can_finish =
        variant->locks != NULL ? pf_locks_can_finish(variant->locks, NULL) : PF_TOO_MANY_STATES;
    const bool is_only_exit =
        base == PF_TYPE_FINAL_GOAL && variant->walkable->final_goals->len == 1;
    if (can_finish == PF_SURELY && (base == PF_TYPE_MANDATORY_GOAL || is_only_exit))
        return false;
    if (can_finish == PF_SURELY_NOT && base == PF_TYPE_FINAL_GOAL && !lacks_goal(variant))
        return variant->walkable->world->entities[entity].is_reachable;
    return missed.value > 1 - 1e-9 && !(pf_variant_mean(variant, NULL, "stuck", 0).value > 0) &&
           pf_surely_above(missed, 1 - pf_variant_threshold(variant, PF_THRESHOLD_NOTICEABLE));
}

static const char *name_some(const PfExploreVariant *variant, const GArray *scores)
{
    const char *first =
        pf_variant_name(variant, g_array_index(scores, PfExploreEntityScore, 0).entity);
    if (scores->len == 1)
        return first;
    return pf_findings_keep(variant->context,
                            g_strdup_printf("%s and %u more", first, scores->len - 1));
}

static bool has_way_out(const PfExploreVariant *variant, const Cause *barrier)
{
    for (guint i = 0; i < variant->walkable->final_goals->len; i++)
        if (!is_barred(variant, barrier,
                       g_array_index(variant->walkable->final_goals, uint32_t, i)))
            return true;
    return false;
}

/** Players who were given a resource may still lack it. */
static void say_what_was_spent(const PfExploreVariant *variant, PfFinding *finding)
{
    const GPtrArray *resources =
        pf_explore_rules(variant->walkable->scenario->data)->resources.names;
    for (guint i = 0; i < resources->len; i++) {
        const char *name = resources->pdata[i];
        const char *measure = pf_findings_keep(variant->context, g_strconcat(name, "_spent", NULL));
        const double spent = pf_variant_mean(variant, NULL, measure, 0).value;
        if (spent > 0)
            pf_finding_say(finding, " They spend %s %s a run on other things.",
                           pf_phrase_number(spent).text, name);
    }
}

static void find_barred(const PfExploreVariant *variant, const Cause *barrier)
{
    g_autoptr(GArray) barred = pf_entity_scores_new();
    const bool can_finish = has_way_out(variant, barrier);
    for (uint32_t i = 0; i < variant->walkable->world->n_entities; i++) {
        const PfExploreBaseType base = variant->walkable->world->entities[i].base;
        const bool is_vital =
            base == PF_TYPE_MANDATORY_GOAL || (base == PF_TYPE_FINAL_GOAL && !can_finish);
        if (base != PF_TYPE_NONE && base != PF_TYPE_HAZARD && is_barred(variant, barrier, i))
            pf_entity_scores_add(barred, i, is_vital);
    }
    if (barred->len == 0)
        return;
    const uint32_t worst = pf_entity_scores_rank(barred);
    const bool is_vital = g_array_index(barred, PfExploreEntityScore, 0).score > 0;
    PfFinding *finding = pf_finding_raise(
        variant->context, "unreachable", is_vital ? PF_SEVERITY_HIGH : PF_SEVERITY_MEDIUM, 1,
        "Nobody can reach %s: %s.%s", name_some(variant, barred), barrier->reason,
        is_vital ? " The level cannot be finished." : "");
    finding->cause = barrier->name;
    if (barrier != &BARRIERS[0])
        say_what_was_spent(variant, finding);
    if (variant->walkable->level->left_out != NULL)
        pf_finding_say(finding,
                       " But links that lead nowhere known were left out (%s); give them `to`.",
                       variant->walkable->level->left_out);
    pf_finding_figure(finding, "missed", missed_for(variant, barrier, worst), "share");
    pf_variant_point_at_all(variant, finding, barred);
    pf_variant_name_everyone(variant, finding, "seen", variant->labels[worst]);
    finding->example = (PfExampleRun){"seen", variant->labels[worst], 1};
}

void pf_find_unreachable(const PfExploreVariant *variant)
{
    for (size_t i = 0; i < G_N_ELEMENTS(BARRIERS); i++)
        find_barred(variant, &BARRIERS[i]);
}

static bool is_content(const PfExploreVariant *variant, uint32_t entity)
{
    const PfExploreBaseType base = variant->walkable->world->entities[entity].base;
    return (base == PF_TYPE_OPTIONAL_GOAL || base == PF_TYPE_COLLECTIBLE || base == PF_TYPE_POI ||
            base == PF_TYPE_NPC) &&
           !is_barred(variant, &BARRIERS[0], entity) && !is_barred(variant, &BARRIERS[1], entity);
}

/** Returns the commonest cause, or NULL if enough players visit @entity. */
static const Cause *why_missed(const PfExploreVariant *variant, uint32_t entity)
{
    if (!pf_surely_below(pf_variant_mean(variant, NULL, "visited", variant->labels[entity]),
                         pf_variant_threshold(variant, PF_THRESHOLD_NOTICEABLE)))
        return NULL;
    const Cause *commonest = OVERSIGHTS;
    for (const Cause *cause = OVERSIGHTS; cause < OVERSIGHTS + G_N_ELEMENTS(OVERSIGHTS); cause++)
        if (missed_for(variant, cause, entity).value > missed_for(variant, commonest, entity).value)
            commonest = cause;
    return commonest;
}

static void raise_missed(const PfExploreVariant *variant, const Cause *cause, GArray *missed,
                         size_t n_content)
{
    const uint32_t worst = pf_entity_scores_rank(missed);
    const size_t label = variant->labels[worst];
    const PfEstimate visited = pf_variant_mean(variant, NULL, "visited", label);
    const double part = (double)missed->len / (double)n_content;
    const bool matters = variant->walkable->world->entities[worst].base == PF_TYPE_OPTIONAL_GOAL ||
                         part > pf_variant_threshold(variant, PF_THRESHOLD_MOST);
    PfFinding *finding = pf_finding_raise(
        variant->context, "missed-content", matters ? PF_SEVERITY_MEDIUM : PF_SEVERITY_LOW,
        part / 2, "Players miss %s: %s visit %s. Mostly it is %s.", name_some(variant, missed),
        pf_share_text(visited.value).text, missed->len > 1 ? "the first" : "it", cause->reason);
    finding->cause = cause->name;
    pf_finding_figure(finding, "visited", visited, "share");
    pf_finding_figure(finding, "seen", pf_variant_mean(variant, NULL, "seen", label), "share");
    pf_finding_figure(finding, "missed_for_this_cause", missed_for(variant, cause, worst), "share");
    pf_variant_point_at_all(variant, finding, missed);
    const size_t index = index_of(variant, cause, worst);
    g_autofree PfEstimate *each = pf_variant_each(variant, "missed", index);
    g_autofree bool *players_in = pf_variant_those_above(
        variant, each, pf_variant_threshold(variant, PF_THRESHOLD_NOTICEABLE));
    pf_variant_name_affected(variant, finding, players_in, each);
    finding->example = (PfExampleRun){"missed", index, 1};
}

void pf_find_missed_content(const PfExploreVariant *variant)
{
    const PfExploreWorld *world = variant->walkable->world;
    for (const Cause *cause = OVERSIGHTS; cause < OVERSIGHTS + G_N_ELEMENTS(OVERSIGHTS); cause++) {
        g_autoptr(GArray) missed = pf_entity_scores_new();
        size_t n_content = 0;
        for (uint32_t i = 0; i < world->n_entities; i++) {
            if (!is_content(variant, i))
                continue;
            n_content++;
            if (why_missed(variant, i) == cause)
                pf_entity_scores_add(
                    missed, i,
                    (world->entities[i].base == PF_TYPE_OPTIONAL_GOAL) -
                        pf_variant_mean(variant, NULL, "visited", variant->labels[i]).value);
        }
        if (missed->len > 0)
            raise_missed(variant, cause, missed, n_content);
    }
}
