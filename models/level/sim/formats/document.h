/* Editors' files as JSON trees. Tiled's XML is read into the shape that its JSON has. */
#pragma once

#include "common/input/inputs.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/** Returns an object. Reading XML fetches nothing, and refuses files that declare entities. */
json_t *pf_document_parse(const PfInput *file, GError **error);

/** Returns @fallback if @key is absent, and NAN if it holds no number. Text may hold one. */
double pf_member_number(const json_t *object, const char *key, double fallback);

/** Returns "" unless @key holds text. */
const char *pf_member_text(const json_t *object, const char *key);

/** Returns a scalar as text, and a list of them as "a, b"; anything else gives "". */
char *pf_value_text(const json_t *value);

/** @file with the line of @object, if it came from XML. */
PfPlace pf_element_place(const json_t *object, PfPlace file);
