/* Enemies and hazards that hurt too much, or too little. */
#include "models/explore/tools/findings/families/families.h"

#include "analysis/phrase.h"
#include "models/explore/tools/findings/experiment.h"
#include "models/explore/tools/findings/thresholds.h"

static bool plays(const PfExploreVariant *variant, uint32_t entity, PfLevelRole role)
{
    return variant->walkable->level->entities[entity].role == role &&
           variant->walkable->world->entities[entity].is_reachable;
}

/** For each player, the share who are killed by something of @role. */
static PfEstimate *deaths_by(const PfExploreVariant *variant, PfLevelRole role)
{
    PfEstimate *each = g_new(PfEstimate, variant->n_players);
    for (size_t player = 0; player < variant->n_players; player++) {
        double share = 0;
        for (uint32_t i = 0; i < variant->walkable->world->n_entities; i++)
            if (variant->walkable->level->entities[i].role == role)
                share +=
                    pf_variant_value(variant, player, "entity_kills", variant->labels[i]).value;
        each[player] = pf_share_of_runs(share, variant->players[player].runs);
    }
    return each;
}

/** The entities of @role that add anything to @measure. */
static GArray *contributors(const PfExploreVariant *variant, PfExplorePlayerSet players_in,
                            PfLevelRole role, const char *measure)
{
    GArray *scores = pf_entity_scores_new();
    for (uint32_t i = 0; i < variant->walkable->world->n_entities; i++) {
        const double part = pf_variant_mean(variant, players_in, measure, variant->labels[i]).value;
        if (variant->walkable->level->entities[i].role == role && part > 0)
            pf_entity_scores_add(scores, i, part);
    }
    return scores;
}

static void tell_removal(const PfExploreVariant *variant, PfExplorePlayerSet players_in,
                         PfFinding *finding, uint32_t entity)
{
    const PfExploreExperiment experiment = pf_try_without(variant, players_in, entity);
    const bool is_fatal =
        experiment.died.before > pf_variant_threshold(variant, PF_THRESHOLD_NOTICEABLE) / 2;
    if (!(is_fatal ? pf_finding_tell_deaths : pf_finding_tell_damage)(finding, "Without it",
                                                                      &experiment) &&
        !isnan(experiment.died.before))
        pf_finding_say(finding, " Removing that one alone changes little.");
}

static bool raise_deaths(const PfExploreVariant *variant, PfLevelRole role, const char *kind,
                         const char *what)
{
    const double noticeable = pf_variant_threshold(variant, PF_THRESHOLD_NOTICEABLE);
    g_autofree PfEstimate *deaths = deaths_by(variant, role);
    g_autofree bool *players_in = pf_variant_those_above(variant, deaths, noticeable);
    g_autoptr(GArray) killers =
        players_in ? contributors(variant, players_in, role, "entity_kills") : NULL;
    if (killers == NULL || killers->len == 0)
        return false;
    const PfEstimate theirs = pf_variant_pool(variant, players_in, deaths);
    const PfEstimate all = pf_variant_pool(variant, NULL, deaths);
    const uint32_t worst = pf_entity_scores_rank(killers);
    const bool is_severe =
        all.value > noticeable || theirs.value > pf_variant_threshold(variant, PF_THRESHOLD_MOST);
    PfFinding *finding = pf_finding_raise(
        variant->context, kind, is_severe ? PF_SEVERITY_HIGH : PF_SEVERITY_MEDIUM, theirs.value,
        "%s kill %s of %s; the deadliest is %s.", what, pf_share_text(theirs.value).text,
        pf_variant_who(variant, players_in), pf_variant_name(variant, worst));
    pf_finding_figure(finding, "killed_among_affected", theirs, "share");
    pf_finding_figure(finding, "killed_among_all", all, "share");
    tell_removal(variant, players_in, finding, worst);
    pf_variant_point_at_all(variant, finding, killers);
    pf_variant_name_affected(variant, finding, players_in, deaths);
    finding->example = (PfExampleRun){"entity_kills", variant->labels[worst], 1};
    return true;
}

/** Whether a short walk leads from one heavy enemy to another. */
static bool has_heavy_neighbour(const PfExploreVariant *variant, const GArray *heavy,
                                uint32_t entity)
{
    const PfExploreFloor *walkable = variant->walkable;
    const double nearby = pf_variant_nearby(variant);
    const PfVector stand = walkable->world->entities[entity].stand;
    for (guint i = 0; i < heavy->len; i++) {
        const uint32_t other = g_array_index(heavy, PfExploreEntityScore, i).entity;
        const PfVector there = walkable->world->entities[other].stand;
        if (other != entity && pf_is_within(stand, there, (float)nearby) &&
            pf_line_is_clear(walkable->world->terrain.solid, stand, there))
            return true;
    }
    return false;
}

static void raise_heavy(const PfExploreVariant *variant, GArray *heavy, size_t n_enemies,
                        bool is_the_rule)
{
    double blow = 0;
    for (guint i = 0; i < heavy->len; i++)
        blow += g_array_index(heavy, PfExploreEntityScore, i).score / heavy->len;
    const uint32_t worst = pf_entity_scores_rank(heavy);
    PfFinding *finding = pf_finding_raise(
        variant->context, "lethal-combat", PF_SEVERITY_MEDIUM,
        (double)heavy->len / (double)n_enemies / 2,
        "Fights leave no room for a mistake: %u of the %zu enemies %stake %.0f of a beginner's 100 "
        "health in a typical fight; the strongest is %s.",
        heavy->len, n_enemies, is_the_rule ? "" : "stand close together and each ", blow,
        pf_variant_name(variant, worst));
    g_autofree PfEstimate *deaths = deaths_by(variant, PF_ROLE_ENEMY);
    pf_finding_figure(finding, "damage_per_fight", pf_exactly(blow), NULL);
    pf_finding_figure(finding, "killed_among_all", pf_variant_pool(variant, NULL, deaths), "share");
    pf_finding_figure(finding, "lowest_health", pf_variant_mean(variant, NULL, "lowest_health", 0),
                      NULL);
    pf_variant_point_at_all(variant, finding, heavy);
    pf_variant_name_everyone(variant, finding, "entity_damage", variant->labels[worst]);
    g_ptr_array_set_size(finding->affected, 0);
    pf_finding_affects(finding, "inexperienced players who fight");
    finding->example =
        (PfExampleRun){"entity_damage", variant->labels[worst], variant->blows[worst]};
}

/** One heavy enemy is a climax. It is a flaw when they are the rule, or come back to back. */
static void find_heavy_enemies(const PfExploreVariant *variant)
{
    g_autoptr(GArray) heavy = pf_entity_scores_new();
    size_t n_enemies = 0;
    for (uint32_t i = 0; i < variant->walkable->world->n_entities; i++) {
        if (!plays(variant, i, PF_ROLE_ENEMY))
            continue;
        n_enemies++;
        if (variant->blows[i] > pf_variant_threshold(variant, PF_THRESHOLD_HEAVY_BLOW))
            pf_entity_scores_add(heavy, i, variant->blows[i]);
    }
    if (heavy->len > 1 &&
        heavy->len > pf_variant_threshold(variant, PF_THRESHOLD_MOST) * (double)n_enemies) {
        raise_heavy(variant, heavy, n_enemies, true);
        return;
    }
    g_autoptr(GArray) together = pf_entity_scores_new();
    for (guint i = 0; i < heavy->len; i++)
        if (has_heavy_neighbour(variant, heavy,
                                g_array_index(heavy, PfExploreEntityScore, i).entity))
            g_array_append_val(together, g_array_index(heavy, PfExploreEntityScore, i));
    if (together->len > 0)
        raise_heavy(variant, together, n_enemies, false);
}

void pf_find_lethal_combat(const PfExploreVariant *variant)
{
    if (!raise_deaths(variant, PF_ROLE_ENEMY, "lethal-combat", "Enemies"))
        find_heavy_enemies(variant);
}

void pf_find_hazard_attrition(const PfExploreVariant *variant)
{
    if (raise_deaths(variant, PF_ROLE_HAZARD, "hazard-attrition", "Hazards"))
        return;
    g_autofree PfEstimate *losses = pf_variant_each(variant, "hazard_damage", 0);
    g_autofree bool *players_in = pf_variant_those_above(
        variant, losses, pf_variant_threshold(variant, PF_THRESHOLD_REAL_HARM));
    g_autoptr(GArray) hazards =
        players_in ? contributors(variant, players_in, PF_ROLE_HAZARD, "entity_damage") : NULL;
    if (hazards == NULL || hazards->len == 0)
        return;
    const PfEstimate loss = pf_variant_pool(variant, players_in, losses);
    const PfEstimate part =
        pf_estimate_ratio(loss, pf_variant_mean(variant, players_in, "damage", 0));
    const uint32_t worst = pf_entity_scores_rank(hazards);
    PfFinding *finding = pf_finding_raise(
        variant->context, "hazard-attrition",
        loss.value > 100 ? PF_SEVERITY_HIGH : PF_SEVERITY_MEDIUM, loss.value / 100,
        "Hazards wear %s down: they take %.0f health a run, %s of all damage; the worst is %s.",
        pf_variant_who(variant, players_in), loss.value, pf_share_text(part.value).text,
        pf_variant_name(variant, worst));
    pf_finding_figure(finding, "hazard_damage", loss, NULL);
    pf_finding_figure(finding, "part_of_all_damage", part, "share");
    tell_removal(variant, players_in, finding, worst);
    pf_variant_point_at_all(variant, finding, hazards);
    const size_t player = pf_variant_name_affected(variant, finding, players_in, losses);
    finding->example = (PfExampleRun){"hazard_damage", 0, losses[player].value};
}

void pf_find_too_easy(const PfExploreVariant *variant)
{
    g_autoptr(GArray) dangers = pf_entity_scores_new();
    for (uint32_t i = 0; i < variant->walkable->world->n_entities; i++)
        if (plays(variant, i, PF_ROLE_ENEMY) || plays(variant, i, PF_ROLE_HAZARD))
            pf_entity_scores_add(dangers, i, variant->blows[i]);
    const double comfort = pf_variant_threshold(variant, PF_THRESHOLD_COMFORT);
    const PfEstimate died = pf_variant_mean(variant, NULL, "died", 0);
    const PfEstimate lowest = pf_variant_mean(variant, NULL, "lowest_health", 0);
    bool is_easy = dangers->len > 0 && !variant->is_harmless && died.value == 0 &&
                   pf_surely_above(lowest, comfort);
    for (size_t player = 0; player < variant->n_players; player++)
        is_easy &= pf_variant_value(variant, player, "lowest_health", 0).value > comfort;
    if (!is_easy)
        return;
    PfFinding *finding = pf_finding_raise(
        variant->context, "too-easy", PF_SEVERITY_LOW, lowest.value / 100,
        "Nothing threatens the players: none dies, and at its lowest their health averages %.0f.",
        lowest.value);
    pf_finding_figure(finding, "lowest_health", lowest, NULL);
    pf_finding_figure(finding, "died", died, "share");
    pf_entity_scores_rank(dangers);
    pf_variant_point_at_all(variant, finding, dangers);
    pf_variant_name_everyone(variant, finding, "damage", 0);
    finding->example = (PfExampleRun){"lowest_health", 0, lowest.value};
}
