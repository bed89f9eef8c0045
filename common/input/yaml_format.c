#include "common/input/yaml.h"

#include <yaml.h>

static int append_text(void *text, unsigned char *bytes, size_t size)
{
    g_string_append_len(text, (const char *)bytes, (gssize)size);
    return 1;
}

static int add_scalar(yaml_document_t *document, const char *text, bool is_quoted)
{
    const bool looks_null = g_str_equal(text, "~") || g_str_equal(text, "null");
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return yaml_document_add_scalar(document, NULL, (const yaml_char_t *)valid, -1,
                                    looks_null || is_quoted ? YAML_SINGLE_QUOTED_SCALAR_STYLE
                                                            : YAML_ANY_SCALAR_STYLE);
}

static int add_node(yaml_document_t *document, const PfNode *node)
{
    if (node->kind == PF_NODE_SCALAR)
        return add_scalar(document, node->text, node->is_quoted);

    const int id = node->kind == PF_NODE_LIST
                       ? yaml_document_add_sequence(document, NULL, YAML_FLOW_SEQUENCE_STYLE)
                       : yaml_document_add_mapping(document, NULL, YAML_ANY_MAPPING_STYLE);
    for (size_t i = 0; i < node->n_children; i++) {
        const PfNode *child = node->children[i];
        const int value = add_node(document, child);
        if (node->kind == PF_NODE_LIST)
            yaml_document_append_sequence_item(document, id, value);
        else
            yaml_document_append_mapping_pair(
                document, id, add_scalar(document, child->key, pf_text_needs_quotes(child->key)),
                value);
    }
    return id;
}

char *pf_yaml_format(const PfNode *root)
{
    yaml_document_t document;
    yaml_document_initialize(&document, NULL, NULL, NULL, 1, 1);
    add_node(&document, root);

    GString *text = g_string_new(NULL);
    yaml_emitter_t emitter;
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output(&emitter, append_text, text);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);
    yaml_emitter_dump(&emitter, &document);
    yaml_emitter_close(&emitter);
    yaml_emitter_delete(&emitter);
    return g_string_free(text, FALSE);
}
