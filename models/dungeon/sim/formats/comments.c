#include "models/dungeon/sim/formats/comments.h"

#include "common/input/yaml.h"

typedef struct {
    char **lines;
    guint n_lines;
    char **paths; /* Of the first value that starts on each line, or NULL. */
} Text;

static void clear_text(Text *text)
{
    for (guint i = 0; i < text->n_lines; i++)
        g_free(text->paths[i]);
    g_free(text->paths);
    g_strfreev(text->lines);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Text, clear_text)

/* A room goes by its name, and any other item by all that it says. */
static char *path_of(const char *parent, const PfNode *node)
{
    const PfNode *name = node->kind == PF_NODE_MAP ? pf_node_get(node, "name") : NULL;
    g_autofree char *content = node->key == NULL && name == NULL ? pf_yaml_format(node) : NULL;
    return g_strjoin("/", parent, node->key ?: name != NULL ? name->text : content, NULL);
}

static void note_paths(Text *text, const char *parent, const PfNode *node)
{
    for (size_t i = 0; i < node->n_children; i++) {
        const PfNode *child = node->children[i];
        g_autofree char *path = path_of(parent, child);
        const guint line = child->place.line - 1;
        if (line < text->n_lines && text->paths[line] == NULL)
            text->paths[line] = g_strdup(path);
        note_paths(text, path, child);
    }
}

static Text split(const char *yaml)
{
    Text text = {.lines = g_strsplit(yaml, "\n", -1)};
    text.n_lines = g_strv_length(text.lines);
    text.paths = g_new0(char *, text.n_lines + 1);
    g_autoptr(GBytes) bytes = g_bytes_new_static(yaml, strlen(yaml));
    g_autoptr(PfNode) root = pf_yaml_parse(bytes, "", NULL);
    if (root != NULL)
        note_paths(&text, "", root);
    return text;
}

static const char *comment_in(const char *line)
{
    char quote = '\0';
    for (const char *at = line; *at != '\0'; at++) {
        const bool starts_word = at == line || strchr(" \t[{,", at[-1]) != NULL;
        if (quote == '"' && *at == '\\' && at[1] != '\0')
            at++;
        else if (quote != '\0' ? *at == quote : starts_word && strchr("\"'", *at) != NULL)
            quote = (char)(quote != '\0' ? '\0' : *at);
        else if (quote == '\0' && *at == '#' && (at == line || g_ascii_isspace(at[-1])))
            return at;
    }
    return NULL;
}

typedef struct {
    const char *path, *text;
    bool is_beside; /* On the line of its value, rather than above it. */
} Comment;

/* In a block of tiles, # is a wall. */
static GArray *comments_of(const Text *text)
{
    GArray *comments = g_array_new(FALSE, FALSE, sizeof(Comment));
    size_t block_indent = SIZE_MAX;
    guint n_placed = 0;
    for (guint i = 0; i < text->n_lines; i++) {
        const char *line = g_strchomp(text->lines[i]), *comment = comment_in(line);
        const size_t indent = strspn(line, " ");
        if (*line == '\0' || (block_indent != SIZE_MAX && indent > block_indent))
            continue;
        const bool opens_block =
            g_regex_match_simple("^[^#]*: +[|>][-+\\d]*( +#.*)?$", line, G_REGEX_RAW, 0);
        block_indent = opens_block ? strspn(line, " -") : SIZE_MAX;
        if (comment != NULL)
            g_array_append_vals(comments, &(Comment){NULL, comment, comment > line + indent}, 1);
        for (; text->paths[i] != NULL && n_placed < comments->len; n_placed++)
            g_array_index(comments, Comment, n_placed).path = text->paths[i];
    }
    return comments;
}

static void append_line(GString *out, const char *line, const GArray *comments, guint first)
{
    const char *path = first < comments->len ? g_array_index(comments, Comment, first).path : NULL;
    const char *beside = NULL;
    for (guint i = first; i < comments->len; i++) {
        Comment *comment = &g_array_index(comments, Comment, i);
        if (comment->path != path)
            break;
        if (comment->is_beside && beside == NULL)
            beside = comment->text;
        else
            g_string_append_printf(out, "%*s%s\n", (int)strspn(line, " "), "", comment->text);
        comment->text = NULL;
    }
    g_string_append_printf(out, "%s%s%s\n", line, beside != NULL ? "  " : "", beside ?: "");
}

char *pf_carry_comments(const char *old, const char *fresh)
{
    g_auto(Text) before = split(old), after = split(fresh);
    g_autoptr(GArray) comments = comments_of(&before);
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = comments->len; i-- > 0;)
        g_hash_table_insert(firsts, (char *)g_array_index(comments, Comment, i).path ?: "",
                            GUINT_TO_POINTER(i + 1));
    GString *out = g_string_new(NULL);
    for (guint i = comments->len > 0 && *fresh == '#'; i + 1 < after.n_lines; i++) {
        const char *path = after.paths[i] ?: "-";
        append_line(out, after.lines[i], comments,
                    GPOINTER_TO_UINT(g_hash_table_lookup(firsts, path)) - 1);
        g_hash_table_remove(firsts, path);
    }
    for (guint i = 0; i < comments->len; i++)
        if (g_array_index(comments, Comment, i).text != NULL)
            g_string_append_printf(out, "%s\n", g_array_index(comments, Comment, i).text);
    return g_string_free(out, FALSE);
}
