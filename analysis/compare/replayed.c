#include "analysis/compare/replayed.h"

#include "client/playback.h"
#include "common/base/process.h"

enum { BEFORE, AFTER, N_SIDES, MOST_VALUES = 1 << 26 };

static const double seconds_to_judge_pace = 0.3;

typedef struct {
    const PfResultMeasure *sides[N_SIDES];
    size_t *matches; /* As pf_match_values gives them. */
    size_t offset;   /* Among a cell's errors. */
} Measure;

struct PfReplayed {
    Measure *measures;
    size_t n_measures, width;
    GHashTable *errors; /* By the earlier result's cell. */
};

typedef struct {
    size_t cells[N_SIDES];
    uint32_t runs[N_SIDES];
} Cell;

typedef struct {
    const PfResult *result;
    PfPlayback *playback;
    double **values; /* Of the latest run, for each measure. */
} Side;

typedef struct {
    PfReplayed *replayed;
    Side sides[N_SIDES];
    GArray *cells;
    PfPairedRuns *sums; /* Of the cell in hand. */
} Replayer;

static void clear_replayer(Replayer *replayer)
{
    for (Side *side = replayer->sides; side < replayer->sides + N_SIDES; side++) {
        pf_playback_free(side->playback);
        g_strfreev((char **)side->values);
    }
    g_array_unref(replayer->cells);
    g_free(replayer->sums);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Replayer, clear_replayer)

static void note_if_different(const PfPair *pair, void *different)
{
    for (size_t i = 0; i < pair->width; i++)
        if (fabs(pair->change[i]) > 0) {
            g_hash_table_add(different, GSIZE_TO_POINTER(pair->walk->cell));
            return;
        }
}

static bool list_cells(Replayer *replayer, const PfPairing *pairing, GError **error)
{
    const PfReplayed *replayed = replayer->replayed;
    g_autoptr(GHashTable) different = g_hash_table_new(NULL, NULL);
    bool wants_all = false;
    for (const Measure *measure = replayed->measures;
         measure < replayed->measures + replayed->n_measures; measure++) {
        wants_all |= measure->sides[BEFORE]->kind == PF_RESULT_GRID;
        if (!wants_all && !pf_visit_pairs(pairing, measure->sides[BEFORE], measure->sides[AFTER],
                                          note_if_different, different, error))
            return false;
    }
    g_autoptr(PfCursor) earlier =
        pf_cursor_new(pairing->before.result, "runs", "", PF_CURSOR_IN_ORDER);
    g_autoptr(PfCursor) later =
        pf_cursor_new(pairing->after.result, "runs", "", PF_CURSOR_ANY_ORDER);
    for (PfCellWalk walk = pf_walk_start(pairing->before.result, pairing->before.selection);
         !walk.is_done; pf_walk_next(&walk)) {
        const size_t other = pf_alignment_follow(pairing->cells, &walk);
        if (other == PF_UNMATCHED ||
            !(wants_all || g_hash_table_contains(different, GSIZE_TO_POINTER(walk.cell))))
            continue;
        const double *first = pf_cursor_at(earlier, walk.cell, error);
        const double *second = first != NULL ? pf_cursor_at(later, other, error) : NULL;
        if (second == NULL)
            return false;
        const Cell cell = {{walk.cell, other}, {(uint32_t)*first, (uint32_t)*second}};
        if (wants_all || *first == *second)
            g_array_append_val(replayer->cells, cell);
    }
    return replayer->cells->len * replayed->width <= MOST_VALUES ||
           pf_refuse(error, PF_NOWHERE,
                     "too many values differ; keep fewer with --where or --measure");
}

static const PfField *field_of(const Side *side, const PfResultMeasure *measure)
{
    const PfLayout *layout = pf_playback_job(side->playback)->layout;
    const int index = pf_description_find_measure(layout->recipe->outputs, measure->name);
    return index >= 0 && layout->fields[index].size == measure->size &&
                   layout->fields[index].ranking == NULL
               ? &layout->fields[index]
               : NULL;
}

static bool open_side(Replayer *replayer, size_t index, const PfModel *const *models,
                      GError **error)
{
    Side *side = &replayer->sides[index];
    const PfPlace place = pf_place(side->result->path, 0);
    if (!side->result->repeatable)
        return pf_refuse(error, place, "its simulator does not repeat");
    side->playback = pf_playback_open(side->result, models, error);
    side->values = g_new0(double *, replayer->replayed->n_measures + 1);
    for (size_t m = 0; side->playback != NULL && m < replayer->replayed->n_measures; m++) {
        const PfResultMeasure *measure = replayer->replayed->measures[m].sides[index];
        if (field_of(side, measure) == NULL)
            return pf_refuse(error, place, "its '%s' is no mean of runs", measure->name);
        side->values[m] = g_new(double, measure->size);
    }
    return side->playback != NULL;
}

static bool play_run(const Replayer *replayer, size_t index, uint32_t run, GError **error)
{
    const Side *side = &replayer->sides[index];
    if (pf_playback_run(side->playback, run, NULL, error) == NULL)
        return false;
    for (size_t m = 0; m < replayer->replayed->n_measures; m++)
        pf_playback_values(side->playback,
                           field_of(side, replayer->replayed->measures[m].sides[index]),
                           side->values[m]);
    return true;
}

static void add_run(const Replayer *replayer, const Cell *cell, uint32_t run)
{
    const PfReplayed *replayed = replayer->replayed;
    for (size_t m = 0; m < replayed->n_measures; m++) {
        const Measure *measure = &replayed->measures[m];
        const double *before = replayer->sides[BEFORE].values[m],
                     *after = replayer->sides[AFTER].values[m];
        for (size_t i = 0; i < measure->sides[BEFORE]->size; i++)
            if (measure->matches[i] != PF_UNMATCHED)
                pf_paired_runs_add(&replayer->sums[measure->offset + i],
                                   run < cell->runs[BEFORE] ? before[i] : NAN,
                                   run < cell->runs[AFTER] ? after[measure->matches[i]] : NAN);
    }
}

static bool play_cell(const Replayer *replayer, const Cell *cell, GError **error)
{
    PfReplayed *replayed = replayer->replayed;
    memset(replayer->sums, 0, replayed->width * sizeof *replayer->sums);
    for (size_t side = 0; side < N_SIDES; side++)
        if (pf_playback_seek(replayer->sides[side].playback, cell->cells[side], NULL, error) ==
            NULL)
            return false;
    for (uint32_t run = 0; run < MAX(cell->runs[BEFORE], cell->runs[AFTER]); run++) {
        for (size_t side = 0; side < N_SIDES; side++)
            if (run < cell->runs[side] && !play_run(replayer, side, run, error))
                return false;
        add_run(replayer, cell, run);
    }
    PfChangeError *errors = g_new(PfChangeError, replayed->width);
    for (size_t i = 0; i < replayed->width; i++)
        errors[i] = pf_paired_runs_error(&replayer->sums[i]);
    g_hash_table_insert(replayed->errors, GSIZE_TO_POINTER(cell->cells[BEFORE]), errors);
    return true;
}

/* A trial of a few runs from all over says how long the whole would take. */
static bool check_time(const Replayer *replayer, double most_seconds, GError **error)
{
    const GArray *cells = replayer->cells;
    double total = 0, n_tried = 0;
    for (guint i = 0; i < cells->len; i++)
        total +=
            g_array_index(cells, Cell, i).runs[BEFORE] + g_array_index(cells, Cell, i).runs[AFTER];
    const double start = pf_now();
    for (size_t i = 0;
         isfinite(most_seconds) && n_tried < total / 20 && pf_now() - start < seconds_to_judge_pace;
         i++) {
        const Cell *cell = &g_array_index(cells, Cell, pf_hash_pair(i, 0) % cells->len);
        if (pf_playback_seek(replayer->sides[AFTER].playback, cell->cells[AFTER], NULL, error) ==
            NULL)
            return false;
        for (uint32_t run = 0; run <= MIN(i, 16); run++, n_tried++)
            if (!play_run(replayer, AFTER, run, error))
                return false;
    }
    const double seconds = n_tried > 0 ? (pf_now() - start) * total / n_tried : 0;
    return seconds <= most_seconds ||
           pf_fail(error, "playing them again would take about %s; --replay does so",
                   pf_duration_text(seconds).text);
}

static bool play_all(Replayer *replayer, const PfModel *const *models, double most_seconds,
                     GError **error)
{
    if (replayer->cells->len == 0)
        return true;
    if (!open_side(replayer, BEFORE, models, error) || !open_side(replayer, AFTER, models, error) ||
        !check_time(replayer, most_seconds, error))
        return false;
    replayer->sums = g_new(PfPairedRuns, replayer->replayed->width);
    for (guint i = 0; i < replayer->cells->len; i++)
        if (!play_cell(replayer, &g_array_index(replayer->cells, Cell, i), error))
            return false;
    return true;
}

PfReplayed *pf_replayed_new(const PfPairing *pairing, const PfMeasurePair *measures, size_t count,
                            const PfModel *const *models, double most_seconds, GError **error)
{
    g_autoptr(PfReplayed) replayed = g_new(PfReplayed, 1);
    *replayed = (PfReplayed){g_new0(Measure, count), count, 0,
                             g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    for (size_t m = 0; m < count; m++) {
        replayed->measures[m] = (Measure){
            {measures[m].before, measures[m].after},
            pf_match_values(pairing, measures[m].before, measures[m].after, &(size_t){0}, error),
            replayed->width};
        replayed->width += measures[m].before->size;
        if (replayed->measures[m].matches == NULL)
            return NULL;
    }
    g_auto(Replayer)
        replayer = {replayed,
                    {{.result = pairing->before.result}, {.result = pairing->after.result}},
                    .cells = g_array_new(FALSE, FALSE, sizeof(Cell))};
    return list_cells(&replayer, pairing, error) && play_all(&replayer, models, most_seconds, error)
               ? g_steal_pointer(&replayed)
               : NULL;
}

void pf_replayed_free(PfReplayed *replayed)
{
    for (size_t m = 0; m < replayed->n_measures; m++)
        g_free(replayed->measures[m].matches);
    g_free(replayed->measures);
    g_hash_table_unref(replayed->errors);
    g_free(replayed);
}

const PfChangeError *pf_replayed_errors(const PfReplayed *replayed, const PfResultMeasure *measure,
                                        size_t cell)
{
    const PfChangeError *errors =
        replayed != NULL ? g_hash_table_lookup(replayed->errors, GSIZE_TO_POINTER(cell)) : NULL;
    for (size_t m = 0; errors != NULL && m < replayed->n_measures; m++)
        if (replayed->measures[m].sides[BEFORE] == measure)
            return errors + replayed->measures[m].offset;
    return NULL;
}
