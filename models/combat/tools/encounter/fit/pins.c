/* The override table: a row for each group whose difficulty a designer has decided. */
#include "models/combat/tools/encounter/fit/outline.h"

#include "common/base/suggest.h"

#include <math.h>

/** The names that columns may have: these, and then one for each type. */
enum { DIFFICULTY, MIN_STRENGTH, MAX_STRENGTH, NAME, FIRST_TYPE, PASSED_OVER = -1 };

static bool read_header(const PfEncounterModel *model, const PfSheet *sheet, int *meanings,
                        GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    static const char *const fixed[] = {"difficulty", "min_strength", "max_strength", "name"};
    for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++)
        g_strv_builder_add(builder, fixed[i]);
    for (uint32_t type = 0; type < model->shape.n_types; type++) {
        g_autofree char *path =
            g_strconcat("enemies.", pf_encounter_name(model, PF_ENCOUNTER_TYPES, type), NULL);
        g_strv_builder_add(builder, path);
    }
    g_auto(GStrv) known = g_strv_builder_end(builder);
    const PfPlace place = pf_sheet_header_place(sheet);
    for (size_t c = 0; c < pf_sheet_columns(sheet); c++) {
        const char *name = pf_sheet_name(sheet, c);
        const bool is_note = *name == '\0' || g_ascii_strncasecmp(name, "note.", 5) == 0;
        meanings[c] = pf_name_index(name, (const char **)known);
        if (meanings[c] == PASSED_OVER && !is_note)
            return pf_refuse_unknown(error, place, "column", name, (const char **)known);
        if (meanings[c] == NAME && !pf_sheet_check_no_totals(sheet, c, error))
            return false;
    }
    return pf_sheet_rows(sheet) <= PF_MODEL_MAX_PINS ||
           pf_refuse(error, place, "an override table has at most %d rows", PF_MODEL_MAX_PINS);
}

static bool read_pin(PfEncounterModel *model, const PfSheet *sheet, const int *meanings, size_t row,
                     GError **error)
{
    const PfPlace place = pf_sheet_place(sheet, row);
    uint16_t *group = model->pinned_groups + row * model->shape.n_types;
    double own[NAME] = {NAN, 0, INFINITY};
    for (size_t c = 0; c < pf_sheet_columns(sheet); c++) {
        double number;
        if (meanings[c] == PASSED_OVER || meanings[c] == NAME || !*pf_sheet_text(sheet, row, c))
            continue;
        if (!pf_sheet_number(sheet, row, c, &number, error))
            return false;
        if (meanings[c] < NAME)
            own[meanings[c]] = number;
        else if (number >= 0 && number <= UINT16_MAX && number == floor(number))
            group[meanings[c] - FIRST_TYPE] = (uint16_t)number;
        else
            return pf_refuse(error, place, "'%s' must be a count, not %g", pf_sheet_name(sheet, c),
                             number);
    }
    if (!(own[DIFFICULTY] >= 0 && own[DIFFICULTY] <= model->shape.n_heroes))
        return pf_refuse(error, place, "this row needs a 'difficulty' from 0 to %u",
                         model->shape.n_heroes);
    if (own[MIN_STRENGTH] > own[MAX_STRENGTH])
        return pf_refuse(error, place, "'min_strength' is above 'max_strength'");
    model->pins[row] = (PfEncounterPin){(float)own[DIFFICULTY], (float)own[MIN_STRENGTH],
                                        (float)own[MAX_STRENGTH]};
    return pf_group_size(group, model->shape.n_types) > 0 ||
           pf_refuse(error, place, "this row has no monsters; count them in columns enemies.TYPE");
}

PfEncounterModel *pf_model_with_pins(const PfEncounterModel *model, const char *path,
                                     GError **error)
{
    g_autoptr(GBytes) bytes = pf_file_read(path, PF_NOWHERE, error);
    g_autoptr(PfSheet) sheet = bytes != NULL ? pf_sheet_parse(bytes, path, error) : NULL;
    int meanings[PF_SHEET_MAX_COLUMNS] = {0};
    if (sheet == NULL || !read_header(model, sheet, meanings, error))
        return NULL;
    PfEncounterModelShape shape = model->shape;
    shape.n_pins = (uint32_t)pf_sheet_rows(sheet);
    g_autoptr(PfEncounterModel) pinned = pf_model_new(shape);
    if (pinned == NULL) {
        pf_fail(error, "out of memory");
        return NULL;
    }
    memcpy(pinned->header, model->header, (size_t)((char *)model->pins - (char *)model->header));
    memcpy(pinned->names, model->names, shape.name_bytes);
    for (size_t row = 0; row < shape.n_pins; row++)
        if (!read_pin(pinned, sheet, meanings, row, error))
            return NULL;
    pf_model_seal(pinned);
    return g_steal_pointer(&pinned);
}
