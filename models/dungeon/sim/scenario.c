#include "models/dungeon/sim/scenario.h"

#include "models/dungeon/sim/formats/files.h"

#include <math.h>

static const char *const ALGORITHMS[] = {"fi2pop", "map_elites", NULL};
static const char *const STARTS[] = {"fresh", "room", NULL};

/** The room that searches start from, as a job names it. */
typedef struct {
    PfAssignment file, name, doors;
    int width, height;
} Source;

static const PfParameterField FILE_FIELDS[] = {
    PF_FIELD(Source, file, "room", PATH,
             .help = "A room or dungeon file; searches keep its size, doors and locks"),
    {0},
};

static const PfParameterField NAME_FIELDS[] = {
    PF_FIELD(Source, name, "room_name", TEXT, .help = "Which of the file's rooms"),
    {0},
};

static const PfParameterField BLANK_FIELDS[] = {
    PF_FIELD(Source, doors, "doors", TEXT, "The sides with a door, without a file",
             .text = "north, east, south, west"),
    PF_FIELD(Source, width, "width", INTEGER, "Width, without a file", "tiles", PF_ROOM_MIN_SIDE,
             PF_ROOM_MAX_SIDE, .number = PF_ROOM_USUAL_SIDE),
    PF_FIELD(Source, height, "height", INTEGER, "Height, without a file", "tiles", PF_ROOM_MIN_SIDE,
             PF_ROOM_MAX_SIDE, .number = PF_ROOM_USUAL_SIDE),
    {0},
};

static const PfParameterField GRID_FIELDS[] = {
    PF_FIELD(PfDungeonElitesGrid, x, "x", CHOICE, "The first dimension of the bins",
             .number = PF_ROOM_SYMMETRY, .choices = pf_room_dimension_names),
    PF_FIELD(PfDungeonElitesGrid, y, "y", CHOICE, "The second dimension of the bins",
             .number = PF_ROOM_SPATIAL_PATTERNS, .choices = pf_room_dimension_names),
    PF_FIELD(PfDungeonElitesGrid, bins, "bins", INTEGER, "Bins along each dimension", NULL, 1,
             PF_ELITES_MAX_BINS, .number = PF_ELITES_USUAL_BINS),
    {0},
};

static const PfParameterField SEARCH_FIELDS[] = {
    PF_FIELD(PfDungeonSearchSettings, uses_elites, "algorithm", CHOICE, "How to search",
             .choices = ALGORITHMS),
    PF_FIELD(PfDungeonSearchSettings, varies, "start", CHOICE,
             "From random rooms, or from variants of the room", .choices = STARTS),
    {0},
};

static bool read_file(PfDungeonSearchScenario *scenario, PfInputs *inputs, PfAssignment path,
                      PfAssignment name, GError **error)
{
    const PfInput *file = pf_inputs_open(inputs, path.place, path.text, error);
    g_autoptr(PfDungeon) dungeon = file == NULL ? NULL : pf_dungeon_read(file, inputs, error);
    int index;
    if (dungeon == NULL ||
        !pf_dungeon_choose(dungeon, name.text, *name.text != '\0' ? name.place : path.place, &index,
                           error))
        return false;
    scenario->room = pf_dungeon_room(dungeon, index)->room;
    scenario->preset = pf_dungeon_room(dungeon, index)->preset;
    return true;
}

static bool read_room(PfDungeonSearchScenario *scenario, PfSetup *setup, GError **error)
{
    Source source = {0};
    if (!pf_fields_read(setup, FILE_FIELDS, "", &source, error))
        return false;
    if (*source.file.text != '\0')
        return pf_fields_read(setup, NAME_FIELDS, "", &source, error) &&
               read_file(scenario, pf_setup_inputs(setup), source.file, source.name, error);
    unsigned sides;
    if (!pf_fields_read(setup, BLANK_FIELDS, "", &source, error) ||
        !pf_sides_parse(source.doors.text, source.doors.place, &sides, error))
        return false;
    scenario->room = pf_room_blank(source.width, source.height, sides);
    return true;
}

static uint32_t declare_optional(PfSetup *setup, const char *name, const char *help)
{
    return pf_declare_measure(
        setup, &(PfMeasureSpec){name, help, .bounded_by_cell = true, .optional = true});
}

static void declare_scalars(PfDungeonSearchScenario *scenario, PfSetup *setup)
{
    static const char *const dimensions[][2] = {
        {"room_symmetry", "Symmetry of the best room"},
        {"room_similarity", "Its similarity to the job's room"},
        {"spatial_patterns", "Its regions, from none to many"},
        {"meso_patterns", "Its ambushes, guard rooms and treasure rooms"},
        {"linearity", "Its linearity"},
        {"leniency", "Its leniency"}};
    scenario->fitness = declare_optional(setup, "fitness", "Fitness of the best room");
    scenario->inventory =
        declare_optional(setup, "inventory_fitness", "Its fitness of enemies and treasure");
    scenario->chamber = declare_optional(setup, "chamber_fitness", "Its fitness of chambers");
    scenario->corridor = declare_optional(setup, "corridor_fitness", "Its fitness of corridors");
    scenario->dimensions = declare_optional(setup, dimensions[0][0], dimensions[0][1]);
    for (size_t i = 1; i < PF_ROOM_DIMENSIONS; i++)
        declare_optional(setup, dimensions[i][0], dimensions[i][1]);
    scenario->feasible = pf_declare_measure(
        setup,
        &(PfMeasureSpec){"feasible", "Share of searches that find a feasible room", .max = 1});
    scenario->coverage = pf_declare_measure(
        setup, &(PfMeasureSpec){"coverage", "Share of the bins that a search fills", .max = 1});
    scenario->evaluations = pf_declare_measure(
        setup, &(PfMeasureSpec){"evaluations", .help = "Rooms scored", .bounded_by_cell = true});
}

static void declare_rooms(PfDungeonSearchScenario *scenario, PfSetup *setup)
{
    const uint32_t bins = (uint32_t)scenario->grid.bins;
    const char *x = pf_room_dimension_names[scenario->grid.x],
               *y = pf_room_dimension_names[scenario->grid.y];
    const PfDimensionSpec dimensions[] = {
        {"y", .length = (uint32_t)scenario->room.height},
        {"x", .length = (uint32_t)scenario->room.width},
        {"bin_y", .length = bins},
        {"bin_x", .length = bins},
        {"range_y", PF_RANGE_BINS, .start = 0.5 / PF_RANGE_BINS, .step = 1.0 / PF_RANGE_BINS},
        {"range_x", PF_RANGE_BINS, .start = 0.5 / PF_RANGE_BINS, .step = 1.0 / PF_RANGE_BINS}};
    for (size_t i = 0; i < G_N_ELEMENTS(dimensions); i++)
        pf_declare_dimension(setup, &dimensions[i]);
    g_autofree char *elite = g_strdup_printf("Elites by %s (x) and %s (y)", x, y);
    g_autofree char *range =
        g_strdup_printf("Expressive range: share of rooms by %s (x) and %s (y)", x, y);
    scenario->best_room = pf_declare_measure(
        setup, &(PfMeasureSpec){"best_room", "Tiles of the best room of all runs", .optional = true,
                                .dimensions = {"y", "x"}, .best_by = "fitness"});
    scenario->elite_fitness =
        pf_declare_measure(setup, &(PfMeasureSpec){"elite_fitness", "Fitness of a bin's best room",
                                                   .bounded_by_cell = true, .optional = true,
                                                   .dimensions = {"bin_y", "bin_x"}});
    scenario->elite_room =
        pf_declare_measure(setup, &(PfMeasureSpec){"elite_room", elite, .optional = true,
                                                   .dimensions = {"bin_y", "bin_x", "y", "x"},
                                                   .best_by = "elite_fitness"});
    scenario->range_map =
        pf_declare_measure(setup, &(PfMeasureSpec){"range_map", range, .grid = true,
                                                   .dimensions = {"range_y", "range_x"}});
}

PfDungeonSearchScenario *pf_search_scenario_new(PfSetup *setup, GError **error)
{
    g_autofree PfDungeonSearchScenario *scenario = g_new0(PfDungeonSearchScenario, 1);
    if (!read_room(scenario, setup, error) ||
        !pf_fields_read(setup, GRID_FIELDS, "elites.", &scenario->grid, error))
        return NULL;
    scenario->binder = pf_binder_new();
    pf_binder_declare_all(scenario->binder, setup, SEARCH_FIELDS, "", 0);
    pf_binder_declare_all(scenario->binder, setup, pf_room_override_fields, "",
                          offsetof(PfDungeonSearchSettings, overrides));
    declare_scalars(scenario, setup);
    declare_rooms(scenario, setup);
    return g_steal_pointer(&scenario);
}

void pf_search_scenario_free(void *scenario)
{
    pf_binder_free(((PfDungeonSearchScenario *)scenario)->binder);
    g_free(scenario);
}
