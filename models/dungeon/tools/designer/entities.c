#include "models/dungeon/tools/designer/entities.h"

#include "analysis/json.h"
#include "common/base/number.h"
#include "models/level/sim/floors.h"
#include "models/level/sim/words.h"
#include "models/level/tools/describe/summary.h"
#include "models/level/tools/level_json.h"

#include <math.h>

static const char OF_LINKS[] = "time one_way to to_x to_y to_z to_floor to_map dest_x dest_y "
                               "dest_z dest_map destination dest target";
static const char *const FIRST_COLUMNS[] = {"name", "type", "x", "y"};

/** A whole number in the file would stand for the centre of its cell. */
static double exact(double coordinate)
{
    return coordinate == floor(coordinate) ? coordinate + 0.001 : coordinate;
}

static json_t *row_at(const char *name, const char *type, PfLevelPoint at)
{
    return json_pack("{s:o,s:s,s:f,s:f}", "name", pf_json_text(name), "type", type, "x",
                     exact(at.x), "y", exact(at.y));
}

static void set_place(json_t *row, const char *prefix, const PfLevel *level, PfLevelPoint point)
{
    const PfPosition at = pf_level_position(level, point);
    const char *const names[] = {"x", "y", "z", "floor"};
    json_t *const values[] = {json_real(exact(at.x)), json_real(exact(at.y)), json_real(at.z),
                              level->up == PF_UP_NONE && at.floor != NULL ? pf_json_text(at.floor)
                                                                          : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *key = g_strconcat(prefix, names[i], NULL);
        if (values[i] != NULL)
            json_object_set_new(row, key, values[i]);
    }
}

/** Each link says itself where it leads, since the objects that it named may be no entities. */
static void add_destinations(json_t *rows, size_t first, const PfLevel *level)
{
    for (size_t i = 0; i < level->n_links; i++) {
        const PfLevelLink *link = &level->links[i];
        json_t *row = link->entity < 0 ? NULL : json_array_get(rows, first + (size_t)link->entity);
        if (row == NULL)
            continue;
        set_place(row, "to_", level, link->to);
        json_object_update_new(row, json_pack("{s:f,s:i}", "time", link->time, "one_way", 1));
    }
}

static json_t *patrol_json(const PfLevel *level, const PfLevelEntity *entity)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const bool starts_here =
        entity->patrol[0].x == entity->at.x && entity->patrol[0].y == entity->at.y;
    for (size_t i = starts_here; i < entity->n_patrol; i++) {
        const PfPosition at = pf_level_position(level, entity->patrol[i]);
        g_string_append_printf(text, "%s%s %s", text->len > 0 ? "; " : "",
                               pf_number_text(exact(at.x)).text, pf_number_text(exact(at.y)).text);
        if (level->up != PF_UP_NONE)
            g_string_append_printf(text, " %s", pf_number_text(at.z).text);
    }
    return json_string(text->str);
}

static json_t *entity_row(const PfLevel *level, const PfLevelEntity *entity)
{
    json_t *row = row_at(entity->name, entity->type, entity->at);
    for (size_t i = 0; i < entity->n_properties; i++)
        if (!pf_words_contain("name type x y z floor width height count patrol always_known",
                              entity->properties[i].name) &&
            !(entity->role == PF_ROLE_LINK &&
              pf_words_contain(OF_LINKS, entity->properties[i].name)))
            json_object_set_new(row, entity->properties[i].name,
                                pf_json_text(entity->properties[i].text));
    if (entity->always_known)
        json_object_set_new(row, "always_known", json_integer(1));
    if (entity->has_area) {
        json_object_set_new(row, "width", json_real(entity->area.right - entity->area.left));
        json_object_set_new(row, "height", json_real(entity->area.bottom - entity->area.top));
    }
    if (entity->n_patrol > 0)
        json_object_set_new(row, "patrol", patrol_json(level, entity));
    return row;
}

static json_t *table_of(const PfParsedLevel *parsed)
{
    const PfLevel *level = parsed->level;
    json_t *rows = json_array();
    if (level->has_start) {
        json_t *start = row_at("start", "start", level->start);
        if (!isnan(level->heading))
            json_object_set_new(start, "heading", json_real(level->heading));
        json_array_append_new(rows, start);
    }
    for (guint i = 0; !level->has_start && i < parsed->starts->len; i++)
        json_array_append_new(
            rows, row_at("start", "start", g_array_index(parsed->starts, PfStartCandidate, i).at));
    for (size_t i = 0; i < level->n_entities; i++)
        json_array_append_new(rows, entity_row(level, &level->entities[i]));
    add_destinations(rows, json_array_size(rows) - level->n_entities, level);
    return rows;
}

json_t *pf_design_types(void)
{
    const PfLevelRequest *request = pf_explore_request();
    json_t *types = json_pack("{s:s}", "start", "start");
    for (size_t i = 0; i < request->n_types; i++)
        json_object_set_new(types, request->types[i].name,
                            json_string(pf_page_role(request->types[i].role)));
    return types;
}

json_t *pf_design_level(json_t *params, PfInputs *inputs, PfLevel **shown, GError **error)
{
    g_autoptr(GArray) given = g_array_new(false, false, sizeof(PfAssignment));
    const char *path;
    json_t *value;
    json_object_foreach(params, path, value)
        g_array_append_vals(given, &(PfAssignment){path, json_string_value(value), PF_NOWHERE}, 1);
    g_autoptr(PfSetup) setup = pf_setup_new((PfAssignment *)given->data, given->len, inputs);
    g_autoptr(PfParsedLevel) parsed = pf_level_parse(setup, pf_explore_request(), error);
    if (parsed == NULL)
        return NULL;
    json_t *problems = json_array();
    for (guint i = 0; i < parsed->problems->len; i++)
        json_array_append_new(problems,
                              pf_json_text(((GError *)parsed->problems->pdata[i])->message));
    json_t *state =
        json_pack("{s:o,s:o,s:o,s:o}", "level", pf_page_level(parsed->level), "entities",
                  table_of(parsed), "types", pf_design_types(), "problems", problems);
    if (shown != NULL)
        *shown = g_steal_pointer(&parsed->level);
    return state;
}

json_t *pf_entity_table_placed(const PfLevel *level, const json_t *rows)
{
    json_t *placed = json_deep_copy(rows);
    for (size_t i = 0;
         (level->n_floors > 1 || level->up != PF_UP_NONE) && i < json_array_size(placed); i++) {
        json_t *row = json_array_get(placed, i);
        set_place(row, "", level,
                  (PfLevelPoint){json_number_value(json_object_get(row, "x")),
                                 json_number_value(json_object_get(row, "y"))});
    }
    return placed;
}

/** What a spreadsheet would take for a formula gets an apostrophe. */
static void append_cell(GString *csv, const char *text, bool is_first)
{
    double number;
    const bool is_formula =
        strspn(text + strspn(text, "'"), "=+-@") > 0 && !pf_number_parse(text, &number);
    const bool is_quoted = strpbrk(text, ",;|\t\"\r\n") != NULL;
    g_autoptr(GString) cell = g_string_new(text);
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(csv, "%s%s%s%s%s", is_first ? "" : ",", is_quoted ? "\"" : "",
                           is_formula ? "'" : "", cell->str, is_quoted ? "\"" : "");
}

static void append_row(GString *csv, json_t *columns, const json_t *row)
{
    const char *column;
    json_t *heading;
    bool is_first = true;
    json_object_foreach(columns, column, heading)
    {
        const json_t *value = json_object_get(row, column);
        const PfNumberText number = pf_number_text(json_number_value(value));
        append_cell(csv, json_is_number(value) ? number.text : json_string_value(value) ?: "",
                    is_first);
        is_first = false;
    }
    g_string_append_c(csv, '\n');
}

char *pf_entity_table_text(const json_t *rows)
{
    json_auto_t *columns = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(FIRST_COLUMNS); i++)
        json_object_set_new(columns, FIRST_COLUMNS[i], json_string(FIRST_COLUMNS[i]));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *column;
        json_t *value;
        json_object_foreach(json_array_get(rows, i), column,
                            value) if (json_object_size(columns) < PF_ENTITY_TABLE_MAX_COLUMNS + 1)
            json_object_set_new(columns, column, json_string(column));
    }
    if (json_object_size(columns) > PF_ENTITY_TABLE_MAX_COLUMNS)
        return NULL;
    GString *csv = g_string_new(NULL);
    append_row(csv, columns, columns);
    for (size_t i = 0; i < json_array_size(rows); i++)
        append_row(csv, columns, json_array_get(rows, i));
    return g_string_free(csv, false);
}
