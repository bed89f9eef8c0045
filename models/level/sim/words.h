/* Names as editors and people spell them: "PlayerStart", "player_start" or "Player Start". */
#pragma once

#include <glib.h>
#include <stdbool.h>

/** Compares, passing over letter case, blanks and any of _ - . /. NULL equals nothing.
 */
bool pf_words_equal(const char *first, const char *second);

/** Whether @word equals, in that sense, one of those that blanks separate in @words. */
bool pf_words_contain(const char *words, const char *word);

/**
 * Returns the one of @words that @word is a slip of the pen for, or NULL. It is none if it is one
 * of them, is short, starts with another letter or only adds a digit.
 */
char *pf_words_misspelt(const char *words, const char *word);

/** Returns the one spelling that all equal words share. */
char *pf_words_fold(const char *word);

/** Returns the trimmed, non-empty items of a list such as "a, b". */
char **pf_words_split(const char *list);

/** Adds an item to a list such as "a, b". */
void pf_words_append(GString *list, const char *format, ...) G_GNUC_PRINTF(2, 3);

/** Reads true, yes, on or 1, and their opposites. */
bool pf_words_flag(const char *text, bool *flag);
