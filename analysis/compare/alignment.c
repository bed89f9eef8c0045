#include "analysis/compare/alignment.h"

#include "analysis/matrix/grouping.h"

size_t *pf_match_labels(const PfResultColumn *from, const PfResultColumn *to)
{
    g_autoptr(GHashTable) positions = pf_value_table_new(to);
    for (size_t i = 0; from->is_text == to->is_text && i < to->length; i++)
        g_hash_table_insert(positions, pf_value_key(to, i), GSIZE_TO_POINTER(i));
    size_t *matches = g_new(size_t, from->length + 1);
    for (size_t i = 0; i < from->length; i++) {
        void *position = NULL;
        const bool is_found =
            from->is_text == to->is_text &&
            g_hash_table_lookup_extended(positions, pf_value_key(from, i), NULL, &position);
        matches[i] = is_found ? GPOINTER_TO_SIZE(position) : PF_UNMATCHED;
    }
    return matches;
}

const PfResultColumn *pf_column_named(const PfResultColumn *const *columns, size_t count,
                                      const char *name)
{
    for (size_t i = 0; i < count; i++) {
        if (g_str_equal(columns[i]->name, name))
            return columns[i];
    }
    return NULL;
}

static size_t stride_of(PfSpace space, const PfResultColumn *dimension)
{
    size_t stride = 1;
    for (size_t i = space.rank; i-- > 0 && space.dimensions[i] != dimension;)
        stride *= space.dimensions[i]->length;
    return stride;
}

/** Checks the dimensions that @other lacks, and gives the cell that their positions add up to. */
static bool pin_extra_dimensions(PfSpace space, PfSpace other, size_t *base, size_t *n_selected,
                                 GError **error)
{
    *base = 0;
    *n_selected = 1;
    for (size_t i = 0; i < space.rank; i++) {
        const PfResultColumn *dimension = space.dimensions[i];
        const size_t count = pf_selection_count(space.selection, dimension);
        const size_t first = pf_selection_next(space.selection, dimension, 0);
        *n_selected *= count;
        if (pf_column_named(other.dimensions, other.rank, dimension->name) != NULL)
            continue;
        PfNumberText buffer;
        if (count != 1)
            return pf_refuse(
                error, pf_place(other.result->path, 0),
                "has no axis '%s', which %s has; pick one value, as with --where '%s=%s'",
                dimension->name, space.result->path, dimension->name,
                count > 0 ? pf_result_column_text(dimension, first, &buffer) : "");
        *base += first * stride_of(space, dimension);
    }
    return true;
}

/** Returns how many selected positions of dimension @index have a selected match. */
static size_t align_dimension(PfAlignment *alignment, PfSpace before, PfSpace after, size_t index)
{
    const PfResultColumn *from = before.dimensions[index];
    const PfResultColumn *to = pf_column_named(after.dimensions, after.rank, from->name);
    if (to == NULL)
        return 1;
    const bool *from_mask = pf_selection_mask(before.selection, from);
    const bool *to_mask = pf_selection_mask(after.selection, to);
    const size_t stride = stride_of(after, to);
    size_t *offsets = alignment->offsets[index] = pf_match_labels(from, to);
    size_t n_shared = 0;
    for (size_t i = 0; i < from->length; i++) {
        const bool is_shared = offsets[i] != PF_UNMATCHED && (from_mask == NULL || from_mask[i]) &&
                               (to_mask == NULL || to_mask[offsets[i]]);
        offsets[i] = is_shared ? offsets[i] * stride : PF_UNMATCHED;
        n_shared += is_shared;
    }
    if (n_shared == 0)
        alignment->disjoint = from->name;
    return n_shared;
}

PfAlignment *pf_alignment_new(PfSpace before, PfSpace after, GError **error)
{
    g_autoptr(PfAlignment) alignment = g_new0(PfAlignment, 1);
    size_t own_base = 0;
    if (!pin_extra_dimensions(before, after, &own_base, &alignment->n_only_before, error) ||
        !pin_extra_dimensions(after, before, &alignment->base, &alignment->n_only_after, error))
        return NULL;
    alignment->n_shared = 1;
    for (size_t i = 0; i < before.rank; i++)
        alignment->n_shared *= align_dimension(alignment, before, after, i);
    alignment->n_only_before -= alignment->n_shared;
    alignment->n_only_after -= alignment->n_shared;
    return g_steal_pointer(&alignment);
}

void pf_alignment_free(PfAlignment *alignment)
{
    for (size_t i = 0; i < PF_RESULT_MAX_RANK; i++)
        g_free(alignment->offsets[i]);
    g_free(alignment);
}

size_t pf_alignment_follow(const PfAlignment *alignment, const PfCellWalk *walk)
{
    size_t cell = alignment->base;
    for (size_t i = 0; i < walk->rank; i++) {
        const size_t offset = alignment->offsets[i] ? alignment->offsets[i][walk->indices[i]] : 0;
        if (offset == PF_UNMATCHED)
            return PF_UNMATCHED;
        cell += offset;
    }
    return cell;
}
