#include "models/combat/sim/breakdown.h"

#include "common/base/suggest.h"
#include "models/combat/sim/lineup.h"

#include <math.h>
#include <string.h>

enum { USES, DAMAGE, HEALING, N_BY_SKILL };

static const char *const sides[] = {"party", "enemies"};

static size_t skills_width(const PfCombatTables *tables)
{
    return (size_t)tables->n_skills + 1;
}

void pf_breakdown_declare(const PfCombatGame *game, PfSetup *setup)
{
    const PfCombatTables *tables = game->tables;
    const char *names[PF_COMBAT_MAX_KINDS];
    memcpy(names, tables->skill_names, sizeof *names * (size_t)tables->n_skills);
    names[tables->n_skills] = "(triggers)";
    pf_declare_dimension(setup, &(PfDimensionSpec){"side", 2, .labels = sides});
    pf_declare_dimension(
        setup, &(PfDimensionSpec){"skill", (uint32_t)skills_width(tables), .labels = names});
    for (uint32_t type = 0; type < game->n_types; type++)
        names[type] = game->types[type].name;
    pf_declare_dimension(setup, &(PfDimensionSpec){"killer", game->n_types, .labels = names});

    const PfMeasureSpec measures[] = {
        {"skill_uses", "Uses", .dimensions = {"side", "skill"}},
        {"skill_damage", "Damage dealt", "HP", .dimensions = {"side", "skill"}},
        {"skill_healing", "Healing done", "HP", .dimensions = {"side", "skill"}},
        {"kills", "Heroes brought down", .dimensions = {"killer"}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(measures); i++) {
        PfMeasureSpec spec = measures[i];
        spec.optional = spec.bounded_by_cell = true;
        pf_declare_measure(setup, &spec);
    }
    if (game->labels->len > 0) {
        pf_declare_dimension(setup, &(PfDimensionSpec){"status", game->labels->len,
                                                       .labels = pf_name_list(game->labels)});
        pf_declare_measure(setup, &(PfMeasureSpec){"status_uptime",
                                                   "Share of a side's time under the status",
                                                   .max = 1, .dimensions = {"side", "status"}});
    }
}

void pf_breakdown_init(PfCombatBreakdown *breakdown, const PfCombatGame *game,
                       PfCombatBattle *battle)
{
    *breakdown =
        (PfCombatBreakdown){.battle = battle, .tally.n_labels = (int32_t)game->labels->len};
    breakdown->n_values =
        2 * (N_BY_SKILL * skills_width(game->tables) + game->labels->len) + game->n_types;
    breakdown->is_absent = g_new(bool, breakdown->n_values);
    pf_battle_state(battle)->tally = &breakdown->tally;
}

void pf_breakdown_clear(PfCombatBreakdown *breakdown)
{
    g_free(breakdown->is_absent);
}

static void mark_skill(const PfCombatTables *tables, bool *is_absent, int32_t skill);

/** Notes that a side has @skill, and with it those that its effects use. */
static void mark_used(const PfCombatTables *tables, bool *is_absent, PfCombatSpan effects)
{
    for (const PfCombatEffect *effect = &tables->effects[effects.first],
                              *end = effect + effects.count;
         effect < end; effect++) {
        if (effect->type == PF_EFFECT_USE)
            mark_skill(tables, is_absent, effect->subject);
        mark_used(tables, is_absent, effect->then);
        mark_used(tables, is_absent, effect->otherwise);
    }
}

static void mark_skill(const PfCombatTables *tables, bool *is_absent, int32_t skill)
{
    if (!is_absent[skill])
        return;
    is_absent[skill] = false;
    mark_used(tables, is_absent, tables->skills[skill].effects);
}

static void mark_unit(void *data, int32_t side, uint32_t unit, G_GNUC_UNUSED int32_t count)
{
    PfCombatBreakdown *breakdown = data;
    const PfCombatTables *tables = pf_battle_state(breakdown->battle)->tables;
    const PfCombatSpan kinds = pf_kinds_of_unit(tables, unit);
    bool *is_absent = breakdown->is_absent + (size_t)side * skills_width(tables);
    for (int32_t kind = kinds.first; kind < kinds.first + kinds.count; kind++) {
        const PfCombatProfile *profile = pf_battle_profile(breakdown->battle, kind);
        for (int32_t i = 0; i < profile->n_skills; i++)
            mark_skill(tables, is_absent, profile->skills[i]);
        for (int32_t i = 0; i < profile->n_features; i++)
            for (PfCombatEvent event = 0; event < PF_N_EVENTS; event++)
                mark_used(tables, is_absent, profile->features[i]->triggers[event]);
    }
    if (side == 1 && (int32_t)unit >= tables->n_heroes)
        breakdown
            ->is_absent[skills_width(tables) * 2 * N_BY_SKILL + unit - (size_t)tables->n_heroes] =
            false;
}

/** Skills that only statuses and summoned units use can turn up on either side. */
static void mark_stray_skills(PfCombatBreakdown *breakdown, int32_t side)
{
    const PfCombatTables *tables = pf_battle_state(breakdown->battle)->tables;
    bool *is_absent = breakdown->is_absent + (size_t)side * skills_width(tables);
    for (const PfCombatFeature *feature = tables->features;
         feature < tables->features + tables->n_features; feature++) {
        if (!feature->is_applied)
            continue;
        mark_used(tables, is_absent, feature->each);
        for (PfCombatEvent event = 0; event < PF_N_EVENTS; event++)
            mark_used(tables, is_absent, feature->triggers[event]);
        const PfCombatSpan rules = tables->behaviours[feature->behaviour].list;
        for (int32_t i = 0; i < rules.count; i++)
            mark_skill(tables, is_absent, tables->rules[rules.first + i].skill);
    }
    for (const PfCombatEffect *effect = tables->effects;
         effect < tables->effects + tables->n_effects; effect++)
        if (effect->type == PF_EFFECT_SUMMON)
            mark_unit(breakdown, side, (uint32_t)(tables->n_heroes + effect->subject), 0);
    mark_skill(tables, is_absent, PF_SKILL_ATTACK);
    is_absent[tables->n_skills] = false;
}

void pf_breakdown_bind(PfCombatBreakdown *breakdown)
{
    const size_t width = 2 * skills_width(pf_battle_state(breakdown->battle)->tables);
    const size_t n_uptimes = 2 * (size_t)breakdown->tally.n_labels;
    memset(breakdown->is_absent, true, breakdown->n_values - n_uptimes);
    memset(breakdown->is_absent + breakdown->n_values - n_uptimes, false, n_uptimes);
    pf_battle_size(breakdown->battle, &breakdown->size);
    pf_battle_visit_units(breakdown->battle, mark_unit, breakdown);
    mark_stray_skills(breakdown, 0);
    mark_stray_skills(breakdown, 1);
    for (size_t measure = DAMAGE; measure < N_BY_SKILL; measure++)
        memcpy(breakdown->is_absent + measure * width, breakdown->is_absent, width);
}

void pf_breakdown_begin(PfCombatBreakdown *breakdown, double *values)
{
    const PfCombatTables *tables = pf_battle_state(breakdown->battle)->tables;
    const size_t width = 2 * skills_width(tables);
    memset(values, 0, breakdown->n_values * sizeof *values);
    breakdown->tally = (PfCombatTally){.uses = values + USES * width,
                                       .damage = values + DAMAGE * width,
                                       .healing = values + HEALING * width,
                                       .kills = values + N_BY_SKILL * width,
                                       .uptime = values + N_BY_SKILL * width + tables->n_types,
                                       .n_labels = breakdown->tally.n_labels};
}

void pf_breakdown_end(const PfCombatBreakdown *breakdown, double *values)
{
    const PfCombatTally *tally = &breakdown->tally;
    for (int32_t i = 0; i < 2 * tally->n_labels; i++) {
        const double time = tally->unit_time[i / tally->n_labels];
        tally->uptime[i] = time > 0 ? MIN(tally->uptime[i] / time, 1) : 0;
    }
    for (size_t i = 0; i < breakdown->n_values; i++)
        if (breakdown->is_absent[i] && values[i] == 0)
            values[i] = PF_ABSENT;
}

/** A rare skill is used a few times by each unit of its side. */
void pf_breakdown_bounds(const PfCombatBreakdown *breakdown, PfBounds *bounds)
{
    enum { FEW = 4 };
    const PfCombatTables *tables = pf_battle_state(breakdown->battle)->tables;
    const PfCombatBattleSize *size = &breakdown->size;
    const double most[N_BY_SKILL][2] = {
        [USES] = {FEW * size->n_party * size->n_fights, FEW * size->n_monsters},
        [DAMAGE] = {size->monster_hp, size->party_hp},
        [HEALING] = {size->party_hp, size->monster_hp},
    };
    for (size_t part = 0; part < (size_t)2 * N_BY_SKILL; part++)
        for (size_t skill = 0; skill < skills_width(tables); skill++)
            *bounds++ = (PfBounds){0, (float)most[part / 2][part % 2]};
    for (int32_t type = 0; type < tables->n_types; type++)
        *bounds++ = (PfBounds){0, (float)(size->n_party * size->n_fights)};
}
