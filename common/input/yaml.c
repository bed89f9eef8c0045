#include "common/input/yaml.h"

#include "common/base/suggest.h"
#include "common/input/inputs.h"

#include <yaml.h>

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event; /* The one being looked at. */
    bool tight;         /* It is digits that follow a number and a bare comma, as in "0,5". */
    const char *path;   /* Interned. */
    const char *text;
    size_t length;
    GHashTable *anchors; /* Name to a copy of the finished node, so no node can hold itself. */
    size_t n_nodes, n_copied_bytes;
    GError **error;
} Reader;

static PfNode *read_node(Reader *reader, int depth);

static PfPlace here(const Reader *reader)
{
    return (PfPlace){reader->path, (uint32_t)reader->event.start_mark.line + 1};
}

static const char *scalar_text(const Reader *reader)
{
    return (const char *)reader->event.data.scalar.value;
}

static bool is_plain(const Reader *reader)
{
    return reader->event.type == YAML_SCALAR_EVENT &&
           reader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
}

static bool is_made_of(const Reader *reader, const char *letters)
{
    return is_plain(reader) && reader->event.data.scalar.length > 0 &&
           strspn(scalar_text(reader), letters) == reader->event.data.scalar.length;
}

/* Names a cause that is hard to see, if the line @number has one. */
static bool check_line(const Reader *reader, size_t number, GError **error)
{
    static const char *const suspects[][2] = {
        {"^```", "remove the lines of ```, which belong to Markdown"},
        {"^ *\t", "this line is indented with a tab; use spaces"},
        {"^[^#]*(^|[ :-])\xC2\xA0", "this line has a no-break space; type a plain one"},
        {"^ *[\\w.]+:[^\\s]", "put a space after the colon"},
    };
    const char *start = reader->text, *end = start + reader->length;
    for (size_t i = 0; i < number && start < end; start++)
        i += *start == '\n';
    const char *stop = memchr(start, '\n', (size_t)(end - start)) ?: end;
    g_autofree char *line = g_strndup(start, (size_t)(stop - start));
    for (size_t i = 0; i < G_N_ELEMENTS(suspects); i++)
        if (g_regex_match_simple(suspects[i][0], line, G_REGEX_RAW, 0))
            return pf_refuse(error, pf_place(reader->path, (uint32_t)number + 1),
                             "invalid YAML: %s", suspects[i][1]);
    return true;
}

/* Counts from 0. A forbidden character is reported by its offset alone. */
static size_t problem_line(const Reader *reader)
{
    size_t line = reader->parser.problem_mark.line;
    for (size_t i = 0; i < MIN(reader->parser.problem_offset, reader->length); i++)
        line += reader->text[i] == '\n';
    return line;
}

static bool refuse_syntax(const Reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    const size_t line = problem_line(reader);
    const PfPlace place = {reader->path, (uint32_t)line + 1};
    /* The parser often stumbles a line after the fault. */
    if (!check_line(reader, line, reader->error) ||
        (line > 0 && !check_line(reader, line - 1, reader->error)))
        return false;
    if (parser->context == NULL)
        return pf_refuse(reader->error, place, "invalid YAML: %s", parser->problem);
    return pf_refuse(reader->error, place,
                     "invalid YAML: %s, %s from line %zu; check brackets and quotes, and indent "
                     "with spaces",
                     parser->problem, parser->context, parser->context_mark.line + 1);
}

static bool advance(Reader *reader)
{
    const bool after_number = is_made_of(reader, "+-0123456789");
    const size_t previous_end = reader->event.end_mark.index;
    yaml_event_delete(&reader->event);
    if (!yaml_parser_parse(&reader->parser, &reader->event))
        return refuse_syntax(reader);
    reader->tight = after_number && is_made_of(reader, "0123456789") &&
                    reader->event.start_mark.index == previous_end + 1;
    return true;
}

static bool refuse_comma(const Reader *reader, PfPlace place)
{
    return pf_refuse(reader->error, place,
                     "a comma inside brackets separates values, so '0,5' is 0 and 5; write "
                     "decimals with a point, and put a space after every comma");
}

static bool read_items(Reader *reader, PfNode *list, int depth)
{
    size_t n_tight = 0;
    bool was_tight = false, tight_twice = false;
    while (advance(reader)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT) {
            const bool mixed = n_tight > 0 && n_tight + 1 < list->n_children && !tight_twice;
            return !mixed || refuse_comma(reader, list->place);
        }
        n_tight += reader->tight;
        tight_twice |= was_tight && reader->tight;
        was_tight = reader->tight;
        PfNode *item = read_node(reader, depth + 1);
        if (item == NULL)
            return false;
        pf_node_append(list, item);
    }
    return false;
}

static PfNode *read_entry(Reader *reader, int depth)
{
    const PfPlace place = here(reader);
    if (reader->event.type != YAML_SCALAR_EVENT) {
        pf_refuse(reader->error, place, "a key must be plain text");
        return NULL;
    }
    const bool tight = reader->tight;
    g_autofree char *key = g_strdup(scalar_text(reader));
    g_autoptr(PfNode) entry = advance(reader) ? read_node(reader, depth + 1) : NULL;
    if (entry == NULL || (tight && g_strcmp0(entry->text, "") == 0 && !refuse_comma(reader, place)))
        return NULL;
    entry->key = g_steal_pointer(&key);
    entry->column = entry->place.line == place.line ? entry->column : 0;
    entry->place = place;
    return g_steal_pointer(&entry);
}

/* Adds the entries of @source, a map or a list of maps, that @map does not have yet. */
static bool merge(PfNode *map, GHashTable *by_key, const PfNode *source, GError **error)
{
    if (source->kind == PF_NODE_SCALAR)
        return pf_node_expect(source, PF_NODE_MAP, error);
    for (size_t i = 0; i < source->n_children; i++) {
        const PfNode *child = source->children[i];
        if (source->kind == PF_NODE_LIST) {
            if (!merge(map, by_key, child, error))
                return false;
        } else if (!g_hash_table_contains(by_key, child->key)) {
            PfNode *copy = pf_node_append(map, pf_node_copy(child));
            g_hash_table_insert(by_key, copy->key, copy);
        }
    }
    return true;
}

static bool read_entries(Reader *reader, PfNode *map, int depth)
{
    g_autoptr(PfNode) merges = pf_node_new(PF_NODE_LIST, map->place, NULL, NULL);
    g_autoptr(GHashTable) by_key = pf_name_table_new();
    while (advance(reader)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT)
            return merge(map, by_key, merges, reader->error);
        PfNode *entry = read_entry(reader, depth);
        if (entry == NULL)
            return false;
        pf_node_append(g_str_equal(entry->key, "<<") ? merges : map, entry);
        const PfNode *first = g_hash_table_lookup(by_key, entry->key);
        if (first != NULL)
            return pf_refuse(reader->error, entry->place,
                             "duplicate key '%s', first given on line %u; keep one of them",
                             entry->key, first->place.line);
        g_hash_table_insert(by_key, entry->key, entry);
    }
    return false;
}

static bool count_node(Reader *reader, int depth)
{
    if (depth > PF_YAML_MAX_DEPTH)
        return pf_refuse(reader->error, here(reader), "nested more than %d levels deep",
                         PF_YAML_MAX_DEPTH);
    if (++reader->n_nodes > PF_YAML_MAX_NODES)
        return pf_refuse(reader->error, here(reader),
                         "more than %d values; put long lists in a CSV table", PF_YAML_MAX_NODES);
    return true;
}

/* Anchors and aliases are copies, so a small file could otherwise fill the memory. */
static bool count_copy(Reader *reader, const PfNode *node, int depth)
{
    reader->n_copied_bytes += strlen(node->key ?: "") + strlen(node->text ?: "");
    if (reader->n_copied_bytes > PF_YAML_MAX_COPIED_BYTES)
        return pf_refuse(reader->error, here(reader),
                         "anchors and aliases repeat over %d MiB of text",
                         PF_YAML_MAX_COPIED_BYTES >> 20);
    for (size_t i = 0; i < node->n_children; i++)
        if (!count_node(reader, depth + 1) || !count_copy(reader, node->children[i], depth + 1))
            return false;
    return true;
}

static PfNode *read_alias(Reader *reader, int depth)
{
    const char *name = (const char *)reader->event.data.alias.anchor;
    const PfNode *target = g_hash_table_lookup(reader->anchors, name);
    if (target == NULL) {
        pf_refuse(reader->error, here(reader),
                  "'*%s' refers to no finished anchor; quote text that starts with '*'", name);
        return NULL;
    }
    return count_copy(reader, target, depth) ? pf_node_copy(target) : NULL;
}

static PfNode *read_scalar(const Reader *reader)
{
    const char *text = scalar_text(reader);
    if (strlen(text) != reader->event.data.scalar.length) {
        pf_refuse(reader->error, here(reader), "text cannot hold a NUL character");
        return NULL;
    }
    const bool null = is_plain(reader) && (g_str_equal(text, "~") || g_str_equal(text, "null"));
    PfNode *node = pf_node_new(PF_NODE_SCALAR, here(reader), NULL, null ? "" : text);
    if (reader->event.start_mark.line == reader->event.end_mark.line)
        node->column = (uint32_t)reader->event.start_mark.column + (is_plain(reader) ? 1 : 2);
    node->is_quoted = !is_plain(reader) && pf_text_needs_quotes(text);
    return node;
}

static PfNode *read_collection(Reader *reader, int depth)
{
    const bool is_map = reader->event.type == YAML_MAPPING_START_EVENT;
    g_autoptr(PfNode) node =
        pf_node_new(is_map ? PF_NODE_MAP : PF_NODE_LIST, here(reader), NULL, NULL);
    const bool read = is_map ? read_entries(reader, node, depth) : read_items(reader, node, depth);
    return read ? g_steal_pointer(&node) : NULL;
}

static PfNode *read_node(Reader *reader, int depth)
{
    if (!count_node(reader, depth))
        return NULL;
    if (reader->event.type == YAML_ALIAS_EVENT)
        return read_alias(reader, depth);

    /* Every kind of event that starts a node keeps its anchor in this first member. */
    g_autofree char *anchor = g_strdup((const char *)reader->event.data.scalar.anchor);
    g_autoptr(PfNode) node = reader->event.type == YAML_SCALAR_EVENT
                                 ? read_scalar(reader)
                                 : read_collection(reader, depth);
    if (node == NULL || anchor == NULL)
        return g_steal_pointer(&node);
    if (!count_copy(reader, node, depth))
        return NULL;
    g_hash_table_insert(reader->anchors, g_steal_pointer(&anchor), pf_node_copy(node));
    return g_steal_pointer(&node);
}

/* Moves past the end of one document, or the start of the stream, to the next root or the end. */
static bool seek_root(Reader *reader)
{
    do {
        if (!advance(reader))
            return false;
    } while (reader->event.type == YAML_STREAM_START_EVENT ||
             reader->event.type == YAML_DOCUMENT_START_EVENT ||
             reader->event.type == YAML_DOCUMENT_END_EVENT ||
             (is_plain(reader) && reader->event.data.scalar.length == 0));
    return true;
}

static PfNode *read_document(Reader *reader)
{
    if (!seek_root(reader))
        return NULL;
    if (reader->event.type == YAML_STREAM_END_EVENT) {
        pf_refuse(reader->error, pf_place(reader->path, 0), "the file is empty");
        return NULL;
    }
    g_autoptr(PfNode) root = read_node(reader, 0);
    if (root == NULL || !seek_root(reader))
        return NULL;
    if (reader->event.type != YAML_STREAM_END_EVENT) {
        pf_refuse(reader->error, here(reader), "a second YAML document; remove the '---' above");
        return NULL;
    }
    return g_steal_pointer(&root);
}

PfNode *pf_yaml_parse(GBytes *bytes, const char *path, GError **error)
{
    size_t length;
    const char *text = pf_file_text(bytes, path, &length, error);
    if (text == NULL)
        return NULL;

    g_autoptr(GHashTable) anchors =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)pf_node_free);
    Reader reader = {.path = g_intern_string(path),
                     .text = text,
                     .length = length,
                     .anchors = anchors,
                     .error = error};
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, length);
    PfNode *root = read_document(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return root;
}
