/*
 * Monsters that make a group harder or easier than its rating says. A rising curve of harm against
 * rating turns each group's harm into the rating that it acts like; a monster's worth is the slope
 * of that on its count, and its rating the slope of the stated rating.
 */
#include "models/combat/tools/findings/families/families.h"

#include "analysis/phrase.h"
#include "models/combat/tools/findings/thresholds.h"

#include <string.h>

enum { N_ROUNDS = 30, FEWEST_GROUPS = 3 };

/* Groups this near to no harm, or to the most, say little about their monsters. */
static const double SATURATED = 0.02;

typedef struct {
    GPtrArray *types; /* Columns of counts. */
    GArray *groups;   /* Of size_t: the positions that tell something. */
    double *odds;     /* By position: the logarithm of the odds of harm. */
} Groups;

static double count_of(const Groups *sample, guint type, guint group)
{
    const PfResultColumn *column = sample->types->pdata[type];
    return fmax(column->numbers[g_array_index(sample->groups, size_t, group)], 0);
}

static double sum_of(const Groups *sample, const double *worths, guint group)
{
    double sum = 0;
    for (guint type = 0; type < sample->types->len; type++)
        sum += worths[type] * count_of(sample, type, group);
    return sum;
}

/** Least squares on relative errors, one type at a time. No worth falls below zero. */
static void fit_worths(const Groups *sample, const double *targets, double *worths)
{
    g_autofree double *misses = g_new0(double, sample->groups->len);
    for (guint group = 0; group < sample->groups->len; group++)
        misses[group] = 1 - sum_of(sample, worths, group) / targets[group];
    for (guint step = 0; step < N_ROUNDS * sample->types->len; step++) {
        const guint type = step % sample->types->len;
        double pull = 0, mass = 0;
        for (guint group = 0; group < sample->groups->len; group++) {
            const double part = count_of(sample, type, group) / targets[group];
            pull += part * misses[group];
            mass += part * part;
        }
        const double change = mass > 0 ? fmax(pull / mass, -worths[type]) : 0;
        worths[type] += change;
        for (guint group = 0; group < sample->groups->len; group++)
            misses[group] -= change * count_of(sample, type, group) / targets[group];
    }
}

/** Fills @acts with the rating that each group acts like. Returns false if harm does not rise. */
static bool read_off_curve(const Groups *sample, const double *worths, double *acts)
{
    const guint count = sample->groups->len;
    double x = 0, y = 0, xx = 0, xy = 0;
    for (guint group = 0; group < count; group++) {
        const double size = log(fmax(sum_of(sample, worths, group), 1e-9));
        const double odds = sample->odds[g_array_index(sample->groups, size_t, group)];
        x += size / count;
        y += odds / count;
        xx += size * size / count;
        xy += size * odds / count;
    }
    const double slope = (xy - x * y) / (xx - x * x);
    for (guint group = 0; group < count; group++)
        acts[group] =
            exp(x + (sample->odds[g_array_index(sample->groups, size_t, group)] - y) / slope);
    return slope > 0 && isfinite(slope);
}

/** A type's worth over its rating, with the scatter of the groups that hold it. */
static PfEstimate misrating_of(const Groups *sample, const double *acts, const double *worths,
                               guint type, double rating)
{
    double scatter = 0, mass = 0, holders = 0;
    for (guint group = 0; group < sample->groups->len; group++) {
        scatter += pow(1 - sum_of(sample, worths, group) / acts[group], 2);
        mass += pow(count_of(sample, type, group) / acts[group], 2);
        holders += count_of(sample, type, group) > 0;
    }
    if (holders < FEWEST_GROUPS || rating <= 0)
        return PF_UNKNOWN;
    const double error = sqrt(scatter / (sample->groups->len - sample->types->len) / mass);
    return (PfEstimate){worths[type] / rating, 2 * error / rating};
}

/** Ratings have no unit, so the middle type is taken to be rated rightly. */
static double median_of(const PfEstimate *factors, guint count)
{
    double median = NAN;
    int evenest = INT_MAX;
    for (guint i = 0; i < count; i++) {
        int balance = 0;
        for (guint j = 0; j < count; j++)
            balance +=
                (factors[j].value > factors[i].value) - (factors[j].value < factors[i].value);
        if (factors[i].value > 0 && abs(balance) < evenest) {
            evenest = abs(balance);
            median = factors[i].value;
        }
    }
    return median;
}

static void raise_misrated(const PfCellValues *harm, size_t axis, const Groups *sample, guint type,
                           double rating, PfEstimate factor)
{
    const char *name =
        ((const PfResultColumn *)sample->types->pdata[type])->name + strlen("enemies.");
    PfFinding *finding = pf_finding_raise(
        harm->context, "misrated-monster", PF_SEVERITY_MEDIUM,
        1 - fmin(factor.value, 1 / factor.value),
        "The monster '%s' is %s than its rating: it is rated %s, but fights like %s.", name,
        factor.value > 1 ? "stronger" : "weaker", pf_phrase_number(rating).text,
        pf_phrase_number(rating * factor.value).text);
    pf_finding_figure(finding, "worth_over_rating", factor, NULL);
    pf_finding_figure(finding, "rating", pf_exactly(rating), NULL);
    pf_finding_entity(finding, name, "monster", NAN, NAN);
    guint fullest = 0;
    for (guint group = 0; group < sample->groups->len; group++)
        fullest = count_of(sample, type, group) > count_of(sample, type, fullest) ? group : fullest;
    pf_cell_values_blame(harm, finding,
                         pf_cell_values_cell(harm, axis, pf_cell_values_lines(harm, axis) / 2,
                                             g_array_index(sample->groups, size_t, fullest)),
                         SIZE_MAX);
    g_ptr_array_set_size(finding->affected, 0);
    pf_finding_affects(finding, "all parties");
}

static void judge(const PfCellValues *harm, size_t axis, const Groups *sample, const double *stated)
{
    const guint n_types = sample->types->len;
    g_autofree double *acts = g_new0(double, sample->groups->len);
    g_autofree double *ratings = g_new0(double, n_types);
    for (guint group = 0; group < sample->groups->len; group++)
        acts[group] = stated[g_array_index(sample->groups, size_t, group)];
    for (int round = 0; round < N_ROUNDS; round++)
        fit_worths(sample, acts, ratings);
    g_autofree double *worths = g_memdup2(ratings, n_types * sizeof *ratings);
    for (int round = 0; round < N_ROUNDS; round++) {
        if (!read_off_curve(sample, worths, acts))
            return;
        fit_worths(sample, acts, worths);
    }
    g_autofree PfEstimate *factors = g_new0(PfEstimate, n_types);
    for (guint type = 0; type < n_types; type++)
        factors[type] = misrating_of(sample, acts, worths, type, ratings[type]);
    const double usual = median_of(factors, n_types);
    const double limit = harm->context->thresholds[PF_THRESHOLD_MISRATING];
    for (guint type = 0; type < n_types; type++) {
        const PfEstimate factor = {factors[type].value / usual, factors[type].ci95 / usual};
        if (pf_surely_above(factor, limit) || pf_surely_below(factor, 1 / limit))
            raise_misrated(harm, axis, sample, type, ratings[type], factor);
    }
}

void pf_find_misrated_monsters(const PfCellValues *harm, size_t axis)
{
    const double *stated = pf_cell_values_numbers(harm, axis, "enemy_rating");
    g_autoptr(GPtrArray) types = pf_cell_values_columns(harm, axis, "enemies.*");
    if (stated == NULL || types->len < 2 ||
        pf_cell_values_numbers(harm, axis, "party_strength") != NULL)
        return;
    const size_t count = harm->context->result->axes[axis]->length;
    g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autofree double *odds = g_new0(double, count);
    for (size_t group = 0; group < count; group++) {
        const double mean = pf_cell_values_mean(harm, axis, PF_EVERY_LINE, &group, 1).value;
        odds[group] = log(mean / (1 - mean));
        if (mean > SATURATED && mean < 1 - SATURATED && stated[group] > 0)
            g_array_append_val(groups, group);
    }
    if (groups->len >= 2 * types->len + FEWEST_GROUPS)
        judge(harm, axis, &(Groups){types, groups, odds}, stated);
    else
        pf_findings_remark(harm->context, "Not checked: misrated-monster. Too few groups are "
                                          "neither harmless nor hopeless.");
}
