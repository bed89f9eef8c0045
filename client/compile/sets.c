#include "client/compile/draft.h"

#include "common/base/process.h"

static bool fills_column(const PfDraftAxis *axis, size_t column)
{
    for (size_t row = 0; row < axis->cases->length; row++)
        if (pf_draft_text(axis, column, row, &(PfNumberText){{0}}) == NULL)
            return false;
    return true;
}

static bool always_sets(const PfDraftAxis *axis, const char *path)
{
    for (size_t c = 0; axis->form != PF_FORM_SCALE && c < axis->cases->columns->len; c++)
        if (!pf_draft_column(axis, c)->is_note &&
            g_ascii_strcasecmp(pf_draft_column(axis, c)->name, path) == 0)
            return fills_column(axis, c);
    return false;
}

/* A job's own `params` may well lie under its axes, but whoever types --set expects an effect. */
static void warn_if_overridden(const PfDraft *draft, const PfNode *set)
{
    for (const PfDraftAxis *axis = draft->axes; axis < draft->axes + draft->n_axes; axis++)
        if (always_sets(axis, set->key))
            pf_caution("the axis '%s' overrides --set %s in every cell%s", axis->node->key,
                       set->key,
                       axis->form == PF_FORM_VALUES ? "; --sweep replaces that axis" : "");
}

/* In --sweep, a comma parts two values. */
static void warn_of_decimal_comma(const PfDraft *draft, const PfNode *set)
{
    const PfParameter *parameter = g_hash_table_lookup(draft->parameters, set->key);
    double number;
    if (parameter != NULL &&
        (parameter->kind == PF_KIND__NUMBER || parameter->kind == PF_KIND__INTEGER) &&
        strchr(set->text, ',') != NULL && pf_number_parse_comma(set->text, &number))
        pf_caution("--set %s=%s is the one number %s; --sweep tries several", set->key, set->text,
                   pf_number_text(number).text);
}

void pf_draft_warn_of_sets(const PfDraft *draft)
{
    const PfNode *params = pf_node_get(draft->document, "params");
    for (size_t i = 0; i < params->n_children; i++) {
        if (g_strcmp0(params->children[i]->place.file, "--set") != 0)
            continue;
        warn_if_overridden(draft, params->children[i]);
        warn_of_decimal_comma(draft, params->children[i]);
    }
}
