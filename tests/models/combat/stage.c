#include "tests/models/combat/stage.h"

#include "common/input/yaml.h"
#include "models/combat/sim/combat.h"

typedef struct {
    void *thing;
    GDestroyNotify destroy;
} Kept;

static GArray *kept;

static void *keep(void *thing, void *destroy)
{
    if (kept == NULL)
        kept = g_array_new(false, false, sizeof(Kept));
    if (thing != NULL)
        g_array_append_vals(kept, &(Kept){thing, (GDestroyNotify)destroy}, 1);
    return thing;
}

void stage_clear(void)
{
    for (guint i = kept != NULL ? kept->len : 0; i-- > 0;)
        g_array_index(kept, Kept, i).destroy(g_array_index(kept, Kept, i).thing);
    g_clear_pointer(&kept, g_array_unref);
    sandbox_leave();
}

static GArray *assignments_in(const char *settings)
{
    GArray *assignments = keep(g_array_new(false, false, sizeof(PfAssignment)), g_array_unref);
    for (char **word = keep(g_strsplit(settings, " ", -1), g_strfreev); *word != NULL; word++) {
        char *equals = strchr(*word, '=');
        if (equals == NULL)
            continue;
        *equals = '\0';
        g_array_append_vals(assignments, &(PfAssignment){*word, equals + 1, PF_NOWHERE}, 1);
    }
    return assignments;
}

static uint32_t index_of(const Stage *stage, const char *path)
{
    const int index = pf_setup_find(stage->scenario->setup, path);
    cr_assert(index >= 0, "no parameter %s", path);
    return (uint32_t)index;
}

static Stage *try_stage(const char *rules, const char *settings, GError **error)
{
    if (strchr(rules, ':') != NULL) {
        write_file("rules.yaml", rules);
        rules = "rules.yaml";
    }
    GArray *assignments = assignments_in(settings);
    g_array_append_vals(assignments, &(PfAssignment){"rules", rules, PF_NOWHERE}, 1);
    Stage *stage = keep(g_new0(Stage, 1), g_free);
    PfInputs *inputs = keep(pf_inputs_new_recording(), pf_inputs_free);
    stage->scenario = keep(pf_scenario_new(&pf_combat_model, (PfAssignment *)assignments->data,
                                           assignments->len, inputs, error),
                           pf_scenario_free);
    if (stage->scenario == NULL)
        return NULL;
    for (guint i = 0; i < assignments->len; i++)
        index_of(stage, g_array_index(assignments, PfAssignment, i).path);

    stage->scratch =
        keep(pf_combat_model.new_scratch(stage->scenario->data), pf_combat_model.free_scratch);
    const size_t count = stage->scenario->description->n_parameters;
    g_autofree uint32_t *all = g_new(uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        all[i] = i;
    const PfBinding binding = {stage->scenario->values, all, count};
    return pf_combat_model.bind(stage->scratch, &binding, error) ? stage : NULL;
}

Stage *stage_new(const char *rules, const char *settings)
{
    g_autoptr(GError) error = NULL;
    Stage *stage = try_stage(rules, settings, &error);
    cr_assert(stage != NULL, "%s", error != NULL ? error->message : "");
    return stage;
}

const char *refusal(const char *rules, const char *settings)
{
    g_autoptr(GError) error = NULL;
    cr_assert_null(try_stage(rules, settings, &error), "accepted:\n%s", rules);
    cr_assert_eq(error->code, PF_ERROR_INPUT);
    return text_of("%s", error->message);
}

void stage_set(Stage *stage, const char *settings)
{
    const GArray *assignments = assignments_in(settings);
    g_autofree uint32_t *changed = g_new(uint32_t, assignments->len);
    for (guint i = 0; i < assignments->len; i++) {
        const PfAssignment *assignment = &g_array_index(assignments, PfAssignment, i);
        changed[i] = index_of(stage, assignment->path);
        stage->scenario->values[changed[i]] = g_ascii_strtod(assignment->text, NULL);
    }
    const PfBinding binding = {stage->scenario->values, changed, assignments->len};
    cr_assert(pf_combat_model.bind(stage->scratch, &binding, NULL));
}

static void run_with(Stage *stage, uint64_t number, PfTrace *trace)
{
    PfRun run = {.random = pf_random_stream(1, 0, number), .values = stage->values, .trace = trace};
    if (!pf_combat_model.run(stage->scratch, &run, NULL))
        cr_assert_fail("the run failed");
}

void stage_run(Stage *stage, uint64_t run)
{
    run_with(stage, run, NULL);
}

double measure(const Stage *stage, const char *name, size_t index)
{
    const int found = pf_description_find_measure(stage->scenario->description, name);
    if (found < 0)
        cr_assert_fail("no measure %s", name);
    return stage->values[stage->scenario->places[found] + index];
}

double mean_of(Stage *stage, const char *name, uint64_t runs)
{
    double sum = 0;
    for (uint64_t run = 0; run < runs; run++) {
        stage_run(stage, run);
        sum += measure(stage, name, 0);
    }
    return sum / (double)runs;
}

const PfCases *generate(const Stage *stage, const char *axis, const char *spec,
                        const char **refused)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = g_bytes_new(spec, strlen(spec));
    g_autoptr(PfNode) node = pf_yaml_parse(bytes, "job.yaml", NULL);
    PfCases *cases = keep(pf_cases_new(node->place), pf_cases_free);
    const PfGenerator *generator = pf_combat_model.generators;
    while (strcmp(generator->name, axis) != 0)
        generator++;
    if (generator->expand(stage->scenario->data, stage->scenario->values, node, cases, &error))
        return cases;
    cr_assert(refused != NULL, "%s", error->message);
    *refused = text_of("%s", error->message);
    return NULL;
}

typedef struct {
    PfTrace trace;
    Script script;
} Recorder;

static void record(PfTrace *trace, const PfEvent *event, const char *sentence)
{
    const Script script = ((Recorder *)trace)->script;
    const Line line = {event->time, event->x, event->y, event->amount,
                       keep(g_strdup(sentence), g_free)};
    g_array_append_val(script.lines, line);
    g_string_append_printf(script.text, "%7.3f (%.1f, %.1f) %s\n", line.time, line.x, line.y,
                           sentence);
}

static void free_string(GString *string)
{
    g_string_free(string, true);
}

Script play_run(Stage *stage, uint64_t run)
{
    Recorder recorder = {{record},
                         {stage, keep(g_array_new(false, false, sizeof(Line)), g_array_unref),
                          keep(g_string_new(NULL), free_string)}};
    run_with(stage, run, &recorder.trace);
    return recorder.script;
}

Script play(const char *rules, const char *settings)
{
    return play_run(stage_new(rules, settings), 0);
}

size_t count_between(Script script, const char *pattern, double from, double to)
{
    size_t total = 0;
    for (guint i = 0; i < script.lines->len; i++) {
        const Line *line = &g_array_index(script.lines, Line, i);
        total += line->time >= from && line->time < to &&
                 g_pattern_match_simple(pattern, line->sentence);
    }
    return total;
}

size_t count(Script script, const char *pattern)
{
    return count_between(script, pattern, 0, INFINITY);
}

Line nth(Script script, const char *pattern, size_t index)
{
    for (guint i = 0; i < script.lines->len; i++) {
        const Line *line = &g_array_index(script.lines, Line, i);
        if (g_pattern_match_simple(pattern, line->sentence) && index-- == 0)
            return *line;
    }
    cr_assert_fail("too few \"%s\" in:\n%s", pattern, script.text->str);
    return (Line){0};
}

double when(Script script, const char *pattern)
{
    return nth(script, pattern, 0).time;
}
