/* Adam with weight decay, on the cross-entropy of the share of the party that is lost. */
#include "models/combat/tools/encounter/fit/train.h"

#include "models/combat/sim/encounter/network.h"

#include <math.h>

enum { BATCH = 64, PASSES = 40, FEWEST_STEPS = 1200, MOST_STEPS = 32000, WARM_UP = 100 };

/** A fight that always ends one way teaches little, so it is drawn less often and weighs more. */
enum { FOREGONE_WEIGHT = 4 };

static const float RATE = 0.008F;
static const float MOMENTUM = 0.9F, SQUARE_MOMENTUM = 0.99F, EPSILON = 1e-7F;

/** Weight decay is this over the number of fights, so a small matrix gets a smooth fit. */
static const float DECAY = 400, MOST_DECAY = 0.2F;

typedef struct {
    PfEncounterModel *model;
    const PfEncounterFights *matrix;
    PfRandom random;
    size_t n_weights; /* The inputs' weights and the layers lie end to end. */
    float *slopes, *means, *squares;
    float turned[PF_SECOND_LAYER][PF_FIRST_LAYER]; /* The second layer, transposed. */
} Trainer;

static void scatter(Trainer *trainer, float *weights, size_t count, size_t fan_in)
{
    const double reach = sqrt(3.0 / (double)fan_in);
    for (size_t i = 0; i < count; i++)
        weights[i] = (float)((2 * pf_random_unit(&trainer->random) - 1) * reach);
}

static size_t draw_fight(Trainer *trainer, float *share, float *weight)
{
    const PfEncounterFights *matrix = trainer->matrix;
    for (;;) {
        const size_t index = pf_random_below(&trainer->random, (uint32_t)matrix->length);
        *share =
            pf_fight_facts(matrix, index)->difficulty / (float)pf_fight_party_size(matrix, index);
        const bool is_foregone = *share <= 0 || *share >= 1;
        *weight = is_foregone ? FOREGONE_WEIGHT : 1;
        if (!is_foregone || pf_random_below(&trainer->random, FOREGONE_WEIGHT) == 0)
            return index;
    }
}

/** Adds one fight's gradient to the slopes. */
static void study_fight(Trainer *trainer)
{
    const PfEncounterModel *model = trainer->model;
    const PfEncounterLayers *layers = model->layers;
    float share, weight, inputs[PF_MAX_INPUTS], first[PF_FIRST_LAYER], second[PF_SECOND_LAYER];
    pf_fight_inputs(model, trainer->matrix, draw_fight(trainer, &share, &weight), inputs);
    memcpy(first, layers->first_bias, sizeof first);
    pf_network_feed(model, inputs, 0, model->at.end, first);
    const float miss =
        weight * ((float)pf_logistic(pf_network_finish(layers, first, second)) - share);

    PfEncounterLayers *slopes =
        (PfEncounterLayers *)(trainer->slopes + (size_t)model->at.end * PF_FIRST_LAYER);
    float second_blame[PF_SECOND_LAYER] = {0}, first_blame[PF_FIRST_LAYER] = {0};
    slopes->last_bias += miss;
    for (int i = 0; i < PF_SECOND_LAYER; i++) {
        if (second[i] <= 0)
            continue;
        slopes->last[i] += miss * second[i];
        second_blame[i] = miss * layers->last[i];
        pf_add_scaled(first_blame, trainer->turned[i], second_blame[i], PF_FIRST_LAYER);
    }
    pf_add_scaled(slopes->second_bias, second_blame, 1, PF_SECOND_LAYER);
    for (int i = 0; i < PF_FIRST_LAYER; i++) {
        if (first[i] > 0)
            pf_add_scaled(slopes->second[i], second_blame, first[i], PF_SECOND_LAYER);
        else
            first_blame[i] = 0;
    }
    pf_add_scaled(slopes->first_bias, first_blame, 1, PF_FIRST_LAYER);
    for (size_t i = 0; i < model->at.end; i++)
        if (inputs[i] != 0)
            pf_add_scaled(trainer->slopes + i * PF_FIRST_LAYER, first_blame, inputs[i],
                          PF_FIRST_LAYER);
}

/** Subnormal numbers are very slow, and the averages of a unit that never fires would reach them.
 */
static float flushed(float value)
{
    return fabsf(value) < 1e-15F ? 0 : value;
}

static void descend(Trainer *trainer, float rate, float decay)
{
    float *weights = trainer->model->first[0];
    for (size_t i = 0; i < trainer->n_weights; i++) {
        const float slope = flushed(trainer->slopes[i] / BATCH);
        const float mean = flushed(MOMENTUM * trainer->means[i] + (1 - MOMENTUM) * slope);
        const float square = SQUARE_MOMENTUM * trainer->squares[i] +
                             (1 - SQUARE_MOMENTUM) * (slope * slope + EPSILON * EPSILON);
        weights[i] = flushed(weights[i] - rate * (mean / sqrtf(square) + decay * weights[i]));
        trainer->means[i] = mean;
        trainer->squares[i] = square;
        trainer->slopes[i] = 0;
    }
}

void pf_model_train(PfEncounterModel *model, const PfEncounterFights *matrix, uint64_t seed)
{
    const size_t n_first = (size_t)model->at.end * PF_FIRST_LAYER;
    const size_t n_weights = n_first + sizeof(PfEncounterLayers) / sizeof(float);
    g_autofree float *memory = g_new0(float, 3 * n_weights);
    Trainer trainer = {.model = model,
                       .matrix = matrix,
                       .random = pf_random_stream(seed, pf_hash_text("encounter fit"), 0),
                       .n_weights = n_weights,
                       .slopes = memory,
                       .means = memory + n_weights,
                       .squares = memory + 2 * n_weights};
    PfEncounterLayers *layers = model->layers;
    scatter(&trainer, model->first[0], n_first, model->at.end);
    for (int i = 0; i < PF_FIRST_LAYER; i++)
        scatter(&trainer, layers->second[i], PF_SECOND_LAYER, PF_FIRST_LAYER);
    scatter(&trainer, layers->last, PF_SECOND_LAYER, PF_SECOND_LAYER);

    const size_t n_steps = CLAMP(matrix->length * PASSES / BATCH, FEWEST_STEPS, MOST_STEPS);
    const float decay = fminf(MOST_DECAY, DECAY / (float)matrix->length);
    for (size_t step = 0; step < n_steps; step++) {
        for (int i = 0; i < PF_FIRST_LAYER; i++)
            for (int j = 0; j < PF_SECOND_LAYER; j++)
                trainer.turned[j][i] = layers->second[i][j];
        for (int i = 0; i < BATCH; i++)
            study_fight(&trainer);
        const float warmth = fminf(1, (float)(step + 1) / WARM_UP);
        descend(&trainer, RATE * warmth * (1 - (float)step / (float)n_steps), decay);
    }
}
