/*
 * playfarm with one toy model in place of the real ones, so that tests can order known answers and
 * failures. TOY_VERSION and TOY_BIAS in the environment make an outdated or a faulty machine.
 */
#include "cli/commands.h"

#include "cli/simulations.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>

enum { MEAN, SPREAD, CHANCE, PAUSE, FAULT, FAULTY_RUN, N_PARAMETERS };
enum { NO_FAULT, NOT_A_NUMBER, CRASH, KILL };
enum { VALUE, HIT, PRIZE, PARTS };

typedef struct {
    uint32_t size;
    double bias;
    double values[N_PARAMETERS];
} Toy;

static void declare_parameters(PfSetup *setup)
{
    const PfParameterSpec specs[N_PARAMETERS] = {
        {.path = "mean"},
        {.path = "spread", .max = 1e300, .number = 1},
        {.path = "chance", .max = 1, .number = 0.5},
        {.path = "pause", .kind = PF_KIND__INTEGER, .max = 1e7, .unit = "us"},
        {.path = "fault",
         .kind = PF_KIND__CHOICE,
         .choices = (const char *[]){"none", "nan", "crash", "kill", NULL}},
        {.path = "faulty_run", .kind = PF_KIND__INTEGER, .max = 1e9},
    };
    for (size_t i = 0; i < N_PARAMETERS; i++)
        pf_declare_parameter(setup, &specs[i]);
}

static void declare_measures(PfSetup *setup, uint32_t size, bool bounded)
{
    static const char *const labels[] = {"d", "c", "b", "a"};
    pf_declare_dimension(setup, &(PfDimensionSpec){"part", size, .labels = labels + 4 - size});
    pf_declare_dimension(setup, &(PfDimensionSpec){.name = "y", .length = size});
    pf_declare_dimension(setup, &(PfDimensionSpec){.name = "x", .length = size});
    pf_declare_measure(setup, &(PfMeasureSpec){.name = "value", .bounded_by_cell = bounded});
    pf_declare_measure(setup, &(PfMeasureSpec){.name = "hit", .max = 1});
    pf_declare_measure(setup, &(PfMeasureSpec){.name = "prize", .optional = true});
    pf_declare_measure(setup, &(PfMeasureSpec){.name = "parts", .dimensions = {"part"}});
    pf_declare_measure(setup,
                       &(PfMeasureSpec){.name = "heat", .grid = true, .dimensions = {"y", "x"}});
}

static void *describe(G_GNUC_UNUSED const PfModel *model, PfSetup *setup, GError **error)
{
    declare_parameters(setup);
    const PfParameterSpec spec = {"size", PF_KIND__INTEGER, .min = 1, .max = 4, .number = 2};
    double size, bounded;
    if (!pf_setup_read_number(setup, &spec, &size, error) ||
        !pf_setup_read_number(setup, &(PfParameterSpec){"bounded", .kind = PF_KIND__FLAG}, &bounded,
                              error))
        return NULL;
    const PfAssignment file =
        pf_setup_read_text(setup, &(PfParameterSpec){.path = "file", .kind = PF_KIND__PATH});
    const PfInput *input = NULL;
    if (*file.text &&
        !(input = pf_inputs_open(pf_setup_inputs(setup), file.place, file.text, error)))
        return NULL;
    declare_measures(setup, (uint32_t)size, bounded != 0);
    const double file_size = input == NULL ? 0 : (double)g_bytes_get_size(input->bytes);
    const Toy toy = {.size = (uint32_t)size, .bias = file_size + (g_getenv("TOY_BIAS") ? 1e-6 : 0)};
    return g_memdup2(&toy, sizeof toy);
}

static void *new_scratch(const void *scenario)
{
    return g_memdup2(scenario, sizeof(Toy));
}

static bool bind_cell(void *scratch, const PfBinding *binding, G_GNUC_UNUSED GError **error)
{
    for (size_t i = 0; i < binding->n_changed; i++)
        if (binding->changed[i] < N_PARAMETERS)
            ((Toy *)scratch)->values[binding->changed[i]] = binding->values[binding->changed[i]];
    return true;
}

static void give_bounds(const void *scratch, PfBounds *bounds)
{
    const Toy *toy = scratch;
    const double middle = toy->values[MEAN] + toy->bias, reach = toy->values[SPREAD] / 2;
    bounds[VALUE] = (PfBounds){(float)(middle - reach), (float)(middle + reach)};
}

static bool play(void *scratch, PfRun *run, G_GNUC_UNUSED GError **error)
{
    const Toy *toy = scratch;
    const double fault = run->number == toy->values[FAULTY_RUN] ? toy->values[FAULT] : NO_FAULT;
    if (fault >= CRASH)
        raise(fault == CRASH ? SIGSEGV : SIGKILL);
    if (toy->values[PAUSE] > 0)
        g_usleep((gulong)toy->values[PAUSE]);
    const double noise = pf_random_unit(&run->random) - 0.5;
    const bool hit = pf_random_unit(&run->random) < toy->values[CHANCE];
    const double value = toy->values[MEAN] + toy->values[SPREAD] * noise + toy->bias;
    run->values[VALUE] = fault == NOT_A_NUMBER ? NAN : value;
    run->values[HIT] = hit;
    run->values[PRIZE] = hit ? 10 : PF_ABSENT;
    for (uint32_t i = 0; i < toy->size; i++)
        run->values[PARTS + i] = toy->size - i; /* a is 1, b is 2 ... */
    if (run->grids[0] != NULL)
        run->grids[0][pf_random_below(&run->random, toy->size * toy->size)] += PF_GRID_UNIT;
    return true;
}

static PfModel toy_model = {.name = "toy",
                            .summary = "Known answers",
                            .describe = describe,
                            .free_scenario = g_free,
                            .new_scratch = new_scratch,
                            .free_scratch = g_free,
                            .bind = bind_cell,
                            .run = play,
                            .bounds = give_bounds};

const PfModel *const pf_builtin_models[] = {&toy_model, NULL};

int main(G_GNUC_UNUSED int argc, char **argv)
{
    static const PfCommand *const commands[] = {&pf_run_command,         &pf_check_command,
                                                &pf_replay_command,      &pf_coordinator_command,
                                                &pf_worker_command,      &pf_submit_command,
                                                &pf_tune_command,        &pf_best_command,
                                                &pf_sensitivity_command, NULL};
    toy_model.version = g_getenv("TOY_VERSION") != NULL ? g_getenv("TOY_VERSION") : "1";
    return pf_command_choose(commands, "toyfarm", "playfarm with a toy model.", argv + 1);
}
