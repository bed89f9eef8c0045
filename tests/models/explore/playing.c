#include "tests/models/explore/playing.h"

#include "models/explore/sim/explore.h"

void write_room(int width, int height)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++)
            g_string_append_c(text, x % (width - 1) == 0 || y % (height - 1) == 0 ? '#' : '.');
        g_string_append_c(text, '\n');
    }
    write_file("level.txt", text->str);
}

void write_entities(const char *rows)
{
    write_file("entities.csv", text_of("name,type,x,y,always_known\n%s\n", rows));
}

static PfScenario *describe(const char *settings, PfInputs *inputs, GError **error)
{
    g_auto(GStrv) lines =
        g_strsplit(text_of("level.map=level.txt\nlevel.entities=entities.csv\nlevel.start.x=2\n"
                           "level.start.y=2\nlevel.start.heading=90\n%s",
                           settings),
                   "\n", 0);
    PfAssignment given[64];
    size_t count = 0;
    for (char **line = lines; *line != NULL && **line != '\0'; line++, count++) {
        char *equals = strchr(*line, '=');
        *equals = '\0';
        given[count] = (PfAssignment){*line, equals + 1, pf_place("job.yaml", count + 1)};
    }
    PfScenario *scenario = pf_scenario_new(&pf_explore_model, given, count, inputs, error);
    for (size_t i = 0; scenario != NULL && i < count; i++)
        cr_assert_geq(pf_setup_find(scenario->setup, given[i].path), 0, "%s", given[i].path);
    return scenario;
}

static bool set_up(Playing *playing, const char *settings, GError **error)
{
    playing->inputs = pf_inputs_new_recording();
    playing->scenario = describe(settings, playing->inputs, error);
    if (playing->scenario == NULL)
        return false;
    playing->scratch = pf_explore_model.new_scratch(playing->scenario->data);
    const size_t count = playing->scenario->description->n_parameters;
    g_autofree uint32_t *all = g_new(uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        all[i] = i;
    const PfBinding binding = {playing->scenario->values, all, count};
    return pf_explore_model.bind(playing->scratch, &binding, error) &&
           pf_explore_model.prepare(playing->scenario->data, error);
}

void play_one(Playing *playing, uint64_t number, PfTrace *trace)
{
    PfRun run = {.random = pf_random_stream(7, 0, number),
                 .values = playing->values,
                 .grids = playing->grids,
                 .trace = trace};
    cr_assert(pf_explore_model.run(playing->scratch, &run, NULL));
    for (size_t i = 0; i < playing->scenario->n_values; i++) {
        playing->sums[i] += isnan(playing->values[i]) ? 0 : playing->values[i];
        playing->counts[i] += !isnan(playing->values[i]);
    }
    playing->runs++;
}

Playing *explore(int runs, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *settings = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Playing *playing = g_new0(Playing, 1);
    g_autoptr(GError) error = NULL;
    if (!set_up(playing, settings, &error))
        cr_assert_fail("%s", error->message);

    const PfScenario *scenario = playing->scenario;
    playing->values = g_new(double, scenario->n_values);
    playing->sums = g_new0(double, scenario->n_values);
    playing->counts = g_new0(double, scenario->n_values);
    for (size_t i = 0; i < scenario->description->n_measures; i++) {
        const PfMeasure *measure = scenario->description->measures[i];
        if (measure->grid)
            playing->grids[scenario->places[i]] =
                g_new0(int64_t, pf_measure_size(scenario->description, measure));
    }
    for (int number = 0; number < runs; number++)
        play_one(playing, number, NULL);
    return playing;
}

void playing_free(Playing *playing)
{
    if (playing->scratch != NULL)
        pf_explore_model.free_scratch(playing->scratch);
    pf_scenario_free(playing->scenario);
    pf_inputs_free(playing->inputs);
    for (size_t i = 0; i < G_N_ELEMENTS(playing->grids); i++)
        g_free(playing->grids[i]);
    g_free(playing->values);
    g_free(playing->sums);
    g_free(playing->counts);
    g_free(playing);
}

static int find(const Playing *playing, const char *measure)
{
    const int index = pf_description_find_measure(playing->scenario->description, measure);
    if (index < 0)
        cr_assert_fail("no measure %s", measure);
    return index;
}

static size_t size_of(const Playing *playing, const char *measure)
{
    const PfDescription *description = playing->scenario->description;
    return pf_measure_size(description, description->measures[find(playing, measure)]);
}

double mean_at(const Playing *playing, const char *measure, size_t index)
{
    const int found = find(playing, measure);
    const uint32_t place = playing->scenario->places[found];
    if (playing->scenario->description->measures[found]->grid)
        return (double)playing->grids[place][index] / PF_GRID_UNIT / playing->runs;
    return playing->sums[place + index] / playing->counts[place + index];
}

double mean(const Playing *playing, const char *measure)
{
    return mean_at(playing, measure, 0);
}

double total(const Playing *playing, const char *measure)
{
    double sum = 0;
    for (size_t i = size_of(playing, measure); i-- > 0;)
        sum += mean_at(playing, measure, i);
    return sum;
}

double missed(const Playing *playing, const char *cause, size_t index)
{
    const PfDescription *description = playing->scenario->description;
    const PfMeasure *measure = description->measures[find(playing, "missed")];
    const PfDimension *causes = description->dimensions[measure->dimensions[0]];
    for (size_t i = 0; i < causes->n_labels; i++)
        if (strcmp(causes->labels[i], cause) == 0)
            return mean_at(playing, "missed", i * size_of(playing, "visited") + index);
    return NAN;
}

double explored_mean(const char *measure, int runs, const char *settings)
{
    g_autoptr(Playing) playing = explore(runs, "%s", settings);
    return mean(playing, measure);
}

void assert_settings_refused(const char *settings, const char *message)
{
    g_autoptr(Playing) playing = g_new0(Playing, 1);
    g_autoptr(GError) error = NULL;
    cr_assert_not(set_up(playing, settings, &error), "accepted: %s", settings);
    cr_assert_eq(error->code, PF_ERROR_INPUT);
    assert_contains(error->message, message);
}
