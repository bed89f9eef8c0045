#include "models/level/sim/formats/document.h"

#include "common/base/number.h"
#include "models/level/sim/formats/map.h"
#include "models/level/sim/formats/tiled/xml.h"
#include "models/level/sim/words.h"

#include <math.h>

static bool is_xml(GBytes *bytes)
{
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    for (size_t i = 0; i < size; i++)
        if (g_ascii_isgraph(data[i]))
            return data[i] == '<';
    return false;
}

/** A part takes a hundred times its few bytes in memory, so they are counted beforehand. */
static size_t count_parts(GBytes *bytes)
{
    size_t size, count = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    for (size_t i = 0; i < size; i++)
        count += data[i] == '<' || data[i] == '{' || data[i] == '[';
    return count;
}

static bool check_size(GBytes *bytes, PfPlace place, GError **error)
{
    if (g_bytes_get_size(bytes) > PF_MAP_MAX_DOCUMENT_BYTES ||
        count_parts(bytes) > PF_MAP_MAX_DOCUMENT_PARTS)
        return pf_refuse(error, place,
                         "the file is too large: over %d MB, or %s tags, objects and lists; "
                         "compress its layers, or save levels to separate files",
                         PF_MAP_MAX_DOCUMENT_BYTES >> 20,
                         pf_count_text(PF_MAP_MAX_DOCUMENT_PARTS).text);
    return g_bytes_get_size(bytes) > 0 || pf_refuse(error, place, "the file is empty");
}

json_t *pf_document_parse(const PfInput *file, GError **error)
{
    PfPlace place = pf_place(file->path, 0);
    if (!check_size(file->bytes, place, error))
        return NULL;
    if (is_xml(file->bytes))
        return pf_tiled_xml_parse(file->bytes, place, error);

    size_t length;
    const char *text = pf_file_text(file->bytes, file->path, &length, error);
    if (text == NULL)
        return NULL;
    json_error_t failure;
    json_t *root = json_loadb(text, length, JSON_DECODE_INT_AS_REAL, &failure);
    if (root == NULL) {
        place.line = (uint32_t)MAX(failure.line, 0);
        pf_error_set(error, PF_ERROR_INPUT, place, "this is not valid JSON: %s", failure.text);
    }
    return root;
}

double pf_member_number(const json_t *object, const char *key, double fallback)
{
    const json_t *value = json_object_get(object, key);
    double number;
    if (value == NULL || json_is_null(value))
        return fallback;
    if (json_is_number(value))
        return json_number_value(value);
    if (json_is_boolean(value))
        return json_is_true(value);
    return json_is_string(value) && pf_number_parse(json_string_value(value), &number) ? number
                                                                                       : NAN;
}

const char *pf_member_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key)) ?: "";
}

static char *format_scalar(const json_t *value)
{
    if (json_is_number(value))
        return g_strdup(pf_number_text(json_number_value(value)).text);
    if (json_object_get(value, "entityIid") != NULL)
        return g_strdup(pf_member_text(value, "entityIid"));
    if (json_is_boolean(value))
        return g_strdup(json_is_true(value) ? "true" : "false");
    return g_strdup(json_string_value(value) ?: "");
}

char *pf_value_text(const json_t *value)
{
    if (!json_is_array(value))
        return format_scalar(value);
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *entry = json_array_get(value, i);
        g_autofree char *item = format_scalar(json_object_get(entry, "value") ?: entry);
        if (*item != '\0')
            pf_words_append(list, "%s", item);
    }
    return g_string_free(list, false);
}

PfPlace pf_element_place(const json_t *object, PfPlace file)
{
    file.line = (uint32_t)json_integer_value(json_object_get(object, PF_XML_LINE));
    return file;
}
