#include "analysis/json.h"

#include <float.h>
#include <math.h>

json_t *pf_json_number(double value)
{
    if (!isfinite(value))
        return json_null();
    return value == floor(value) && fabs(value) < 0x1p53 ? json_integer((json_int_t)value)
                                                         : json_real(value);
}

json_t *pf_json_count(size_t count)
{
    return json_integer((json_int_t)count);
}

json_t *pf_json_text(const char *text)
{
    if (text == NULL)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *pf_json_entry(const PfResultColumn *column, size_t index)
{
    return column->is_text ? pf_json_text(column->labels[index])
                           : pf_json_number(column->numbers[index]);
}

void pf_json_print(FILE *out, json_t *root)
{
    json_dumpf(root, out, JSON_INDENT(2) | JSON_REAL_PRECISION(DBL_DIG));
    fputc('\n', out);
    json_decref(root);
}
