#include "analysis/show/terminal_matrix.h"

#include "analysis/draw/colour.h"
#include "analysis/matrix/remarks.h"
#include "analysis/phrase.h"
#include "analysis/table.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum { WIDEST_LABEL = 36, LONGEST_BAR = 32, MOST_FAILURES_LISTED = 8 };

typedef struct {
    const PfMatrix *matrix;
    PfScale scale;
    double step; /* Values are rounded to it. */
    bool is_coloured;
    bool has_true_colour;
    size_t width;
} Printer;

/** The nearest of the six levels in the colour cube of a 256-colour terminal. */
static long cube_level(double share)
{
    return share < 0.19 ? 0 : MAX(lround((share * 255 - 55) / 40), 1);
}

static void set_colour(FILE *out, const Printer *printer, int layer, PfColour colour)
{
    if (printer->has_true_colour)
        fprintf(out, "\033[%d;2;%ld;%ld;%ldm", layer, lround(colour.red * 255),
                lround(colour.green * 255), lround(colour.blue * 255));
    else
        fprintf(out, "\033[%d;5;%ldm", layer,
                16 + 36 * cube_level(colour.red) + 6 * cube_level(colour.green) +
                    cube_level(colour.blue));
}

static void print_padded(FILE *out, const char *text, size_t width, bool is_right_aligned)
{
    g_autofree char *line = pf_phrase_line(text, width);
    const int padding = (int)(width - pf_phrase_width(line));
    fprintf(out, "%*s%s%*s", is_right_aligned ? padding : 0, "", line,
            is_right_aligned ? 0 : padding, "");
}

static void print_on_colour(FILE *out, const Printer *printer, double value, const char *text,
                            size_t width)
{
    const bool is_coloured = printer->is_coloured && !isnan(value);
    if (is_coloured) {
        const PfColour colour = pf_scale_colour(&printer->scale, value);
        set_colour(out, printer, 48, colour);
        set_colour(out, printer, 38, pf_colour_on(colour));
    }
    print_padded(out, text, width, true);
    if (is_coloured)
        fputs("\033[0m", out);
}

/** Bins go by where they start, which is shorter than their range. */
static char *short_label(const PfGrouping *side, size_t index)
{
    const char *label = side->labels[index];
    const char *dash = side->is_binned ? strstr(label, "–") : NULL;
    return dash != NULL ? g_strndup(label, (size_t)(dash - label)) : g_strdup(label);
}

static size_t widest_label(const PfGrouping *side, bool is_short)
{
    size_t widest = 0;
    for (size_t i = 0; i < side->count; i++) {
        g_autofree char *label = is_short ? short_label(side, i) : g_strdup(side->labels[i]);
        widest = MAX(widest, pf_phrase_width(label));
    }
    return widest;
}

static const char *mark_of(const PfMatrix *matrix, size_t entry)
{
    return pf_matrix_has_failed(matrix, entry) ? "!" : "";
}

static void print_bars(FILE *out, const Printer *printer, size_t first)
{
    const PfMatrix *matrix = printer->matrix;
    const PfGrouping *x = &matrix->view->sides[PF_SIDE_X];
    const size_t label_width = x->column != NULL ? MIN(widest_label(x, false), WIDEST_LABEL) : 0;
    g_auto(GStrv) estimates = g_new0(char *, x->count + 1);
    size_t estimate_width = 0;
    for (size_t i = 0; i < x->count; i++) {
        g_autofree char *estimate =
            pf_phrase_estimate(matrix->means[first + i], matrix->ci95s[first + i]);
        estimates[i] = g_strconcat(mark_of(matrix, first + i), estimate, NULL);
        estimate_width = MAX(estimate_width, pf_phrase_width(estimates[i]));
    }
    const double zero = fmin(printer->scale.low, 0);
    const double room = fmin(LONGEST_BAR, (double)printer->width - 7 - (double)label_width -
                                              (double)estimate_width);
    for (size_t i = 0; i < x->count; i++) {
        const double mean = matrix->means[first + i];
        const long length =
            isnan(mean) ? 0 : lround(room * (mean - zero) / (printer->scale.high - zero));
        fputs("  ", out);
        print_padded(out, x->column != NULL ? x->labels[i] : "", label_width, x->starts != NULL);
        print_padded(out, estimates[i], estimate_width + 2, true);
        fputs(length > 0 ? "  " : "", out);
        for (long cell = 0; cell < length; cell++)
            print_on_colour(out, printer, mean, printer->is_coloured ? " " : "#", 1);
        fputc('\n', out);
    }
}

typedef struct {
    size_t label_width, cell_width;
    bool is_keyed; /* The columns' labels do not fit, so they are numbered and listed below. */
} Columns;

static Columns fit_columns(const Printer *printer)
{
    const PfMatrix *matrix = printer->matrix;
    const PfGrouping *x = &matrix->view->sides[PF_SIDE_X];
    size_t value_width = 3;
    for (size_t i = 0; i < matrix->n_entries; i++)
        value_width =
            MAX(value_width, strlen(pf_phrase_rounded(matrix->means[i], printer->step).text) +
                                 strlen(mark_of(matrix, i)));
    const size_t heading_width = MAX(widest_label(x, true), value_width);
    const size_t label_width = widest_label(&matrix->view->sides[PF_SIDE_Y], false);
    Columns columns = {.label_width = MIN(label_width, WIDEST_LABEL)};
    columns.is_keyed = x->starts == NULL &&
                       3 + columns.label_width + x->count * (heading_width + 1) > printer->width;
    columns.cell_width = 1 + (columns.is_keyed ? value_width : heading_width);
    return columns;
}

/** Prints the columns @from to @to of the panel whose first entry is @first. */
static void print_columns(FILE *out, const Printer *printer, Columns columns, size_t first,
                          size_t from, size_t to)
{
    const PfMatrix *matrix = printer->matrix;
    const PfGrouping *x = &matrix->view->sides[PF_SIDE_X];
    const PfGrouping *y = &matrix->view->sides[PF_SIDE_Y];
    print_padded(out, "", columns.label_width + 3, true);
    for (size_t column = from; column < to; column++) {
        g_autofree char *label =
            columns.is_keyed ? g_strdup_printf("[%zu]", column + 1) : short_label(x, column);
        print_padded(out, label, columns.cell_width, true);
    }
    fputc('\n', out);
    for (size_t row = 0; row < y->count; row++) {
        fputs("  ", out);
        print_padded(out, y->labels[row], columns.label_width, y->starts != NULL);
        fputc(' ', out);
        for (size_t column = from; column < to; column++) {
            const size_t entry = first + row * x->count + column;
            const double mean = matrix->means[entry];
            g_autofree char *text = g_strconcat(mark_of(matrix, entry),
                                                pf_phrase_rounded(mean, printer->step).text, NULL);
            print_on_colour(out, printer, mean, text, columns.cell_width);
        }
        fputc('\n', out);
    }
}

static void print_rows(FILE *out, const Printer *printer, size_t first)
{
    const PfGrouping *x = &printer->matrix->view->sides[PF_SIDE_X];
    const Columns columns = fit_columns(printer);
    const size_t fitting = MAX((printer->width - 3 - columns.label_width) / columns.cell_width, 1);
    const size_t n_parts = (x->count + fitting - 1) / fitting;
    for (size_t part = 0; part < n_parts; part++) {
        fputs(part > 0 ? "\n" : "", out);
        print_columns(out, printer, columns, first, part * x->count / n_parts,
                      (part + 1) * x->count / n_parts);
    }
    for (size_t column = 0; columns.is_keyed && column < x->count; column++) {
        g_autofree char *label = pf_phrase_line(x->labels[column], printer->width - 8);
        fprintf(out, "  [%zu] %s\n", column + 1, label);
    }
}

static const char shades[] = ".:-=+*#%@";

/** Two characters make a square. */
static void print_map(FILE *out, const Printer *printer, size_t first)
{
    const PfMatrix *matrix = printer->matrix;
    for (size_t i = 0; i < matrix->n_rows * matrix->n_columns; i++) {
        const double mean = matrix->means[first + i];
        const double fraction = pf_scale_fraction(&printer->scale, mean);
        const char *shade = &shades[(size_t)ceil(fraction * (sizeof shades - 2))];
        const char square[] = {*shade, *shade, '\0'};
        fputs(i % matrix->n_columns == 0 ? "  " : "", out);
        print_on_colour(out, printer, mean, printer->is_coloured || isnan(mean) ? "" : square, 2);
        fputs((i + 1) % matrix->n_columns == 0 ? "\n" : "", out);
    }
}

static void print_title(FILE *out, const PfResultView *view)
{
    const PfGrouping *x = &view->sides[PF_SIDE_X];
    const PfGrouping *y = &view->sides[PF_SIDE_Y];
    g_autofree char *name = pf_quantity_name(&view->quantity);
    g_autoptr(GString) title = g_string_new(name);
    if (view->quantity.kind == PF_QUANTITY_HISTOGRAM)
        g_string_append(title, " (share of runs)");
    else if (view->quantity.units != NULL)
        g_string_append_printf(title, " (%s)", view->quantity.units);
    if (y->column != NULL)
        g_string_append_printf(title, " by %s (down) and %s (across%s)", y->column->name,
                               x->column->name,
                               x->is_binned && !pf_view_is_map(view) ? ", from each value up" : "");
    else if (x->column != NULL)
        g_string_append_printf(title, " by %s", x->column->name);
    fputc('\n', out);
    pf_say(out, "%s", title->str);
}

void pf_print_matrix(FILE *out, const PfMatrix *matrix)
{
    const char *no_colour = g_getenv("NO_COLOR");
    const char *depth = g_getenv("COLORTERM");
    Printer printer = {
        .matrix = matrix,
        .scale = pf_scale_fit(PF_PALETTE_AMOUNT, matrix->means, matrix->n_entries),
        .is_coloured = isatty(fileno(out)) && (no_colour == NULL || *no_colour == '\0') &&
                       g_strcmp0(g_getenv("TERM"), "dumb") != 0,
        .has_true_colour = g_strcmp0(depth, "truecolor") == 0 || g_strcmp0(depth, "24bit") == 0,
        .width = pf_terminal_width(out),
    };
    const bool is_map = pf_view_is_map(matrix->view);
    printer.scale.is_root = is_map;
    printer.step = pf_phrase_step(printer.scale.low, printer.scale.high);
    print_title(out, matrix->view);

    const PfGrouping *panels = &matrix->view->sides[PF_SIDE_PANELS];
    for (size_t panel = 0; panel < matrix->n_panels; panel++) {
        if (panels->column != NULL) {

            fputc('\n', out);
            pf_say(out, "%s = %s", panels->column->name, panels->labels[panel]);
        }
        const size_t first = panel * matrix->n_rows * matrix->n_columns;
        if (is_map)
            print_map(out, &printer, first);
        else if (matrix->view->sides[PF_SIDE_Y].column != NULL)
            print_rows(out, &printer, first);
        else
            print_bars(out, &printer, first);
    }
    if (is_map)
        pf_say(out, "Shades run from %s (%s) to %s (%s).", pf_phrase_number(printer.scale.low).text,
               printer.is_coloured ? "dark" : "..", pf_phrase_number(printer.scale.high).text,
               printer.is_coloured ? "yellow" : "@@");
    g_autofree char *layout = pf_remarks_on_layout(matrix->view);
    g_autofree char *intervals = pf_remarks_on_intervals(matrix);
    const bool says_more =
        matrix->view->sides[PF_SIDE_Y].column != NULL || pf_matrix_is_approximate(matrix);
    pf_say(out, "%s %s", layout, says_more ? intervals : "");
    g_autofree char *failures = pf_remarks_on_failures(matrix, "Signs of !", MOST_FAILURES_LISTED);
    pf_say(out, "%s", failures);
}
