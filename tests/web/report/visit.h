/* What the report's tests share: a small level, and ways around the page. */
#pragma once

#include "tests/support/browser.h"

#define MARKUP "</script><b>"

/** Plays two profiles in a hall, into hall.h5. Its boss is named MARKUP, and a landmark "=1+1". */
void play_hall(void);

/** Opens a page, and waits until it is ready. */
void visit(const char *address);

void open_tab(const char *name);
void press_button(const char *name);

/** Writes @text in the note that is being edited, and saves it. */
void write_note(const char *text);

/** Points at @at, and returns the tooltip once it holds @part. */
const char *tooltip_at(Pixel at, const char *part);

/** Value @index of a dataset, counted over all cells. */
double stored(const char *path, const char *name, size_t index);

/** Expects the number after @before in @text to be @value, as far as its digits go. */
void assert_shown(const char *text, const char *before, double value);
