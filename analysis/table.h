/* Text in aligned columns, for the terminal. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct PfTable PfTable;

/** @alignment has a letter for each column: 'l' or 'r'. */
PfTable *pf_table_new(const char *alignment);

/** Fills the next cell, row by row. Long text is cut, and control characters are dropped. */
void pf_table_add(PfTable *table, const char *text);

/** Like pf_table_add, and frees @text. */
void pf_table_take(PfTable *table, char *text);

void pf_table_print(FILE *out, const PfTable *table);

void pf_table_free(PfTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfTable, pf_table_free)

/** Prints a paragraph, wrapped between words to fit the terminal; nothing if it is empty. */
void pf_say(FILE *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/** The width of the terminal, or a fixed one when @out goes elsewhere. */
size_t pf_terminal_width(FILE *out);
