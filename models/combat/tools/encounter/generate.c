#include "models/combat/tools/encounter/tasks.h"

#include "analysis/json.h"
#include "analysis/table.h"
#include "common/base/process.h"
#include "common/base/suggest.h"
#include "models/combat/tools/encounter/thesis/climb.h"

#include <math.h>

enum { MOST_FIGHTS = 100000, MOST_RUNS = 10000000 };

/** For three heroes; they grow with the party, as difficulty does. */
static const char *const level_names[] = {"easy", "medium", "hard", NULL};
static const double levels[] = {0.25, 1, 2};

/** A ratio that is off by more than this factor gets a warning. */
static const double RATIO_REACH = 1.25;

typedef struct {
    double target;
    uint16_t group[PF_ENCOUNTER_MAX_TYPES];
    float estimate;
    PfEncounterStatus status;
    double simulated, ci95, wipe;
} Pick;

typedef struct {
    PfEncounterEstimator *estimator;
    const PfEncounterWishList *wishes;
    PfEncounterParty party;
    uint32_t party_size;
    int64_t seed, count, runs;
    PfEncounterGenerator generator;
    PfEncounterClimber climber;
    guint list; /* The last one that was used. */
} Generation;

static bool read_targets(char *const *texts, uint32_t party_size, GArray *targets, GError **error)
{
    g_autofree char *joined = texts != NULL ? g_strjoinv(",", (char **)texts) : g_strdup("");
    g_auto(GStrv) words = g_strsplit(joined, ",", -1);
    const PfPlace place = pf_place("--target", 0);
    for (char **word = words; *word != NULL; word++) {
        const int level = pf_name_index(g_strstrip(*word), level_names);
        double target = level >= 0 ? levels[level] * party_size / 3 : 0;
        if (level < 0 && (!pf_number_parse(*word, &target) || target < 0 || target > 1e6))
            return pf_refuse(error, place,
                             "'%s' is no target; give a difficulty from 0 up, easy, medium or hard",
                             *word);
        if (word > words && g_str_equal(word[-1], "0") && target > party_size)
            return pf_refuse(error, place, "'0,%s' would be two targets; write 0.%s", *word, *word);
        g_array_append_val(targets, target);
    }
    return targets->len > 0 ||
           pf_refuse(error, PF_NOWHERE, "say how hard, as in --target 1.5 or --target easy,hard");
}

static Pick pick_from(Generation *generation, guint list, double target)
{
    PfEncounterWishes wishes = generation->wishes->wishes;
    wishes.allowed = generation->wishes->lists->pdata[list];
    wishes.target = (float)target;
    Pick pick = {.target = target};
    pick.status =
        pf_estimator_is_thesis(generation->estimator)
            ? pf_thesis_generate(&generation->climber, &wishes, pick.group, &pick.estimate)
            : pf_encounter_generate(generation->estimator->model, &generation->generator,
                                    &generation->party, &wishes, pick.group, &pick.estimate);
    return pick;
}

static double miss_of(const Pick *pick)
{
    return pick->status == PF_ENCOUNTER_IMPOSSIBLE ? INFINITY : fabs(pick->estimate - pick->target);
}

/** Draws another list than last time, and tries the rest if that cannot reach the target. */
static Pick pick_group(Generation *generation, double target)
{
    const guint n_lists = generation->wishes->lists->len;
    const guint first =
        generation->list + 1 + pf_random_below(&generation->climber.random, n_lists - 1);
    Pick best = {.status = PF_ENCOUNTER_IMPOSSIBLE};
    for (guint i = 0; i < n_lists && best.status != PF_ENCOUNTER_OK; i++) {
        const Pick pick = pick_from(generation, (first + i) % n_lists, target);
        if (miss_of(&pick) < miss_of(&best)) {
            best = pick;
            generation->list = (first + i) % n_lists;
        }
    }
    return best;
}

static bool simulate(const Generation *generation, Pick *pick, size_t number, GError **error)
{
    PfEncounterMatrixSource *source = generation->estimator->source;
    g_autofree double *values = g_memdup2(source->values, source->n_parameters * sizeof(double));
    g_autofree uint32_t *all = g_new(uint32_t, source->n_parameters);
    for (uint32_t type = 0; type < source->game->n_types; type++)
        values[source->game->types[type].count] = pick->group[type];
    const PfEncounterPlayer *player = &generation->estimator->player;
    if (player->fights > 0 && source->player >= 0)
        values[source->player] = g_array_index(source->styles, int, player->style);
    for (uint32_t i = 0; i < source->n_parameters; i++)
        all[i] = i;
    g_autoptr(PfCombatBattle) battle = pf_battle_new(source->game);
    if (!pf_battle_bind(battle, &(PfBinding){values, all, source->n_parameters}, error))
        return false;

    double sum = 0, squares = 0, wipes = 0;
    const uint64_t key = pf_hash_pair(pf_hash_text("verify"), number);
    for (int64_t run = 0; run < generation->runs; run++) {
        PfRandom random = pf_random_stream((uint64_t)generation->seed, key, (uint64_t)run);
        PfCombatOutcome outcome;
        if (!pf_battle_fight(battle, &random, NULL, &outcome, error))
            return false;
        const double difficulty = pf_difficulty_with_timeouts(outcome.difficulty, outcome.timed_out,
                                                              generation->party_size);
        sum += difficulty;
        squares += difficulty * difficulty;
        wipes += outcome.wiped;
    }
    const double n = (double)generation->runs, unseen = 4 * generation->party_size / n;
    pick->simulated = sum / n;
    pick->ci95 = sqrt(4 * fmax(squares - sum * sum / n, 0) / (n - 1) / n + unseen * unseen);
    pick->wipe = wipes / n;
    return true;
}

/** Counts of what went amiss, of which only the first is told. */
typedef struct {
    size_t missed, off_ratio, outside;
} Warnings;

static void warn_about(const Generation *generation, const Pick *pick, Warnings *warnings)
{
    const PfEncounterModel *model = generation->estimator->model;
    if (pick->status == PF_ENCOUNTER_OUT_OF_REACH && warnings->missed++ == 0)
        pf_caution("the target %g cannot be reached; the nearest group has an estimate of %.2f",
                   pick->target, pick->estimate);
    const double wished = generation->wishes->wishes.ratio;
    const double ratio = pf_encounter_ratio(model, pick->group);
    if (wished > 0 && fmax(ratio / wished, wished / ratio) > RATIO_REACH &&
        warnings->off_ratio++ == 0)
        pf_caution("the ratio %g cannot be had at the target %g; the group has %.2f", wished,
                   pick->target, ratio);
    const unsigned outside = pf_encounter_outside(model, &generation->party, pick->group);
    if (outside != 0 && warnings->outside++ == 0) {
        g_autofree char *what = pf_outside_text(outside);
        pf_caution("%s outside what the matrix covers; check the result with --verify", what);
    }
}

static json_t *pick_json(const Generation *generation, const Pick *pick)
{
    const PfEncounterModel *model = generation->estimator->model;
    json_t *entry =
        json_pack("{s:o, s:o, s:o, s:b, s:o, s:b}", "enemies", pf_group_json(model, pick->group),
                  "estimate", pf_json_difficulty(pick->estimate), "target",
                  pf_json_difficulty(pick->target), "reached", pick->status == PF_ENCOUNTER_OK,
                  "ratio", pf_json_difficulty(pf_encounter_ratio(model, pick->group)), "outside",
                  pf_encounter_outside(model, &generation->party, pick->group) != 0);
    if (generation->runs > 0) {
        json_object_set_new(entry, "simulated", pf_json_difficulty(pick->simulated));
        json_object_set_new(entry, "simulated_ci95", pf_json_difficulty(pick->ci95));
        json_object_set_new(entry, "wipe", pf_json_difficulty(pick->wipe));
    }
    return entry;
}

static PfTable *start_table(const Generation *generation)
{
    PfTable *table = pf_table_new(generation->runs > 0 ? "rrrrrl" : "rrrl");
    pf_table_add(table, "target");
    pf_table_add(table, "estimate");
    if (generation->runs > 0) {
        pf_table_add(table, "simulated");
        pf_table_add(table, "wipes");
    }
    pf_table_add(table, "ratio");
    pf_table_add(table, "enemies");
    return table;
}

static void add_row(PfTable *table, const Generation *generation, const Pick *pick)
{
    const PfEncounterModel *model = generation->estimator->model;
    pf_table_take(table, g_strdup_printf("%.2f", pick->target));
    pf_table_take(table, g_strdup_printf("%.2f", pick->estimate));
    if (generation->runs > 0) {
        pf_table_take(table, g_strdup_printf("%.2f ± %.2f", pick->simulated, pick->ci95));
        pf_table_take(table, g_strdup_printf("%.0f%%", 100 * pick->wipe));
    }
    pf_table_take(table, g_strdup_printf("%.2f", pf_encounter_ratio(model, pick->group)));
    pf_table_take(table, pf_group_text(model, pick->group));
}

static bool pick_all(FILE *out, Generation *generation, const GArray *targets, bool as_json,
                     GError **error)
{
    g_autoptr(PfTable) table = start_table(generation);
    json_auto_t *list = json_array();
    Warnings warnings = {0};
    const size_t total = (size_t)generation->count * targets->len;
    for (size_t i = 0; i < total; i++) {
        Pick pick = pick_group(generation, g_array_index(targets, double, i % targets->len));
        if (pick.status == PF_ENCOUNTER_IMPOSSIBLE)
            return pf_refuse(error, PF_NOWHERE,
                             "no group meets all of --monsters, --forbid, --leader, --boss and the "
                             "sizes; relax one of them");
        if (generation->runs > 0 && !simulate(generation, &pick, i, error))
            return false;
        warn_about(generation, &pick, &warnings);
        if (as_json)
            json_array_append_new(list, pick_json(generation, &pick));
        else
            add_row(table, generation, &pick);
    }
    if (warnings.missed > 1)
        pf_caution("%zu of the %zu fights miss their target", warnings.missed, total);
    if (as_json)
        pf_json_print(out, json_incref(list));
    else
        pf_table_print(out, table);
    return true;
}

static bool read_options(Generation *generation, const PfEncounterGenerateOptions *options,
                         GError **error)
{
    const PfEncounterWishOptions *wishes = &options->wishes;
    if (pf_estimator_is_thesis(generation->estimator) &&
        (wishes->forbidden || wishes->min_size || wishes->max_size || wishes->ratio))
        return pf_refuse(error, pf_place("--method", 0),
                         "the thesis's generator knows no --forbid, --ratio or sizes");
    generation->count = 1;
    generation->runs = options->verify ? 256 : 0;
    return pf_option_integer("--count", options->count, 1, MOST_FIGHTS, &generation->count,
                             error) &&
           pf_option_integer("--seed", options->seed, 0, INT64_MAX, &generation->seed, error) &&
           pf_option_integer("--runs", options->runs, 2, MOST_RUNS, &generation->runs, error);
}

static bool check_no_monsters_given(const PfEncounterMatrixSource *source, GError **error)
{
    for (uint32_t t = 0; t < source->game->n_types; t++) {
        const PfCombatMonsterType *type = &source->game->types[t];
        if (source->values[type->count] != source->base[type->count])
            return pf_refuse(error, pf_place("--set", 0),
                             "enemies.%s cannot be given, as the whole group is generated; "
                             "--monsters says what it may hold",
                             type->name);
    }
    return true;
}

bool pf_run_generate(const PfEncounterRequest *request, const PfEncounterGenerateOptions *options,
                     GError **error)
{
    g_autoptr(PfEncounterEstimator) estimator =
        pf_estimator_open(request->matrix, &request->estimator, error);
    if (estimator == NULL)
        return false;
    const PfCombatGame *game = estimator->source->game;
    g_autoptr(PfEncounterFights) fight = pf_fights_of_settings(estimator->source, error);
    g_autoptr(PfEncounterWishList) wishes =
        fight != NULL ? pf_wishes_read(game, &options->wishes, error) : NULL;
    if (wishes == NULL)
        return false;
    Generation generation = {.estimator = estimator,
                             .wishes = wishes,
                             .party = pf_fight_party(fight, 0),
                             .party_size = pf_fight_party_size(fight, 0)};
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(double));
    if (!read_options(&generation, options, error) ||
        !check_no_monsters_given(estimator->source, error) ||
        !read_targets(options->targets, generation.party_size, targets, error) ||
        !pf_estimator_prepare(estimator, &request->estimator, error))
        return false;

    if (generation.runs > 0 && request->estimator.player != NULL)
        pf_caution("--verify plays in a style of the matrix, so it may differ from this player");
    generation.party.player = &estimator->player;
    pf_encounter_seed(&generation.generator, (uint64_t)generation.seed);
    generation.climber = (PfEncounterClimber){
        .game = game,
        .model = estimator->model,
        .neighbours = estimator->neighbours[generation.party.style],
        .strength = pf_fight_facts(fight, 0)->strength,
        .random = pf_random_stream((uint64_t)generation.seed, pf_hash_text("generate"), 0),
    };
    generation.list = pf_random_below(&generation.climber.random, wishes->lists->len);
    return pick_all(request->out, &generation, targets, request->as_json, error);
}
