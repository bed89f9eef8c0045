#include "analysis/check_summary.h"

#include "analysis/json.h"
#include "common/base/size.h"

#include <math.h>
#include <stdio.h>

static PfNumberText count_text(double count)
{
    return count < 0x1p63 ? pf_count_text((uint64_t)count) : pf_number_text(count);
}

void pf_check_summary_print(FILE *out, const PfCompiled *compiled, const PfForecast *forecast,
                            unsigned threads)
{
    const PfRecipe *recipe = compiled->job->recipe;
    fprintf(out, "model     %s (version %s)\n", recipe->model, recipe->model_version);
    for (size_t a = 0; a < recipe->n_axes; a++)
        fprintf(out, "%-10s%s (%s)\n", a == 0 ? "axes" : "", recipe->axes[a]->name,
                pf_count_text(recipe->axes[a]->length).text);
    fprintf(out, "measures ");
    for (size_t i = 0; i < recipe->outputs->n_measures; i++)
        fprintf(out, "%s %s", i > 0 ? "," : "", recipe->outputs->measures[i]->name);
    fprintf(out, "\ncells     %s\n", pf_count_text(compiled->layout->n_cells).text);

    const double pace = forecast->seconds_per_run / threads;
    const bool varies = forecast->most_runs > forecast->least_runs;
    fprintf(out, "runs      %s%s%s\n", count_text(forecast->least_runs).text, varies ? " to " : "",
            varies ? count_text(forecast->most_runs).text : "");
    if (forecast->reused_runs > 0)
        fprintf(out, "reused    %s earlier runs besides\n",
                pf_count_text(forecast->reused_runs).text);
    fprintf(out, "time      about %s%s%s on %u thread%s\n",
            pf_duration_text(forecast->least_runs * pace).text, varies ? " to " : "",
            varies ? pf_duration_text(forecast->most_runs * pace).text : "", threads,
            threads == 1 ? "" : "s");
    const PfNumberText size = pf_size_text(forecast->bytes);
    fprintf(out, "size      about %s, and as much again for the journal while it runs\n",
            size.text);
}

static json_t *count_json(double count)
{
    return count < 0x1p63 ? pf_json_count((size_t)count) : pf_json_number(count);
}

void pf_check_summary_print_json(FILE *out, const PfCompiled *compiled, const PfForecast *forecast,
                                 unsigned threads)
{
    const PfRecipe *recipe = compiled->job->recipe;
    json_t *axes = json_array(), *measures = json_array();
    for (size_t a = 0; a < recipe->n_axes; a++)
        json_array_append_new(axes, json_pack("{s:s, s:o}", "name", recipe->axes[a]->name, "length",
                                              pf_json_count(recipe->axes[a]->length)));
    for (size_t i = 0; i < recipe->outputs->n_measures; i++)
        json_array_append_new(measures, json_string(recipe->outputs->measures[i]->name));
    const double pace = forecast->seconds_per_run / threads;
    pf_json_print(out,
                  json_pack("{s:s, s:s, s:o, s:o, s:o, s:o, s:o, s:i, s:f, s:f, s:o, s:o}", "model",
                            recipe->model, "model_version", recipe->model_version, "axes", axes,
                            "measures", measures, "cells", pf_json_count(compiled->layout->n_cells),
                            "runs", count_json(forecast->least_runs), "max_runs",
                            count_json(forecast->most_runs), "threads", (int)threads, "seconds",
                            forecast->least_runs * pace, "max_seconds", forecast->most_runs * pace,
                            "bytes", count_json(forecast->bytes), "reused_runs",
                            pf_json_count(forecast->reused_runs)));
}
