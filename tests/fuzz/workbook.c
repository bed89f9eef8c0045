/* Changing a zip's bytes only breaks its checksums, so the bytes are each of the XML parts. */
#include "tests/fuzz/targets.h"

#include "client/workbook/workbook.h"
#include "common/input/sheet.h"

#include <archive.h>
#include <archive_entry.h>

static la_ssize_t append(G_GNUC_UNUSED struct archive *zip, void *out, const void *data,
                         size_t size)
{
    g_byte_array_append(out, data, size);
    return (la_ssize_t)size;
}

static GBytes *zipped(GBytes *xml)
{
    static const char *const parts[] = {"all", "_rels/.rels", "_rels/all.rels"};
    GByteArray *out = g_byte_array_new();
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_bytes_in_last_block(zip, 1);
    archive_write_open(zip, out, NULL, append, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, parts[i]);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_write_header(zip, entry);
        archive_write_data(zip, g_bytes_get_data(xml, NULL) ?: "", g_bytes_get_size(xml));
        archive_entry_free(entry);
    }
    archive_write_free(zip);
    return g_byte_array_free_to_bytes(out);
}

bool accepts_workbook(G_GNUC_UNUSED const Target *target, GBytes *bytes)
{
    g_autoptr(GBytes) workbook = zipped(bytes);
    g_autoptr(GBytes) csv = pf_workbook_read(workbook, "a.xlsx", NULL, NULL);
    g_autoptr(PfSheet) sheet = csv != NULL ? pf_sheet_parse(csv, "a.xlsx", NULL) : NULL;
    return sheet != NULL;
}
