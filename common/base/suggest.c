#include "common/base/suggest.h"

enum { LONGEST_COMPARED = 127, MOST_LISTED = 12 };

int pf_name_index(const char *name, const char *const *known)
{
    for (int i = 0; known[i] != NULL; i++)
        if (g_ascii_strcasecmp(name, known[i]) == 0)
            return i;
    return -1;
}

static bool same_letter(char a, char b)
{
    return g_ascii_tolower(a) == g_ascii_tolower(b);
}

size_t pf_edit_distance(const char *a, const char *b)
{
    const size_t a_length = strnlen(a, LONGEST_COMPARED), b_length = strnlen(b, LONGEST_COMPARED);
    size_t rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] = MIN(above[j], row[j - 1]) + 1;
            row[j] = MIN(row[j], above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                row[j] = MIN(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

static bool is_tail_of_path(const char *name, const char *path)
{
    const size_t length = strlen(name), whole = strlen(path);
    return whole > length && path[whole - length - 1] == '.' &&
           g_ascii_strcasecmp(path + whole - length, name) == 0;
}

static const char *closest(const char *name, const char *const *known)
{
    const char *best = NULL;
    size_t to_beat = MIN(strlen(name) / 3, 4) + 2;
    for (; *known != NULL; known++) {
        const size_t distance = is_tail_of_path(name, *known) ? 1 : pf_edit_distance(name, *known);
        if (distance < to_beat) {
            best = *known;
            to_beat = distance;
        }
    }
    return best;
}

bool pf_refuse_unknown(GError **error, PfPlace place, const char *what, const char *name,
                       const char *const *known)
{
    const char *guess = closest(name, known);
    if (guess != NULL)
        return pf_refuse(error, place, "unknown %s '%s'; did you mean '%s'?", what, name, guess);

    g_autoptr(GString) list = g_string_new(known[0] == NULL ? "there are none" : "choose from ");
    size_t count = 0;
    for (; known[count] != NULL; count++)
        if (count < MOST_LISTED)
            g_string_append_printf(list, "%s%s", count > 0 ? ", " : "", known[count]);
    if (count > MOST_LISTED)
        g_string_append_printf(list, " and %zu more", count - MOST_LISTED);
    return pf_refuse(error, place, "unknown %s '%s'; %s", what, name, list->str);
}

static guint hash_name(gconstpointer name)
{
    guint hash = 5381;
    for (const char *letter = name; *letter != '\0'; letter++)
        hash = hash * 33 + (guchar)g_ascii_tolower(*letter);
    return hash;
}

static gboolean same_name(gconstpointer a, gconstpointer b)
{
    return g_ascii_strcasecmp(a, b) == 0;
}

GHashTable *pf_name_table_new(void)
{
    return g_hash_table_new(hash_name, same_name);
}

const char *const *pf_name_list(GPtrArray *names)
{
    g_ptr_array_add(names, NULL);
    names->len--;
    return (const char *const *)names->pdata;
}
