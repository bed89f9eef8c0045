#include "client/compile/sample.h"

#include "common/base/message.h"

#include <math.h>

enum { MAX_RANGES = 256, MAX_VALUES = 100000000 };

typedef struct {
    PfCaseColumn *column;
    double low, high;
    bool whole;
    uint32_t base;
} Range;

typedef struct {
    Range *ranges;
    size_t n_ranges;
} Box;

static uint32_t next_prime(uint32_t after)
{
    for (uint32_t candidate = after + 1;; candidate++) {
        uint32_t divisor = 2;
        while (divisor * divisor <= candidate && candidate % divisor != 0)
            divisor++;
        if (divisor * divisor > candidate)
            return candidate;
    }
}

/* Halton's sequence. Multiplying the digits keeps large bases from moving in step. */
static double halton(uint32_t index, uint32_t base)
{
    const uint32_t multiplier = base * 618 / 1000;
    uint64_t mirrored = 0, scale = 1;
    for (; index > 0; index /= base, scale *= base)
        mirrored = mirrored * base + index % base * multiplier % base;
    return (double)mirrored / (double)scale;
}

static bool read_range(const PfNode *node, Range *range, GError **error)
{
    if (node->kind != PF_NODE_LIST || node->n_children != 2)
        return pf_refuse(error, node->place, "the range of %s must be [low, high]", node->key);
    return pf_node_number(node->children[0], -INFINITY, INFINITY, &range->low, error) &&
           pf_node_number(node->children[1], -INFINITY, INFINITY, &range->high, error) &&
           (range->low <= range->high ||
            pf_refuse(error, node->place, "the range of %s must start with its low end",
                      node->key));
}

static bool read_ranges(const char *prefix, const PfNode *map, const PfScenario *scenario,
                        PfCases *cases, Box *box, GError **error)
{
    for (size_t i = 0; i < map->n_children; i++) {
        const PfNode *node = map->children[i];
        g_autofree char *path = g_strconcat(prefix, *prefix ? "." : "", node->key, NULL);
        if (node->kind == PF_NODE_MAP) {
            if (!read_ranges(path, node, scenario, cases, box, error))
                return false;
            continue;
        }
        if (box->n_ranges == MAX_RANGES)
            return pf_refuse(error, node->place, "more than %d ranges", MAX_RANGES);
        const int index = pf_setup_find(scenario->setup, path);
        const PfParameter *parameter = index < 0 ? NULL : scenario->description->parameters[index];
        Range range = {pf_cases_parameter(cases, path),
                       .whole = parameter != NULL && parameter->kind == PF_KIND__INTEGER,
                       .base = next_prime(box->n_ranges ? box->ranges[box->n_ranges - 1].base : 1)};
        range.column->place = node->place;
        if (!read_range(node, &range, error) ||
            (parameter != NULL && !(pf_parameter_check(parameter, range.low, node->place, error) &&
                                    pf_parameter_check(parameter, range.high, node->place, error))))
            return false;
        PF_APPEND(box, ranges, range);
    }
    return true;
}

static void fill(const Box *box, uint32_t count, PfCases *cases)
{
    for (uint32_t i = 1; i <= count; i++) {
        pf_cases_add(cases, NULL, 0);
        for (const Range *range = box->ranges; range < box->ranges + box->n_ranges; range++) {
            const double offset =
                halton(i, range->base) * (range->high - range->low + range->whole);
            pf_cases_set_number(cases, range->column,
                                range->low + (range->whole ? floor(offset) : offset));
        }
    }
}

bool pf_sample_expand(const PfNode *spec, const PfScenario *scenario, PfCases *cases,
                      GError **error)
{
    const PfNode *ranges = pf_node_get(spec, "ranges");
    Box box = {0};
    int64_t count = 0;
    bool read = pf_node_check_keys(spec, (const char *[]){"sample", "ranges", NULL}, error) &&
                pf_node_require(spec, "sample", error) &&
                pf_node_expect(ranges, PF_NODE_MAP, error) &&
                read_ranges("", ranges, scenario, cases, &box, error);
    if (read && box.n_ranges == 0)
        read = pf_refuse(error, ranges->place, "ranges is empty; give PATH: [low, high]");
    read = read && pf_node_integer(pf_node_get(spec, "sample"), 1,
                                   MIN(PF_AXIS_MAX_LENGTH, MAX_VALUES / (int64_t)box.n_ranges),
                                   &count, error);
    if (read)
        fill(&box, (uint32_t)count, cases);
    g_free(box.ranges);
    return read;
}
