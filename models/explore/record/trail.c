#include "models/explore/record/trail.h"

/* Like PathOS's logs, coverage and back-tracking look at four positions a second. */
enum { SAMPLES_PER_SECOND = 4 };
static const float STILL_SPEED = 0.35F;

static inline PfVector sample_at(const PfVector *trail, int32_t sample)
{
    const int32_t quarters = sample * PF_TICKS_PER_SECOND;
    const PfVector *before = &trail[quarters / SAMPLES_PER_SECOND];
    if (quarters % SAMPLES_PER_SECOND == 0)
        return *before;
    return pf_along(before[0], pf_between(before[0], before[1]), 0.5F);
}

static void measure_samples(const PfPlay *play)
{
    const PfRecorder *record = &play->record;
    const PfSquares *blocks = &record->layout->blocks;
    const int32_t intervals = play->tick * SAMPLES_PER_SECOND / PF_TICKS_PER_SECOND;
    int32_t still = 0, entries = 0, reentries = 0;
    uint32_t block = UINT32_MAX;
    PfVector last = {INFINITY, 0};
    for (int32_t sample = 0; sample <= intervals; sample++) {
        const PfVector at = sample_at(record->trail, sample);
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

/** Rounds the time so far and never a single tick, so that heat adds up to the time played. */
static int64_t grid_time(int32_t ticks)
{
    return (int64_t)((uint64_t)ticks * PF_GRID_UNIT / PF_TICKS_PER_SECOND);
}

static void add_heat(const PfPlay *play, int64_t *heat)
{
    const PfLayout *layout = play->record.layout;
    const size_t area = (size_t)layout->grid.columns * layout->grid.rows;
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

static void add_passing(const PfPlay *play, int64_t *passed)
{
    const PfRecorder record = play->record;
    const PfSquares grid = record.layout->grid;
    for (const PfVector *at = record.trail, *last = at + play->tick; at <= last; at++) {
        const uint32_t square = pf_square_at(&grid, *at);
        passed[square] += (record.passed_in[square] != record.serial) * PF_GRID_UNIT;
        record.passed_in[square] = record.serial;
    }
}

static void measure_seen(const PfPlay *play, int64_t *seen)
{
    const PfCells *cells = play->map.cells;
    const uint8_t *marks = play->map.marks;
    uint32_t first = 0, end = 0, count = 0;
    pf_map_span(&play->map, &first, &end);
    for (uint32_t cell = first; cell < end; cell++)
        count += marks[cell] & cells->ground[cell] / PF_GROUND_FLOOR & PF_MAP_SEEN;
    *pf_record_scalar(&play->record, PF_SEEN_SHARE) = (double)count / MAX(cells->n_floor, 1);
    if (seen == NULL)
        return;

    const PfLayout *layout = play->record.layout;
    const PfVector top = pf_cell_centre(cells, pf_cell_place_of(cells, first));
    const PfVector bottom = pf_cell_centre(cells, pf_cell_place_of(cells, end - 1));
    const uint32_t last = pf_square_at(&layout->grid, (PfVector){INFINITY, bottom.y + 1});
    for (uint32_t square = pf_square_at(&layout->grid, (PfVector){0, pf_greater(top.y - 1, 0)});
         square <= last; square++) {
        const uint32_t cell = layout->cell_of_square[square][cells - play->world->cells];
        seen[square] += (marks[cell] & (cell != 0)) * PF_GRID_UNIT;
    }
}

void pf_trail_measure(PfPlay *play)
{
    const PfVector *trail = play->record.trail;
    double distance = 0;
    for (int32_t tick = 0; tick < play->tick; tick++)
        distance += pf_distance(trail[tick], trail[tick + 1]);
    *pf_record_scalar(&play->record, PF_DISTANCE) = distance;
    measure_samples(play);

    int64_t *const *grids = play->run->grids;
    if (grids[PF_HEAT] != NULL)
        add_heat(play, grids[PF_HEAT]);
    if (grids[PF_PASSED_MAP] != NULL)
        add_passing(play, grids[PF_PASSED_MAP]);
    measure_seen(play, grids[PF_SEEN_MAP]);
}
