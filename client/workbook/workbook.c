#include "client/workbook/workbook.h"

#include "client/workbook/cells.h"
#include "client/workbook/package.h"
#include "common/base/number.h"
#include "common/base/suggest.h"
#include "common/input/sheet.h"

#include <math.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Days from where a workbook's dates start to 1970; and to the year 10000. */
enum { DAYS_FROM_1900 = 25569, DAYS_FROM_1904 = 24107, LAST_DAY = 2900000, DAY_SECONDS = 86400 };

typedef struct {
    PfPackage package;
    GPtrArray *names, *ids; /* Of the sheets. */
    int n_visible, visible;
    int days_to_1970;
    bool is_uncalculated; /* A script wrote it, and may have given each formula the value 0. */
    GPtrArray *strings;
    GHashTable *date_formats; /* The ids of the user's own. */
    GByteArray *is_date;      /* By style. */

    PfWorksheet *sheet;
    const char *sheet_path;
    PfCellAddress next; /* For cells that do not say where they are. */
} Workbook;

static void clear_workbook(Workbook *book)
{
    g_ptr_array_unref(book->names);
    g_ptr_array_unref(book->ids);
    g_ptr_array_unref(book->strings);
    g_hash_table_unref(book->date_formats);
    g_byte_array_unref(book->is_date);
    pf_worksheet_free(book->sheet);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Workbook, clear_workbook)

static uint64_t whole(const char *text)
{
    return g_ascii_strtoull(text, NULL, 10);
}

static bool is_set(const xmlNode *element, const char *attribute)
{
    return g_strv_contains(NAMES("1", "true"), pf_element_attribute(element, attribute));
}

static bool list_sheet(void *data, const xmlNode *element, G_GNUC_UNUSED GError **error)
{
    Workbook *book = data;
    if (is_set(element, "date1904"))
        book->days_to_1970 = DAYS_FROM_1904;
    book->is_uncalculated |= is_set(element, "fullCalcOnLoad");
    if (!pf_element_is(element, "sheet"))
        return true;
    if (g_strv_contains(NAMES("", "visible"), pf_element_attribute(element, "state")) &&
        book->n_visible++ == 0)
        book->visible = (int)book->names->len;
    g_ptr_array_add(book->names, g_strdup(pf_element_attribute(element, "name")));
    g_ptr_array_add(book->ids, g_strdup(pf_element_attribute(element, "id")));
    return true;
}

/* Runs of rich text join up. Readings of Japanese names, in rPh, are no part of it. */
static void append_text(GString *text, const xmlNode *node)
{
    for (node = node != NULL ? node->children : NULL; node != NULL; node = node->next) {
        if (pf_element_is(node, "r") || pf_element_is(node, "t"))
            append_text(text, node);
        else if (node->type != XML_ELEMENT_NODE &&
                 (pf_element_is(node->parent, "t") || pf_element_is(node->parent, "v")))
            g_string_append(text, (const char *)node->content ?: "");
    }
}

static char *text_of(const xmlNode *node)
{
    GString *text = g_string_new(NULL);
    append_text(text, node);
    g_string_replace(text, "_x000D_", "", 0);
    return g_strstrip(g_string_free(text, FALSE));
}

static bool add_string(void *book, const xmlNode *element, G_GNUC_UNUSED GError **error)
{
    g_ptr_array_add(((Workbook *)book)->strings, text_of(element));
    return true;
}

static bool add_style(void *data, const xmlNode *element, G_GNUC_UNUSED GError **error)
{
    static const char *const SHOWS_DATE =
        "^(\"[^\"]*\"|\\[[^]]*]|[\\\\_*].|[^\"[\\\\_*dmyhs])*+[dmyhs]";
    Workbook *book = data;
    for (const xmlNode *each = element->children; each != NULL; each = each->next) {
        if (each->type != XML_ELEMENT_NODE)
            continue;
        const uint64_t id = whole(pf_element_attribute(each, "numFmtId"));
        if (pf_element_is(each, "numFmt") &&
            g_regex_match_simple(SHOWS_DATE, pf_element_attribute(each, "formatCode"),
                                 G_REGEX_CASELESS, 0))
            g_hash_table_add(book->date_formats, GSIZE_TO_POINTER(id));
        const guint8 is_date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) ||
                               (id >= 45 && id <= 47) || (id >= 50 && id <= 58) ||
                               g_hash_table_contains(book->date_formats, GSIZE_TO_POINTER(id));
        if (pf_element_is(each, "xf"))
            g_byte_array_append(book->is_date, &is_date, 1);
    }
    return true;
}

/* Reads "B7", and returns what follows it; or NULL. */
static const char *read_address(const char *text, PfCellAddress *at)
{
    uint64_t column = 0;
    for (; g_ascii_isalpha(*text) && column <= PF_WORKBOOK_MAX_COLUMNS; text++)
        column = column * 26 + (uint64_t)(g_ascii_toupper(*text) - 'A' + 1);
    char *end;
    const uint64_t row = g_ascii_strtoull(text, &end, 10);
    *at = (PfCellAddress){(uint32_t)row - 1, (uint32_t)column - 1};
    return row - 1 < PF_WORKBOOK_MAX_ROWS && column - 1 < PF_WORKBOOK_MAX_COLUMNS ? end : NULL;
}

static bool refuse_size(const Workbook *book, GError **error)
{
    return pf_refuse(error, pf_place(book->sheet_path, 0),
                     "a sheet may have up to %s cells, and 256 MiB of text",
                     pf_count_text(PF_WORKBOOK_MAX_CELLS).text);
}

/* A spreadsheet keeps 15 digits, so its 0.1 + 0.2 is 0.3. */
static char *number_text(const Workbook *book, const xmlNode *cell, double number)
{
    const uint64_t style = whole(pf_element_attribute(cell, "s"));
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (style >= book->is_date->len || !book->is_date->data[style] || number < 0 ||
        number > LAST_DAY)
        return g_strdup(g_ascii_formatd(digits, sizeof digits, "%.15g", number));
    const int64_t milliseconds = llround(number * DAY_SECONDS * 1000);
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(
        milliseconds / 1000 - (int64_t)book->days_to_1970 * DAY_SECONDS);
    g_autofree char *seconds = g_date_time_format(date, "%FT%T");
    return g_strdup_printf("%s.%03d", seconds, (int)(milliseconds % 1000));
}

static bool add_cell(Workbook *book, const xmlNode *cell, GError **error)
{
    PfCellAddress at = book->next;
    const char *address = pf_element_attribute(cell, "r"), *type = pf_element_attribute(cell, "t");
    if (*address != '\0' ? !read_address(address, &at)
                         : at.row >= PF_WORKBOOK_MAX_ROWS || at.column >= PF_WORKBOOK_MAX_COLUMNS)
        return pf_refuse(error, pf_place(book->sheet_path, 0), "a cell lies outside the sheet");
    book->next = (PfCellAddress){at.row, at.column + 1};
    g_autofree char *saved = text_of(pf_element_child(cell, "v") ?: pf_element_child(cell, "is"));
    const bool lacks_value = *saved == '\0' ? !g_str_equal(type, "str")
                                            : book->is_uncalculated && g_str_equal(saved, "0");
    if (lacks_value && pf_element_child(cell, "f") != NULL)
        return pf_refuse(error, pf_workbook_place(book->sheet_path, at.row + 1, at.column),
                         "this formula was saved without its value; open the workbook in a "
                         "spreadsheet, and save it again");
    if (*saved == '\0')
        return true;
    double number;
    const bool is_number = g_strv_contains(NAMES("", "n"), type) && pf_number_parse(saved, &number);
    g_autofree char *shown = is_number ? number_text(book, cell, number) : NULL;
    const char *text = shown ?: saved;
    if (g_str_equal(type, "b"))
        text = whole(saved) != 0 ? "true" : "false";
    if (g_str_equal(type, "s") && whole(saved) >= book->strings->len)
        return pf_refuse(error, pf_workbook_place(book->sheet_path, at.row + 1, at.column),
                         "its text is missing; the workbook is damaged");
    if (g_str_equal(type, "s"))
        text = book->strings->pdata[whole(saved)];
    return *text == '\0' || pf_worksheet_set(book->sheet, at, text, is_number) ||
           refuse_size(book, error);
}

static bool add_row_or_merge(void *data, const xmlNode *element, GError **error)
{
    Workbook *book = data;
    if (pf_element_is(element, "mergeCell")) {
        PfCellAddress first, last;
        const char *rest = read_address(pf_element_attribute(element, "ref"), &first);
        return rest == NULL || *rest != ':' || read_address(rest + 1, &last) == NULL ||
               pf_worksheet_merge(book->sheet, first, last) || refuse_size(book, error);
    }
    const uint64_t number = MIN(whole(pf_element_attribute(element, "r")), UINT32_MAX);
    book->next = (PfCellAddress){number > 0 ? (uint32_t)number - 1 : book->next.row, 0};
    for (const xmlNode *cell = element->children; cell != NULL; cell = cell->next)
        if (pf_element_is(cell, "c") && !add_cell(book, cell, error))
            return false;
    book->next.row++;
    return true;
}

static int choose_sheet(const Workbook *book, const char *name, GError **error)
{
    const PfPlace place = pf_place(book->package.path, 0);
    g_autofree const char **names = g_new0(const char *, book->names->len + 1);
    for (guint i = 0; i < book->names->len; i++)
        names[i] = book->names->pdata[i];
    const int index = name != NULL           ? pf_name_index(name, names)
                      : book->n_visible == 1 ? book->visible
                                             : -1;
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    if (index < 0 && name != NULL)
        pf_refuse_unknown(error, place, "sheet", name, names);
    else if (index < 0)
        pf_refuse(error, place, "name one of its sheets (%.200s), as in '%s#%s'", list, place.file,
                  names[0] ?: "Sheet1");
    return index;
}

static bool read_optional(Workbook *book, const char *part, const char *const *names,
                          PfElementVisitor visit, GError **error)
{
    return part == NULL || pf_package_visit(&book->package, part, names, visit, book, error);
}

static bool read_sheet(Workbook *book, const char *name, GError **error)
{
    const PfPackage *package = &book->package;
    g_autoptr(GHashTable) top = pf_package_relations(package, "", error);
    if (top == NULL)
        return false;
    const char *index = g_hash_table_lookup(top, "officeDocument") ?: "xl/workbook.xml";
    if (!pf_package_visit(package, index, NAMES("sheet", "workbookPr", "calcPr"), list_sheet, book,
                          error))
        return false;
    const int chosen = choose_sheet(book, name, error);
    g_autoptr(GHashTable) parts = chosen < 0 ? NULL : pf_package_relations(package, index, error);
    if (parts == NULL)
        return false;
    g_autofree char *path = g_strconcat(package->path, "#", book->names->pdata[chosen], NULL);
    book->sheet_path = g_intern_string(path);
    return read_optional(book, g_hash_table_lookup(parts, "sharedStrings"), NAMES("si"), add_string,
                         error) &&
           read_optional(book, g_hash_table_lookup(parts, "styles"), NAMES("numFmts", "cellXfs"),
                         add_style, error) &&
           pf_package_visit(package,
                            g_hash_table_lookup(parts, book->ids->pdata[chosen]) ?: "the sheet",
                            NAMES("row", "mergeCell"), add_row_or_merge, book, error);
}

GBytes *pf_workbook_read(GBytes *bytes, const char *path, const char *sheet, GError **error)
{
    g_auto(Workbook) book = {{bytes, path},
                             .names = g_ptr_array_new_with_free_func(g_free),
                             .ids = g_ptr_array_new_with_free_func(g_free),
                             .days_to_1970 = DAYS_FROM_1900,
                             .strings = g_ptr_array_new_with_free_func(g_free),
                             .date_formats = g_hash_table_new(NULL, NULL),
                             .is_date = g_byte_array_new(),
                             .sheet = pf_worksheet_new()};
    if (!read_sheet(&book, sheet, error))
        return NULL;
    GBytes *csv = pf_worksheet_csv(book.sheet);
    if (csv == NULL)
        refuse_size(&book, error);
    return csv;
}
