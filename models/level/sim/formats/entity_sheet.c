#include "models/level/sim/formats/formats.h"

#include "common/base/number.h"
#include "common/input/sheet.h"
#include "models/level/sim/words.h"

#include <math.h>

typedef enum { NAME, TYPE, X, Y, Z, FLOOR, WIDTH, HEIGHT, N_FIELDS } Field;
static const char *const FIELDS[N_FIELDS] = {"name", "type",  "x",     "y",
                                             "z",    "floor", "width", "height"};

typedef struct {
    PfMap *map;
    const PfLevel *level;
    const PfSheet *sheet;
    int columns[N_FIELDS]; /* -1 for those that are absent. */
} Reader;

static const char *text_of(const Reader *reader, size_t row, Field field)
{
    const int column = reader->columns[field];
    return column < 0 ? "" : pf_sheet_text(reader->sheet, row, (size_t)column);
}

static bool read_number(const Reader *reader, size_t row, Field field, double *value,
                        GError **error)
{
    return *text_of(reader, row, field) == '\0' ||
           pf_sheet_number(reader->sheet, row, (size_t)reader->columns[field], value, error);
}

static bool is_field(const Reader *reader, size_t column)
{
    for (Field field = 0; field < N_FIELDS; field++)
        if (reader->columns[field] == (int)column)
            return true;
    return false;
}

static bool read_properties(const Reader *reader, size_t row, PfProperties *properties,
                            GError **error)
{
    g_autoptr(GArray) list = g_array_new(false, false, sizeof(PfLevelProperty));
    for (size_t column = 0; column < pf_sheet_columns(reader->sheet); column++) {
        if (is_field(reader, column))
            continue;
        const char *name = pf_sheet_name(reader->sheet, column);
        const char *text = pf_sheet_text(reader->sheet, row, column);
        double number;
        const bool is_number =
            !pf_words_contain("patrol to to_floor", name) &&
            (pf_number_parse(text, &number) || pf_number_parse_comma(text, &number));
        if (is_number && !pf_sheet_number(reader->sheet, row, column, &number, error))
            return false;
        pf_map_add_property(reader->map, list, name,
                            is_number ? pf_number_text(number).text : text);
    }
    return pf_map_keep_properties(reader->map, list, properties, error);
}

static bool read_row(const Reader *reader, size_t row, GError **error)
{
    PfMapObject object = {.name = pf_map_text(reader->map, text_of(reader, row, NAME)),
                          .type = pf_map_text(reader->map, text_of(reader, row, TYPE)),
                          .place = pf_sheet_place(reader->sheet, row)};
    const PfLevel *level = reader->level;
    for (Field field = TYPE; field <= (level->up == PF_UP_NONE ? Y : X); field++)
        if (*text_of(reader, row, field) == '\0')
            return pf_refuse(error, object.place, "%s is empty", FIELDS[field]);
    PfPosition typed = {NAN, NAN, NAN, text_of(reader, row, FLOOR)};
    double width = 0, height = 0;
    if (!read_number(reader, row, X, &typed.x, error) ||
        !read_number(reader, row, Y, &typed.y, error) ||
        !read_number(reader, row, Z, &typed.z, error) ||
        !read_number(reader, row, WIDTH, &width, error) ||
        !read_number(reader, row, HEIGHT, &height, error) ||
        !read_properties(reader, row, &object.properties, error))
        return false;
    if (width < 0 || height < 0 || (width > 0) != (height > 0))
        return pf_refuse(error, object.place, "an area needs a width and a height above 0");
    if (!pf_level_locate(level, pf_level_typed(level, typed), object.place, &object.at, error))
        return false;
    const PfLevelPoint at = object.at;
    if (level->up != PF_UP_NONE) {
        width /= level->tile_size;
        height /= level->tile_size;
    }
    object.has_area = width > 0;
    object.area =
        (PfLevelBox){at.x - width / 2, at.y - height / 2, at.x + width / 2, at.y + height / 2};
    return pf_map_add_object(reader->map, NULL, &object, error);
}

bool pf_read_entity_sheet(PfMap *map, const PfLevel *level, PfInputs *inputs, PfAssignment setting,
                          GError **error)
{
    if (!pf_is_given(setting))
        return true;
    const PfInput *file = pf_inputs_open(inputs, setting.place, setting.text, error);
    g_autoptr(PfSheet) sheet = file != NULL ? pf_sheet_parse(file->bytes, file->path, error) : NULL;
    if (sheet == NULL)
        return false;

    Reader reader = {.map = map, .level = level, .sheet = sheet};
    for (Field field = 0; field < N_FIELDS; field++) {
        reader.columns[field] = -1;
        for (size_t column = 0; column < pf_sheet_columns(sheet); column++)
            if (pf_words_equal(pf_sheet_name(sheet, column), FIELDS[field]))
                reader.columns[field] = (int)column;
        if (field == Z && level->up == PF_UP_NONE)
            reader.columns[Z] = -1;
        if (reader.columns[field] < 0 && field >= TYPE &&
            field <= (level->up == PF_UP_NONE ? Y : X))
            return pf_refuse(error, pf_sheet_header_place(sheet),
                             "there is no column '%s'; the header is name,type,x,y,always_known",
                             FIELDS[field]);
    }
    for (size_t row = 0; row < pf_sheet_rows(sheet); row++)
        if (!read_row(&reader, row, error))
            return false;
    return true;
}
