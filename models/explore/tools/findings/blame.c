#include "models/explore/tools/findings/study.h"

#include "analysis/phrase.h"

enum { MOST_AFFECTED = 12, WIDEST_NAME = 60 };

static int highest_first(const void *first, const void *second)
{
    const PfSuspect *a = first, *b = second;
    return (a->score < b->score) - (a->score > b->score);
}

uint32_t pf_suspects_rank(GArray *suspects)
{
    g_array_sort(suspects, highest_first);
    return g_array_index(suspects, PfSuspect, 0).entity;
}

static size_t take_worst(const PfStudy *study, PfFinding *finding, PfCrowd crowd,
                         const PfEstimate *each, GArray *ranking)
{
    for (uint32_t player = 0; player < study->n_players; player++)
        if (crowd == NULL || crowd[player])
            pf_suspects_add(ranking, player, fmax(each[player].value, 0));
    const size_t worst = ranking->len > 0 ? pf_suspects_rank(ranking) : 0;
    finding->cell = study->players[worst].cell;
    return worst;
}

size_t pf_study_blame(const PfStudy *study, PfFinding *finding, PfCrowd crowd,
                      const PfEstimate *each)
{
    g_autoptr(GArray) ranking = pf_suspects_new();
    const size_t worst = take_worst(study, finding, crowd, each, ranking);
    for (guint i = 0; i < MIN(ranking->len, MOST_AFFECTED); i++)
        pf_finding_affects(finding,
                           study->players[g_array_index(ranking, PfSuspect, i).entity].name);
    if (ranking->len > MOST_AFFECTED)
        g_ptr_array_add(finding->affected,
                        g_strdup_printf("and %u more", ranking->len - MOST_AFFECTED));
    return worst;
}

size_t pf_study_blame_all(const PfStudy *study, PfFinding *finding, const char *measure,
                          size_t index)
{
    g_autoptr(GArray) ranking = pf_suspects_new();
    g_autofree PfEstimate *each = pf_study_each(study, measure, index);
    pf_finding_affects(finding, "all players");
    return take_worst(study, finding, NULL, each, ranking);
}

const char *pf_study_who(const PfStudy *study, PfCrowd crowd)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t player = 0; player < study->n_players; player++)
        if (crowd == NULL || crowd[player])
            g_ptr_array_add(names, (char *)study->players[player].name);
    if (names->len == study->n_players)
        return "players";
    if (names->len > 2)
        return "the affected players";
    g_autofree char *list = pf_phrase_list(names);
    return pf_findings_keep(study->context, g_strdup_printf("players (%s)", list));
}

const char *pf_study_name(const PfStudy *study, uint32_t entity)
{
    g_autofree char *name = pf_phrase_line(study->site->level->entities[entity].name, WIDEST_NAME);
    return pf_findings_keep(study->context, g_strdup_printf("'%s'", name));
}

void pf_study_point_at(const PfStudy *study, PfFinding *finding, uint32_t index)
{
    const PfLevel *level = study->site->level;
    const PfLevelEntity *entity = &level->entities[index];
    const double x = entity->at.x * level->tile_size, y = entity->at.y * level->tile_size;
    if (isnan(finding->place.radius))
        finding->place = (PfFindingPlace){x, y, study->site->world->entities[index].radius};
    pf_finding_entity(finding, entity->name, entity->type, x, y);
}

void pf_study_point_at_all(const PfStudy *study, PfFinding *finding, const GArray *suspects)
{
    for (guint i = 0; i < suspects->len; i++)
        pf_study_point_at(study, finding, g_array_index(suspects, PfSuspect, i).entity);
}

void pf_study_point_at_peak(const PfStudy *study, PfFinding *finding, const char *grid)
{
    g_autofree float *values = pf_study_grid(study, grid);
    size_t peak = 0;
    for (size_t i = 0; i < study->site->n_tiles; i++)
        peak = values[i] > values[peak] ? i : peak;
    const PfVector centre = pf_site_centre(study->site, peak);
    if (values[peak] > 0)
        finding->place = (PfFindingPlace){centre.x, centre.y, study->grid_step};
}
