/* YAML text to a tree of nodes, and back. */
#pragma once

#include "common/input/node.h"

enum { PF_YAML_MAX_DEPTH = 32, PF_YAML_MAX_NODES = 2000000, PF_YAML_MAX_COPIED_BYTES = 16 << 20 };

/** Expands aliases and `<<` merges, and refuses duplicate keys. @path is for messages. */
PfNode *pf_yaml_parse(GBytes *bytes, const char *path, GError **error);

char *pf_yaml_format(const PfNode *root);
