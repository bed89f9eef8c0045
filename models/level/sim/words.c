#include "models/level/sim/words.h"

#include "common/base/suggest.h"

#include <string.h>

static const char *skip_marks(const char *text, const char *end)
{
    while (text < end && strchr(" _-./", *text) != NULL)
        text++;
    return text;
}

static bool spans_equal(const char *first, size_t length, const char *second)
{
    const char *first_end = first + length;
    const char *second_end = second + strlen(second);
    for (;; first++, second++) {
        first = skip_marks(first, first_end);
        second = skip_marks(second, second_end);
        if (first == first_end || second == second_end)
            return first == first_end && second == second_end;
        if (g_ascii_tolower(*first) != g_ascii_tolower(*second))
            return false;
    }
}

bool pf_words_equal(const char *first, const char *second)
{
    return first != NULL && second != NULL && spans_equal(first, strlen(first), second);
}

bool pf_words_contain(const char *words, const char *word)
{
    while (words != NULL && word != NULL && *words != '\0') {
        const size_t length = strcspn(words, " ");
        if (length > 0 && spans_equal(words, length, word))
            return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

char *pf_words_fold(const char *word)
{
    GString *folded = g_string_new(NULL);
    const char *end = word + strlen(word);
    for (word = skip_marks(word, end); word < end; word = skip_marks(word + 1, end))
        g_string_append_c(folded, g_ascii_tolower(*word));
    return g_string_free(folded, false);
}

char *pf_words_misspelt(const char *words, const char *word)
{
    g_autofree char *given = pf_words_fold(word);
    const size_t length = strlen(given);
    if (length < 3 || g_ascii_isdigit(given[length - 1]) || pf_words_contain(words, word))
        return NULL;
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    for (char **known = list; *known != NULL; known++) {
        g_autofree char *right = pf_words_fold(*known);
        const size_t slips = strlen(right) >= 9 ? 2 : strlen(right) >= 4;
        if (*right == *given && pf_edit_distance(given, right) <= slips)
            return g_strdup(*known);
    }
    return NULL;
}

char **pf_words_split(const char *list)
{
    char **items = g_strsplit(list, ",", -1);
    size_t kept = 0;
    for (size_t i = 0; items[i] != NULL; i++) {
        if (*g_strstrip(items[i]) == '\0')
            g_free(items[i]);
        else
            items[kept++] = items[i];
    }
    items[kept] = NULL;
    return items;
}

void pf_words_append(GString *list, const char *format, ...)
{
    if (list->len > 0)
        g_string_append(list, ", ");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(list, format, arguments);
    va_end(arguments);
}

bool pf_words_flag(const char *text, bool *flag)
{
    *flag = *text != '-' && pf_words_contain("true yes y on 1 x", text);
    return *flag || pf_words_contain("false no n off 0", text);
}
