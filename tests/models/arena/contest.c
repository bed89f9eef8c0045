#include "tests/models/arena/contest.h"

const char *contest_level(const char *rows)
{
    write_file("level.txt", rows);
    write_file("legend.txt", "# = wall\n. = floor\n~ = obstacle\n, = dark\nS = spawn\n"
                             "h = health\nw = weapon\n");
    write_file("none.csv", "name,type,x,y\n");
    return "level.map=level.txt level.legend=legend.txt level.entities=none.csv";
}

static void describe(Contest *played, const char *settings)
{
    g_auto(GStrv) words = g_strsplit(settings, " ", 0);
    const PfPlace place = pf_place("job.yaml", 1);
    PfAssignment given[64] = {{"level.map", source_path("examples/arena/foundry.txt"), place},
                              {"level.entities", source_path("examples/arena/foundry.csv"), place}};
    size_t count = 2;
    for (char **word = words; *word != NULL; word++, count++) {
        char *equals = strchr(*word, '=');
        *equals = '\0';
        given[count] = (PfAssignment){*word, equals + 1, place};
    }
    g_autoptr(GError) error = NULL;
    played->inputs = pf_inputs_new_recording();
    played->scenario = pf_scenario_new(&pf_arena_model, given, count, played->inputs, &error);
    if (played->scenario == NULL)
        cr_assert_fail("%s", error->message);
    for (size_t i = 0; i < count; i++)
        cr_assert_geq(pf_setup_find(played->scenario->setup, given[i].path), 0, "%s",
                      given[i].path);
}

static void start_run(Contest *played, int number, PfTrace *trace)
{
    played->run = (PfRun){.random = pf_random_stream(7, 0, number),
                          .values = played->values,
                          .grids = played->grids,
                          .trace = trace};
}

void contest_play(Contest *played, int number, PfTrace *trace)
{
    start_run(played, number, trace);
    cr_assert(pf_arena_model.run(played->scratch, &played->run, NULL));
    for (size_t i = 0; i < played->scenario->n_values; i++) {
        played->sums[i] += isnan(played->values[i]) ? 0 : played->values[i];
        played->counts[i] += !isnan(played->values[i]);
    }
    played->runs++;
}

PfArenaMatch *contest_begin(Contest *played, int number)
{
    PfArenaMatch *match = pf_arena_match(played->scratch);
    start_run(played, number, NULL);
    pf_match_begin(match, &played->run);
    return match;
}

Contest *contest(int runs, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *settings = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Contest *played = g_new0(Contest, 1);
    describe(played, settings);
    const PfScenario *scenario = played->scenario;
    played->scratch = pf_arena_model.new_scratch(scenario->data);
    cr_assert(pf_arena_model.bind(played->scratch, &(PfBinding){.values = scenario->values}, NULL));
    cr_assert(pf_arena_model.prepare(scenario->data, NULL));

    played->values = g_new(double, scenario->n_values);
    played->sums = g_new0(double, scenario->n_values);
    played->counts = g_new0(double, scenario->n_values);
    const PfLevel *level = pf_arena_model.level(scenario->data);
    for (size_t i = 0; i < G_N_ELEMENTS(played->grids); i++)
        played->grids[i] = g_new0(int64_t, (size_t)level->width * level->height);
    for (int number = 0; number < runs; number++)
        contest_play(played, number, NULL);
    return played;
}

void contest_free(Contest *played)
{
    pf_arena_model.free_scratch(played->scratch);
    pf_scenario_free(played->scenario);
    pf_inputs_free(played->inputs);
    for (size_t i = 0; i < G_N_ELEMENTS(played->grids); i++)
        g_free(played->grids[i]);
    g_free(played->values);
    g_free(played->sums);
    g_free(played->counts);
    g_free(played);
}

static int index_of(const Contest *played, const char *measure)
{
    const int index = pf_description_find_measure(played->scenario->description, measure);
    if (index < 0)
        cr_assert_fail("no measure %s", measure);
    return index;
}

double contest_mean(const Contest *played, const char *measure, size_t index)
{
    const int found = index_of(played, measure);
    const uint32_t place = played->scenario->places[found];
    if (played->scenario->description->measures[found]->grid)
        return (double)played->grids[place][index] / PF_GRID_UNIT / played->runs;
    return played->sums[place + index] / played->counts[place + index];
}

double contest_total(const Contest *played, const char *measure)
{
    const PfDescription *description = played->scenario->description;
    const PfMeasure *found = description->measures[index_of(played, measure)];
    double sum = 0;
    for (size_t i = pf_measure_size(description, found); i-- > 0;)
        sum += contest_mean(played, measure, i);
    return sum;
}
