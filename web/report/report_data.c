#include "web/report/report_data.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <zlib.h>

PfReportData *pf_report_data_new(void)
{
    PfReportData *data = g_new(PfReportData, 1);
    *data = (PfReportData){json_object(), g_byte_array_new()};
    return data;
}

void pf_report_data_free(PfReportData *data)
{
    if (data == NULL)
        return;
    json_decref(data->root);
    g_byte_array_unref(data->numbers);
    g_free(data);
}

void pf_report_data_set(PfReportData *data, const char *key, json_t *value)
{
    json_object_set_new(data->root, key, value);
}

/** Pages show every digit before the point, and single precision has about seven. */
static bool needs_doubles(const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const double size = fabs(values[i]);
        if (isfinite(size) && (size > 1e5 || (size > 0 && size < FLT_MIN)))
            return true;
    }
    return false;
}

json_t *pf_report_data_numbers(PfReportData *data, const double *values, size_t count)
{
    const bool is_wide = needs_doubles(values, count);
    const json_int_t offset = data->numbers->len;
    if (is_wide) {
        g_byte_array_append(data->numbers, (const guint8 *)values, (guint)(count * sizeof *values));
    } else {
        const size_t even = count + count % 2;
        g_autofree float *narrow = g_new0(float, even);
        for (size_t i = 0; i < count; i++)
            narrow[i] = (float)values[i];
        g_byte_array_append(data->numbers, (guint8 *)narrow, (guint)(even * sizeof *narrow));
    }
    return json_pack("{s:[b,I,I]}", "$numbers", is_wide, offset, (json_int_t)count);
}

static int append(const char *text, size_t size, void *bytes)
{
    g_byte_array_append(bytes, (const guint8 *)text, (guint)size);
    return 0;
}

GBytes *pf_report_data_pack(const PfReportData *data)
{
    g_autoptr(GByteArray) plain = g_byte_array_new();
    const uint64_t n_bytes = data->numbers->len;
    g_byte_array_append(plain, (const guint8 *)&n_bytes, sizeof n_bytes);
    g_byte_array_append(plain, data->numbers->data, data->numbers->len);
    json_dump_callback(data->root, append, plain, JSON_COMPACT | JSON_REAL_PRECISION(15));
    uLongf size = compressBound(plain->len);
    Bytef *packed = g_malloc(size);
    compress(packed, &size, plain->data, plain->len);
    return g_bytes_new_take(packed, size);
}
