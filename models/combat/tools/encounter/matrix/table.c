#include "models/combat/tools/encounter/matrix/table.h"

#include "models/combat/tools/encounter/thesis/matrix_file.h"

#include <math.h>

/** What a column holds, if not the parameter of that index. */
enum { PASSED_OVER = -1, NAME = -2, DIFFICULTY = -3, MUST_BE_ZERO = -4 };

/** The game writes seven digits, so a wipe may come back as 3.000001. */
static const double ROUNDING = 1e-4;

typedef struct {
    PfEncounterMatrixSource *source;
    const PfSheet *sheet;
    PfEncounterTableUse use;
    int meanings[PF_SHEET_MAX_COLUMNS];
} Reader;

static bool starts_with(const char *name, const char *prefix)
{
    return g_ascii_strncasecmp(name, prefix, strlen(prefix)) == 0;
}

static bool find_meaning(const Reader *reader, const char *name, int *meaning, GError **error)
{
    if (name == NULL)
        *meaning = MUST_BE_ZERO;
    else if (g_ascii_strcasecmp(name, "observed.difficulty") == 0)
        *meaning = DIFFICULTY;
    else if (g_ascii_strcasecmp(name, "name") == 0)
        *meaning = NAME;
    else if (*name == '\0' || starts_with(name, "note.") || starts_with(name, "observed."))
        *meaning = PASSED_OVER;
    else
        return (*meaning = pf_source_parameter(reader->source, name,
                                               pf_sheet_header_place(reader->sheet), error)) >= 0;
    return true;
}

static bool read_header(Reader *reader, GError **error)
{
    const PfSheet *sheet = reader->sheet;
    const bool is_thesis = pf_is_thesis_sheet(sheet);
    bool has_difficulty = false;
    for (size_t c = 0; c < pf_sheet_columns(sheet); c++) {
        const char *name = is_thesis ? pf_thesis_field_path(c) : pf_sheet_name(sheet, c);
        if (!find_meaning(reader, name, &reader->meanings[c], error))
            return false;
        const bool is_label = is_thesis ? c == 0 : reader->meanings[c] == NAME;
        if (is_label && !pf_sheet_check_no_totals(sheet, c, error))
            return false;
        has_difficulty |= reader->meanings[c] == DIFFICULTY;
    }
    if (pf_sheet_rows(sheet) == 0)
        return pf_refuse(error, pf_sheet_header_place(sheet), "there are no rows below the header");
    return has_difficulty || reader->use == PF_TABLE_OF_QUESTIONS ||
           pf_refuse(error, pf_sheet_header_place(sheet),
                     "add a column 'observed.difficulty', with how hard each fight was");
}

static bool read_parameter(const Reader *reader, size_t row, size_t column, double *values,
                           GError **error)
{
    const int index = reader->meanings[column];
    const PfParameter *parameter = reader->source->scenario->description->parameters[index];
    const PfPlace place = pf_sheet_place(reader->sheet, row);
    const char *text = pf_sheet_text(reader->sheet, row, column);
    const bool is_number =
        parameter->kind == PF_KIND__NUMBER || parameter->kind == PF_KIND__INTEGER;
    double value;
    if (is_number ? !pf_sheet_number(reader->sheet, row, column, &value, error) ||
                        !pf_parameter_check(parameter, value, place, error)
                  : !pf_parameter_parse(parameter, text, place, &value, error))
        return false;
    values[index] = value;
    const bool is_record_of_player =
        index == reader->source->player && reader->use == PF_TABLE_OF_RESULTS;
    return is_record_of_player || pf_source_check(reader->source, index, value, place, error);
}

static bool check_last(const Reader *reader, const PfEncounterFights *fights, PfPlace place,
                       GError **error)
{
    const uint32_t heroes = pf_fight_party_size(fights, fights->length - 1);
    const double difficulty = pf_fight_facts(fights, fights->length - 1)->difficulty;
    if (heroes == 0)
        return pf_refuse(error, place, "the party is empty; set some heroes.NAME.in_party to true");
    if (reader->use == PF_TABLE_OF_QUESTIONS)
        return true;
    if (isnan(difficulty))
        return pf_refuse(error, place, "this fight has no difficulty");
    return (difficulty >= -ROUNDING && difficulty <= heroes + ROUNDING) ||
           pf_refuse(error, place,
                     "a difficulty of %g is not within 0 to %u, the size of the party", difficulty,
                     heroes);
}

static bool read_row(const Reader *reader, size_t row, double *values, PfEncounterFights *fights,
                     GError **error)
{
    const PfSheet *sheet = reader->sheet;
    const PfPlace place = pf_sheet_place(sheet, row);
    double difficulty = NAN;
    for (size_t c = 0; c < pf_sheet_columns(sheet); c++) {
        const int meaning = reader->meanings[c];
        const char *text = pf_sheet_text(sheet, row, c);
        if (meaning == NAME)
            g_ptr_array_add(fights->names, g_strdup(text));
        if (*text == '\0' && c < PF_THESIS_FIELDS && pf_is_thesis_sheet(sheet) && meaning >= 0)
            return pf_refuse(error, place, "'%s' is missing", pf_sheet_name(sheet, c));
        if (*text == '\0')
            continue;
        if (meaning == MUST_BE_ZERO && text[strspn(text, "0.,")] != '\0')
            return pf_refuse(error, place, "'%s' must be 0, as the game has no such monster",
                             pf_sheet_name(sheet, c));
        if ((meaning == DIFFICULTY && !pf_sheet_number(sheet, row, c, &difficulty, error)) ||
            (meaning >= 0 && !read_parameter(reader, row, c, values, error)))
            return false;
    }
    pf_fights_add(fights, reader->source, values, difficulty, place.line);
    return check_last(reader, fights, place, error);
}

PfEncounterFights *pf_fights_of_sheet(PfEncounterMatrixSource *source, const PfSheet *sheet,
                                      const double *values, PfEncounterTableUse use, GError **error)
{
    Reader reader = {.source = source, .sheet = sheet, .use = use};
    if (!read_header(&reader, error))
        return NULL;
    g_autoptr(PfEncounterFights) fights = pf_fights_new(source);
    g_autofree double *own = g_new(double, source->n_parameters);
    for (size_t row = 0; row < pf_sheet_rows(sheet); row++) {
        memcpy(own, values, source->n_parameters * sizeof *own);
        if (!read_row(&reader, row, own, fights, error))
            return NULL;
    }
    return g_steal_pointer(&fights);
}

PfEncounterFights *pf_fights_read(PfEncounterMatrixSource *source, const char *path,
                                  PfEncounterTableUse use, GError **error)
{
    g_autoptr(GBytes) bytes = pf_file_read(path, PF_NOWHERE, error);
    g_autoptr(PfSheet) sheet = bytes != NULL ? pf_sheet_parse(bytes, path, error) : NULL;
    return sheet != NULL ? pf_fights_of_sheet(source, sheet, source->values, use, error) : NULL;
}
