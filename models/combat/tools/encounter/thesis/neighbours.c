#include "models/combat/tools/encounter/thesis/neighbours.h"

#include <math.h>

enum { NEAREST = 5 };

typedef struct {
    float rating, bucket, strength, difficulty;
    uint32_t number; /* Its place in the matrix, which breaks ties. */
} Row;

struct PfEncounterNeighbours {
    GArray *rows; /* By rating, then bucket, then number. */
    double worst; /* The highest difficulty that can be. */
};

typedef struct {
    const Row *rows[NEAREST];
    double distances[NEAREST];
} Shortlist;

/** Halves go to the even number, which is what rint does. */
static float bucket_of(double strength)
{
    return (float)(1000 * rint(strength / 2000));
}

static int compare_rows(const void *left, const void *right)
{
    const Row *a = left, *b = right;
    if (a->rating != b->rating)
        return a->rating < b->rating ? -1 : 1;
    if (a->bucket != b->bucket)
        return a->bucket < b->bucket ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static Row row_of(const PfEncounterFightFacts *fight, uint32_t number)
{
    return (Row){fight->rating, bucket_of(fight->strength), fight->strength, fight->difficulty,
                 number};
}

PfEncounterNeighbours *pf_neighbours_new(const PfEncounterFights *fights, uint32_t style)
{
    PfEncounterNeighbours *neighbours = g_new0(PfEncounterNeighbours, 1);
    neighbours->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    for (size_t i = 0; i < fights->length; i++) {
        const Row row = row_of(pf_fight_facts(fights, i), neighbours->rows->len);
        if (pf_fight_facts(fights, i)->style == style)
            g_array_append_val(neighbours->rows, row);
        neighbours->worst = MAX(neighbours->worst, pf_fight_party_size(fights, i));
    }
    g_array_sort(neighbours->rows, compare_rows);
    return neighbours;
}

void pf_neighbours_free(PfEncounterNeighbours *neighbours)
{
    if (neighbours != NULL)
        g_array_unref(neighbours->rows);
    g_free(neighbours);
}

/** The first row that does not come before @key. */
static guint lower_bound(const GArray *rows, const Row *key)
{
    guint low = 0, high = rows->len;
    while (low < high) {
        const guint middle = low + (high - low) / 2;
        if (compare_rows(&g_array_index(rows, Row, middle), key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/** Returns false once the rating alone puts @row out of the running. */
static bool consider(Shortlist *list, const Row *row, const Row *question)
{
    const double apart = fabs((double)row->rating - question->rating);
    const double distance = apart + fabs((double)row->bucket - question->bucket);
    for (int i = NEAREST - 1; i >= 0; i--) {
        if (list->rows[i] != NULL &&
            (distance > list->distances[i] ||
             (distance == list->distances[i] && row->number > list->rows[i]->number)))
            break;
        if (i + 1 < NEAREST) {
            list->rows[i + 1] = list->rows[i];
            list->distances[i + 1] = list->distances[i];
        }
        list->rows[i] = row;
        list->distances[i] = distance;
    }
    return list->rows[NEAREST - 1] == NULL || apart <= list->distances[NEAREST - 1];
}

double pf_neighbours_estimate(const PfEncounterNeighbours *neighbours, double strength,
                              double rating)
{
    const Row *rows = (const Row *)neighbours->rows->data;
    const Row question = {.rating = (float)rating, .bucket = bucket_of(strength)};
    const guint middle = lower_bound(neighbours->rows, &question);
    Shortlist list = {0};
    for (guint i = middle; i < neighbours->rows->len && consider(&list, &rows[i], &question);)
        i++;
    for (guint i = middle; i > 0 && consider(&list, &rows[i - 1], &question);)
        i--;

    double sum = 0, total = 0;
    for (int i = 0; i < NEAREST && list.rows[i] != NULL; i++) {
        const double weight = list.distances[0] == 0 ? list.distances[i] == 0 : list.distances[i];
        sum += weight * list.rows[i]->difficulty;
        total += weight;
    }
    return total > 0 ? sum / total : NAN;
}

double pf_neighbours_rating_for(const PfEncounterNeighbours *neighbours, double strength,
                                double target)
{
    const double bucket = bucket_of(strength);
    double least = INFINITY, rating = 0;
    uint32_t first = 0;
    for (guint i = 0; i < neighbours->rows->len; i++) {
        const Row *row = &g_array_index(neighbours->rows, Row, i);
        const double distance = fabs(row->bucket - bucket) + fabs(row->difficulty - target);
        if (distance < least || (distance == least && row->number < first)) {
            least = distance;
            first = row->number;
            rating = row->rating;
        }
    }
    return rating;
}

static double relative_gap(double a, double b)
{
    return a == b ? 0 : fabs(a - b) / MAX(a, b);
}

void pf_neighbours_learn(PfEncounterNeighbours *neighbours, const PfEncounterFightFacts *fight,
                         double rate)
{
    const double miss =
        fight->difficulty - pf_neighbours_estimate(neighbours, fight->strength, fight->rating);
    const Row added = row_of(fight, neighbours->rows->len);
    g_array_insert_val(neighbours->rows, lower_bound(neighbours->rows, &added), added);
    for (guint i = 0; i < neighbours->rows->len; i++) {
        Row *row = &g_array_index(neighbours->rows, Row, i);
        const double similarity = 1 - relative_gap(fight->strength, row->strength) -
                                  relative_gap(fight->rating, row->rating);
        const double moved = row->difficulty + rate * miss * MAX(similarity, 0);
        row->difficulty = (float)CLAMP(moved, 0, neighbours->worst);
    }
}
