#include "models/combat/sim/breakdown.h"

#include "common/base/suggest.h"
#include "models/combat/sim/lineup.h"
#include "models/combat/sim/sides.h"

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

/** Finds the skills that each side of a cell can come to use. */
typedef struct {
    PfCombatBreakdown *breakdown;
    const PfCombatTables *tables;
    bool seen_features[2][PF_COMBAT_MAX_PARTS], seen_units[2][PF_COMBAT_MAX_KINDS];
} Marking;

static void mark_skill(Marking *marking, int32_t side, int32_t skill);
static void mark_feature(Marking *marking, int32_t side, const PfCombatFeature *feature);
static void mark_unit(void *data, int32_t side, uint32_t unit, int32_t count);

static void mark_effects(Marking *marking, int32_t side, PfCombatSpan effects, bool is_friendly)
{
    const PfCombatTables *tables = marking->tables;
    for (int32_t i = effects.first; i < effects.first + effects.count; i++) {
        const PfCombatEffect *effect = &tables->effects[i];
        const bool stays = effect->to == PF_SCOPE_TARGET
                               ? is_friendly
                               : effect->to != PF_SCOPE_ENEMIES && effect->to < PF_SCOPE_EVERYONE;
        if (effect->type == PF_EFFECT_USE)
            mark_skill(marking, side, effect->subject);
        if (effect->type == PF_EFFECT_SUMMON)
            mark_unit(marking, side, (uint32_t)(tables->n_heroes + effect->subject), 0);
        for (int32_t other = 0; effect->type == PF_EFFECT_APPLY && other <= !stays; other++)
            mark_feature(marking, side ^ other, &tables->features[effect->subject]);
        mark_effects(marking, side, effect->then, stays);
        mark_effects(marking, side, effect->otherwise, stays);
    }
}

static void mark_skill(Marking *marking, int32_t side, int32_t skill)
{
    const PfCombatTables *tables = marking->tables;
    bool *is_absent = marking->breakdown->is_absent + (size_t)side * skills_width(tables);
    if (!is_absent[skill])
        return;
    is_absent[skill] = false;
    mark_effects(marking, side, tables->skills[skill].effects,
                 tables->skills[skill].aim != PF_SCOPE_ENEMIES);
}

static void mark_feature(Marking *marking, int32_t side, const PfCombatFeature *feature)
{
    const PfCombatTables *tables = marking->tables;
    if (marking->seen_features[side][feature - tables->features])
        return;
    marking->seen_features[side][feature - tables->features] = true;
    mark_effects(marking, side, feature->each, false);
    for (PfCombatEvent event = 0; event < PF_N_EVENTS; event++)
        mark_effects(marking, side, feature->triggers[event], false);
    const PfCombatSpan rules = tables->behaviours[feature->behaviour].list;
    for (int32_t i = 0; i < rules.count; i++)
        mark_skill(marking, side, tables->rules[rules.first + i].skill);
}

/** A spell of too high a circle is not yet the unit's. */
static bool can_ever_pay(const Marking *marking, int32_t kind, const PfCombatSkill *skill)
{
    for (int32_t i = 0; i < skill->costs.count; i++) {
        const PfCombatCost *cost = &marking->tables->costs[skill->costs.first + i];
        if (!marking->tables->is_shared[cost->resource] && cost->amount.value > 0 &&
            pf_battle_stat(marking->breakdown->battle, kind,
                           pf_resource_stat(cost->resource, PF_RESOURCE_MAX)) == 0)
            return false;
    }
    return true;
}

static void mark_unit(void *data, int32_t side, uint32_t unit, G_GNUC_UNUSED int32_t count)
{
    Marking *marking = data;
    const PfCombatTables *tables = marking->tables;
    const PfCombatSpan kinds = pf_kinds_of_unit(tables, unit);
    if (marking->seen_units[side][unit])
        return;
    marking->seen_units[side][unit] = true;
    for (int32_t kind = kinds.first; kind < kinds.first + kinds.count; kind++) {
        const PfCombatProfile *profile = pf_battle_profile(marking->breakdown->battle, kind);
        for (int32_t i = 0; i < profile->n_skills; i++)
            if (can_ever_pay(marking, kind, &tables->skills[profile->skills[i]]))
                mark_skill(marking, side, profile->skills[i]);
        for (int32_t i = 0; i < profile->n_features; i++)
            mark_feature(marking, side, profile->features[i]);
        mark_feature(marking, side, &tables->features[profile->kind->down]);
    }
    bool *no_kills = marking->breakdown->is_absent + skills_width(tables) * 2 * N_BY_SKILL;
    if (side == 1 && (int32_t)unit >= tables->n_heroes)
        no_kills[unit - (size_t)tables->n_heroes] = false;
}

void pf_breakdown_bind(PfCombatBreakdown *breakdown)
{
    const size_t width = 2 * skills_width(pf_battle_state(breakdown->battle)->tables);
    const size_t n_uptimes = 2 * (size_t)breakdown->tally.n_labels;
    memset(breakdown->is_absent, true, breakdown->n_values - n_uptimes);
    memset(breakdown->is_absent + breakdown->n_values - n_uptimes, false, n_uptimes);
    pf_battle_size(breakdown->battle, &breakdown->size);
    Marking marking = {.breakdown = breakdown,
                       .tables = pf_battle_state(breakdown->battle)->tables};
    pf_battle_visit_units(breakdown->battle, mark_unit, &marking);
    for (int32_t side = 0; side < 2; side++) {
        mark_skill(&marking, side, PF_SKILL_ATTACK);
        breakdown->is_absent[(size_t)(side + 1) * width / 2 - 1] = false;
    }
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
