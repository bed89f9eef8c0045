#include "models/combat/sim/engine/agenda.h"
#include "models/combat/sim/engine/distances.h"
#include "models/combat/sim/engine/formula_cache.h"
#include "models/combat/sim/engine/paths.h"
#include "models/combat/sim/engine/search.h"

#include <string.h>

static void lay_out_arena(PfCombatFight *fight)
{
    const PfCombatArena *arena = &fight->tables->arena;
    memset(fight->blocked, true, sizeof fight->blocked);
    for (int32_t y = 1; y <= arena->height; y++) {
        for (int32_t x = 1; x <= arena->width; x++) {
            const PfCombatTile cell = y * PF_GRID_STRIDE + x;
            fight->blocked[cell] = !pf_is_floor(arena, cell);
            fight->centres[cell] = pf_point(x, y) << PF_TILE_BITS;
        }
    }
    pf_headings_init(fight);
    pf_search_init(fight);
    fight->distances = pf_distances_new(arena);
}

/** The numbers of all profiles are one block, and their cooldowns another. */
static PfCombatProfile *new_profiles(const PfCombatTables *tables)
{
    const size_t n_kinds = (size_t)tables->n_kinds, n_stats = (size_t)tables->n_stats;
    PfCombatProfile *profiles = g_new0(PfCombatProfile, n_kinds);
    const size_t n_numbers = 2 * n_stats + (size_t)tables->n_resources;
    double *values = g_new0(double, n_kinds *n_numbers);
    uint8_t *cooldowns = g_new0(uint8_t, n_kinds * (size_t)tables->n_skills);
    for (size_t i = 0; i < n_kinds; i++) {
        profiles[i].stats.values = values + i * n_numbers;
        profiles[i].underived = profiles[i].stats.values + n_stats;
        profiles[i].supplies = profiles[i].underived + n_stats;
        profiles[i].cooldowns = cooldowns + i * (size_t)tables->n_skills;
    }
    return profiles;
}

PfCombatFight *pf_fight_new(const PfCombatTables *tables)
{
    PfCombatFight *fight = g_new0(PfCombatFight, 1);
    fight->tables = tables;
    fight->attack = &tables->skills[PF_SKILL_ATTACK];
    fight->profiles = new_profiles(tables);
    fight->n_supplies = (size_t)tables->n_resources + (size_t)tables->n_cooldowns;
    fight->all_supplies = g_new0(double, PF_COMBAT_MAX_UNITS * fight->n_supplies);
    fight->all_values = g_new0(double, PF_COMBAT_MAX_UNITS *(size_t)tables->n_stats);
    fight->formulas = pf_cache_new();
    lay_out_arena(fight);
    fight->timers[0].time = INT32_MAX;
    for (uint32_t i = 0; i < PF_COMBAT_MAX_UNITS; i++) {
        fight->agenda[i] = PF_AGENDA_NEVER;
        fight->unit_at[i] = &fight->units[i];
        fight->units[i].key = &fight->agenda[i];
        fight->units[i].ticket = PF_AGENDA_ZERO + i;
        fight->units[i].supplies = fight->all_supplies + i * fight->n_supplies;
    }
    return fight;
}

void pf_fight_free(PfCombatFight *fight)
{
    g_free(fight->profiles[0].stats.values);
    g_free(fight->profiles[0].cooldowns);
    g_free(fight->profiles);
    g_free(fight->all_supplies);
    g_free(fight->all_values);
    pf_cache_free(fight->formulas);
    pf_distances_free(fight->distances);
    g_free(fight->fault);
    g_free(fight);
}

void pf_fight_fail(PfCombatFight *fight, const char *format, ...)
{
    if (fight->fault == NULL) {
        va_list arguments;
        va_start(arguments, format);
        fight->fault = g_strdup_vprintf(format, arguments);
        va_end(arguments);
    }
    fight->end = PF_FIGHT_FAILED;
    fight->next_timer = -1;
}
