/* Enemies and hazards that hurt too much, or too little. */
#include "models/explore/tools/findings/families/families.h"

#include "analysis/phrase.h"
#include "models/explore/tools/findings/thresholds.h"

static bool plays(const PfStudy *study, uint32_t entity, PfLevelRole role)
{
    return study->site->level->entities[entity].role == role &&
           study->site->world->entities[entity].is_reachable;
}

/** For each player, the share who are killed by something of @role. */
static PfEstimate *deaths_by(const PfStudy *study, PfLevelRole role)
{
    PfEstimate *each = g_new(PfEstimate, study->n_players);
    for (size_t player = 0; player < study->n_players; player++) {
        double share = 0;
        for (uint32_t i = 0; i < study->site->world->n_entities; i++)
            if (study->site->level->entities[i].role == role)
                share += pf_study_value(study, player, "entity_kills", study->labels[i]).value;
        each[player] = pf_share_of_runs(share, study->players[player].runs);
    }
    return each;
}

/** The entities of @role that add anything to @measure. */
static GArray *culprits(const PfStudy *study, PfCrowd crowd, PfLevelRole role, const char *measure)
{
    GArray *suspects = pf_suspects_new();
    for (uint32_t i = 0; i < study->site->world->n_entities; i++) {
        const double part = pf_study_mean(study, crowd, measure, study->labels[i]).value;
        if (study->site->level->entities[i].role == role && part > 0)
            pf_suspects_add(suspects, i, part);
    }
    return suspects;
}

static bool raise_deaths(const PfStudy *study, PfLevelRole role, const char *kind, const char *what)
{
    const double noticeable = pf_study_threshold(study, PF_THRESHOLD_NOTICEABLE);
    g_autofree PfEstimate *deaths = deaths_by(study, role);
    g_autofree bool *crowd = pf_study_those_above(study, deaths, noticeable);
    g_autoptr(GArray) killers = crowd ? culprits(study, crowd, role, "entity_kills") : NULL;
    if (killers == NULL || killers->len == 0)
        return false;
    const PfEstimate theirs = pf_study_pool(study, crowd, deaths);
    const PfEstimate all = pf_study_pool(study, NULL, deaths);
    const uint32_t worst = pf_suspects_rank(killers);
    const bool is_severe =
        all.value > noticeable || theirs.value > pf_study_threshold(study, PF_THRESHOLD_MOST);
    PfFinding *finding = pf_finding_raise(
        study->context, kind, is_severe ? PF_SEVERITY_HIGH : PF_SEVERITY_MEDIUM, theirs.value,
        "%s kill %s of %s; the deadliest is %s.", what, pf_share_text(theirs.value).text,
        pf_study_who(study, crowd), pf_study_name(study, worst));
    pf_finding_figure(finding, "killed_among_affected", theirs, "share");
    pf_finding_figure(finding, "killed_among_all", all, "share");
    pf_study_point_at_all(study, finding, killers);
    pf_study_blame(study, finding, crowd, deaths);
    finding->example = (PfExampleRun){"entity_kills", study->labels[worst], 1};
    return true;
}

/** Whether a short walk leads from one heavy enemy to another. */
static bool has_heavy_neighbour(const PfStudy *study, const GArray *heavy, uint32_t entity)
{
    const PfSite *site = study->site;
    const double nearby = pf_study_nearby(study);
    const PfVector stand = site->world->entities[entity].stand;
    for (guint i = 0; i < heavy->len; i++) {
        const uint32_t other = g_array_index(heavy, PfSuspect, i).entity;
        const PfVector there = site->world->entities[other].stand;
        if (other != entity && pf_is_within(stand, there, (float)nearby) &&
            pf_line_is_clear(site->world->terrain.solid, stand, there))
            return true;
    }
    return false;
}

static void raise_heavy(const PfStudy *study, GArray *heavy, size_t n_enemies, bool is_the_rule)
{
    double blow = 0;
    for (guint i = 0; i < heavy->len; i++)
        blow += g_array_index(heavy, PfSuspect, i).score / heavy->len;
    const uint32_t worst = pf_suspects_rank(heavy);
    PfFinding *finding = pf_finding_raise(
        study->context, "lethal-combat", PF_SEVERITY_MEDIUM,
        (double)heavy->len / (double)n_enemies / 2,
        "Fights leave no room for a mistake: %u of the %zu enemies %stake %.0f of a beginner's 100 "
        "health in a typical fight; the strongest is %s.",
        heavy->len, n_enemies, is_the_rule ? "" : "stand close together and each ", blow,
        pf_study_name(study, worst));
    g_autofree PfEstimate *deaths = deaths_by(study, PF_ROLE_ENEMY);
    pf_finding_figure(finding, "damage_per_fight", pf_exactly(blow), NULL);
    pf_finding_figure(finding, "killed_among_all", pf_study_pool(study, NULL, deaths), "share");
    pf_finding_figure(finding, "lowest_health", pf_study_mean(study, NULL, "lowest_health", 0),
                      NULL);
    pf_study_point_at_all(study, finding, heavy);
    pf_study_blame_all(study, finding, "entity_damage", study->labels[worst]);
    g_ptr_array_set_size(finding->affected, 0);
    pf_finding_affects(finding, "inexperienced players who fight");
    finding->example = (PfExampleRun){"entity_damage", study->labels[worst], study->blows[worst]};
}

/** One heavy enemy is a climax. It is a flaw when they are the rule, or come back to back. */
static void find_heavy_enemies(const PfStudy *study)
{
    g_autoptr(GArray) heavy = pf_suspects_new();
    size_t n_enemies = 0;
    for (uint32_t i = 0; i < study->site->world->n_entities; i++) {
        if (!plays(study, i, PF_ROLE_ENEMY))
            continue;
        n_enemies++;
        if (study->blows[i] > pf_study_threshold(study, PF_THRESHOLD_HEAVY_BLOW))
            pf_suspects_add(heavy, i, study->blows[i]);
    }
    if (heavy->len > 1 &&
        heavy->len > pf_study_threshold(study, PF_THRESHOLD_MOST) * (double)n_enemies) {
        raise_heavy(study, heavy, n_enemies, true);
        return;
    }
    g_autoptr(GArray) together = pf_suspects_new();
    for (guint i = 0; i < heavy->len; i++)
        if (has_heavy_neighbour(study, heavy, g_array_index(heavy, PfSuspect, i).entity))
            g_array_append_val(together, g_array_index(heavy, PfSuspect, i));
    if (together->len > 0)
        raise_heavy(study, together, n_enemies, false);
}

void pf_find_lethal_combat(const PfStudy *study)
{
    if (!raise_deaths(study, PF_ROLE_ENEMY, "lethal-combat", "Enemies"))
        find_heavy_enemies(study);
}

void pf_find_hazard_attrition(const PfStudy *study)
{
    if (raise_deaths(study, PF_ROLE_HAZARD, "hazard-attrition", "Hazards"))
        return;
    g_autofree PfEstimate *losses = pf_study_each(study, "hazard_damage", 0);
    g_autofree bool *crowd =
        pf_study_those_above(study, losses, pf_study_threshold(study, PF_THRESHOLD_REAL_HARM));
    g_autoptr(GArray) hazards =
        crowd ? culprits(study, crowd, PF_ROLE_HAZARD, "entity_damage") : NULL;
    if (hazards == NULL || hazards->len == 0)
        return;
    const PfEstimate loss = pf_study_pool(study, crowd, losses);
    const PfEstimate part = pf_estimate_ratio(loss, pf_study_mean(study, crowd, "damage", 0));
    const uint32_t worst = pf_suspects_rank(hazards);
    PfFinding *finding = pf_finding_raise(
        study->context, "hazard-attrition",
        loss.value > 100 ? PF_SEVERITY_HIGH : PF_SEVERITY_MEDIUM, loss.value / 100,
        "Hazards wear %s down: they take %.0f health a run, %s of all damage; the worst is %s.",
        pf_study_who(study, crowd), loss.value, pf_share_text(part.value).text,
        pf_study_name(study, worst));
    pf_finding_figure(finding, "hazard_damage", loss, NULL);
    pf_finding_figure(finding, "part_of_all_damage", part, "share");
    pf_study_point_at_all(study, finding, hazards);
    const size_t player = pf_study_blame(study, finding, crowd, losses);
    finding->example = (PfExampleRun){"hazard_damage", 0, losses[player].value};
}

void pf_find_too_easy(const PfStudy *study)
{
    g_autoptr(GArray) dangers = pf_suspects_new();
    for (uint32_t i = 0; i < study->site->world->n_entities; i++)
        if (plays(study, i, PF_ROLE_ENEMY) || plays(study, i, PF_ROLE_HAZARD))
            pf_suspects_add(dangers, i, study->blows[i]);
    const double comfort = pf_study_threshold(study, PF_THRESHOLD_COMFORT);
    const PfEstimate died = pf_study_mean(study, NULL, "died", 0);
    const PfEstimate lowest = pf_study_mean(study, NULL, "lowest_health", 0);
    bool is_easy = dangers->len > 0 && !study->is_harmless && died.value == 0 &&
                   pf_surely_above(lowest, comfort);
    for (size_t player = 0; player < study->n_players; player++)
        is_easy &= pf_study_value(study, player, "lowest_health", 0).value > comfort;
    if (!is_easy)
        return;
    PfFinding *finding = pf_finding_raise(
        study->context, "too-easy", PF_SEVERITY_LOW, lowest.value / 100,
        "Nothing threatens the players: none dies, and at its lowest their health averages %.0f.",
        lowest.value);
    pf_finding_figure(finding, "lowest_health", lowest, NULL);
    pf_finding_figure(finding, "died", died, "share");
    pf_suspects_rank(dangers);
    pf_study_point_at_all(study, finding, dangers);
    pf_study_blame_all(study, finding, "damage", 0);
    finding->example = (PfExampleRun){"lowest_health", 0, lowest.value};
}
