#include "tests/models/level/reading.h"

#include <string.h>

static const PfLevelType TYPES[] = {{"enemy", "foe ET_HAZARD_ENEMY", PF_ROLE_ENEMY},
                                    {"item", NULL, PF_ROLE_ITEM},
                                    {"goal", NULL, PF_ROLE_GOAL}};

static PfLevel *read_from(PfInputs *inputs, const char *file, const char *settings, GError **error)
{
    PfAssignment assignments[32] = {{"level.map", file, pf_place("job.yaml", 1)}};
    g_auto(GStrv) lines = g_strsplit(settings, "\n", -1);
    uint32_t count = 1;
    bool needs_start = false;
    for (char **line = lines; *line != NULL; line++) {
        const char *sign = strchr(*line, '=');
        needs_start |= sign == NULL;
        if (sign == NULL)
            continue;
        assignments[count] = (PfAssignment){text_of("level.%.*s", (int)(sign - *line), *line),
                                            sign + 1, pf_place("job.yaml", count + 1)};
        count++;
    }
    g_autoptr(PfSetup) setup = pf_setup_new(assignments, count, inputs);
    return pf_level_read(
        setup, &(PfLevelRequest){TYPES, G_N_ELEMENTS(TYPES), needs_start, "damage gives"}, error);
}

PfLevel *read_level(const char *file, const char *settings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PfInputs) recorded = pf_inputs_new_recording();
    PfLevel *level = read_from(recorded, file, settings, &error);
    cr_assert_not_null(level, "%s", error->message);

    g_autoptr(PfInputs) sealed = pf_inputs_new_sealed();
    g_autoptr(GPtrArray) files = pf_inputs_list(recorded);
    for (guint i = 0; i < files->len; i++) {
        const PfInput *input = files->pdata[i];
        pf_inputs_add(sealed, input->name, input->bytes);
    }
    g_autoptr(PfLevel) again = read_from(sealed, file, settings, &error);
    cr_assert_not_null(again, "%s", error->message);
    cr_assert(memcmp(again->tiles, level->tiles, (size_t)level->width * level->height) == 0);
    cr_assert_eq(again->n_entities, level->n_entities);
    return level;
}

const char *level_refusal(const char *file, const char *settings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PfInputs) inputs = pf_inputs_new_recording();
    g_autoptr(PfLevel) level = read_from(inputs, file, settings, &error);
    cr_assert_null(level, "%s was accepted with '%s'", file, settings);
    cr_assert_eq(error->code, PF_ERROR_INPUT);
    return text_of("%s", error->message);
}

const char *sketch(const char *file, const char *settings)
{
    g_autoptr(PfLevel) level = read_level(file, settings);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < (size_t)level->width * level->height; i++) {
        if (i > 0 && i % level->width == 0)
            g_string_append_c(text, '/');
        g_string_append_c(text, ".~?#,~?#"[level->tiles[i]]);
    }
    return text_of("%s", text->str);
}

const char *entities_of(const char *file, const char *settings)
{
    g_autoptr(PfLevel) level = read_level(file, settings);
    g_autoptr(GString) text = g_string_new(NULL);
    for (const PfLevelEntity *next = level->entities; next < level->entities + level->n_entities;
         next++)
        g_string_append_printf(text, "%s%s %s %g %g", text->len > 0 ? "; " : "", next->name,
                               next->type, next->at.x, next->at.y);
    return text_of("%s", text->str);
}
