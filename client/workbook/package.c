#include "client/workbook/package.h"

#include "common/input/inputs.h"

#include <archive.h>
#include <archive_entry.h>
#include <libxml/xmlreader.h>

/* Beyond this, one row or one text is no part of a real workbook. */
enum { MAX_ELEMENT_BYTES = 8 << 20 };

typedef struct {
    struct archive *zip;
    xmlTextReader *xml;
    size_t n_read, element_start;
} Stream;

static void close_stream(Stream *stream)
{
    xmlFreeTextReader(stream->xml);
    archive_read_free(stream->zip);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stream, close_stream)

static bool is_too_large(const Stream *stream)
{
    return stream->n_read > PF_INPUT_MAX_BYTES ||
           stream->n_read - stream->element_start > MAX_ELEMENT_BYTES;
}

static int read_more(void *data, char *buffer, int size)
{
    Stream *stream = data;
    const la_ssize_t count = archive_read_data(stream->zip, buffer, (size_t)size);
    stream->n_read += (size_t)MAX(count, 0);
    return count < 0 || is_too_large(stream) ? -1 : (int)count;
}

static void open_stream(Stream *stream, const PfPackage *package, const char *part)
{
    size_t size;
    const void *bytes = g_bytes_get_data(package->bytes, &size);
    struct archive_entry *entry;
    stream->zip = archive_read_new();
    archive_read_support_format_zip_seekable(stream->zip);
    if (archive_read_open_memory(stream->zip, bytes, size) != ARCHIVE_OK)
        return;
    while (stream->xml == NULL && archive_read_next_header(stream->zip, &entry) >= ARCHIVE_WARN)
        if (g_ascii_strcasecmp(archive_entry_pathname(entry) ?: "", part) == 0)
            stream->xml = xmlReaderForIO(read_more, NULL, stream, NULL, NULL,
                                         XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
}

bool pf_package_visit(const PfPackage *package, const char *part, const char *const *names,
                      PfElementVisitor visit, void *data, GError **error)
{
    g_auto(Stream) stream = {0};
    open_stream(&stream, package, part);
    int status = stream.xml != NULL ? xmlTextReaderRead(stream.xml) : -1;
    while (status == 1 && xmlTextReaderNodeType(stream.xml) != XML_READER_TYPE_DOCUMENT_TYPE) {
        stream.element_start = stream.n_read;
        if (xmlTextReaderNodeType(stream.xml) != XML_READER_TYPE_ELEMENT ||
            !g_strv_contains(names, (const char *)xmlTextReaderConstLocalName(stream.xml))) {
            status = xmlTextReaderRead(stream.xml);
            continue;
        }
        const xmlNode *element = xmlTextReaderExpand(stream.xml);
        if (element != NULL && !visit(data, element, error))
            return false;
        status = element != NULL ? xmlTextReaderNext(stream.xml) : -1;
    }
    const PfPlace place = pf_place(package->path, 0);
    if (is_too_large(&stream))
        return pf_refuse(error, place, "unpacked, a sheet may be up to 256 MiB, and a row 8 MiB");
    return status == 0 ||
           pf_refuse(error, place, "this workbook is damaged: '%s' cannot be read", part);
}

bool pf_element_is(const xmlNode *node, const char *name)
{
    return node->type == XML_ELEMENT_NODE && g_str_equal((const char *)node->name, name);
}

const xmlNode *pf_element_child(const xmlNode *element, const char *name)
{
    const xmlNode *child = element->children;
    while (child != NULL && !pf_element_is(child, name))
        child = child->next;
    return child;
}

const char *pf_element_attribute(const xmlNode *element, const char *name)
{
    for (const xmlAttr *each = element->properties; each != NULL; each = each->next)
        if (g_str_equal((const char *)each->name, name) && each->children != NULL)
            return (const char *)each->children->content ?: "";
    return "";
}

typedef struct {
    GHashTable *parts;
    const char *folder;
} Relations;

static bool add_relation(void *data, const xmlNode *element, G_GNUC_UNUSED GError **error)
{
    const Relations *relations = data;
    g_autofree char *part =
        g_canonicalize_filename(pf_element_attribute(element, "Target"), relations->folder);
    g_hash_table_insert(relations->parts, g_strdup(pf_element_attribute(element, "Id")),
                        g_strdup(part + 1));
    g_hash_table_insert(relations->parts,
                        g_path_get_basename(pf_element_attribute(element, "Type")),
                        g_strdup(part + 1));
    return true;
}

GHashTable *pf_package_relations(const PfPackage *package, const char *part, GError **error)
{
    const char *slash = strrchr(part, '/'), *name = slash != NULL ? slash + 1 : part;
    g_autofree char *folder = g_strdup_printf("/%.*s", (int)(name - part), part);
    g_autofree char *list = g_strconcat(folder + 1, "_rels/", name, ".rels", NULL);
    g_autoptr(GHashTable) parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return pf_package_visit(package, list, (const char *[]){"Relationship", NULL}, add_relation,
                            &(Relations){parts, folder}, error)
               ? g_steal_pointer(&parts)
               : NULL;
}
