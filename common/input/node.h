/* A YAML document as a tree whose nodes remember where they were written. */
#pragma once

#include "common/base/error.h"

typedef enum { PF_NODE_SCALAR, PF_NODE_LIST, PF_NODE_MAP } PfNodeKind;

typedef struct PfNode PfNode;
struct PfNode {
    PfNodeKind kind;
    PfPlace place;   /* Of the key, for an entry of a map. */
    char *key;       /* NULL unless the parent is a map. */
    char *text;      /* NULL unless a scalar; "" when nothing was written. */
    uint32_t column; /* Of that text, from 1, if it stands as it is on the line of place; or 0. */
    bool is_quoted;  /* The text was in quotes, and would otherwise read as a number or a flag. */
    PfNode **children;
    size_t n_children;
};

/** @key and @text are copied, and may be NULL. */
PfNode *pf_node_new(PfNodeKind kind, PfPlace place, const char *key, const char *text);
PfNode *pf_node_copy(const PfNode *node);

/** Takes @child, and returns it. */
PfNode *pf_node_append(PfNode *parent, PfNode *child);

/** Like pf_node_append, but takes the position of an entry with the same key. */
PfNode *pf_node_put(PfNode *map, PfNode *child);

/** Removes and frees the entry under @key, in any letter case, if there is one. */
void pf_node_remove(PfNode *map, const char *key);

void pf_node_free(PfNode *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfNode, pf_node_free)

/** Finds @key in any letter case. Returns NULL if it is absent, or @map is NULL or no map. */
const PfNode *pf_node_get(const PfNode *map, const char *key);

/** Like pf_node_get, but a missing key is an error. */
const PfNode *pf_node_require(const PfNode *map, const char *key, GError **error);

bool pf_node_expect(const PfNode *node, PfNodeKind kind, GError **error);

/** Expects a map that has no key outside the NULL-terminated @known. */
bool pf_node_check_keys(const PfNode *map, const char *const *known, GError **error);

/** A lone scalar counts as a list of one, and NULL as a list of none. */
size_t pf_node_count(const PfNode *list);
const PfNode *pf_node_item(const PfNode *list, size_t index);

/* These leave @value as it is when @node is NULL, which suits optional keys. */
bool pf_node_number(const PfNode *node, double min, double max, double *value, GError **error);
bool pf_node_integer(const PfNode *node, int64_t min, int64_t max, int64_t *value, GError **error);
bool pf_node_flag(const PfNode *node, bool *value, GError **error);

/** Reads a number, a list of numbers or {from, to, step} as a non-empty array of doubles. */
GArray *pf_node_numbers(const PfNode *node, GError **error);

/** Reads a number as a person types it, with a decimal point or a comma. @what is for messages. */
bool pf_text_number(const char *text, const char *what, PfPlace place, double *value,
                    GError **error);

/** Whether YAML might take @text, without quotes, for something other than text. */
bool pf_text_needs_quotes(const char *text);

/** Reads true, yes, on or 1, or their opposites, in any letter case. */
bool pf_text_flag(const char *text, const char *what, PfPlace place, bool *value, GError **error);
