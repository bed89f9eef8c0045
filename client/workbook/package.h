/* The XML parts inside an .xlsx file, which is a zip archive. */
#pragma once

#include "common/base/error.h"

#include <libxml/tree.h>

typedef struct {
    GBytes *bytes;
    const char *path; /* For messages. */
} PfPackage;

typedef bool (*PfElementVisitor)(void *data, const xmlNode *element, GError **error);

/** Streams the @part, and visits each element of the NULL-terminated @names with its content. */
bool pf_package_visit(const PfPackage *package, const char *part, const char *const *names,
                      PfElementVisitor visit, void *data, GError **error);

/** From the id of each part that @part refers to, and from its type's last word, to its name. */
GHashTable *pf_package_relations(const PfPackage *package, const char *part, GError **error);

/* Names are local: spreadsheets differ in their namespaces. */
bool pf_element_is(const xmlNode *node, const char *name);
const xmlNode *pf_element_child(const xmlNode *element, const char *name);

/** "" if there is none. */
const char *pf_element_attribute(const xmlNode *element, const char *name);
