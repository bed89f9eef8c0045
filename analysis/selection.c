#include "analysis/selection.h"

#include "common/base/suggest.h"

#include <math.h>

struct PfSelection {
    const PfResult *result;
    PfPlace place;
    GHashTable *masks; /* From a dimension to its array of bool. */
    GString *text;
};

static bool mark_index(const PfResultColumn *column, const char *value, bool *mask)
{
    guint64 index = 0;
    if (value[0] != '#' ||
        !g_ascii_string_to_unsigned(value + 1, 10, 0, column->length - 1, &index, NULL))
        return false;
    mask[index] = true;
    return true;
}

static bool mark_labels(const PfResultColumn *column, const char *value,
                        int (*compare)(const char *, const char *), bool *mask)
{
    bool found = false;
    for (size_t i = 0; i < column->length; i++) {
        if (compare(column->labels[i], value) == 0)
            found = mask[i] = true;
    }
    return found;
}

static bool parse_number(const char *text, double *value)
{
    return pf_number_parse(text, value) ||
           (!pf_number_is_ambiguous(text, ',') && pf_number_parse_comma(text, value));
}

/** Reads a number, or LOW:HIGH where either end may be left out. */
static bool parse_range(const char *value, double *low, double *high)
{
    const char *colon = strchr(value, ':');
    if (colon == NULL)
        return parse_number(value, low) && parse_number(value, high);
    g_autofree char *first = g_strndup(value, (size_t)(colon - value));
    *low = -INFINITY;
    *high = INFINITY;
    return (*first == '\0' || parse_number(first, low)) &&
           (colon[1] == '\0' || parse_number(colon + 1, high));
}

static bool mark_numbers(const PfResultColumn *column, const char *value, bool *mask)
{
    double low = 0;
    double high = 0;
    if (!parse_range(value, &low, &high))
        return false;
    /* A descriptor is computed, and may miss its printed value in the last digits. */
    const double slack = column->dimension == column ? 0 : 1e-12;
    low -= isfinite(low) ? fabs(low) * slack : 0;
    high += isfinite(high) ? fabs(high) * slack : 0;
    bool found = false;
    for (size_t i = 0; i < column->length; i++) {
        if (column->numbers[i] >= low && column->numbers[i] <= high)
            found = mask[i] = true;
    }
    return found;
}

static bool mark(const PfResultColumn *column, const char *value, bool *mask)
{
    if (!column->is_text)
        return mark_numbers(column, value, mask) || mark_index(column, value, mask);
    return mark_labels(column, value, strcmp, mask) || mark_index(column, value, mask) ||
           mark_labels(column, value, g_ascii_strcasecmp, mask);
}

static size_t nearest_number(const PfResultColumn *column, double wanted)
{
    size_t best = 0;
    for (size_t i = 1; i < column->length; i++) {
        if (isnan(column->numbers[best]) ||
            fabs(column->numbers[i] - wanted) < fabs(column->numbers[best] - wanted))
            best = i;
    }
    return best;
}

static bool refuse_value(const PfResultColumn *column, const char *value, PfPlace place,
                         GError **error)
{
    if (value[0] == '#')
        return pf_refuse(error, place, "'%s' has no position %s; they run from #0 to #%zu",
                         column->name, value, column->length - 1);
    if (column->is_text)
        return pf_refuse_unknown(error, place, column->name, value, column->labels);
    double low = 0;
    double high = 0;
    if (!parse_range(value, &low, &high))
        return pf_refuse(error, place, "'%s' takes a number, LOW:HIGH or #INDEX, not '%s'",
                         column->name, value);
    PfNumberText buffer;
    const size_t nearest = nearest_number(column, isfinite(low) ? low : high);
    return pf_refuse(error, place, "'%s' has no value %s; the nearest is %s", column->name, value,
                     pf_result_column_text(column, nearest, &buffer));
}

static char *trimmed(const char *from, const char *to)
{
    return g_strstrip(g_strndup(from, (size_t)(to - from)));
}

/** The first comma in @text that a name and '=' follow, or the end of @text. */
static const char *next_condition(const char *text)
{
    for (const char *comma = strchr(text, ','); comma != NULL; comma = strchr(comma + 1, ',')) {
        if (comma[1 + strcspn(comma + 1, ",=")] == '=')
            return comma;
    }
    return text + strlen(text);
}

/** Marks the shortest value that matches, since a label may hold commas and '=' itself. */
static const char *mark_value(PfSelection *selection, const PfResultColumn *column,
                              const char *text, bool *mask, GError **error)
{
    for (const char *end = next_condition(text);; end = next_condition(end + 1)) {
        g_autofree char *value = trimmed(text, end);
        if (mark(column, value, mask)) {
            g_string_append_printf(selection->text, "%s%s = %s", selection->text->len ? ", " : "",
                                   column->name, value);
            return end;
        }
        if (*end == '\0')
            break;
    }
    g_autofree char *value = trimmed(text, next_condition(text));
    refuse_value(column, value, selection->place, error);
    return NULL;
}

/** @marks goes from each column that is named to the positions that its conditions match. */
static bool read_conditions(PfSelection *selection, const char *text, GHashTable *marks,
                            GError **error)
{
    do {
        const char *equals = strchr(text, '=');
        if (equals == NULL)
            return pf_refuse(error, selection->place,
                             "expected AXIS=VALUE or AXIS=#INDEX, not '%s'", text);
        g_autofree char *name = trimmed(text, equals);
        const PfResultColumn *column =
            pf_result_column(selection->result, name, selection->place, error);
        if (column == NULL)
            return false;
        if (column->length == 0)
            return pf_refuse(error, selection->place, "'%s' is empty", column->name);
        if (!g_hash_table_contains(marks, column))
            g_hash_table_insert(marks, (void *)column, g_new0(bool, column->length));
        text = mark_value(selection, column, equals + 1, g_hash_table_lookup(marks, column), error);
        if (text == NULL)
            return false;
    } while (*text++ != '\0');
    return true;
}

static bool narrow(PfSelection *selection, const PfResultColumn *dimension, const bool *marked,
                   GError **error)
{
    bool *mask = g_hash_table_lookup(selection->masks, dimension);
    if (mask == NULL) {
        g_hash_table_insert(selection->masks, (void *)dimension,
                            g_memdup2(marked, dimension->length * sizeof(bool)));
        return true;
    }
    for (size_t i = 0; i < dimension->length; i++)
        mask[i] = mask[i] && marked[i];
    if (pf_selection_count(selection, dimension) == 0)
        return pf_refuse(error, selection->place, "no case of '%s' meets all of %s",
                         dimension->name, selection->text->str);
    return true;
}

PfSelection *pf_selection_parse(const PfResult *result, char *const *texts, const char *option,
                                GError **error)
{
    g_autoptr(PfSelection) selection = g_new0(PfSelection, 1);
    selection->result = result;
    selection->place = pf_place(option, 0);
    selection->masks = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    selection->text = g_string_new("");

    g_autoptr(GHashTable) marks = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (; texts != NULL && *texts != NULL; texts++) {
        if (!read_conditions(selection, *texts, marks, error))
            return NULL;
    }
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, marks);
    for (void *column, *marked; g_hash_table_iter_next(&iterator, &column, &marked);) {
        if (!narrow(selection, ((const PfResultColumn *)column)->dimension, marked, error))
            return NULL;
    }
    return g_steal_pointer(&selection);
}

void pf_selection_free(PfSelection *selection)
{
    g_hash_table_unref(selection->masks);
    g_string_free(selection->text, TRUE);
    g_free(selection);
}

const bool *pf_selection_mask(const PfSelection *selection, const PfResultColumn *dimension)
{
    return g_hash_table_lookup(selection->masks, dimension);
}

size_t pf_selection_count(const PfSelection *selection, const PfResultColumn *dimension)
{
    const bool *mask = pf_selection_mask(selection, dimension);
    if (mask == NULL)
        return dimension->length;
    size_t count = 0;
    for (size_t i = 0; i < dimension->length; i++)
        count += mask[i];
    return count;
}

size_t pf_selection_next(const PfSelection *selection, const PfResultColumn *dimension, size_t from)
{
    const bool *mask = pf_selection_mask(selection, dimension);
    while (mask != NULL && from < dimension->length && !mask[from])
        from++;
    return from;
}

bool pf_selection_cell(const PfSelection *selection, size_t *cell, GError **error)
{
    *cell = 0;
    for (size_t i = 0; i < selection->result->n_axes; i++) {
        const PfResultColumn *axis = selection->result->axes[i];
        const size_t count = pf_selection_count(selection, axis);
        const size_t first = pf_selection_next(selection, axis, 0);
        PfNumberText buffer;
        if (count > 1)
            return pf_refuse(error, selection->place,
                             "%zu values of '%s' remain; choose one, such as '%s=%s' or '%s=#%zu'",
                             count, axis->name, axis->name,
                             pf_result_column_text(axis, first, &buffer), axis->name, first);
        *cell = *cell * axis->length + first;
    }
    return true;
}

const char *pf_selection_text(const PfSelection *selection)
{
    return selection->text->str;
}
