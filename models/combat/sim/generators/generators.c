#include "models/combat/sim/generators/generators.h"

#include "common/base/number.h"

#include <math.h>

GArray *pf_read_whole_numbers(const PfNode *node, int32_t min, int32_t max, int32_t usual,
                              GError **error)
{
    g_autoptr(GArray) wholes = g_array_new(false, false, sizeof(int32_t));
    if (node == NULL)
        return g_array_append_val(g_steal_pointer(&wholes), usual);
    g_autoptr(GArray) numbers = pf_node_numbers(node, error);
    if (numbers == NULL)
        return NULL;

    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < numbers->len; i++) {
        const double number = g_array_index(numbers, double, i);
        if (number != floor(number) || number < min || number > max) {
            pf_error_set(error, PF_ERROR_INPUT, node->place,
                         "'%s' takes whole numbers from %d to %d, not %s", node->key, min, max,
                         pf_number_text(number).text);
            return NULL;
        }
        const int32_t whole = (int32_t)number;
        if (!g_hash_table_add(seen, GINT_TO_POINTER(whole))) {
            pf_error_set(error, PF_ERROR_INPUT, node->place, "'%s' has %d twice; remove one",
                         node->key, whole);
            return NULL;
        }
        g_array_append_val(wholes, whole);
    }
    return g_steal_pointer(&wholes);
}

bool pf_check_axis_length(double length, PfPlace place, GError **error)
{
    return length <= PF_AXIS_MAX_LENGTH ||
           pf_refuse(error, place, "this axis would have more than %s cases; ask for fewer",
                     pf_count_text(PF_AXIS_MAX_LENGTH).text);
}

double pf_count_choices(int32_t count, int32_t size)
{
    double ways = 1;
    for (int32_t taken = 0; taken < size; taken++)
        ways = ways * (count - taken) / (taken + 1);
    return ways;
}
