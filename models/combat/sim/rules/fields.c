#include "models/combat/sim/rules/fields.h"

#include "common/base/number.h"

#include <math.h>
#include <string.h>

void pf_store_percent(void *member, double value)
{
    *(double *)member = value / 100;
}

void pf_store_time(void *member, double value)
{
    *(PfCombatTime *)member = (PfCombatTime)floor(value * PF_SECOND + 0.5);
}

void pf_store_length(void *member, double value)
{
    *(PfCombatLength *)member = (PfCombatLength)floor(value * PF_TILE + 0.5);
}

void pf_store_number(void *member, double value)
{
    ((PfCombatNumber *)member)->value = value;
}

void pf_store_duration(void *member, double value)
{
    pf_store_time(&((PfCombatDuration *)member)->time, value);
}

bool pf_is_plain_number(const char *text, double *number)
{
    if (pf_number_parse(text, number))
        return true;
    const size_t length = strcspn(text, "%/");
    g_autofree char *digits = g_strchomp(g_strndup(text, length));
    const char *rest = text + length;
    double divisor = *rest == '%' ? 100 : 1;
    if (!pf_text_number(digits, "", PF_NOWHERE, number, NULL) ||
        (*rest == '%' && rest[1] != '\0') ||
        (*rest == '/' &&
         (!pf_number_parse(rest + 1 + strspn(rest + 1, " "), &divisor) || divisor == 0)))
        return false;
    *number /= divisor;
    return true;
}

/** Takes the text as the default. */
static bool take_text(PfParameterSpec *spec, PfAssignment written, GError **error)
{
    double number = 0;
    if (spec->kind > PF_KIND__INTEGER || !pf_is_plain_number(written.text, &number))
        return pf_spec_take_default(spec, written.text, written.place, error);
    if (spec->max == 1 && number > 1 && number <= 100 && strpbrk(written.text, "%/") == NULL)
        return pf_refuse(error, written.place, "%s is a share of 1; write %s%% or %s", spec->path,
                         written.text, pf_number_text(number / 100).text);
    if (spec->unit != NULL && strchr(written.text, '%') != NULL)
        return pf_refuse(error, written.place, "%s counts %s, so it cannot be a percentage",
                         spec->path, spec->unit);
    if (spec->kind == PF_KIND__NUMBER && number >= spec->min && number <= spec->max) {
        spec->number = number;
        return true;
    }
    return pf_spec_take_default(spec, pf_number_text(number).text, written.place, error);
}

bool pf_declare_field(PfCombatLoader *loader, PfAssignment written, const PfParameterField *field,
                      const char *own_path, void *entry)
{
    PfParameterSpec spec = field->spec;
    spec.path = written.path;
    if (g_strcmp0(spec.unit, PF_TIME_UNIT) == 0 && loader->tables->takes_turns)
        spec.unit = "rounds";
    if (written.text != NULL && !take_text(&spec, written, loader->error))
        return false;
    char *member = (char *)entry + field->offset;
    const size_t offset = (size_t)(member - (char *)loader->tables);
    field->store(member, spec.number);
    pf_binder_add(loader->game->binder, pf_declare_parameter(loader->setup, &spec), offset,
                  field->store);
    if (own_path == NULL)
        return true;

    g_autofree char *help = g_strconcat(spec.help, "; if not set, ", written.path, NULL);
    g_autofree char *own_whole =
        spec.part_of != NULL ? g_strndup(own_path, (size_t)(strrchr(own_path, '.') - own_path))
                             : NULL;
    spec.part_of = own_whole;
    spec.inherits = written.path;
    spec.path = own_path;
    spec.help = help;
    spec.number = NAN;
    pf_binder_add(loader->game->binder, pf_declare_parameter(loader->setup, &spec), offset,
                  field->store);
    return true;
}

uint32_t pf_offer_field(PfCombatLoader *loader, const char *prefix, const PfParameterField *field,
                        void *entry)
{
    g_autofree char *path = g_strconcat(prefix, ".", field->spec.path, NULL);
    pf_declare_field(loader, (PfAssignment){.path = path}, field, NULL, entry);
    return (uint32_t)pf_setup_find(loader->setup, path);
}

/** Where a member that may be a formula keeps that; or NULL. */
static PfCombatFormula *formula_of(const PfParameterField *field, void *member)
{
    return field->store == pf_store_number     ? &((PfCombatNumber *)member)->formula
           : field->store == pf_store_duration ? &((PfCombatDuration *)member)->formula
                                               : NULL;
}

bool pf_read_field(PfCombatLoader *loader, const PfNode *node, const PfParameterField *field,
                   const char *own_path, void *entry)
{
    void *member = (char *)entry + field->offset;
    if (node == NULL) {
        field->store(member, field->spec.number);
        return true;
    }
    if (!pf_node_expect(node, PF_NODE_SCALAR, loader->error))
        return pf_blame(loader, node);
    if (formula_of(field, member) != NULL && !pf_is_plain_number(node->text, &(double){0})) {
        field->store(member, 0);
        return pf_read_formula(loader, node, field->spec.help, PF_FORM_ACTION,
                               formula_of(field, member));
    }
    const PfAssignment written = {pf_path_of(loader, node), node->text, node->place};
    return pf_declare_field(loader, written, field, own_path, entry) || pf_blame(loader, node);
}

bool pf_read_fields(PfCombatLoader *loader, const PfNode *map, const PfParameterField *fields,
                    const char *const *other_keys, void *entry)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (; other_keys != NULL && *other_keys != NULL; other_keys++)
        g_ptr_array_add(keys, (void *)*other_keys);
    for (const PfParameterField *field = fields; field->spec.path != NULL; field++)
        g_ptr_array_add(keys, (void *)field->spec.path);
    if (map != NULL && !pf_node_check_keys(map, pf_name_list(keys), loader->error))
        return false;

    for (const PfParameterField *field = fields; field->spec.path != NULL; field++)
        if (!pf_read_field(loader, pf_node_get(map, field->spec.path), field, NULL, entry))
            return false;
    return true;
}
