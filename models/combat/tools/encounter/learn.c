#include "models/combat/tools/encounter/tasks.h"

#include "analysis/draw/canvas.h"
#include "analysis/json.h"
#include "analysis/table.h"
#include "models/combat/tools/encounter/learn_plots.h"
#include "models/combat/tools/encounter/matrix/table.h"

#include <math.h>

/** Fills the track with each fight's estimate, as it stood before that fight. */
static void follow(PfEncounterEstimator *estimator, const PfEncounterFights *fights, double rate,
                   double *track)
{
    for (size_t i = 0; i < fights->length; i++) {
        track[i] = pf_estimator_estimate(estimator, fights, i);
        pf_estimator_learn(estimator, fights, i, rate);
    }
}

static void estimate_all(const PfEncounterEstimator *estimator, const PfEncounterFights *fights,
                         double *estimates)
{
    for (size_t i = 0; i < fights->length; i++)
        estimates[i] = pf_estimator_estimate(estimator, fights, i);
}

/** The same fights under the other method, from a new player. */
static bool follow_rival(const PfEncounterRequest *request, bool is_thesis,
                         const PfEncounterFights *fights, double rate, double *track,
                         GError **error)
{
    PfEncounterEstimatorOptions options = request->estimator;
    options.method = is_thesis ? "thesis" : "default";
    options.player = NULL;
    options.sets = NULL;
    g_autoptr(PfEncounterEstimator) rival = pf_estimator_open(request->matrix, &options, error);
    if (rival == NULL || !pf_estimator_prepare(rival, &options, error))
        return false;
    follow(rival, fights, rate, track);
    return true;
}

static json_t *errors_json(const PfEncounterFights *fights, const double *track)
{
    const PfEncounterTrackError error = pf_track_error(fights, track, 0, fights->length);
    return json_pack("{s:o, s:o}", "bias", pf_json_difficulty(error.bias), "mean_error",
                     pf_json_difficulty(error.size));
}

static void print_json(FILE *out, const PfEncounterEstimator *estimator,
                       const PfEncounterFights *fights, const double *before, const double *track)
{
    json_t *list = json_array();
    for (size_t i = 0; i < fights->length; i++)
        json_array_append_new(list,
                              json_pack("{s:o, s:o, s:o}", "observed",
                                        pf_json_difficulty(pf_fight_facts(fights, i)->difficulty),
                                        "estimate", pf_json_difficulty(track[i]), "unadapted",
                                        pf_json_difficulty(before[i])));
    const bool is_thesis = pf_estimator_is_thesis(estimator);
    json_t *root = json_pack("{s:s, s:o, s:o, s:o}", "method", is_thesis ? "thesis" : "default",
                             "unadapted", errors_json(fights, before), "adapting",
                             errors_json(fights, track), "fights", list);
    if (!is_thesis) {
        json_object_set_new(
            root, "style",
            pf_json_text(pf_source_style_name(estimator->source, estimator->player.style)));
        json_object_set_new(root, "shift", pf_json_difficulty(estimator->player.shift));
    }
    pf_json_print(out, root);
}

static void add_errors(PfTable *table, const char *title, const PfEncounterFights *fights,
                       const double *track)
{
    const size_t half = fights->length / 2;
    const PfEncounterTrackError halves[] = {pf_track_error(fights, track, 0, MAX(half, 1)),
                                            pf_track_error(fights, track, half, fights->length)};
    pf_table_add(table, title);
    pf_table_take(table, g_strdup_printf("%+.2f → %+.2f", halves[0].bias, halves[1].bias));
    pf_table_take(table, g_strdup_printf("%.2f → %.2f", halves[0].size, halves[1].size));
}

static void print_summary(FILE *out, const PfEncounterEstimator *estimator, const char *path,
                          const PfEncounterFights *fights, const double *before,
                          const double *track)
{
    if (pf_estimator_is_thesis(estimator))
        pf_say(out, "%s: %zu fights in all, by the thesis's update.", path,
               json_array_size(estimator->learnt));
    else
        pf_say(out, "%s: %u fights in all. Plays like '%s', with %.2f times the odds of harm.",
               path, estimator->player.fights,
               pf_source_style_name(estimator->source, estimator->player.style),
               exp((double)estimator->player.shift));
    g_autoptr(PfTable) table = pf_table_new("lrr");
    pf_table_add(table, "first → second half");
    pf_table_add(table, "bias");
    pf_table_add(table, "mean error");
    add_errors(table, "without learning", fights, before);
    add_errors(table, "learning", fights, track);
    pf_table_print(out, table);
}

static bool check_options(const PfEncounterRequest *request, const PfEncounterLearnOptions *options,
                          double *rate, GError **error)
{
    if (request->estimator.player == NULL)
        return pf_refuse(error, PF_NOWHERE, "name the player's file, as in --player ada.player");
    return pf_option_number("--rate", options->rate, 0, 2, rate, error) &&
           (options->error_plot == NULL || pf_canvas_check_name(options->error_plot, error)) &&
           (options->matrix_plot == NULL || pf_canvas_check_name(options->matrix_plot, error));
}

bool pf_run_learn(const PfEncounterRequest *request, const PfEncounterLearnOptions *options,
                  GError **error)
{
    double rate = PF_THESIS_RATE;
    if (!check_options(request, options, &rate, error))
        return false;
    const char *path = request->estimator.player;
    PfEncounterEstimatorOptions own = request->estimator;
    own.player = g_file_test(path, G_FILE_TEST_EXISTS) ? own.player : NULL;
    g_autoptr(PfEncounterEstimator) estimator = pf_estimator_open(request->matrix, &own, error);
    if (estimator == NULL)
        return false;
    const bool is_thesis = pf_estimator_is_thesis(estimator);
    if (options->rate != NULL && !is_thesis && options->error_plot == NULL)
        return pf_refuse(error, pf_place("--rate", 0), "only --method thesis has a rate");
    g_autoptr(PfEncounterFights) fights =
        pf_fights_read(estimator->source, options->fights, PF_TABLE_OF_RESULTS, error);
    if (fights == NULL || !pf_estimator_prepare(estimator, &own, error))
        return false;

    g_autofree double *memory = g_new0(double, 3 * fights->length);
    double *before = memory, *track = before + fights->length, *rival = track + fights->length;
    estimate_all(estimator, fights, before);
    follow(estimator, fights, rate, track);
    const double *const tracks[] = {before, is_thesis ? rival : track, is_thesis ? track : rival};
    if (options->error_plot != NULL &&
        !(follow_rival(request, !is_thesis, fights, rate, rival, error) &&
          pf_plot_errors(fights, tracks, options->error_plot, error)))
        return false;
    if ((options->matrix_plot != NULL &&
         !pf_plot_adapted(estimator, options->matrix_plot, error)) ||
        !pf_estimator_save_player(estimator, path, error))
        return false;
    if (request->as_json)
        print_json(request->out, estimator, fights, before, track);
    else
        print_summary(request->out, estimator, path, fights, before, track);
    return true;
}
