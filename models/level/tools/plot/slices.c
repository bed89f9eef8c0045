#include "models/level/tools/plot/slices.h"

#include "analysis/draw/figure.h"
#include "models/level/sim/words.h"
#include "models/level/tools/cell_scenario.h"

enum { MOST_PANELS_BY_DEFAULT = 12 };

static GArray *kept_by(const PfSelection *selection, const PfResultColumn *dimension)
{
    GArray *kept = g_array_new(false, false, sizeof(size_t));
    for (size_t i = pf_selection_next(selection, dimension, 0); i < dimension->length;
         i = pf_selection_next(selection, dimension, i + 1))
        g_array_append_val(kept, i);
    return kept;
}

static bool is_subtracted(const PfSlicing *slicing, size_t d)
{
    return slicing->minus != NULL &&
           pf_selection_mask(slicing->minus, slicing->dimensions[d]) != NULL;
}

/** Left open, a dimension along which something is subtracted shows all but that. */
static GArray *shown_along(const PfSlicing *slicing, size_t d)
{
    const PfResultColumn *dimension = slicing->dimensions[d];
    if (!is_subtracted(slicing, d) || pf_selection_mask(slicing->where, dimension) != NULL)
        return kept_by(slicing->where, dimension);
    GArray *kept = g_array_new(false, false, sizeof(size_t));
    for (size_t i = 0; i < dimension->length; i++)
        if (!pf_selection_mask(slicing->minus, dimension)[i])
            g_array_append_val(kept, i);
    return kept;
}

static bool panel_as_asked(PfSlicing *slicing, const char *names, GError **error)
{
    const PfPlace place = pf_place("--panels", 0);
    g_auto(GStrv) list = pf_words_split(pf_words_equal(names, "none") ? "" : names);
    for (char **name = list; *name != NULL; name++) {
        const PfResultColumn *column = pf_result_column(slicing->result, *name, place, error);
        if (column == NULL)
            return false;
        size_t d = 0;
        while (d < slicing->n_dimensions && slicing->dimensions[d] != column->dimension)
            d++;
        if (d == slicing->n_dimensions)
            return pf_refuse(error, place, "this picture does not vary along '%s'", *name);
        slicing->is_panelled[d] = true;
    }
    return true;
}

/** As many axes as there is room for; first those that may change the level, which no mean suits.
 */
static void panel_by_default(PfSlicing *slicing, const PfSlice *all)
{
    size_t count = 1;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t d = 0; d < slicing->n_dimensions; d++) {
            const bool is_first = is_subtracted(slicing, d) ||
                                  pf_axis_shapes_level(slicing->result, slicing->dimensions[d]);
            const size_t most = is_first ? PF_FIGURE_MAX_PANELS : MOST_PANELS_BY_DEFAULT;
            if (is_first != (pass == 0) || (!is_first && d >= slicing->result->n_axes) ||
                all->kept[d]->len < 2 || count * all->kept[d]->len > most)
                continue;
            slicing->is_panelled[d] = true;
            count *= all->kept[d]->len;
        }
    }
}

static void clear_slice(PfSlice *slice)
{
    for (size_t d = 0; d < G_N_ELEMENTS(slice->kept); d++)
        g_clear_pointer(&slice->kept[d], g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfSlice, clear_slice)

static void clear_panel(void *data)
{
    PfPanelSlices *panel = data;
    g_free(panel->title);
    clear_slice(&panel->shown);
    clear_slice(&panel->subtracted);
}

static void name_position(GString *title, const PfResultColumn *dimension, size_t position)
{
    PfNumberText buffer;
    const char *text = pf_result_column_text(dimension, position, &buffer);
    if (dimension->is_text)
        pf_words_append(title, "%s", text);
    else
        pf_words_append(title, "%s = %s%s%s", dimension->name, text, dimension->units ? " " : "",
                        dimension->units ?: "");
}

static void add_panel(PfSlicing *slicing, const PfSlice *all, size_t number, size_t count)
{
    PfPanelSlices panel = {0};
    GString *title = g_string_new(NULL);
    for (size_t d = 0; all->kept[d] != NULL; d++) {
        if (slicing->is_panelled[d]) {
            count /= all->kept[d]->len;
            const size_t position =
                g_array_index(all->kept[d], size_t, number / count % all->kept[d]->len);
            panel.shown.kept[d] =
                g_array_append_vals(g_array_new(false, false, sizeof(size_t)), &position, 1);
            name_position(title, slicing->dimensions[d], position);
        } else {
            panel.shown.kept[d] = g_array_ref(all->kept[d]);
        }
        if (slicing->minus != NULL)
            panel.subtracted.kept[d] = is_subtracted(slicing, d)
                                           ? kept_by(slicing->minus, slicing->dimensions[d])
                                           : g_array_ref(panel.shown.kept[d]);
    }
    panel.title = g_string_free(title, false);
    g_array_append_val(slicing->panels, panel);
}

/** A condition on a dimension that the picture lacks would be passed over in silence. */
static bool check_conditions(const PfSlicing *slicing, const PfSelection *selection,
                             const char *option, GError **error)
{
    for (guint i = 0; selection != NULL && i < slicing->result->dimensions->len; i++) {
        const PfResultColumn *dimension = slicing->result->dimensions->pdata[i];
        bool is_used = pf_selection_mask(selection, dimension) == NULL;
        for (size_t d = 0; d < slicing->n_dimensions; d++)
            is_used |= slicing->dimensions[d] == dimension;
        if (!is_used)
            return pf_refuse(error, pf_place(option, 0), "this picture cannot be narrowed by '%s'",
                             dimension->name);
    }
    return true;
}

static bool lay_out(PfSlicing *slicing, const char *panels, GError **error)
{
    g_auto(PfSlice) all = {0};
    for (size_t d = 0; d < slicing->n_dimensions; d++) {
        all.kept[d] = shown_along(slicing, d);
        if (all.kept[d]->len == 0)
            return pf_refuse(error, PF_NOWHERE, "no value of '%s' is left to show",
                             slicing->dimensions[d]->name);
    }
    if (panels == NULL)
        panel_by_default(slicing, &all);
    else if (!panel_as_asked(slicing, panels, error))
        return false;
    size_t count = 1;
    for (size_t d = 0; all.kept[d] != NULL && count <= PF_FIGURE_MAX_PANELS; d++)
        count *= slicing->is_panelled[d] ? all.kept[d]->len : 1;
    if (count > PF_FIGURE_MAX_PANELS)
        return pf_refuse(error, pf_place("--panels", 0),
                         "that is more than %d panels; keep fewer with --where",
                         PF_FIGURE_MAX_PANELS);
    for (size_t number = 0; number < count; number++)
        add_panel(slicing, &all, number, count);
    return true;
}

PfSlicing *pf_slicing_new(const PfResult *result, const PfPlotRequest *request,
                          const PfResultColumn *const *own, size_t n_own, GError **error)
{
    g_autoptr(PfSlicing) slicing = g_new0(PfSlicing, 1);
    slicing->result = result;
    slicing->panels = g_array_new(false, false, sizeof(PfPanelSlices));
    g_array_set_clear_func(slicing->panels, clear_panel);
    for (size_t d = 0; d < result->n_axes + n_own; d++)
        slicing->dimensions[slicing->n_dimensions++] =
            d < result->n_axes ? result->axes[d] : own[d - result->n_axes];

    slicing->where = pf_selection_parse(result, request->view->where, "--where", error);
    if (slicing->where != NULL && request->minus != NULL)
        slicing->minus = pf_selection_parse(result, request->minus, "--minus", error);
    if (slicing->where == NULL || (request->minus != NULL && slicing->minus == NULL) ||
        !check_conditions(slicing, slicing->where, "--where", error) ||
        !check_conditions(slicing, slicing->minus, "--minus", error) ||
        !lay_out(slicing, request->view->panels, error))
        return NULL;
    return g_steal_pointer(&slicing);
}

void pf_slicing_free(PfSlicing *slicing)
{
    if (slicing == NULL)
        return;
    g_array_unref(slicing->panels);
    g_clear_pointer(&slicing->where, pf_selection_free);
    g_clear_pointer(&slicing->minus, pf_selection_free);
    g_free(slicing);
}

GArray *pf_slice_list(const PfSlicing *slicing, const PfSlice *slice, size_t first, size_t count)
{
    GArray *numbers =
        g_array_append_vals(g_array_new(false, false, sizeof(size_t)), &(size_t){0}, 1);
    for (size_t d = first; d < first + count; d++) {
        g_autoptr(GArray) outer = numbers;
        numbers = g_array_new(false, false, sizeof(size_t));
        for (guint o = 0; o < outer->len; o++) {
            for (guint i = 0; i < slice->kept[d]->len; i++) {
                const size_t number =
                    g_array_index(outer, size_t, o) * slicing->dimensions[d]->length +
                    g_array_index(slice->kept[d], size_t, i);
                g_array_append_val(numbers, number);
            }
        }
    }
    return numbers;
}

char *pf_slicing_remarks(const PfSlicing *slicing)
{
    const PfPanelSlices *first = &g_array_index(slicing->panels, PfPanelSlices, 0);
    GString *remarks = g_string_new(NULL);
    bool is_part = false;
    for (size_t d = 0; d < slicing->n_dimensions; d++) {
        const bool is_axis = d < slicing->result->n_axes;
        const guint count =
            MAX(first->shown.kept[d]->len, slicing->minus ? first->subtracted.kept[d]->len : 0);
        if (count > 1)
            g_string_append_printf(remarks, "%s over %u values of %s. ",
                                   is_axis ? "Averaged" : "Added up", count,
                                   slicing->dimensions[d]->name);
        is_part |= !is_axis && first->shown.kept[d]->len < slicing->dimensions[d]->length;
    }
    if (is_part)
        g_string_append(remarks, "Parts are means over all runs, so they add up to the whole.");
    return g_strchomp(g_string_free(remarks, false));
}
