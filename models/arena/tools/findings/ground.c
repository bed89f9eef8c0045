/* What the grids show: a spot that kills without dying, and floor that nobody uses. */
#include "models/arena/tools/findings/arena_cell.h"

#include "models/arena/tools/findings/thresholds.h"
#include "models/level/tools/flat_grid.h"

enum { MOST_REACH = 8 };

/** Metres to each side over which a grid is summed. */
static const double SPOT_REACH = 1.5;

/** A camping spot makes at least this share of all frags. */
static const double LEAST_SHARE_OF_FRAGS = 0.05;

typedef struct {
    int columns, rows, count, reach;
    double step;
} Squares;

static double *read_grid(const PfArenaCell *arena_cell, const char *grid, Squares *squares)
{
    const PfResultMeasure *measure = pf_findings_measure(arena_cell->context, grid);
    const PfResultColumn *x = measure->dimensions[measure->n_dimensions - 1];
    const double step = x->length > 1 ? x->numbers[1] - x->numbers[0] : 2 * fabs(x->numbers[0]);
    g_autofree double *values = pf_arena_cell_read(arena_cell, grid, "");
    const PfFlatGrid flat = pf_grid_flatten(arena_cell->arena->level, measure, step, values);
    *squares = (Squares){(int)flat.columns, (int)flat.rows, (int)(flat.columns * flat.rows),
                         (int)fmin(floor(SPOT_REACH / step), MOST_REACH), step};
    return flat.values;
}

static PfVector centre_of(Squares squares, int square)
{
    const int column = square % squares.columns, row = square / squares.columns;
    return pf_scaled((PfVector){(float)column + 0.5F, (float)row + 0.5F}, (float)squares.step);
}

/** Beyond this cell's level, a grid is NAN. */
static double sum_around(const double *grid, Squares squares, int square)
{
    const int column = square % squares.columns, row = square / squares.columns;
    double sum = 0;
    for (int y = MAX(row - squares.reach, 0); y <= MIN(row + squares.reach, squares.rows - 1); y++)
        for (int x = MAX(column - squares.reach, 0);
             x <= MIN(column + squares.reach, squares.columns - 1); x++)
            sum += fmax(grid[y * squares.columns + x], 0);
    return sum;
}

static double sum_of(const double *grid, Squares squares)
{
    double sum = 0;
    for (int square = 0; square < squares.count; square++)
        sum += fmax(grid[square], 0);
    return sum;
}

/** Grids keep no spread, so this takes counts to vary twice as much as independent events. */
static PfEstimate count_per_match(const PfArenaCell *arena_cell, double mean)
{
    const double events = fmax(mean * arena_cell->runs, 1);
    return (PfEstimate){events / arena_cell->runs, 2 * sqrt(2 * events) / arena_cell->runs};
}

/** For each square, 1 if it is floor and else 0. */
static double *floor_of(const PfArenaCell *arena_cell, const double *heat, Squares squares)
{
    double *is_floor = g_new0(double, (size_t)squares.count);
    for (int square = 0; square < squares.count; square++)
        is_floor[square] = heat[square] > 0 ||
                           (heat[square] == 0 &&
                            pf_arena_level_reaches(arena_cell->arena, centre_of(squares, square)));
    return is_floor;
}

void pf_find_camping_spot(const PfArenaCell *arena_cell)
{
    Squares squares;
    g_autofree double *kills = read_grid(arena_cell, "kill_map", &squares);
    g_autofree double *deaths = read_grid(arena_cell, "death_map", &squares);
    g_autofree double *heat = read_grid(arena_cell, "heat", &squares);
    g_autofree double *is_floor = floor_of(arena_cell, heat, squares);
    const double total = sum_of(kills, squares);
    const double usual_heat = sum_of(heat, squares) / sum_of(is_floor, squares);
    double bar = arena_cell->context->thresholds[PF_THRESHOLD_CAMPING];
    PfEstimate best_ratio = PF_UNKNOWN, best_kills = PF_UNKNOWN;
    PfVector at = {0};
    for (int square = 0; square < squares.count; square++) {
        const double made = kills[square] > 0 ? sum_around(kills, squares, square) : 0;
        /* The newly spawned also kill without dying, but they do not stay. */
        if (made <= LEAST_SHARE_OF_FRAGS * total ||
            sum_around(heat, squares, square) < usual_heat * sum_around(is_floor, squares, square))
            continue;
        const PfEstimate ratio =
            pf_estimate_ratio(count_per_match(arena_cell, made),
                              count_per_match(arena_cell, sum_around(deaths, squares, square)));
        /* A ratio's interval is lopsided: the lower end is found by dividing. */
        const PfEstimate wide =
            pf_arena_cell_picked(arena_cell, ratio, (size_t)(1 / LEAST_SHARE_OF_FRAGS));
        const double least = wide.value / (1 + wide.ci95 / wide.value);
        if (least > bar) {
            bar = least;
            best_ratio = ratio;
            best_kills = count_per_match(arena_cell, made);
            at = centre_of(squares, square);
        }
    }
    if (isnan(best_ratio.value))
        return;
    const double share = best_kills.value / total;
    PfFinding *finding = pf_finding_raise(
        arena_cell->context, "camping-spot", share > 0.2 ? PF_SEVERITY_HIGH : PF_SEVERITY_MEDIUM,
        share,
        "One spot rewards camping: %s of all frags are made from it, %.1f for each death there.",
        pf_share_text(share).text, best_ratio.value);
    pf_finding_figure(finding, "frags_per_death", best_ratio, NULL);
    pf_finding_figure(finding, "frags_per_match", best_kills, NULL);
    finding->place = (PfFindingPlace){at.x, at.y, (squares.reach + 0.5) * squares.step};
}

/** Lists the squares of the largest open region of @mask, which has one. */
static GArray *largest_region(const PfLevel *mask)
{
    g_autoptr(PfObstacles) walls = pf_obstacles_new(mask, PF_TILE_WALL, NULL, 0);
    g_autoptr(PfRegions) regions = pf_regions_new(walls);
    g_autofree int *sizes = g_new0(int, regions->count + 1);
    const int count = walls->width * walls->height;
    int largest = 0;
    for (int square = 0; square < count; square++)
        if (regions->tiles[square] > 0 && ++sizes[regions->tiles[square]] > sizes[largest])
            largest = regions->tiles[square];
    GArray *members = g_array_new(false, false, sizeof(int));
    for (int square = 0; square < count; square++)
        if (regions->tiles[square] == largest)
            g_array_append_val(members, square);
    return members;
}

/** The largest stretch of floor whose presence is below @limit a square; NULL if there is none. */
static GArray *largest_deserted(const double *heat, const double *is_floor, Squares squares,
                                double limit)
{
    g_autoptr(PfLevel) mask = pf_level_new((uint32_t)squares.columns, (uint32_t)squares.rows);
    bool has_any = false;
    for (int square = 0; square < squares.count; square++) {
        const bool is_deserted =
            is_floor[square] > 0 &&
            sum_around(heat, squares, square) < limit * sum_around(is_floor, squares, square);
        mask->tiles[square] = is_deserted ? 0 : PF_TILE_WALL;
        has_any |= is_deserted;
    }
    return has_any ? largest_region(mask) : NULL;
}

void pf_find_dead_space(const PfArenaCell *arena_cell)
{
    const double *thresholds = arena_cell->context->thresholds;
    Squares squares;
    g_autofree double *heat = read_grid(arena_cell, "heat", &squares);
    g_autofree double *is_floor = floor_of(arena_cell, heat, squares);
    const double total = sum_of(heat, squares), n_floor = sum_of(is_floor, squares);
    g_autoptr(GArray) area = largest_deserted(heat, is_floor, squares,
                                              thresholds[PF_THRESHOLD_DESERTED] * total / n_floor);
    if (area == NULL)
        return;
    double time = 0;
    PfVector middle = {0};
    for (guint i = 0; i < area->len; i++) {
        time += heat[g_array_index(area, int, i)];
        middle =
            pf_along(middle, centre_of(squares, g_array_index(area, int, i)), 1 / (float)area->len);
    }
    const double part = area->len / n_floor, size = area->len * squares.step * squares.step;
    const PfEstimate used = pf_share_of_runs(time / total, arena_cell->runs);
    if (part <= thresholds[PF_THRESHOLD_LARGE_AREA] ||
        !pf_surely_below(used, thresholds[PF_THRESHOLD_DESERTED] * part))
        return;
    PfFinding *finding = pf_finding_raise(
        arena_cell->context, "dead-space", part > 0.25 ? PF_SEVERITY_MEDIUM : PF_SEVERITY_LOW, part,
        "An area of %s m² is dead space: it is %s of the floor, and gets %s of the players' time.",
        pf_count_text((uint64_t)round(size)).text, pf_share_text(part).text,
        pf_share_text(used.value).text);
    pf_finding_figure(finding, "share_of_time", used, "share");
    pf_finding_figure(finding, "part_of_the_floor", pf_exactly(part), "share");
    finding->place = (PfFindingPlace){middle.x, middle.y, sqrt(size / PF_PI)};
}
