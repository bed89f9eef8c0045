#include "analysis/export/worksheet.h"

#include "common/base/atomic_file.h"
#include "common/base/number.h"

#include <archive.h>
#include <archive_entry.h>
#include <math.h>

#define SCHEMAS "http://schemas.openxmlformats.org/"
#define MAIN " xmlns='" SCHEMAS "spreadsheetml/2006/main'"
#define RELATION SCHEMAS "officeDocument/2006/relationships"
#define RELATIONS "<Relationships xmlns='" SCHEMAS "package/2006/relationships'>"
#define TYPE "application/vnd.openxmlformats-officedocument."

/* It comes first, so a workbook that a spreadsheet has saved since no longer counts as ours. */
#define OWN_PART "docProps/playfarm.xml"

enum { MAX_ROWS = 1 << 20, MAX_COLUMNS = 1 << 14, MAX_LETTERS = 32767, ZIP_TIME = 946728000 };

/* The styles are plain, bold and rounded. */
static const char STYLES[] =
    "<styleSheet" MAIN "><numFmts><numFmt numFmtId='164' formatCode='0.000'/></numFmts>"
    "<fonts><font><sz val='11'/><name val='Calibri'/></font>"
    "<font><b/><sz val='11'/><name val='Calibri'/></font></fonts>"
    "<fills><fill><patternFill patternType='none'/></fill>"
    "<fill><patternFill patternType='gray125'/></fill></fills><borders><border/></borders>"
    "<cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/><xf fontId='1' applyFont='1'/>"
    "<xf numFmtId='164' applyNumberFormat='1'/></cellXfs>"
    "<cellStyles><cellStyle name='Normal' xfId='0' builtinId='0'/></cellStyles></styleSheet>";

struct PfXlsx {
    PfAtomicFile *file;
    struct archive *zip;
    FILE *stream; /* Into the zip's newest part. */
    int n_sheets;
};

/* A spreadsheet reads _x0007_ as that character, so text that looks so has its "_" escaped. */
void pf_xlsx_append_text(GString *row, const char *text, bool is_bold)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append(row, is_bold ? "<c s='1' " : "<c ");
    g_string_append(row, "t='inlineStr'><is><t xml:space='preserve'>");
    const char *at = valid;
    for (size_t count = 0; *at != '\0' && count < MAX_LETTERS; count++, at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        const bool looks_escaped = g_str_has_prefix(at, "_x") &&
                                   strspn(at + 2, "0123456789abcdefABCDEF") == 4 && at[6] == '_';
        if (looks_escaped || (letter < ' ' && !g_ascii_isspace(*at)) || letter == '\f' ||
            (letter | 1) == 0xFFFF)
            g_string_append_printf(row, "_x%04X_", letter);
        else if (letter == '<' || letter == '>' || letter == '&' || letter == '\r')
            g_string_append_printf(row, "&#%u;", letter);
        else
            g_string_append_unichar(row, letter);
    }
    g_string_append(row, "</t></is></c>");
}

void pf_xlsx_append_number(GString *row, double number, bool is_rounded)
{
    if (!isfinite(number)) {
        g_string_append(row, "<c/>");
        return;
    }
    g_string_append(row, is_rounded ? "<c s='2'><v>" : "<c><v>");
    g_string_append(g_string_append(row, pf_number_text(number).text), "</v></c>");
}

bool pf_xlsx_check_size(size_t n_rows, size_t n_columns, GError **error)
{
    return (n_rows <= MAX_ROWS && n_columns <= MAX_COLUMNS) ||
           pf_refuse(error, PF_NOWHERE,
                     "a sheet holds %s rows and %s columns, and this table has more; keep fewer "
                     "cells with --where, average them with --x and --y, or export CSV",
                     pf_count_text(MAX_ROWS).text, pf_count_text(MAX_COLUMNS).text);
}

static ssize_t write_to_zip(void *zip, const char *data, size_t size)
{
    const la_ssize_t written = archive_write_data(zip, data, size);
    return MAX(written, 0);
}

static FILE *start_part(PfXlsx *book, const char *name)
{
    fflush(book->stream);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_mtime(entry, ZIP_TIME, 0);
    archive_write_header(book->zip, entry);
    archive_entry_free(entry);
    fputs("<?xml version='1.0' encoding='UTF-8' standalone='yes'?>\n", book->stream);
    return book->stream;
}

static void write_index(PfXlsx *book, const char *const *sheets)
{
    FILE *out = start_part(book, "[Content_Types].xml");
    fputs("<Types xmlns='" SCHEMAS "package/2006/content-types'>"
          "<Default Extension='rels' "
          "ContentType='application/vnd.openxmlformats-package.relationships+xml'/>"
          "<Default Extension='xml' ContentType='" TYPE "spreadsheetml.worksheet+xml'/>"
          "<Override PartName='/" OWN_PART "' ContentType='" TYPE "extended-properties+xml'/>"
          "<Override PartName='/xl/workbook.xml' ContentType='" TYPE
          "spreadsheetml.sheet.main+xml'/>"
          "<Override PartName='/xl/styles.xml' ContentType='" TYPE
          "spreadsheetml.styles+xml'/></Types>",
          out);
    fputs(RELATIONS
          "<Relationship Id='book' Type='" RELATION "/officeDocument' Target='xl/workbook.xml'/>"
          "<Relationship Id='maker' Type='" RELATION "/extended-properties' Target='" OWN_PART
          "'/></Relationships>",
          start_part(book, "_rels/.rels"));
    fputs(STYLES, start_part(book, "xl/styles.xml"));

    fputs("<workbook" MAIN " xmlns:r='" RELATION "'><bookViews><workbookView/></bookViews><sheets>",
          start_part(book, "xl/workbook.xml"));
    for (int i = 1; sheets[i - 1] != NULL; i++)
        fprintf(out, "<sheet name='%s' sheetId='%d' r:id='rId%d'/>", sheets[i - 1], i, i);
    fputs("</sheets></workbook>", out);

    fputs(RELATIONS "<Relationship Id='styles' Type='" RELATION "/styles' Target='styles.xml'/>",
          start_part(book, "xl/_rels/workbook.xml.rels"));
    for (int i = 1; sheets[i - 1] != NULL; i++)
        fprintf(out,
                "<Relationship Id='rId%d' Type='" RELATION
                "/worksheet' Target='worksheets/sheet%d.xml'/>",
                i, i);
    fputs("</Relationships>", out);
}

PfXlsx *pf_xlsx_new(const char *path, const char *const *sheets, GError **error)
{
    static const PfOutputKind kind = {"a workbook", .signature = "PK.{28}" OWN_PART};
    PfAtomicFile *file = pf_atomic_file_new(path, &kind, error);
    if (file == NULL)
        return NULL;
    PfXlsx *book = g_new(PfXlsx, 1);
    *book = (PfXlsx){.file = file, .zip = archive_write_new()};
    book->stream = fopencookie(book->zip, "w", (cookie_io_functions_t){.write = write_to_zip});
    archive_write_set_format_zip(book->zip);
    archive_write_set_options(book->zip, "zip:!zip64,zip:compression-level=3");
    archive_write_open_filename(book->zip, file->temporary);
    fputs(
        "<Properties xmlns='" SCHEMAS
        "officeDocument/2006/extended-properties'><Application>playfarm</Application></Properties>",
        start_part(book, OWN_PART));
    write_index(book, sheets);
    return book;
}

FILE *pf_xlsx_start_sheet(PfXlsx *book, int n_rows, int n_columns, int first_width)
{
    g_autofree char *name = g_strdup_printf("xl/worksheets/sheet%d.xml", ++book->n_sheets);
    FILE *out = start_part(book, name);
    fputs("<worksheet" MAIN "><sheetViews><sheetView workbookViewId='0'>", out);
    if (n_rows > 0)
        fprintf(out,
                "<pane xSplit='%d' ySplit='%d' topLeftCell='%c%d' activePane='bottomRight' "
                "state='frozen'/>",
                n_columns, n_rows, 'A' + n_columns, n_rows + 1);
    fprintf(out,
            "</sheetView></sheetViews><cols><col min='1' max='1' width='%d' customWidth='1'/>"
            "<col min='2' max='%d' width='14' customWidth='1'/></cols><sheetData>\n",
            first_width, MAX_COLUMNS);
    return out;
}

void pf_xlsx_end_sheet(PfXlsx *book, const char *after_rows)
{
    fprintf(book->stream, "</sheetData>%s</worksheet>", after_rows);
}

bool pf_xlsx_finish(PfXlsx *book, GError **error)
{
    if (fflush(book->stream) != 0 || ferror(book->stream) ||
        archive_write_close(book->zip) != ARCHIVE_OK)
        return pf_fail(error, "%s: cannot write: %s", book->file->path,
                       archive_error_string(book->zip));
    return pf_atomic_file_commit(book->file, error);
}

void pf_xlsx_free(PfXlsx *book)
{
    fclose(book->stream);
    archive_write_free(book->zip);
    pf_atomic_file_free(book->file);
    g_free(book);
}
