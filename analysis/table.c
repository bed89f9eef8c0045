#include "analysis/table.h"

#include "analysis/phrase.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { WIDEST_CELL = 100, PLAIN_WIDTH = 100, NARROWEST_TERMINAL = 60 };

struct PfTable {
    const char *alignment;
    GPtrArray *cells;
};

PfTable *pf_table_new(const char *alignment)
{
    PfTable *table = g_new(PfTable, 1);
    *table = (PfTable){alignment, g_ptr_array_new_with_free_func(g_free)};
    return table;
}

void pf_table_add(PfTable *table, const char *text)
{
    g_ptr_array_add(table->cells, pf_phrase_line(text, WIDEST_CELL));
}

void pf_table_take(PfTable *table, char *text)
{
    pf_table_add(table, text);
    g_free(text);
}

void pf_table_print(FILE *out, const PfTable *table)
{
    const size_t n_columns = strlen(table->alignment);
    g_autofree size_t *widths = g_new0(size_t, n_columns);
    for (size_t i = 0; i < table->cells->len; i++)
        widths[i % n_columns] = MAX(widths[i % n_columns], pf_phrase_width(table->cells->pdata[i]));

    g_autoptr(GString) line = g_string_new("");
    for (size_t i = 0; i < table->cells->len; i++) {
        const char *cell = table->cells->pdata[i];
        const size_t column = i % n_columns;
        const int padding = (int)(widths[column] - pf_phrase_width(cell));
        const int before = table->alignment[column] == 'r' ? padding : 0;
        g_string_append_printf(line, "  %*s%s%*s", before, "", cell, padding - before, "");
        if (column + 1 == n_columns) {
            fprintf(out, "%s\n", g_strchomp(line->str));
            g_string_truncate(line, 0);
        }
    }
}

void pf_table_free(PfTable *table)
{
    g_ptr_array_unref(table->cells);
    g_free(table);
}

void pf_say(FILE *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const size_t width = pf_terminal_width(out);
    g_autofree char *line = pf_phrase_line(text, SIZE_MAX);
    g_auto(GStrv) words = g_strsplit(g_strstrip(line), " ", -1);
    size_t used = 0;
    for (char **word = words; *word != NULL; word++) {
        const size_t length = pf_phrase_width(*word);
        if (used > 0) {
            const bool fits = used + 1 + length <= width;
            fputc(fits ? ' ' : '\n', out);
            used = fits ? used + 1 : 0;
        }
        fputs(*word, out);
        used += length;
    }
    if (used > 0)
        fputc('\n', out);
}

size_t pf_terminal_width(FILE *out)
{
    struct winsize size = {0};
    if (ioctl(fileno(out), TIOCGWINSZ, &size) != 0 || size.ws_col == 0)
        return PLAIN_WIDTH;
    return MAX(size.ws_col, NARROWEST_TERMINAL);
}
