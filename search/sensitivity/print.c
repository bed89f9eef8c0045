#include "search/sensitivity/sensitivity.h"

#include "analysis/json.h"
#include "analysis/phrase.h"
#include "analysis/plot/estimates.h"
#include "analysis/table.h"

enum { MOST_NAMED = 8 };

/** "+10% monsters.ogre.hp", or from zero "+1 heroes.mage.armour". */
static char *step_text(const PfSensitivityEffect *effect)
{
    const bool is_relative = !isnan(effect->percent);
    const double size = is_relative ? effect->percent : effect->to;
    const double shown = is_relative && fabs(size) >= 1 ? round(size) : size;
    return g_strdup_printf("%s%s%s %s", size > 0 ? "+" : "", pf_phrase_number(shown).text,
                           is_relative ? "%" : "", effect->path);
}

static char *note_on(const PfSensitivityEffect *effect)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *opposite = pf_phrase_change(effect->opposite.value, effect->opposite.ci95);
    g_autofree char *partners = pf_phrase_list(effect->partners);
    if (!effect->is_clear)
        g_ptr_array_add(notes, g_strdup("could be noise"));
    if (effect->is_curved)
        g_ptr_array_add(notes, g_strconcat("not straight: a step down gives ", opposite, NULL));
    if (effect->partners->len > 2)
        g_ptr_array_add(notes, g_strdup_printf("depends on %u others", effect->partners->len));
    else if (effect->partners->len > 0)
        g_ptr_array_add(notes, g_strconcat("depends on ", partners, NULL));
    g_ptr_array_add(notes, NULL);
    return g_strjoinv("; ", (char **)notes->pdata);
}

static bool changes_nothing(const PfSensitivityEffect *effect)
{
    return effect->effect.value == 0 && !(fabs(effect->opposite.value) > 0) &&
           effect->partners->len == 0;
}

static char *footnote_of(const PfSensitivity *sensitivity)
{
    g_autofree char *baseline =
        pf_phrase_estimate(sensitivity->baseline.value, sensitivity->baseline.ci95);
    g_autofree char *cells =
        pf_phrase_count(sensitivity->search->compiled->layout->n_cells, "cell");
    return g_strdup_printf(
        "As the job stands, %s is %s over %s. Each step has %s paired runs a cell, and %s "
        "95%% interval.",
        sensitivity->measure->name, baseline, cells, pf_count_text(sensitivity->runs).text,
        sensitivity->is_approximate ? "an approximate" : "a");
}

static void print_idle(FILE *out, const PfSensitivity *sensitivity)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    size_t count = 0;
    for (size_t i = 0; i < sensitivity->effects->len; i++)
        if (changes_nothing(pf_sensitivity_effect(sensitivity, i)) && count++ < MOST_NAMED)
            g_ptr_array_add(paths, g_strdup(pf_sensitivity_effect(sensitivity, i)->path));
    if (count > MOST_NAMED)
        g_ptr_array_add(paths, g_strdup_printf("%zu more", count - MOST_NAMED));
    g_autofree char *list = pf_phrase_list(paths);
    if (count > 0)
        pf_say(out, "No effect at all: %s.", list);
}

void pf_sensitivity_print(FILE *out, const PfSensitivity *sensitivity)
{
    const PfMeasure *measure = sensitivity->measure;
    g_autoptr(PfTable) table = pf_table_new("llrl");
    pf_table_add(table, "step");
    pf_table_add(table, "");
    pf_table_take(table, pf_phrase_caption(measure->name, *measure->unit ? measure->unit : NULL));
    pf_table_add(table, "");
    for (size_t i = 0; i < sensitivity->effects->len; i++) {
        const PfSensitivityEffect *effect = pf_sensitivity_effect(sensitivity, i);
        if (changes_nothing(effect))
            continue;
        pf_table_take(table, step_text(effect));
        pf_table_take(table, isnan(effect->from)
                                 ? g_strdup("in each cell")
                                 : g_strdup_printf("%s to %s", pf_number_text(effect->from).text,
                                                   pf_number_text(effect->to).text));
        pf_table_take(table, pf_phrase_change(effect->effect.value, effect->effect.ci95));
        pf_table_take(table, note_on(effect));
    }
    pf_table_print(out, table);
    fputc('\n', out);
    print_idle(out, sensitivity);
    g_autofree char *footnote = footnote_of(sensitivity);
    pf_say(out, "%s", footnote);
}

void pf_sensitivity_print_json(FILE *out, const PfSensitivity *sensitivity)
{
    json_t *list = json_array();
    for (size_t i = 0; i < sensitivity->effects->len; i++) {
        const PfSensitivityEffect *effect = pf_sensitivity_effect(sensitivity, i);
        json_t *partners = json_array();
        for (guint k = 0; k < effect->partners->len; k++)
            json_array_append_new(partners, pf_json_text(effect->partners->pdata[k]));
        json_array_append_new(
            list,
            json_pack("{ss so so so so so so sb sb so sb}", "path", effect->path, "effect",
                      pf_json_number(effect->effect.value), "ci95",
                      pf_json_number(effect->effect.ci95), "from", pf_json_number(effect->from),
                      "to", pf_json_number(effect->to), "percent", pf_json_number(effect->percent),
                      "opposite_effect", pf_json_number(effect->opposite.value), "clear",
                      effect->is_clear, "curved", effect->is_curved, "depends_on", partners,
                      "approximate", sensitivity->is_approximate));
    }
    pf_json_print(out, list);
}

bool pf_sensitivity_plot(const PfSensitivity *sensitivity, const char *path, GError **error)
{
    g_autoptr(GArray) rows = pf_estimate_rows_new();
    for (size_t i = 0; i < sensitivity->effects->len; i++) {
        const PfSensitivityEffect *effect = pf_sensitivity_effect(sensitivity, i);
        g_autofree char *step = step_text(effect);
        const PfEstimateRow row = {
            g_strconcat(step, effect->is_curved || effect->partners->len > 0 ? " *" : "", NULL),
            effect->effect.value,
            effect->effect.ci95,
            NAN,
            NAN,
            NAN,
            !effect->is_clear};
        if (i > 0 && changes_nothing(effect))
            g_free(row.label);
        else
            g_array_append_val(rows, row);
    }
    g_autofree char *title = g_strconcat("What moves ", sensitivity->measure->name, NULL);
    g_autofree char *caption = g_strconcat("change in ", sensitivity->measure->name, NULL);
    g_autofree char *footnote = footnote_of(sensitivity);
    const PfFigure words = {
        title,
        "Grey could be noise. A star marks an effect that is not straight, or depends on another",
        .footnote = footnote};
    return pf_plot_estimates(words, caption, rows, true, path, error);
}
