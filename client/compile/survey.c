/*
 * Which parameters shape a scenario is known only once the model has read them, and what it reads
 * may depend on their values. So the survey starts from the first cell, and goes over all the
 * combinations of structural values until no further parameter turns out to be structural.
 */
#include "client/compile/job_builder.h"

#include "client/compile/sample.h"
#include "client/compile/union.h"
#include "common/base/message.h"
#include "common/base/suggest.h"
#include "common/job/layout.h"

enum { MAX_SCENARIOS = 100000 };

typedef struct {
    PfJobBuilder *builder;
    GHashTable *structural; /* A name table of the columns that shape scenarios. */
    GArray *assignments;    /* The job's own, then one combination's. */
    size_t n_own;
    GStringChunk *texts;
} Survey;

static bool sets_parameter(const PfWrittenAxis *axis, size_t column)
{
    return axis->form != PF_FORM_SCALE && !pf_builder_column(axis, column)->is_note;
}

static void assign(Survey *survey, const PfWrittenAxis *axis, size_t column, size_t row)
{
    PfNumberText buffer;
    double number;
    const char *text = pf_builder_text(axis, column, row, &buffer);
    if (text == NULL)
        return;
    if (pf_number_is_ambiguous(text, ',') && pf_builder_number(axis, column, row, &number, NULL)) {
        buffer = pf_number_text(number);
        text = buffer.text;
    }
    const PfAssignment assignment = {pf_builder_column(axis, column)->name,
                                     g_string_chunk_insert_const(survey->texts, text),
                                     pf_cases_place(axis->cases, row)};
    g_array_append_val(survey->assignments, assignment);
}

static bool is_structural(const Survey *survey, const PfWrittenAxis *axis, size_t column)
{
    return sets_parameter(axis, column) &&
           g_hash_table_contains(survey->structural, pf_builder_column(axis, column)->name);
}

/* Describes the cell at @rows, by its structural values or by @all of them. */
static PfScenario *describe(Survey *survey, const size_t *rows, bool all, GError **error)
{
    const PfJobBuilder *builder = survey->builder;
    g_array_set_size(survey->assignments, (guint)survey->n_own);
    for (size_t a = 0; a < builder->n_axes; a++) {
        const PfWrittenAxis *axis = &builder->axes[a];
        for (size_t c = 0; rows[a] < axis->cases->length && c < axis->cases->columns->len; c++)
            if (all ? sets_parameter(axis, c) : is_structural(survey, axis, c))
                assign(survey, axis, c, rows[a]);
    }
    return pf_scenario_new(builder->model, (PfAssignment *)(void *)survey->assignments->data,
                           survey->assignments->len, builder->inputs, error);
}

/* Marks the columns that @test picks. Returns whether any is new. */
static bool mark_columns(Survey *survey, bool (*test)(const void *, const char *), const void *data)
{
    bool grew = false;
    for (size_t a = 0; a < survey->builder->n_axes; a++) {
        const PfWrittenAxis *axis = &survey->builder->axes[a];
        for (size_t c = 0; c < axis->cases->columns->len; c++)
            if (sets_parameter(axis, c) && test(data, pf_builder_column(axis, c)->name))
                grew |= g_hash_table_add(survey->structural, pf_builder_column(axis, c)->name);
    }
    return grew;
}

static bool scenario_reads(const void *data, const char *path)
{
    const PfScenario *scenario = data;
    const int index = pf_setup_find(scenario->setup, path);
    return index >= 0 && scenario->description->parameters[index]->structural;
}

static bool any_scenario_reads(const void *builder, const char *path)
{
    const PfParameter *parameter =
        g_hash_table_lookup(((const PfJobBuilder *)builder)->parameters, path);
    return parameter != NULL && parameter->structural;
}

/* One row for each different set of structural values along @axis. */
static GArray *distinct_rows(const Survey *survey, const PfWrittenAxis *axis)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t c = 0; c < axis->cases->columns->len; c++)
        if (is_structural(survey, axis, c))
            g_array_append_val(columns, c);

    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const size_t length = columns->len == 0 ? 1 : axis->cases->length;
    for (size_t row = 0; row < length && rows->len <= MAX_SCENARIOS; row++) {
        GString *key = g_string_new(NULL);
        for (size_t i = 0; i < columns->len; i++) {
            PfNumberText buffer;
            const char *text =
                pf_builder_text(axis, g_array_index(columns, size_t, i), row, &buffer);
            g_string_append_printf(key, "%s\x1F", text == NULL ? "\x1E" : text);
        }
        if (g_hash_table_add(seen, g_string_free(key, FALSE)))
            g_array_append_val(rows, row);
    }
    return rows;
}

static bool unite_all(Survey *survey, GError **error)
{
    PfJobBuilder *builder = survey->builder;
    g_autoptr(GPtrArray) choices = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    size_t count = 1;
    for (size_t a = 0; a < builder->n_axes; a++) {
        GArray *rows = distinct_rows(survey, &builder->axes[a]);
        g_ptr_array_add(choices, rows);
        count *= rows->len;
        if (count > MAX_SCENARIOS)
            return pf_refuse(error, builder->axes[a].node->place,
                             "the sweep has more than %s combinations of files and other settings "
                             "that the model reads at its start; split the job",
                             pf_count_text(MAX_SCENARIOS).text);
    }
    for (size_t combination = 0; combination < count; combination++) {
        size_t rows[PF_MAX_AXES] = {0}, rest = combination;
        for (size_t a = builder->n_axes; a-- > 0;) {
            const GArray *distinct = choices->pdata[a];
            rows[a] = g_array_index(distinct, size_t, rest % distinct->len);
            rest /= distinct->len;
        }
        g_autoptr(PfScenario) scenario = describe(survey, rows, false, error);
        if (scenario == NULL)
            return false;
        pf_description_unite(builder->description, builder->parameters, scenario->description);
    }
    return true;
}

static bool expand(PfJobBuilder *builder, PfWrittenAxis *axis, GError **error)
{
    const PfScenario *base = builder->base;
    if (axis->is_sample && !pf_sample_expand(axis->node, base, axis->cases, error))
        return false;
    if (axis->generator != NULL &&
        !axis->generator->expand(base->data, base->values, axis->node, axis->cases, error))
        return false;
    if (axis->cases->length > PF_AXIS_MAX_LENGTH)
        return pf_refuse(error, axis->node->place, "the axis '%s' is longer than %s; split the job",
                         axis->node->key, pf_count_text(PF_AXIS_MAX_LENGTH).text);
    return axis->cases->length > 0 ||
           pf_refuse(error, axis->cases->place, "the axis '%s' is empty; give it a %s or more",
                     axis->node->key, axis->sheet != NULL ? "row" : "value");
}

static bool describe_base(Survey *survey, GError **error)
{
    PfJobBuilder *builder = survey->builder;
    const size_t first[PF_MAX_AXES] = {0};
    builder->base = describe(survey, first, true, error);
    if (builder->base == NULL)
        return false;
    if (survey->assignments->len == survey->n_own)
        return true;
    mark_columns(survey, scenario_reads, builder->base);
    pf_scenario_free(builder->base);
    builder->base = describe(survey, first, false, error);
    return builder->base != NULL;
}

static bool explore(Survey *survey, GError **error)
{
    PfJobBuilder *builder = survey->builder;
    if (!describe_base(survey, error))
        return false;
    for (size_t a = 0; a < builder->n_axes; a++)
        if (!expand(builder, &builder->axes[a], error))
            return false;

    pf_description_unite(builder->description, builder->parameters, builder->base->description);
    mark_columns(survey, any_scenario_reads, builder);
    for (bool grew = g_hash_table_size(survey->structural) > 0; grew;
         grew = mark_columns(survey, any_scenario_reads, builder))
        if (!unite_all(survey, error))
            return false;
    return true;
}

/* Some parameters, whose names the user chooses, are declared only when the model sees them set. */
static bool comes_when_set(const void *data, const char *path)
{
    Survey *survey = (Survey *)data;
    const PfJobBuilder *builder = survey->builder;
    if (g_hash_table_contains(builder->parameters, path))
        return false;
    size_t rows[PF_MAX_AXES] = {0};
    for (size_t a = 0; a < builder->n_axes; a++) {
        const PfWrittenAxis *axis = &builder->axes[a];
        for (size_t c = 0; c < axis->cases->columns->len; c++)
            while (pf_builder_column(axis, c)->name == path && rows[a] + 1 < axis->cases->length &&
                   pf_builder_text(axis, c, rows[a], &(PfNumberText){{0}}) == NULL)
                rows[a]++;
    }
    g_autoptr(PfScenario) scenario = describe(survey, rows, true, NULL);
    return scenario != NULL && pf_setup_find(scenario->setup, path) >= 0;
}

static bool is_list(const PfWrittenAxis *axis, size_t column, size_t row)
{
    const char *text = axis->sheet != NULL ? pf_builder_text(axis, column, row, NULL)
                                           : pf_case_text(pf_builder_column(axis, column), row);
    return text != NULL && (strstr(text, ", ") != NULL || strstr(text, "..") != NULL);
}

/* A parameter that takes a number or a range is structural only where it is given a range. */
static bool shapes_as_list(const void *data, const char *path)
{
    Survey *survey = (Survey *)data;
    if (g_hash_table_contains(survey->structural, path))
        return false;
    for (size_t a = 0; a < survey->builder->n_axes; a++) {
        const PfWrittenAxis *axis = &survey->builder->axes[a];
        for (size_t c = 0; c < axis->cases->columns->len; c++) {
            size_t rows[PF_MAX_AXES] = {0};
            if (pf_builder_column(axis, c)->name != path)
                continue;
            while (rows[a] < axis->cases->length && !is_list(axis, c, rows[a]))
                rows[a]++;
            g_autoptr(PfScenario) scenario =
                rows[a] < axis->cases->length ? describe(survey, rows, true, NULL) : NULL;
            return scenario != NULL && scenario_reads(scenario, path);
        }
    }
    return false;
}

static bool settle(Survey *survey, GError **error)
{
    if (!explore(survey, error))
        return false;
    const bool has_lists = mark_columns(survey, shapes_as_list, survey);
    if ((mark_columns(survey, comes_when_set, survey) || has_lists) && !unite_all(survey, error))
        return false;
    const PfDescription *description = survey->builder->description;
    for (size_t i = 0; i < description->n_parameters; i++)
        description->parameters[i]->structural |=
            g_hash_table_contains(survey->structural, description->parameters[i]->path);
    return true;
}

bool pf_builder_survey(PfJobBuilder *builder, GError **error)
{
    const PfNode *params = pf_node_get(builder->document, "params");
    g_autoptr(GHashTable) structural = pf_name_table_new();
    g_autoptr(GArray) assignments = g_array_new(FALSE, FALSE, sizeof(PfAssignment));
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
    const PfRecipe *recipe = builder->job->recipe;
    for (size_t i = 0; i < recipe->n_settings; i++) {
        const PfAssignment added = {recipe->settings[i]->path, recipe->settings[i]->text,
                                    PF_NOWHERE};
        g_array_append_val(assignments, added);
    }
    for (size_t i = 0; i < params->n_children; i++) {
        const PfNode *entry = params->children[i];
        const PfAssignment assignment = {entry->key, entry->text, entry->place};
        g_array_append_val(assignments, assignment);
    }
    builder->description = pf_message_new(&pf_description__descriptor);
    builder->parameters = pf_name_table_new();
    return settle(&(Survey){builder, structural, assignments, assignments->len, texts}, error);
}
