#include "models/explore/sim/record/trail.h"

/* Like PathOS's logs, coverage and back-tracking look at four positions a second. */
enum { SAMPLES_PER_SECOND = 4 };
static const float STILL_SPEED = 0.35F, LONGEST_STRIDE = 2;

static bool wants(const PfExplorePlay *play, PfExploreScalarMeasure measure)
{
    return pf_run_wants(play->run, play->record.layout->scalars + measure, 1);
}

static inline PfVector sample_at(const PfVector *trail, int32_t sample, bool has_links)
{
    const int32_t quarters = sample * PF_TICKS_PER_SECOND;
    const PfVector *before = &trail[quarters / SAMPLES_PER_SECOND];
    if (quarters % SAMPLES_PER_SECOND == 0 ||
        (has_links && !pf_is_within(before[0], before[1], LONGEST_STRIDE)))
        return *before;
    return pf_along(before[0], pf_between(before[0], before[1]), 0.5F);
}

static void measure_samples(const PfExplorePlay *play)
{
    const PfExploreRecorder *record = &play->record;
    const PfSquares *blocks = &record->layout->blocks;
    const int32_t intervals = play->tick * SAMPLES_PER_SECOND / PF_TICKS_PER_SECOND;
    int32_t still = 0, entries = 0, reentries = 0;
    uint32_t block = UINT32_MAX;
    PfVector last = {INFINITY, 0};
    for (int32_t sample = 0; sample <= intervals; sample++) {
        const PfVector at = sample_at(record->trail, sample, record->leapt > 0);
        const uint32_t next = pf_square_at(blocks, at);
        still += pf_is_within(last, at, STILL_SPEED / SAMPLES_PER_SECOND);
        entries += next != block;
        reentries += (next != block) & (record->entered_in[next] == record->serial);
        record->entered_in[next] = record->serial;
        block = next;
        last = at;
    }

    const double entered = entries - reentries;
    *pf_record_scalar(record, PF_STILL) = (double)still / MAX(intervals, 1);
    *pf_record_scalar(record, PF_COVERAGE) = MIN(entered / record->layout->n_floor_blocks, 1);
    *pf_record_scalar(record, PF_AREA) = entered * blocks->size * blocks->size;
    *pf_record_scalar(record, PF_BACKTRACKING) = (double)reentries / entries;
    *pf_record_scalar(record, PF_REENTRIES) = reentries;
}

/** A look each second is enough. */
static void measure_sectors(const PfExplorePlay *play)
{
    const PfVector scale = pf_sector_scale(play->world->level);
    int32_t ticks[PF_N_SECTORS] = {0};
    for (int32_t tick = 0; tick < play->tick; tick += PF_TICKS_PER_SECOND) {
        const int32_t span = MIN(play->tick - tick, PF_TICKS_PER_SECOND);
        ticks[pf_sector_at(scale, play->record.trail[tick + span / 2])] += span;
    }
    for (uint32_t i = 0; i < PF_N_SECTORS; i++)
        play->record.values[play->record.layout->sectors + i] = pf_seconds(ticks[i]);
}

/** Rounds the time so far and never a single tick, so that heat adds up to the time played. */
static int64_t grid_time(int32_t ticks)
{
    return (int64_t)((uint64_t)ticks * PF_GRID_UNIT / PF_TICKS_PER_SECOND);
}

static void add_heat(const PfExplorePlay *play, int64_t *heat)
{
    const PfExploreLayout *layout = play->record.layout;
    const size_t area = layout->grid.count;
    const PfSquares grid = layout->grid;
    const PfVector *trail = play->record.trail;
    heat += layout->splits_endings ? play->ending * area : 0;
    for (int32_t tick = 0; tick < play->tick;) {
        const int32_t end = tick + MIN(layout->slice_ticks, play->tick - tick);
        for (int64_t before = grid_time(tick); tick < end; tick++) {
            const int64_t after = grid_time(tick + 1);
            heat[pf_square_at(&grid, trail[tick])] += after - before;
            before = after;
        }
        heat += layout->splits_endings ? PF_N_ENDINGS * area : area;
    }
}

static void add_passing(const PfExplorePlay *play, int64_t *passed)
{
    const PfExploreRecorder record = play->record;
    const PfSquares grid = record.layout->grid;
    for (const PfVector *at = record.trail, *last = at + play->tick; at <= last; at++) {
        const uint32_t square = pf_square_at(&grid, *at);
        passed[square] += (record.passed_in[square] != record.serial) * PF_GRID_UNIT;
        record.passed_in[square] = record.serial;
    }
}

static uint32_t count_seen(const PfExploreMentalMap *map, PfTile first, PfTile last)
{
    uint32_t count = 0;
    for (int y = first.y; y <= last.y; y++) {
        const size_t row = pf_patch_numbered(map->patches, (PfTile){0, y});
        const uint8_t *marks = &map->marks[row], *ground = &map->patches->ground[row];
        for (int x = first.x; x <= last.x; x++)
            count += marks[x] & ground[x] / PF_GROUND_FLOOR & PF_MAP_SEEN;
    }
    return count;
}

static void add_seen(const PfExplorePlay *play, uint32_t floor, PfLevelRect box, int64_t *seen)
{
    const PfSquares *grid = &play->record.layout->grid;
    const PfExplorePatches *patches = play->map.patches;
    const ptrdiff_t lattice = patches - play->world->patches;
    uint32_t(*patch_of_square)[PF_N_LATTICES] = play->record.layout->patch_of_square;
    const uint8_t *marks = play->map.marks;
    const PfLevelRect whole = pf_floor_rect(grid->level, floor);
    const size_t corner = pf_square_on(grid, floor, pf_rect_nearest(whole, box.low));
    const size_t end = pf_square_on(grid, floor, pf_rect_nearest(whole, box.high)) + 1;
    const size_t width = (end - 1 - corner) % grid->columns + 1;
    for (size_t row = corner; row < end; row += grid->columns) {
        for (size_t square = row; square < row + width; square++) {
            const uint32_t patch = patch_of_square[square][lattice];
            if (marks[patch] & PF_MAP_SEEN && patch != 0)
                seen[square] += PF_GRID_UNIT;
        }
    }
}

/** Keeps to the ground around her trail, so that the size of the level costs nothing. */
static void measure_seen(const PfExplorePlay *play, int64_t *seen)
{
    PfTile first, last;
    pf_map_box(&play->map, &first, &last);
    if (wants(play, PF_SEEN_SHARE))
        *pf_record_scalar(&play->record, PF_SEEN_SHARE) =
            (double)count_seen(&play->map, first, last) / MAX(play->map.patches->n_floor, 1);
    const PfLevelRect centres = {pf_patch_centre(play->map.patches, first),
                                 pf_patch_centre(play->map.patches, last)};
    for (uint32_t floor = 0; seen != NULL && floor < play->world->level->n_floors; floor++)
        add_seen(play, floor, pf_rect_widened(centres, PF_PATCH_SIZE / 2), seen);
}

static void measure_distance(const PfExplorePlay *play)
{
    const PfVector *trail = play->record.trail;
    double distance = 0;
    for (int32_t tick = 0; tick < play->tick; tick++)
        distance += pf_distance(trail[tick], trail[tick + 1]);
    *pf_record_scalar(&play->record, PF_DISTANCE) = MAX(distance - play->record.leapt, 0);
}

void pf_trail_measure(PfExplorePlay *play)
{
    if (wants(play, PF_DISTANCE))
        measure_distance(play);
    if (wants(play, PF_STILL) || wants(play, PF_COVERAGE) || wants(play, PF_AREA) ||
        wants(play, PF_BACKTRACKING) || wants(play, PF_REENTRIES))
        measure_samples(play);
    if (pf_run_wants(play->run, play->record.layout->sectors, PF_N_SECTORS))
        measure_sectors(play);

    int64_t *const *grids = play->run->grids;
    if (grids[PF_HEAT] != NULL)
        add_heat(play, grids[PF_HEAT]);
    if (grids[PF_PASSED_MAP] != NULL)
        add_passing(play, grids[PF_PASSED_MAP]);
    measure_seen(play, grids[PF_SEEN_MAP]);
}
