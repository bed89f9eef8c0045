#include "models/level/sim/formats/tiled/xml.h"

#include "common/base/number.h"
#include "models/level/sim/formats/map.h"

#include <libxml/SAX2.h>
#include <libxml/parserInternals.h>
#include <string.h>

enum { MAX_DEPTH = 64 };

/** The tree is built as the parser goes, so the document is never held twice. */
typedef struct {
    xmlParserCtxt *parser;
    json_t *root;
    json_t *open[MAX_DEPTH];
    size_t depth, n_points;
    GString *text;
    PfPlace place;
    GError *error;
} Builder;

static void stop(Builder *builder, int line, const char *message)
{
    if (builder->error == NULL)
        pf_error_set(&builder->error, PF_ERROR_INPUT,
                     (PfPlace){builder->place.file, (uint32_t)MAX(line, 0)}, "%s", message);
    xmlStopParser(builder->parser);
}

static json_t *list_in(json_t *parent, const char *key)
{
    if (!json_is_array(json_object_get(parent, key)))
        json_object_set_new(parent, key, json_array());
    return json_object_get(parent, key);
}

/** Turns "0,0 16,8" into points. What is no number stays text, for the reader to refuse. */
static json_t *points_of(const json_t *element)
{
    json_t *points = json_array();
    g_auto(GStrv) pairs =
        g_strsplit_set(json_string_value(json_object_get(element, "points")) ?: "", " \t\r\n", -1);
    for (char **pair = pairs; *pair != NULL; pair++) {
        const char *comma = strchr(*pair, ',') ?: "?";
        if (**pair != '\0')
            json_array_append_new(
                points, json_pack("{s:s%,s:s}", "x", *pair, strcspn(*pair, ","), "y", comma + 1));
    }
    return points;
}

static bool is(const char *name, const char *other)
{
    return strcmp(name, other) == 0;
}

static void copy_image_size(json_t *parent, const json_t *image)
{
    if (json_object_get(image, "width") == NULL || json_object_get(image, "height") == NULL)
        return;
    json_object_set(parent, "imagewidth", json_object_get(image, "width"));
    json_object_set(parent, "imageheight", json_object_get(image, "height"));
}

/** Puts a finished element where Tiled's JSON has it. */
static void attach(json_t *parent, const char *name, json_t *element)
{
    static const char *const lists[][2] = {
        {"layer", "layers"},     {"objectgroup", "layers"},  {"group", "layers"},
        {"tileset", "tilesets"}, {"object", "objects"},      {"tile", "tiles"},
        {"chunk", "chunks"},     {"property", "properties"}, {"item", "value"}};
    if (is(name, "layer") || is(name, "objectgroup") || is(name, "group"))
        json_object_set_new(element, "type", json_string(is(name, "layer") ? "tilelayer" : name));
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        if (is(name, lists[i][0]))
            json_array_append(list_in(parent, lists[i][1]), element);

    if (is(name, "data") || is(name, "properties"))
        json_object_update_missing(parent, element);
    else if (is(name, "polygon") || is(name, "polyline"))
        json_object_set_new(parent, name, points_of(element));
    else if (is(name, "ellipse") || is(name, "capsule") || is(name, "point") || is(name, "text"))
        json_object_set_new(parent, name, json_true());
    else if (is(name, "tileoffset"))
        json_object_set(parent, name, element);
    else if (is(name, "image"))
        copy_image_size(parent, element);
}

static void start_element(void *data, const xmlChar *name, const xmlChar **attributes)
{
    Builder *builder = data;
    const int line = xmlSAX2GetLineNumber(builder->parser);
    if (builder->depth == MAX_DEPTH) {
        stop(builder, line, "elements are nested more than 64 deep");
        return;
    }
    json_t *element = json_object();
    json_object_set_new(element, PF_XML_LINE, json_integer(line));
    for (; attributes != NULL && attributes[0] != NULL; attributes += 2) {
        /* Without entity substitution, the parser leaves an ampersand as this reference. */
        g_autoptr(GString) value = g_string_new((const char *)attributes[1]);
        g_string_replace(value, "&#38;", "&", 0);
        json_object_set_new(element, (const char *)attributes[0], json_string(value->str));
    }
    if (builder->depth == 0 && is((const char *)name, "map"))
        list_in(element, "layers");
    builder->open[builder->depth++] = element;
    g_string_truncate(builder->text, 0);
}

/** A tile of the oldest encoding, <tile gid="7"/>, is kept as a bare number. */
static bool attach_tile(json_t *parent, const char *name, const json_t *element)
{
    double gid = 0;
    const char *text = json_string_value(json_object_get(element, "gid"));
    if (!is(name, "tile") || json_object_get(element, "id") != NULL)
        return false;
    json_array_append_new(list_in(parent, "data"), text == NULL || pf_number_parse(text, &gid)
                                                       ? json_real(gid)
                                                       : json_null());
    return true;
}

/** Counts them before they are made, since they take far more room than their text. */
static bool has_room_for_points(Builder *builder, const json_t *element)
{
    const char *text = json_string_value(json_object_get(element, "points")) ?: "";
    for (; *text != '\0'; text++)
        builder->n_points +=
            !g_ascii_isspace(text[0]) && (text[1] == '\0' || g_ascii_isspace(text[1]));
    if (builder->n_points <= PF_MAP_MAX_POINTS)
        return true;
    g_autofree char *message =
        g_strdup_printf("the shapes have more than %s points, which is the limit",
                        pf_count_text(PF_MAP_MAX_POINTS).text);
    stop(builder, xmlSAX2GetLineNumber(builder->parser), message);
    return false;
}

static void end_element(void *data, const xmlChar *tag)
{
    Builder *builder = data;
    const char *name = (const char *)tag;
    json_t *element = builder->open[--builder->depth];
    const char *key = is(name, "property") ? "value" : "data";
    if ((is(name, "data") || is(name, "chunk") || is(name, "property")) &&
        json_object_get(element, key) == NULL)
        json_object_set_new(element, key, json_stringn(builder->text->str, builder->text->len));
    g_string_truncate(builder->text, 0);
    if (builder->depth == 0) {
        builder->root = element;
        return;
    }
    if (has_room_for_points(builder, element) &&
        !attach_tile(builder->open[builder->depth - 1], name, element))
        attach(builder->open[builder->depth - 1], name, element);
    json_decref(element);
}

static void add_text(void *data, const xmlChar *text, int length)
{
    g_string_append_len(((Builder *)data)->text, (const char *)text, length);
}

static void refuse_entity(void *data, const xmlChar *name G_GNUC_UNUSED, int type G_GNUC_UNUSED,
                          const xmlChar *public_id G_GNUC_UNUSED,
                          const xmlChar *system_id G_GNUC_UNUSED, xmlChar *content G_GNUC_UNUSED)
{
    Builder *builder = data;
    stop(builder, xmlSAX2GetLineNumber(builder->parser),
         "XML entities are not expanded, and Tiled writes none; remove the declaration");
}

static void note_error(void *data, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void note_error(void *data, const char *format, ...)
{
    Builder *builder = data;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(cause, (gssize)strcspn(cause, "\n"));
    if (builder->error == NULL)
        pf_error_set(
            &builder->error, PF_ERROR_INPUT,
            (PfPlace){builder->place.file, (uint32_t)xmlSAX2GetLineNumber(builder->parser)},
            "this is not valid XML: %s", valid);
}

static void *start_library(void *unused)
{
    xmlInitParser();
    return unused;
}

json_t *pf_tiled_xml_parse(GBytes *bytes, PfPlace place, GError **error)
{
    static GOnce once = G_ONCE_INIT;
    g_once(&once, start_library, NULL);

    /* No handler resolves or stores an entity, and none loads a DTD. */
    xmlSAXHandler handlers = {.startElement = start_element,
                              .endElement = end_element,
                              .characters = add_text,
                              .cdataBlock = add_text,
                              .entityDecl = refuse_entity,
                              .error = note_error,
                              .initialized = 1};
    g_autoptr(GString) text = g_string_new(NULL);
    Builder builder = {.text = text, .place = place};
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    builder.parser = xmlCreateMemoryParserCtxt(data, (int)size);
    xmlCtxtUseOptions(builder.parser, XML_PARSE_NONET | XML_PARSE_HUGE);
    *builder.parser->sax = handlers;
    builder.parser->userData = &builder;
    xmlParseDocument(builder.parser);
    xmlFreeDoc(builder.parser->myDoc);
    xmlFreeParserCtxt(builder.parser);

    while (builder.depth > 0)
        json_decref(builder.open[--builder.depth]);
    if (builder.error == NULL && builder.root == NULL)
        pf_error_set(&builder.error, PF_ERROR_INPUT, place, "this is not valid XML");
    if (builder.error == NULL)
        return builder.root;
    g_propagate_error(error, builder.error);
    json_decref(builder.root);
    return NULL;
}
