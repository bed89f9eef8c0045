#include "models/combat/tools/encounter/matrix/fights.h"

#include "models/combat/sim/sides.h"
#include "models/combat/tools/encounter/matrix/table.h"

#include <math.h>

enum { MOST_FIGHTS = 1 << 20, MOST_BYTES = 256 << 20, CELLS_AT_ONCE = 1 << 16 };

PfEncounterFights *pf_fights_new(const PfEncounterMatrixSource *source)
{
    PfEncounterFights *fights = g_new(PfEncounterFights, 1);
    *fights = (PfEncounterFights){
        .n_heroes = source->game->n_heroes,
        .n_types = source->game->n_types,
        .n_settings = source->settings->len,
        .facts = g_array_new(FALSE, FALSE, sizeof(PfEncounterFightFacts)),
        .heroes = g_array_new(FALSE, FALSE, sizeof(PfEncounterHero)),
        .groups = g_array_new(FALSE, FALSE, sizeof(uint16_t)),
        .settings = g_array_sized_new(FALSE, FALSE, sizeof(float), 1),
        .names = g_ptr_array_new_with_free_func(g_free),
    };
    return fights;
}

void pf_fights_free(PfEncounterFights *fights)
{
    if (fights == NULL)
        return;
    g_array_unref(fights->facts);
    g_array_unref(fights->heroes);
    g_array_unref(fights->groups);
    g_array_unref(fights->settings);
    g_ptr_array_unref(fights->names);
    g_free(fights);
}

void pf_fights_add(PfEncounterFights *fights, PfEncounterMatrixSource *source, const double *values,
                   double difficulty, size_t origin)
{
    const PfCombatGame *game = source->game;
    pf_source_bind(source, values);
    PfEncounterHero heroes[PF_ENCOUNTER_MAX_HEROES];
    for (uint32_t i = 0; i < game->n_heroes; i++) {
        const uint32_t in_party = game->heroes[i].in_party;
        const bool goes = in_party == PF_NO_PARAMETER || values[in_party] != 0;
        heroes[i] = (PfEncounterHero){
            goes ? (float)pf_battle_stat(source->battle, (int32_t)i, PF_STAT_HP) : 0,
            (float)pf_battle_stat(source->battle, (int32_t)i, PF_STAT_ATTACK)};
    }
    uint16_t group[PF_ENCOUNTER_MAX_TYPES];
    for (uint32_t type = 0; type < game->n_types; type++)
        group[type] = (uint16_t)MIN(values[game->types[type].count], UINT16_MAX);
    for (uint32_t i = 0; i < fights->n_settings; i++) {
        const float setting = (float)values[g_array_index(source->settings, int, i)];
        g_array_append_val(fights->settings, setting);
    }
    const PfEncounterFightFacts facts = {(float)pf_battle_party_strength(source->battle),
                                         (float)pf_battle_enemy_rating(source->battle),
                                         (float)difficulty, pf_source_style(source, values),
                                         origin};
    g_array_append_vals(fights->heroes, heroes, game->n_heroes);
    g_array_append_vals(fights->groups, group, game->n_types);
    g_array_append_val(fights->facts, facts);
    fights->length++;
}

static bool is_selected(const PfEncounterMatrixSource *source, size_t cell)
{
    for (size_t a = source->result->n_axes; a-- > 0;) {
        const PfResultColumn *axis = source->result->axes[a];
        const bool *mask = pf_selection_mask(source->selection, axis);
        if (mask != NULL && !mask[cell % axis->length])
            return false;
        cell /= axis->length;
    }
    return true;
}

/** Whether one run of the cell times out, for a result that has not kept `timeout`. */
static bool try_for_timeout(PfEncounterMatrixSource *source, size_t cell, double *timeout,
                            GError **error)
{
    PfRandom random = pf_random_stream(0, pf_hash_text("encounter timeout"), cell);
    PfCombatOutcome outcome;
    if (!pf_battle_bind(source->battle, &(PfBinding){source->bound, NULL, 0}, error) ||
        !pf_battle_fight(source->battle, &random, NULL, &outcome, error))
        return false;
    *timeout = outcome.timed_out;
    return true;
}

static bool add_cell(PfEncounterMatrixSource *source, size_t cell, double difficulty,
                     double timeout, PfEncounterFights *fights, GError **error)
{
    const double *values = pf_source_cell(source, cell, error);
    if (values == NULL)
        return false;
    pf_fights_add(fights, source, values, difficulty, cell);
    if (isnan(timeout) && !try_for_timeout(source, cell, &timeout, error))
        return false;
    const size_t last = fights->length - 1;
    pf_fight_facts(fights, last)->difficulty =
        (float)pf_difficulty_with_timeouts(difficulty, timeout, pf_fight_party_size(fights, last));
    return true;
}

static bool read_cells(PfEncounterMatrixSource *source, size_t at_most, PfEncounterFights *fights,
                       GError **error)
{
    const PfResult *result = source->result;
    size_t left = 1;
    for (size_t a = 0; a < result->n_axes; a++)
        left *= pf_selection_count(source->selection, result->axes[a]);
    g_autofree double *difficulties = g_new(double, 2 * (size_t)CELLS_AT_ONCE);
    double *timeouts = difficulties + CELLS_AT_ONCE;
    const bool has_timeouts = pf_result_width(result, "timeout", "") == 1;
    PfRandom random = pf_random_stream(0, pf_hash_text("encounter sample"), 0);
    for (size_t cell = 0; cell < result->n_cells; cell++) {
        const size_t count = MIN(CELLS_AT_ONCE, result->n_cells - cell);
        if (cell % CELLS_AT_ONCE == 0 &&
            (!pf_result_read(result, "difficulty", "", cell, count, difficulties, error) ||
             (has_timeouts &&
              !pf_result_read(result, "timeout", "", cell, count, timeouts, error))))
            return false;
        if (!is_selected(source, cell))
            continue;
        const double difficulty = difficulties[cell % CELLS_AT_ONCE];
        const double draw = pf_random_unit(&random) * (double)left--;
        if (draw >= (double)(at_most - fights->length) || isnan(difficulty))
            continue;
        if (!add_cell(source, cell, difficulty, has_timeouts ? timeouts[cell % CELLS_AT_ONCE] : NAN,
                      fights, error))
            return false;
    }
    return true;
}

PfEncounterFights *pf_fights_of_matrix(PfEncounterMatrixSource *source, size_t at_most,
                                       GError **error)
{
    if (source->sheet != NULL)
        return pf_fights_of_sheet(source, source->sheet, source->base, PF_TABLE_OF_RESULTS, error);
    g_autoptr(PfEncounterFights) fights = pf_fights_new(source);
    if (!read_cells(source, at_most, fights, error))
        return NULL;
    if (fights->length > 0)
        return g_steal_pointer(&fights);
    pf_refuse(error, pf_place(source->path, 0), "none of these cells has been run yet");
    return NULL;
}

PfEncounterFights *pf_fights_to_fit(PfEncounterMatrixSource *source, GError **error)
{
    const size_t bytes =
        sizeof(PfEncounterFightFacts) + source->game->n_heroes * sizeof(PfEncounterHero) +
        source->game->n_types * sizeof(uint16_t) + source->settings->len * sizeof(float);
    return pf_fights_of_matrix(source, MIN(MOST_FIGHTS, MOST_BYTES / bytes), error);
}

PfEncounterFights *pf_fights_of_settings(PfEncounterMatrixSource *source, GError **error)
{
    g_autoptr(PfEncounterFights) fights = pf_fights_new(source);
    pf_fights_add(fights, source, source->values, NAN, 0);
    if (pf_fight_party_size(fights, 0) > 0)
        return g_steal_pointer(&fights);
    pf_refuse(error, PF_NOWHERE, "the party is empty; add --set heroes.%s.in_party=true",
              source->game->heroes[0].name);
    return NULL;
}

PfEncounterParty pf_fight_party(const PfEncounterFights *fights, size_t index)
{
    return (PfEncounterParty){
        .heroes = &g_array_index(fights->heroes, PfEncounterHero, index * fights->n_heroes),
        .settings = &g_array_index(fights->settings, float, index * fights->n_settings),
        .style = pf_fight_facts(fights, index)->style,
    };
}

uint32_t pf_fight_party_size(const PfEncounterFights *fights, size_t index)
{
    const PfEncounterParty party = pf_fight_party(fights, index);
    uint32_t size = 0;
    for (uint32_t i = 0; i < fights->n_heroes; i++)
        size += party.heroes[i].hp > 0;
    return size;
}

uint32_t pf_group_size(const uint16_t *group, size_t n_types)
{
    uint32_t size = 0;
    for (size_t type = 0; type < n_types; type++)
        size += group[type];
    return size;
}
