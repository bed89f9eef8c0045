/* A job's own `params` may well lie under its axes, but whoever types --set expects an effect. */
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

void pf_draft_warn_of_overridden(const PfDraft *draft)
{
    const PfNode *params = pf_node_get(draft->document, "params");
    for (size_t i = 0; i < params->n_children; i++) {
        const PfNode *entry = params->children[i];
        if (g_strcmp0(entry->place.file, "--set") != 0)
            continue;
        for (const PfDraftAxis *axis = draft->axes; axis < draft->axes + draft->n_axes; axis++)
            if (always_sets(axis, entry->key))
                pf_caution("the axis '%s' overrides --set %s in every cell%s", axis->node->key,
                           entry->key,
                           axis->form == PF_FORM_VALUES ? "; --sweep replaces that axis" : "");
    }
}
