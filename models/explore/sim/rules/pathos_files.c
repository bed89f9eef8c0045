#include "models/explore/sim/rules/pathos_files.h"

#include "common/base/suggest.h"
#include "common/input/sheet.h"
#include "models/explore/sim/rules/families.h"

#include <jansson.h>
#include <string.h>

/** Sets @input to NULL if the job names no such file. */
static bool open_named(PfSetup *setup, const char *path, const char *help, const PfInput **input,
                       GError **error)
{
    const PfAssignment given = pf_setup_read_text(
        setup, &(PfParameterSpec){.path = path, .kind = PF_KIND__PATH, .help = help});
    if (given.text[0] == '\0')
        return true;
    *input = pf_inputs_open(pf_setup_inputs(setup), given.place, given.text, error);
    return *input != NULL;
}

typedef struct {
    int first, last;
} TypeSpan;

/** The first PathOS had one column for all tiers of health, and one for all enemies. */
static bool find_types(const char *name, const GPtrArray *type_names, PfPlace place, TypeSpan *span,
                       GError **error)
{
    g_autoptr(GPtrArray) tokens = g_ptr_array_new_with_free_func(g_free);
    for (PfExploreBaseType type = 0; type < PF_TYPE_DOOR; type++) {
        const char *aliases = pf_builtin_types[type].level.aliases;
        g_ptr_array_add(tokens, g_strndup(aliases, strcspn(aliases, " ")));
    }
    const int type = MAX(pf_family_index(tokens, name), pf_family_index(type_names, name));
    if (type >= 0)
        *span = (TypeSpan){type, type};
    else if (g_ascii_strcasecmp(name, "ET_RESOURCE_PRESERVATION") == 0)
        *span = (TypeSpan){PF_TYPE_HEALTH_LOW, PF_TYPE_HEALTH_HIGH};
    else if (g_ascii_strcasecmp(name, "ET_HAZARD_ENEMY") == 0)
        *span = (TypeSpan){PF_TYPE_ENEMY_LOW, PF_TYPE_BOSS};
    else
        return pf_refuse_unknown(error, place, "entity type", name, pf_name_list(tokens));
    return true;
}

static bool read_weights_row(const PfSheet *sheet, size_t row, PfExploreMotive motive,
                             const GPtrArray *type_names, PfExploreWeights *weights, GError **error)
{
    for (size_t column = 1; column < pf_sheet_columns(sheet); column++) {
        TypeSpan span = {0};
        double weight = 0;
        if (!find_types(pf_sheet_name(sheet, column), type_names, pf_sheet_header_place(sheet),
                        &span, error))
            return false;
        if (pf_sheet_text(sheet, row, column)[0] == '\0')
            continue;
        if (!pf_sheet_number(sheet, row, column, &weight, error))
            return false;
        if (fabs(weight) > 100)
            return pf_refuse(error, pf_sheet_place(sheet, row),
                             "column '%s': a weight must be from -100 to 100",
                             pf_sheet_name(sheet, column));
        for (int type = span.first; type <= span.last; type++)
            weights[type][motive] = weight;
    }
    return true;
}

bool pf_read_pathos_weights(PfSetup *setup, const GPtrArray *type_names, PfExploreWeights *weights,
                            GError **error)
{
    const PfInput *input = NULL;
    if (!open_named(setup, "weights_file", "A table of motive weights, as PathOS exports it",
                    &input, error))
        return false;
    if (input == NULL)
        return true;
    g_autoptr(PfSheet) sheet = pf_sheet_parse_matrix(input->bytes, input->path, error);
    if (sheet == NULL)
        return false;
    if (pf_sheet_rows(sheet) == 0 || pf_sheet_columns(sheet) < 2)
        return pf_refuse(error, pf_sheet_header_place(sheet),
                         "no weights here; give a column per entity type and a row per motive");

    const char *motives[PF_N_MOTIVES + 1] = {0};
    memcpy(motives, pf_motive_names, PF_N_MOTIVES * sizeof *motives);
    bool is_read[PF_N_MOTIVES] = {0};
    for (size_t row = 0; row < pf_sheet_rows(sheet); row++) {
        const char *name = pf_sheet_text(sheet, row, 0);
        const int motive = pf_name_index(name, motives);
        if (motive < 0)
            return pf_refuse_unknown(error, pf_sheet_place(sheet, row), "motive", name, motives);
        if (is_read[motive])
            return pf_refuse(error, pf_sheet_place(sheet, row), "a second row for %s", name);
        is_read[motive] = true;
        if (!read_weights_row(sheet, row, (PfExploreMotive)motive, type_names, weights, error))
            return false;
    }
    return true;
}

/** PathOS stores single precision, so 0.1 arrives as 0.10000000149011612. */
static double without_residue(double number)
{
    return round(number * 1e7) / 1e7;
}

static bool read_range(json_t *object, PfExploreMotive motive, PfPlace place,
                       PfExploreRange *ranges, GError **error)
{
    PfExploreRange range;
    if (json_unpack(object, "{s:F, s:F}", "min", &range.low, "max", &range.high) != 0 ||
        !(range.low >= 0 && range.low <= range.high && range.high <= 1))
        return pf_refuse(error, place,
                         "the range of %s needs a min and a max, in order within 0..1",
                         pf_motive_names[motive]);
    ranges[motive] = (PfExploreRange){without_residue(range.low), without_residue(range.high)};
    return true;
}

static bool read_motive(json_t *entry, PfPlace place, PfExploreRange *ranges, GError **error)
{
    static const json_int_t CODES[PF_N_MOTIVES] = {0, 10, 15, 20, 25, 30, 35};
    const json_t *code = json_object_get(entry, "heuristic");
    for (PfExploreMotive motive = 0; motive < PF_N_MOTIVES; motive++)
        if (json_is_integer(code) && json_integer_value(code) == CODES[motive])
            return read_range(json_object_get(entry, "range"), motive, place, ranges, error);
    return pf_refuse(error, place, "each \"heuristic\" must be 0, 10, 15, 20, 25, 30 or 35");
}

static bool read_profile(json_t *object, PfPlace place, PfExploreProfiles *profiles, GError **error)
{
    const char *name = json_string_value(json_object_get(object, "name"));
    const json_t *entries = json_object_get(object, "heuristicRanges");
    if (name == NULL || name[0] == '\0' || !json_is_array(entries))
        return pf_refuse(error, place, "a profile needs a \"name\" and \"heuristicRanges\"");
    if (profiles->names->len >= PF_MAX_PROFILES)
        return pf_refuse(error, place, "there can be at most %d profiles", PF_MAX_PROFILES);

    PfExploreRange ranges[PF_N_DRAWN];
    for (PfExploreMotive motive = 0; motive < PF_N_DRAWN; motive++)
        ranges[motive] = PF_RANGE_UNSET;
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (!read_motive(json_array_get(entries, i), place, ranges, error))
            return false;
    if (!read_range(json_object_get(object, "expRange"), PF_EXPERIENCE, place, ranges, error))
        return false;
    for (PfExploreMotive motive = 0; motive < PF_N_MOTIVES; motive++)
        if (isnan(ranges[motive].low))
            return pf_refuse(error, place, "profile '%s' has no range for %s", name,
                             pf_motive_names[motive]);
    pf_profiles_put(profiles, name, ranges);
    return true;
}

/* One object follows another. PathOS gives each a line; an editor may have spread them out. */
static bool read_profiles(const char *text, size_t length, PfPlace place,
                          PfExploreProfiles *profiles, GError **error)
{
    for (size_t at = 0, used = 0; at < length; at++) {
        if (at >= used && !g_ascii_isspace(text[at])) {
            json_error_t fault;
            json_auto_t *object = json_loadb(
                text + at, length - at, JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &fault);
            if (object == NULL)
                return pf_refuse(
                    error, pf_place(place.file, place.line + (uint32_t)MAX(fault.line, 1) - 1),
                    "not a PathOS profile: %s", fault.text);
            if (!read_profile(object, place, profiles, error))
                return false;
            used = at + (size_t)fault.position;
        }
        place.line += text[at] == '\n';
    }
    return true;
}

bool pf_read_pathos_profiles(PfSetup *setup, PfExploreProfiles *profiles, GError **error)
{
    const PfInput *input = NULL;
    if (!open_named(setup, "profiles_file", "More profiles, in a .profiles file of PathOS", &input,
                    error))
        return false;
    if (input == NULL)
        return true;
    size_t length = 0;
    const char *text = pf_file_text(input->bytes, input->path, &length, error);
    if (text != NULL && memchr(text, '{', length) == NULL)
        return pf_refuse(error, pf_place(input->path, 0),
                         "no profile here; PathOS writes one JSON object per line");
    return text != NULL && read_profiles(text, length, pf_place(input->path, 1), profiles, error);
}
