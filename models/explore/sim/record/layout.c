#include "models/explore/sim/record/layout.h"

#include "common/base/number.h"

static const PfMeasureSpec SCALARS[PF_N_SCALARS] = {
    {"finished", "Share who reach the final goal", .max = 1},
    {"died", "Share who die", .max = 1},
    {"timeout", "Share who run out of time", .max = 1},
    {"stuck", "Share who can no longer finish", .max = 1},
    {"time", "Time played", .unit = "s", .bounded_by_cell = true},
    {"finish_time", "Time to finish", .unit = "s", .optional = true, .bounded_by_cell = true},
    {"distance", "Distance walked", .unit = "m", .bounded_by_cell = true},
    {"still", "Share of the time spent standing", .max = 1},
    {"visits", .help = "Entities visited", .bounded_by_cell = true},
    {"danger_visits", .help = "Enemies and hazards visited", .bounded_by_cell = true},
    {"leg", "Straight distance from one visit to the next", .unit = "m", .optional = true,
     .bounded_by_cell = true},
    {"health", "Final health", .max = 100},
    {"lowest_health", "Lowest health", .max = 100},
    {"damage", .help = "Health lost", .bounded_by_cell = true},
    {"hazard_damage", .help = "Health lost to hazards", .bounded_by_cell = true},
    {"healing", .help = "Health regained", .bounded_by_cell = true},
    {"healing_wasted", .help = "Healing beyond full health", .bounded_by_cell = true},
    {"coverage", "Share of the reachable blocks entered", .max = 1},
    {"area", "Area of the blocks entered", .unit = "m2", .bounded_by_cell = true},
    {"seen_share", "Share of the reachable floor seen", .max = 1},
    {"backtracking", "Share of entries into blocks that are re-entries", .max = 1},
    {"reentries", .help = "Entries into blocks already left", .bounded_by_cell = true},
};

static const PfMeasureSpec PER_ENTITY[PF_N_ENTITY_MEASURES] = {
    {"seen", "Share who see it", .max = 1},
    {"visited", "Share who visit it", .max = 1},
    {"first_seen", "Time of first sight", .unit = "s", .optional = true, .bounded_by_cell = true},
    {"first_visit", "Time of first visit", .unit = "s", .optional = true, .bounded_by_cell = true},
    {"entity_damage", .help = "Health lost to it", .bounded_by_cell = true},
    {"entity_healing", .help = "Health regained from it", .bounded_by_cell = true},
    {"entity_healing_wasted", .help = "Its healing beyond full health", .bounded_by_cell = true},
    {"entity_kills", "Share whom it kills", .max = 1},
    {"entity_stuck", "Share who get stuck by using it", .max = 1},
};

static const PfMeasureSpec GRIDS[PF_N_GRIDS] = {
    {"heat", "Time spent", .unit = "s"},
    {"passed_map", "Share who pass through", .max = 1},
    {"seen_map", "Share who see it", .max = 1},
    {"damage_map", .help = "Health lost"},
    {"death_map", "Share who die there", .max = 1},
};

static const char *const ENDINGS[PF_N_ENDINGS] = {"finished", "died", "timeout", "stuck"};
static const char *const CAUSES[PF_N_CAUSES] = {
    "unreachable", "locked", "unseen", "nothing_nearby", "deterred", "forgotten", "passed_over"};

static const PfParameterField FIELDS[] = {
    PF_FIELD(PfExploreLayout, blocks.size, "block_size", NUMBER,
             "The side of the blocks that coverage and back-tracking count", "m", 0.5, 1000,
             .number = 8),
    PF_FIELD(PfExploreLayout, splits_endings, "split_by_outcome", FLAG,
             .help = "Splits heat by how the run ended"),
    {0},
};

static void declare_named(PfSetup *setup, PfMeasureSpec spec, char *name, char *help)
{
    spec.name = name;
    spec.help = help;
    pf_declare_measure(setup, &spec);
    g_free(name);
    g_free(help);
}

static void declare_scalars(PfExploreLayout *layout, const PfExploreRules *rules, PfSetup *setup)
{
    static const char *const FATES[PF_N_RESOURCE_MEASURES] = {"left", "gained", "spent"};
    for (PfExploreScalarMeasure i = 0; i < PF_N_SCALARS; i++)
        layout->drawn = pf_declare_measure(setup, &SCALARS[i]) + 1;
    layout->scalars = layout->drawn - PF_N_SCALARS;
    for (PfExploreMotive motive = 0; motive < PF_N_DRAWN; motive++)
        declare_named(setup, (PfMeasureSpec){.max = 1},
                      g_strconcat("drawn_", pf_motive_names[motive], NULL),
                      g_strconcat("The player's ", pf_motive_names[motive], NULL));
    layout->resources = layout->drawn + PF_N_DRAWN;
    const GPtrArray *names = rules->resources.names;
    for (guint i = 0; i < names->len; i++)
        for (PfExploreResourceMeasure fate = 0; fate < PF_N_RESOURCE_MEASURES; fate++)
            declare_named(setup, (PfMeasureSpec){.bounded_by_cell = true},
                          g_strconcat(names->pdata[i], "_", FATES[fate], NULL),
                          g_strconcat("Amount of ", names->pdata[i], " ", FATES[fate], NULL));
    layout->entities = layout->resources + names->len * PF_N_RESOURCE_MEASURES;
}

static void declare_per_entity(PfExploreLayout *layout, const PfLevel *level, PfSetup *setup)
{
    const uint32_t count = (uint32_t)level->n_entities;
    layout->missed = layout->entities + PF_N_ENTITY_MEASURES * count;
    if (count == 0)
        return;
    g_autofree const char **names = g_new(const char *, count);
    for (uint32_t i = 0; i < count; i++)
        names[i] = level->entities[i].name;
    pf_declare_dimension(setup, &(PfDimensionSpec){"entity", count, .labels = names});
    pf_declare_dimension(setup, &(PfDimensionSpec){"cause", PF_N_CAUSES, .labels = CAUSES});
    for (PfExploreEntityMeasure i = 0; i < PF_N_ENTITY_MEASURES; i++) {
        PfMeasureSpec spec = PER_ENTITY[i];
        spec.dimensions[0] = "entity";
        pf_declare_measure(setup, &spec);
    }
    pf_declare_measure(setup, &(PfMeasureSpec){"missed", "Share who miss it, by cause", .max = 1,
                                               .dimensions = {"cause", "entity"}});
}

static bool read_sizes(PfExploreLayout *layout, const PfExploreRules *rules, PfSetup *setup,
                       GError **error)
{
    const PfLevel *level = rules->level;
    if (!pf_grid_read(&layout->grid, level, setup, error) ||
        !pf_fields_read(setup, FIELDS, "", layout, error) ||
        !pf_squares_lay(&layout->blocks, level, layout->blocks.size, "block_size", error))
        return false;

    const bool is_sliced = rules->time_slice > 0;
    layout->slice_ticks = is_sliced ? MAX(pf_ticks(rules->time_slice), 1) : INT32_MAX;
    layout->n_slices =
        is_sliced ? (uint32_t)((pf_ticks(rules->sliced_limit) - 1) / layout->slice_ticks) + 1 : 1;
    const uint64_t values = (uint64_t)layout->n_slices *
                            (layout->splits_endings ? PF_N_ENDINGS : 1) * layout->grid.count;
    if (values > PF_MAX_SQUARES)
        return pf_refuse(error, level->place,
                         "heat would hold %s values, and the most is %s; raise time_slice or "
                         "grid.cell_size",
                         pf_count_text(values).text, pf_count_text(PF_MAX_SQUARES).text);
    return true;
}

static void declare_grids(const PfExploreLayout *layout, bool is_sliced, PfSetup *setup)
{
    if (is_sliced)
        pf_declare_dimension(setup, &(PfDimensionSpec){"time_slice", layout->n_slices, NULL, 0,
                                                       pf_seconds(layout->slice_ticks), "s"});
    if (layout->splits_endings)
        pf_declare_dimension(setup, &(PfDimensionSpec){"outcome", PF_N_ENDINGS, .labels = ENDINGS});
    pf_grid_declare_dimensions(&layout->grid, setup);
    for (PfExploreGrid grid = 0; grid < PF_N_GRIDS; grid++) {
        PfMeasureSpec spec = GRIDS[grid];
        const char **dimension = spec.dimensions;
        if (grid == PF_HEAT && is_sliced)
            *dimension++ = "time_slice";
        if (grid == PF_HEAT && layout->splits_endings)
            *dimension = "outcome";
        pf_grid_declare(&layout->grid, setup, spec);
    }
}

bool pf_layout_declare(PfExploreLayout *layout, const PfExploreRules *rules, PfSetup *setup,
                       GError **error)
{
    if (!read_sizes(layout, rules, setup, error))
        return false;
    declare_scalars(layout, rules, setup);
    declare_per_entity(layout, rules->level, setup);
    layout->sectors = pf_sectors_declare(setup);
    layout->n_values = layout->sectors + PF_N_SECTORS;
    declare_grids(layout, rules->time_slice > 0, setup);
    return true;
}

/** Finds reachable floor in a square, as near its centre as there is any. */
static bool find_floor(const PfSquares *squares, uint32_t square, const PfExploreWorld *world,
                       PfVector *floor)
{
    PfLevelRect rect;
    if (!pf_square_rect(squares, square, &rect))
        return false;
    const PfVector centre = pf_along(rect.low, (PfVector){1, 1}, (float)squares->size / 2);
    PfTile first, last;
    pf_rect_tiles(world->terrain.solid, rect, &first, &last);
    float best = INFINITY;
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            const PfVector point = pf_tile_nearest(world->terrain.solid, (PfTile){x, y}, centre);
            if (pf_terrain_reaches(&world->terrain, (PfTile){x, y}) &&
                pf_distance_squared(point, centre) < best) {
                best = pf_distance_squared(point, centre);
                *floor = point;
            }
        }
    }
    return best < INFINITY;
}

void pf_layout_prepare(PfExploreLayout *layout, const PfExploreWorld *world)
{
    PfVector floor = {0};
    const uint32_t count = layout->grid.count;
    layout->patch_of_square = g_malloc0_n(count, sizeof *layout->patch_of_square);
    for (uint32_t square = 0; square < count; square++)
        if (find_floor(&layout->grid, square, world, &floor))
            for (int i = 0; i < PF_N_LATTICES; i++)
                layout->patch_of_square[square][i] = pf_patch_at(&world->patches[i], floor);
    for (uint32_t block = 0; block < layout->blocks.count; block++)
        layout->n_floor_blocks += find_floor(&layout->blocks, block, world, &floor);
}

void pf_layout_clear(PfExploreLayout *layout)
{
    g_free(layout->patch_of_square);
}
