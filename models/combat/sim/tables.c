#include "models/combat/sim/tables.h"

#include <stddef.h>
#include <string.h>

#define COPY(table, count) memcpy(copy->table, tables->table, sizeof *copy->table *(size_t)(count))

void pf_tables_copy(PfCombatTables *copy, const PfCombatTables *tables)
{
    memcpy(copy, tables, offsetof(PfCombatTables, waves));
    COPY(waves, tables->n_waves);
    COPY(kinds, tables->n_kinds);
    COPY(skills, tables->n_skills);
    COPY(effects, tables->n_effects);
    COPY(rules, tables->n_rules);
    COPY(tests, tables->n_tests);
    COPY(selectors, tables->n_selectors);
    COPY(behaviours, tables->n_behaviours);
    COPY(levels, tables->n_levels);
}
