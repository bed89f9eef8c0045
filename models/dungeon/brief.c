#include "models/dungeon/brief.h"

#include "common/base/message.h"
#include "common/base/suggest.h"
#include "common/input/node.h"
#include "models/dungeon/room.h"

#include <math.h>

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

#define NUMBER(path_, min_, max_, help_)                                                         \
    {                                                                                            \
        .path = (path_), .kind = PF_KIND__NUMBER, .help = (help_), .min = (min_), .max = (max_), \
        .number = NAN                                                                            \
    }
#define COUNT(path_, min_, max_, help_)                                                           \
    {                                                                                             \
        .path = (path_), .kind = PF_KIND__INTEGER, .help = (help_), .min = (min_), .max = (max_), \
        .number = NAN                                                                             \
    }

const PfParameterSpec pf_brief_settings[] = {
    NUMBER("targets.chamber_share", 0, 1, "Share of the open tiles in good chambers"),
    NUMBER("targets.corridor_share", 0, 1, "Share of the open tiles in good corridors"),
    NUMBER("targets.chamber_area", 1, PF_ROOM_MAX_TILES, "Tiles in a chamber"),
    NUMBER("targets.fill_weight", 0, 1, "How much a chamber's being rectangular counts"),
    NUMBER("targets.size_weight", 0, 1, "How much a chamber's area counts"),
    NUMBER("targets.corridor_length", 1, PF_ROOM_MAX_TILES, "Tiles in a corridor, at least"),
    NUMBER("targets.enemies_low", 0, 1, "Enemies per open tile, at least"),
    NUMBER("targets.enemies_high", 0, 1, "Enemies per open tile, at most"),
    NUMBER("targets.treasures_low", 0, 1, "Treasures per open tile, at least"),
    NUMBER("targets.treasures_high", 0, 1, "Treasures per open tile, at most"),
    NUMBER("targets.guard_room", 1, 100, "Enemies in a guard room"),
    NUMBER("targets.treasure_room", 1, 100, "Treasures in a treasure room"),
    NUMBER("targets.guarded_treasure", 1, 100, "Enemies before a guarded treasure"),
    NUMBER("targets.ambush", 1, 100, "Enemies in an ambush"),
    NUMBER("targets.badness", 0, 10, "How unwelcome dead ends are"),
    NUMBER("targets.filledness", 0, 1, "Share of a dead end's regions with something in them"),
    NUMBER("targets.turn_quality", 0, 1, "What a turn is worth, beside a corridor's tile"),
    NUMBER("targets.intersection_quality", 0, 1, "What an intersection is worth, likewise"),
    NUMBER("targets.safety", 0, 1, "Share of the room that is nearer than any enemy"),
    NUMBER("targets.greed", 0, 1, "Share of the room that is nearer than any treasure"),
    NUMBER("targets.treasure_safety", 0, 1, "Mean safety of the treasures"),
    NUMBER("targets.treasure_variance", 0, 1, "Variance of the treasures' safety"),
    NUMBER("weights.inventory", 0, 100, "Weight in fitness of enemies, treasure and the entrance"),
    NUMBER("weights.layout", 0, 100, "Weight in fitness of chambers and corridors"),
    NUMBER("weights.symmetry", 0, 100,
           "Weight in fitness of symmetry; a constant while that is off"),
    NUMBER("weights.corridors", 0, 1, "The corridors' share of the layout's weight"),
    COUNT("search.population", 4, PF_MAX_POPULATION, "Rooms in both populations together"),
    NUMBER("search.feasible_share", 0.1, 1, "Share of them that is feasible"),
    COUNT("search.generations", 0, 1000000, "Generations in a search"),
    NUMBER("search.offspring", 0.1, 1, "Children in a generation, per room"),
    NUMBER("search.mutation", 0, 1, "Chance that a child mutates"),
};

/* The first eighteen members of PfTargets. */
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

PfTargets pf_preset_targets(PfPreset preset, PfScoring scoring)
{
    const bool is_variant = preset > PF_PRESET_MIXED;
    const PfPreset base = is_variant ? preset - PF_PRESET_MIXED : preset;
    const bool is_eddy = scoring == PF_SCORING_EDDY;
    PfTargets targets = {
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

PfWishes pf_wishes_none(void)
{
    PfWishes wishes = {0};
    for (size_t i = 0; i < PF_BRIEF_SETTINGS; i++)
        wishes.settings[i] = NAN;
    return wishes;
}

enum { SCORING, PRESET, SYMMETRY, SIMILARITY, SWITCHES };

GPtrArray *pf_wishes_paths(void)
{
    static const char *const switches[] = {"scoring", "preset", "symmetry", "similarity"};
    GPtrArray *paths = g_ptr_array_new();
    for (size_t i = 0; i < SWITCHES + PF_BRIEF_SETTINGS; i++)
        g_ptr_array_add(
            paths, (char *)(i < SWITCHES ? switches[i] : pf_brief_settings[i - SWITCHES].path));
    return paths;
}

static bool choose(PfAssignment given, const char *const *names, unsigned *choice, GError **error)
{
    const int index = pf_name_index(given.text, names);
    if (index < 0)
        return pf_refuse_unknown(error, given.place, given.path, given.text, names);
    *choice = (unsigned)index;
    return true;
}

bool pf_wishes_set(PfWishes *wishes, PfAssignment given, GError **error)
{
    g_autoptr(GPtrArray) paths = pf_wishes_paths();
    const char *const *known = pf_name_list(paths);
    const int index = pf_name_index(given.path, known);
    switch (index) {
    case -1:
        return pf_refuse_unknown(error, given.place, "setting", given.path, known);
    case SCORING:
        return choose(given, pf_scoring_names, &wishes->scoring, error);
    case PRESET:
        wishes->has_preset = true;
        return choose(given, pf_preset_names, &wishes->preset, error);
    case SYMMETRY:
        return pf_text_flag(given.text, given.path, given.place, &wishes->symmetry, error);
    case SIMILARITY:
        return pf_text_flag(given.text, given.path, given.place, &wishes->similarity, error);
    default:
        break;
    }
    pf_automessage PfParameter *parameter = pf_parameter_new(&pf_brief_settings[index - SWITCHES]);
    return pf_parameter_parse(parameter, given.text, given.place,
                              &wishes->settings[index - SWITCHES], error);
}

static PfTargets wished(const PfWishes *wishes)
{
    PfTargets targets;
    memcpy(&targets, wishes->settings, sizeof targets);
    return targets;
}

/** When only one end of a range was wished for, the other gives way. */
static void order_range(double *low, double *high, double wished_low)
{
    if (isnan(wished_low))
        *low = MIN(*low, *high);
    else
        *high = MAX(*low, *high);
}

PfBrief pf_brief_over(const PfTargets *targets, const PfWishes *wishes)
{
    double values[PF_BRIEF_SETTINGS];
    memcpy(values, targets, sizeof values);
    for (size_t i = 0; i < PF_BRIEF_SETTINGS; i++)
        if (!isnan(wishes->settings[i]))
            values[i] = wishes->settings[i];

    PfBrief brief = {
        .scoring = wishes->scoring, .symmetry = wishes->symmetry, .similarity = wishes->similarity};
    PfTargets *own = memcpy(&brief.targets, values, sizeof values);
    order_range(&own->enemies_low, &own->enemies_high, wished(wishes).enemies_low);
    order_range(&own->treasures_low, &own->treasures_high, wished(wishes).treasures_low);
    return brief;
}

PfBrief pf_brief_of(const PfWishes *wishes, PfPreset fallback)
{
    const PfTargets targets =
        pf_preset_targets(wishes->has_preset ? wishes->preset : fallback, wishes->scoring);
    return pf_brief_over(&targets, wishes);
}

bool pf_wishes_check(const PfWishes *wishes, GError **error)
{
    const PfTargets given = wished(wishes);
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
