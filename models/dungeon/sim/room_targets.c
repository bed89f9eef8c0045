#include "models/dungeon/sim/room_targets.h"

#include "models/dungeon/sim/room.h"

#include <math.h>
#include <string.h>

const char *const pf_scoring_names[] = {"standard", "eddy", NULL};
const char *const pf_preset_names[] = {"default",
                                       "bendy",
                                       "straight",
                                       "small",
                                       "medium",
                                       "big",
                                       "mixed",
                                       "bendy_nodeadends",
                                       "straight_nodeadends",
                                       "small_nodeadends",
                                       NULL};

#define TARGET(kind, member, path, min, max, help) \
    PF_FIELD(PfRoomOverrides, targets.member, path, kind, help, NULL, min, max, .number = NAN)
#define NUMBER(...) TARGET(NUMBER, __VA_ARGS__)
#define COUNT(...) TARGET(INTEGER, __VA_ARGS__)

static void store_preset(void *member, double value)
{
    PfRoomOverrides *overrides = (void *)((char *)member - offsetof(PfRoomOverrides, preset));
    overrides->has_preset = !isnan(value);
    pf_store_int(&overrides->preset, value);
}

const PfParameterField pf_room_override_fields[] = {
    PF_FIELD(PfRoomOverrides, scoring, "scoring", CHOICE, "Eddy's formulas, or the mended ones",
             .choices = pf_scoring_names),
    {offsetof(PfRoomOverrides, preset),
     store_preset,
     {"preset", PF_KIND__CHOICE, "Where targets come from; if not set, the room", .number = NAN,
      .choices = pf_preset_names}},
    PF_FIELD(PfRoomOverrides, symmetry, "symmetry", FLAG, .help = "Reward symmetric walls"),
    PF_FIELD(PfRoomOverrides, similarity, "similarity", FLAG,
             .help = "Reward walls that are nearly the room's"),
    NUMBER(chamber_share, "targets.chamber_share", 0, 1,
           "Share of the open tiles in good chambers"),
    NUMBER(corridor_share, "targets.corridor_share", 0, 1,
           "Share of the open tiles in good corridors"),
    NUMBER(chamber_area, "targets.chamber_area", 1, PF_ROOM_MAX_TILES, "Tiles in a chamber"),
    NUMBER(fill_weight, "targets.fill_weight", 0, 1,
           "How much a chamber's being rectangular counts"),
    NUMBER(size_weight, "targets.size_weight", 0, 1, "How much a chamber's area counts"),
    NUMBER(corridor_length, "targets.corridor_length", 1, PF_ROOM_MAX_TILES,
           "Tiles in a corridor, at least"),
    NUMBER(enemies_low, "targets.enemies_low", 0, 1, "Enemies per open tile, at least"),
    NUMBER(enemies_high, "targets.enemies_high", 0, 1, "Enemies per open tile, at most"),
    NUMBER(treasures_low, "targets.treasures_low", 0, 1, "Treasures per open tile, at least"),
    NUMBER(treasures_high, "targets.treasures_high", 0, 1, "Treasures per open tile, at most"),
    NUMBER(guard_room, "targets.guard_room", 1, 100, "Enemies in a guard room"),
    NUMBER(treasure_room, "targets.treasure_room", 1, 100, "Treasures in a treasure room"),
    NUMBER(guarded_treasure, "targets.guarded_treasure", 1, 100,
           "Enemies before a guarded treasure"),
    NUMBER(ambush, "targets.ambush", 1, 100, "Enemies in an ambush"),
    NUMBER(badness, "targets.badness", 0, 10, "How unwelcome dead ends are"),
    NUMBER(filledness, "targets.filledness", 0, 1,
           "Share of a dead end's regions with something in them"),
    NUMBER(turn_quality, "targets.turn_quality", 0, 1,
           "What a turn is worth, beside a corridor's tile"),
    NUMBER(intersection_quality, "targets.intersection_quality", 0, 1,
           "What an intersection is worth, likewise"),
    NUMBER(safety, "targets.safety", 0, 1, "Share of the room that is nearer than any enemy"),
    NUMBER(greed, "targets.greed", 0, 1, "Share of the room that is nearer than any treasure"),
    NUMBER(treasure_safety, "targets.treasure_safety", 0, 1, "Mean safety of the treasures"),
    NUMBER(treasure_variance, "targets.treasure_variance", 0, 1,
           "Variance of the treasures' safety"),
    NUMBER(inventory_weight, "weights.inventory", 0, 100,
           "Weight in fitness of enemies, treasure and the entrance"),
    NUMBER(layout_weight, "weights.layout", 0, 100, "Weight in fitness of chambers and corridors"),
    NUMBER(symmetry_weight, "weights.symmetry", 0, 100,
           "Weight in fitness of symmetry; a constant while that is off"),
    NUMBER(corridor_weight, "weights.corridors", 0, 1,
           "The corridors' share of the layout's weight"),
    COUNT(population, "search.population", 4, PF_MAX_POPULATION,
          "Rooms in both populations together"),
    NUMBER(feasible_share, "search.feasible_share", 0.1, 1, "Share of them that is feasible"),
    COUNT(generations, "search.generations", 0, 1000000, "Generations in a search"),
    NUMBER(offspring, "search.offspring", 0.1, 1, "Children in a generation, per room"),
    NUMBER(mutation, "search.mutation", 0, 1, "Chance that a child mutates"),
    {0},
};

/* The first eighteen members of PfRoomTargets. */
// clang-format off
static const double presets[PF_PRESET_MIXED + 1][18] = {
    /* shares     area fill size length enemies     treasures   rooms       dead ends connectors */
    {0.85, 0.15,  60,  0.3, 0.7, 4,     0.02, 0.03, 0.02, 0.03, 5, 5, 5, 3, 0, 1,     0.1, 0.9},
    {0,    1,     9,   0.4, 0.6, 3,     0.02, 0.03, 0.02, 0.03, 3, 3, 3, 3, 0, 1,     0.1, 1},
    {0,    1,     9,   0.4, 0.6, 8,     0.02, 0.03, 0.02, 0.03, 3, 3, 3, 3, 0, 0,     1,   0.1},
    {1,    0,     9,   0,   1,   4,     0.04, 0.05, 0.04, 0.05, 3, 3, 3, 3, 0, 0.3,   0.1, 0.9},
    {1,    0,     36,  0.6, 0.4, 4,     0.04, 0.05, 0.03, 0.04, 3, 3, 3, 1, 3, 0,     0.1, 0.1},
    {1,    0,     78,  0.3, 0.7, 4,     0.02, 0.03, 0.02, 0.03, 5, 5, 5, 3, 0, 0.5,   0.1, 0.9},
    {0.4,  0.6,   9,   0.3, 0.7, 5,     0.02, 0.03, 0.03, 0.05, 4, 4, 3, 3, 7, 0.5,   1,   0.9},
};
// clang-format on

PfRoomTargets pf_preset_targets(PfDungeonPreset preset, PfDungeonScoring scoring)
{
    const bool is_variant = preset > PF_PRESET_MIXED;
    const PfDungeonPreset base = is_variant ? preset - PF_PRESET_MIXED : preset;
    const bool is_eddy = scoring == PF_SCORING_EDDY;
    PfRoomTargets targets = {
        .safety = base == PF_PRESET_MEDIUM ? 0.5 : 0.2,
        .greed = 0.4,
        .treasure_safety = 0.2,
        .treasure_variance = 0.05,
        .inventory_weight = 0.35,
        .layout_weight = 0.35,
        .symmetry_weight = 0.3,
        .corridor_weight = 0.7,
        .population = base == PF_PRESET_MIXED ? 100 : 50,
        .feasible_share = is_eddy && base != PF_PRESET_MIXED ? 1 : 0.8,
        .generations = 100,
        .offspring = 0.7,
        .mutation = 0.9,
    };
    memcpy(&targets, presets[base], sizeof presets[base]);
    if (is_variant)
        targets.badness = 7;
    if (preset == PF_PRESET_BENDY_NODEADENDS)
        targets.filledness = 0;

    /* Eddy, which never uses these two, has them the wrong way round. */
    if (!is_eddy && (base == PF_PRESET_BENDY || base == PF_PRESET_STRAIGHT)) {
        const double turn = targets.intersection_quality;
        targets.intersection_quality = targets.turn_quality;
        targets.turn_quality = turn;
    }
    return targets;
}

PfRoomOverrides pf_room_overrides_none(void)
{
    PfRoomOverrides overrides = {0};
    for (const PfParameterField *field = PF_TARGET_FIELDS; field->spec.path != NULL; field++)
        field->store((char *)&overrides + field->offset, NAN);
    return overrides;
}

/** When only one end of a range was given, the other gives way. */
static void order_range(double *low, double *high, double given_low)
{
    if (isnan(given_low))
        *low = MIN(*low, *high);
    else
        *high = MAX(*low, *high);
}

PfRoomObjective pf_objective_over(const PfRoomTargets *targets, const PfRoomOverrides *overrides)
{
    PfRoomObjective objective = {overrides->scoring, overrides->symmetry, overrides->similarity,
                                 *targets};
    PfRoomTargets *own = &objective.targets;
    for (const PfParameterField *field = PF_TARGET_FIELDS; field->spec.path != NULL; field++)
        if (!isnan(*pf_target_of(&overrides->targets, field)))
            *pf_target_of(own, field) = *pf_target_of(&overrides->targets, field);
    order_range(&own->enemies_low, &own->enemies_high, overrides->targets.enemies_low);
    order_range(&own->treasures_low, &own->treasures_high, overrides->targets.treasures_low);
    return objective;
}

PfRoomObjective pf_objective_of(const PfRoomOverrides *overrides, PfDungeonPreset fallback)
{
    const PfRoomTargets targets =
        pf_preset_targets(overrides->has_preset ? overrides->preset : fallback, overrides->scoring);
    return pf_objective_over(&targets, overrides);
}

bool pf_room_overrides_check(const PfRoomOverrides *overrides, GError **error)
{
    const PfRoomTargets given = overrides->targets;
    if (given.enemies_low > given.enemies_high)
        return pf_refuse(error, PF_NOWHERE, "targets.enemies_low is above targets.enemies_high");
    if (given.treasures_low > given.treasures_high)
        return pf_refuse(error, PF_NOWHERE,
                         "targets.treasures_low is above targets.treasures_high");
    if (given.inventory_weight + given.layout_weight + given.symmetry_weight == 0)
        return pf_refuse(error, PF_NOWHERE,
                         "weights.inventory, weights.layout and weights.symmetry cannot all be 0");
    return true;
}
