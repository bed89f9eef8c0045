#include "worker/player.h"

#include "common/base/message.h"
#include "common/job/job.h"

#include <math.h>

enum { MAX_SEATS = 6 };

struct PfPlayer {
    PfProgram *program;
    const PfLayout *layout;
    uint64_t axis_hashes[PF_MAX_AXES];
    uint64_t *column_hashes; /* Of their paths, axis by axis. */
    size_t n_column_hashes;

    GPtrArray *seats; /* Oldest first. */
    PfSeat *seat;
    double *scene_key;
    uint64_t cell_key;
    double *values;
};

PfPlayer *pf_player_new(PfProgram *program)
{
    PfPlayer *player = g_new0(PfPlayer, 1);
    player->program = pf_program_ref(program);
    player->layout = pf_program_layout(program);
    player->seats = g_ptr_array_new_with_free_func((GDestroyNotify)pf_seat_free);
    player->scene_key = g_new0(double, pf_program_key_size(program) + 1);
    player->values = g_new0(double, player->layout->n_values + 1);

    const PfRecipe *recipe = player->layout->recipe;
    for (size_t a = 0; a < recipe->n_axes; a++) {
        player->axis_hashes[a] = pf_hash_text(recipe->axes[a]->name);
        for (size_t c = 0; c < recipe->axes[a]->n_columns; c++)
            PF_APPEND(player, column_hashes, pf_hash_text(recipe->axes[a]->columns[c]->path));
    }
    return player;
}

void pf_player_free(PfPlayer *player)
{
    if (player == NULL)
        return;
    g_ptr_array_unref(player->seats);
    pf_program_unref(player->program);
    g_free(player->column_hashes);
    g_free(player->scene_key);
    g_free(player->values);
    g_free(player);
}

PfProgram *pf_player_program(const PfPlayer *player)
{
    return player->program;
}

static uint64_t bits_of(double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static uint64_t hash_value(const PfColumn *column, double value)
{
    const bool is_index = column->n_texts > 0 && value >= 0 && value < (double)column->n_texts;
    return is_index ? pf_hash_text(column->texts[(size_t)value]) : bits_of(value);
}

/* Sums make the key independent of the order of axes and columns, and of the other cells. */
static void compute_keys(PfPlayer *player, const double *const *rows)
{
    const PfRecipe *recipe = player->layout->recipe;
    const uint64_t *path_hash = player->column_hashes;
    double *structural = player->scene_key;
    player->cell_key = 0;
    for (size_t a = 0; a < recipe->n_axes; a++) {
        const PfAxis *axis = recipe->axes[a];
        uint64_t row_key = 0;
        for (size_t c = 0; c < axis->n_columns; c++, path_hash++) {
            if (axis->columns[c]->structural)
                *structural++ = rows[a][c];
            if (!isnan(rows[a][c]))
                row_key += pf_hash_pair(*path_hash, hash_value(axis->columns[c], rows[a][c]));
        }
        player->cell_key += axis->paired ? 0 : pf_hash_pair(player->axis_hashes[a], row_key);
    }
}

static PfSeat *find_seat(PfPlayer *player, GError **error)
{
    const size_t key_bytes = pf_program_key_size(player->program) * sizeof(double);
    for (size_t i = 0; i < player->seats->len; i++) {
        PfSeat *seat = player->seats->pdata[i];
        if (key_bytes == 0 || memcmp(seat->key, player->scene_key, key_bytes) == 0)
            return seat;
    }
    if (player->seats->len == MAX_SEATS)
        g_ptr_array_remove_index(player->seats, 0);
    PfSeat *seat = pf_seat_new(player->program, player->scene_key, error);
    if (seat != NULL)
        g_ptr_array_add(player->seats, seat);
    return seat;
}

PfSeat *pf_player_seek(PfPlayer *player, const double *const *rows, GError **error)
{
    compute_keys(player, rows);
    player->seat = find_seat(player, error);
    return player->seat != NULL && pf_seat_bind(player->seat, rows, error) ? player->seat : NULL;
}

PfSeat *pf_player_seek_cell(PfPlayer *player, const PfJob *job, uint64_t cell, GError **error)
{
    const double *rows[PF_MAX_AXES] = {0};
    for (size_t a = 0; a < player->layout->recipe->n_axes; a++)
        rows[a] = pf_job_row(job, a, pf_layout_position(player->layout, cell, a));
    return pf_player_seek(player, rows, error);
}

bool pf_player_bounds(PfPlayer *player, PfBounds *bounds, GError **error)
{
    const PfLayout *layout = player->layout;
    PfSeat *seat = player->seat;
    if (layout->n_bounds == 0)
        return true;
    if (!seat->is_prepared && !pf_seat_prepare(seat, error))
        return false;
    if (seat->scene->scenario->model->bounds != NULL)
        seat->scene->scenario->model->bounds(seat->scratch, seat->bounds);
    for (const PfField *field = layout->fields; field < layout->fields + layout->n_fields; field++)
        for (size_t i = 0; field->measure->bounded_by_cell && i < field->size; i++) {
            const uint32_t source = seat->scene->sources[field->slot + i];
            *bounds++ = source == PF_SCENE_NONE ? (PfBounds){0} : seat->bounds[source];
        }
    return true;
}

/* Passes only an optional measure that was left out. */
static bool check_not_finite(const PfLayout *layout, size_t slot, double value, GError **error)
{
    const PfField *field = layout->fields;
    while (field->measure->grid || slot >= field->slot + field->size)
        field++;
    if (bits_of(value) == bits_of(PF_ABSENT) && field->measure->optional)
        return true;
    return pf_fail(error, "the measure '%s' is %s", field->measure->name,
                   isnan(value) ? "not a number" : "infinite");
}

static bool gather_values(PfPlayer *player, GError **error)
{
    const uint32_t *sources = player->seat->scene->sources;
    const double *outputs = player->seat->outputs;
    double *values = player->values;
    const size_t count = player->layout->n_values;
    for (size_t i = 0; i < count; i++) {
        values[i] = sources[i] == PF_SCENE_NONE ? NAN : outputs[sources[i]];
        if (G_UNLIKELY(!isfinite(values[i])) && sources[i] != PF_SCENE_NONE &&
            !check_not_finite(player->layout, i, values[i], error))
            return false;
    }
    return true;
}

const double *pf_player_run(PfPlayer *player, uint32_t run, uint32_t n_following, PfTrace *trace,
                            GError **error)
{
    PfSeat *seat = player->seat;
    if (!seat->is_prepared && !pf_seat_prepare(seat, error))
        return NULL;
    const uint64_t seed = player->layout->recipe->seed;
    PfRun context = {.random = pf_random_stream(seed, player->cell_key, run),
                     .values = seat->outputs,
                     .grids = seat->grids,
                     .trace = trace,
                     .seed = seed,
                     .key = player->cell_key,
                     .number = run,
                     .n_following = n_following};
    const bool played = seat->scene->scenario->model->run(seat->scratch, &context, error);
    return played && gather_values(player, error) ? player->values : NULL;
}
