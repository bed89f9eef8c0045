#include "models/explore/tools/findings/variant.h"

#include "analysis/phrase.h"

enum { MOST_AFFECTED = 12, WIDEST_NAME = 60 };

static int highest_first(const void *first, const void *second)
{
    const PfExploreEntityScore *a = first, *b = second;
    return (a->score < b->score) - (a->score > b->score);
}

uint32_t pf_entity_scores_rank(GArray *scores)
{
    g_array_sort(scores, highest_first);
    return g_array_index(scores, PfExploreEntityScore, 0).entity;
}

static size_t take_worst(const PfExploreVariant *variant, PfFinding *finding,
                         PfExplorePlayerSet players_in, const PfEstimate *each, GArray *ranking)
{
    for (uint32_t player = 0; player < variant->n_players; player++)
        if (players_in == NULL || players_in[player])
            pf_entity_scores_add(ranking, player, fmax(each[player].value, 0));
    const size_t worst = ranking->len > 0 ? pf_entity_scores_rank(ranking) : 0;
    finding->cell = variant->players[worst].cell;
    g_array_set_size(finding->cells, 0);
    for (size_t player = 0; player < variant->n_players; player++)
        if (players_in == NULL || players_in[player])
            g_array_append_val(finding->cells, variant->players[player].cell);
    return worst;
}

size_t pf_variant_name_affected(const PfExploreVariant *variant, PfFinding *finding,
                                PfExplorePlayerSet players_in, const PfEstimate *each)
{
    g_autoptr(GArray) ranking = pf_entity_scores_new();
    const size_t worst = take_worst(variant, finding, players_in, each, ranking);
    for (guint i = 0; i < MIN(ranking->len, MOST_AFFECTED); i++)
        pf_finding_affects(
            finding, variant->players[g_array_index(ranking, PfExploreEntityScore, i).entity].name);
    if (ranking->len > MOST_AFFECTED)
        g_ptr_array_add(finding->affected,
                        g_strdup_printf("and %u more", ranking->len - MOST_AFFECTED));
    return worst;
}

size_t pf_variant_name_everyone(const PfExploreVariant *variant, PfFinding *finding,
                                const char *measure, size_t index)
{
    g_autoptr(GArray) ranking = pf_entity_scores_new();
    g_autofree PfEstimate *each = pf_variant_each(variant, measure, index);
    pf_finding_affects(finding, "all players");
    return take_worst(variant, finding, NULL, each, ranking);
}

const char *pf_variant_who(const PfExploreVariant *variant, PfExplorePlayerSet players_in)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t player = 0; player < variant->n_players; player++)
        if (players_in == NULL || players_in[player])
            g_ptr_array_add(names, (char *)variant->players[player].name);
    if (names->len == variant->n_players)
        return "players";
    if (names->len > 2)
        return "the affected players";
    g_autofree char *list = pf_phrase_list(names);
    return pf_findings_keep(variant->context, g_strdup_printf("players (%s)", list));
}

const char *pf_variant_name(const PfExploreVariant *variant, uint32_t entity)
{
    g_autofree char *name =
        pf_phrase_line(variant->walkable->level->entities[entity].name, WIDEST_NAME);
    return pf_findings_keep(variant->context, g_strdup_printf("'%s'", name));
}

void pf_variant_point_at(const PfExploreVariant *variant, PfFinding *finding, uint32_t index)
{
    const PfLevel *level = variant->walkable->level;
    const PfLevelEntity *entity = &level->entities[index];
    const double x = entity->at.x * level->tile_size, y = entity->at.y * level->tile_size;
    if (isnan(finding->place.radius))
        finding->place = (PfFindingPlace){x, y, variant->walkable->world->entities[index].radius};
    pf_finding_entity(finding, entity->name, entity->type, x, y);
}

void pf_variant_point_at_all(const PfExploreVariant *variant, PfFinding *finding,
                             const GArray *scores)
{
    for (guint i = 0; i < scores->len; i++)
        pf_variant_point_at(variant, finding,
                            g_array_index(scores, PfExploreEntityScore, i).entity);
}

void pf_variant_point_at_peak(const PfExploreVariant *variant, PfFinding *finding, const char *grid)
{
    g_autofree float *values = pf_variant_grid(variant, grid);
    size_t peak = 0;
    for (size_t i = 0; i < variant->walkable->n_tiles; i++)
        peak = values[i] > values[peak] ? i : peak;
    const PfVector centre = pf_floor_centre(variant->walkable, peak);
    if (values[peak] > 0)
        finding->place = (PfFindingPlace){centre.x, centre.y, variant->grid_step};
}
