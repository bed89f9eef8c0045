#include "coordinator/scheduler/ranges.h"

GArray *pf_ranges_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(PfRange));
}

static PfRange *at(const GArray *ranges, guint index)
{
    return &g_array_index(ranges, PfRange, index);
}

static guint first_ending_after(const GArray *ranges, uint64_t number)
{
    guint low = 0, high = ranges->len;
    while (low < high) {
        const guint middle = (low + high) / 2;
        if (at(ranges, middle)->to > number)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

void pf_ranges_add(GArray *ranges, PfRange range)
{
    if (range.from == range.to)
        return;
    const guint next = first_ending_after(ranges, range.from);
    if (next < ranges->len && at(ranges, next)->from == range.to) {
        range.to = at(ranges, next)->to;
        g_array_remove_index(ranges, next);
    }
    if (next > 0 && at(ranges, next - 1)->to == range.from)
        at(ranges, next - 1)->to = range.to;
    else
        g_array_insert_val(ranges, next, range);
}

bool pf_ranges_remove(GArray *ranges, PfRange range)
{
    const guint index = first_ending_after(ranges, range.from);
    if (index == ranges->len || at(ranges, index)->from > range.from ||
        at(ranges, index)->to < range.to)
        return false;
    const PfRange before = {at(ranges, index)->from, range.from};
    at(ranges, index)->from = range.to;
    if (range.to == at(ranges, index)->to)
        g_array_remove_index(ranges, index);
    if (before.from < before.to)
        g_array_insert_val(ranges, index, before);
    return true;
}

PfRange pf_ranges_from(const GArray *ranges, uint64_t number)
{
    const guint index = first_ending_after(ranges, number);
    return index == ranges->len
               ? pf_ranges_first(ranges)
               : (PfRange){MAX(at(ranges, index)->from, number), at(ranges, index)->to};
}
