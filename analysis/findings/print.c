#include "analysis/findings/findings.h"

#include "analysis/findings/estimate.h"
#include "analysis/phrase.h"
#include "analysis/table.h"

#include <stdio.h>

enum { MOST_ENTITIES = 5, WIDEST_NAME = 60 };

static char *figure_text(const PfEvidence *figure)
{
    g_autofree char *name = pf_phrase_name(figure->name);
    const bool has_interval = figure->ci95 > 0;
    if (g_strcmp0(figure->units, "share") == 0)
        return g_strdup_printf("%s %s%s%s", name, pf_share_text(figure->value).text,
                               has_interval ? " ± " : "",
                               has_interval ? pf_share_text(figure->ci95).text : "");
    g_autofree char *number = has_interval ? pf_phrase_estimate(figure->value, figure->ci95)
                                           : g_strdup(pf_phrase_number(figure->value).text);
    return g_strjoin(" ", name, number, figure->units, NULL);
}

static void print_field(FILE *out, const char *title, GPtrArray *items)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < items->len; i++) {
        const char *item = items->pdata[i];
        const size_t width = pf_phrase_width(line->str) + pf_phrase_width(item);
        if (i > 0 && width + 14 > pf_terminal_width(out)) {
            fprintf(out, "  %-8s %s;\n", title, line->str);
            title = "";
            g_string_truncate(line, 0);
        }
        g_string_append_printf(line, "%s%s", line->len > 0 ? "; " : "", item);
    }
    if (items->len > 0)
        fprintf(out, "  %-8s %s\n", title, line->str);
}

static void print_where(FILE *out, const PfFinding *finding)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    const PfFindingPlace place = finding->place;
    const guint count = finding->entities->len;
    if (count == 0 && finding->tile != NULL)
        g_ptr_array_add(items,
                        g_strdup_printf("within %.0f m of %s", ceil(place.radius), finding->tile));
    for (guint i = 0; i < MIN(count, MOST_ENTITIES); i++) {
        const PfFindingEntity *entity = &g_array_index(finding->entities, PfFindingEntity, i);
        g_autofree char *name = pf_phrase_line(entity->name, WIDEST_NAME);
        if (entity->tile != NULL)
            g_ptr_array_add(items, g_strdup_printf("%s at %s", name, entity->tile));
    }
    if (count > MOST_ENTITIES)
        g_ptr_array_add(items, g_strdup_printf("and %u more", count - MOST_ENTITIES));
    print_field(out, "Where", items);
}

static void print_finding(FILE *out, const PfFinding *finding, const PfResult *result)
{
    fprintf(out, "[%s] %s\n", pf_severity_names[finding->severity], finding->kind);
    pf_say(out, "%s", finding->sentence);
    print_where(out, finding);
    print_field(out, "Who", finding->affected);
    g_autoptr(GPtrArray) figures = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < finding->figures->len; i++)
        g_ptr_array_add(figures, figure_text(&g_array_index(finding->figures, PfEvidence, i)));
    print_field(out, "Figures", figures);
    g_autofree char *replay = pf_finding_replay(finding, result);
    if (replay != NULL)
        fprintf(out, "  %-8s %s\n", "Replay", replay);
    fputc('\n', out);
}

void pf_findings_print(FILE *out, const PfFindings *findings, const PfResult *result)
{
    size_t counts[PF_N_SEVERITIES] = {0};
    for (guint i = 0; i < findings->list->len; i++) {
        const PfFinding *finding = findings->list->pdata[i];
        print_finding(out, finding, result);
        counts[finding->severity]++;
    }
    g_autofree char *total = pf_phrase_count(findings->list->len, "finding");
    if (findings->list->len > 0)
        fprintf(out, "%s: %zu high, %zu medium, %zu low.\n", total, counts[PF_SEVERITY_HIGH],
                counts[PF_SEVERITY_MEDIUM], counts[PF_SEVERITY_LOW]);
    else if (findings->is_checked)
        fprintf(out, "%s\n", "No findings.");
}
