#include "analysis/findings/findings.h"

#include "analysis/json.h"
#include "analysis/phrase.h"

#include <math.h>
#include <string.h>

static void append_word(GString *command, const char *word)
{
    g_autofree char *quoted = pf_phrase_word(word);
    g_string_append_printf(command, " %s", quoted);
}

/** A label is easier to read, but only a position is sure to mean one case and nothing else. */
static char *condition(const PfResultColumn *axis, size_t index)
{
    PfNumberText buffer, other;
    const char *text = pf_result_column_text(axis, index, &buffer);
    bool is_clear = g_regex_match_simple("^[\\w.+-]+( [\\w.+-]+)*\\z", text, G_REGEX_RAW, 0);
    for (size_t i = 0; is_clear && i < axis->length; i++)
        is_clear = i == index || g_ascii_strcasecmp(pf_result_column_text(axis, i, &other), text);
    return is_clear ? g_strdup_printf("%s=%s", axis->name, text)
                    : g_strdup_printf("%s=#%zu", axis->name, index);
}

char *pf_finding_replay(const PfFinding *finding, const PfResult *result)
{
    if (finding->run < 0)
        return NULL;
    size_t indices[PF_RESULT_MAX_RANK];
    pf_result_locate(result, finding->cell, indices);
    GString *command = g_string_new("playfarm replay");
    g_autofree char *path = g_utf8_make_valid(result->path, -1);
    append_word(command, path);
    for (size_t i = 0; i < result->n_axes; i++) {
        g_autofree char *text = condition(result->axes[i], indices[i]);
        g_string_append(command, " --cell");
        append_word(command, text);
    }
    g_string_append_printf(command, " --run %" G_GINT64_FORMAT, finding->run);
    return g_string_free(command, FALSE);
}

static json_t *cell_json(size_t cell, const PfResult *result)
{
    size_t indices[PF_RESULT_MAX_RANK];
    pf_result_locate(result, cell, indices);
    json_t *axes = json_object();
    for (size_t i = 0; i < result->n_axes; i++)
        json_object_set_new(axes, result->axes[i]->name,
                            pf_json_entry(result->axes[i], indices[i]));
    return json_pack("{so so}", "index", pf_json_count(cell), "axes", axes);
}

static json_t *place_json(PfFindingPlace place)
{
    if (isnan(place.radius))
        return json_null();
    return json_pack("{so so so}", "x", pf_json_number(place.x), "y", pf_json_number(place.y),
                     "radius", pf_json_number(place.radius));
}

static json_t *entities_json(const GArray *entities)
{
    json_t *list = json_array();
    for (guint i = 0; i < entities->len; i++) {
        const PfFindingEntity *entity = &g_array_index(entities, PfFindingEntity, i);
        json_array_append_new(list,
                              json_pack("{so so so so}", "name", pf_json_text(entity->name), "type",
                                        pf_json_text(entity->type), "x", pf_json_number(entity->x),
                                        "y", pf_json_number(entity->y)));
    }
    return list;
}

static json_t *figures_json(const GArray *figures)
{
    json_t *list = json_array();
    for (guint i = 0; i < figures->len; i++) {
        const PfEvidence *figure = &g_array_index(figures, PfEvidence, i);
        json_array_append_new(list, json_pack("{ss so so so}", "name", figure->name, "value",
                                              pf_json_number(figure->value), "ci95",
                                              pf_json_number(figure->ci95), "units",
                                              pf_json_text(figure->units)));
    }
    return list;
}

static json_t *cells_json(const PfFinding *finding)
{
    json_t *cells = json_array();
    for (guint i = 0; i < finding->cells->len; i++)
        json_array_append_new(cells, pf_json_count(g_array_index(finding->cells, size_t, i)));
    if (finding->cells->len == 0)
        json_array_append_new(cells, pf_json_count(finding->cell));
    return cells;
}

static json_t *finding_json(const PfFinding *finding, const PfResult *result)
{
    json_t *affected = json_array();
    for (guint i = 0; i < finding->affected->len; i++)
        json_array_append_new(affected, pf_json_text(finding->affected->pdata[i]));
    g_autofree char *replay = pf_finding_replay(finding, result);
    json_t *object = json_object();
    json_object_set_new(object, "kind", json_string(finding->kind));
    json_object_set_new(object, "severity", json_string(pf_severity_names[finding->severity]));
    json_object_set_new(object, "sentence", pf_json_text(finding->sentence));
    json_object_set_new(object, "cause", pf_json_text(finding->cause));
    json_object_set_new(object, "place", place_json(finding->place));
    json_object_set_new(object, "entities", entities_json(finding->entities));
    json_object_set_new(object, "cell", cell_json(finding->cell, result));
    json_object_set_new(object, "cells", cells_json(finding));
    json_object_set_new(object, "figures", figures_json(finding->figures));
    json_object_set_new(object, "affected", affected);
    json_object_set_new(object, "run", replay != NULL ? json_integer(finding->run) : json_null());
    json_object_set_new(object, "replay", pf_json_text(replay));
    return object;
}

json_t *pf_findings_json(const PfFindings *findings, const PfResult *result)
{
    json_t *list = json_array();
    for (guint i = 0; i < findings->list->len; i++)
        json_array_append_new(list, finding_json(findings->list->pdata[i], result));
    return list;
}
