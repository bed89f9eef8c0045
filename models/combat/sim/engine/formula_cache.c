#include "models/combat/sim/engine/formula_cache.h"

#include "models/combat/sim/engine/context.h"
#include "models/combat/sim/engine/names.h"

#include <string.h>

/** Writing a program costs about as much as running the general one so often. */
enum { USES_BEFORE_WRITING = 4 };

enum { N_PLACES = 1 << PF_FORMULA_CACHE_BITS, MOST_ENTRIES = N_PLACES / 4 };

void pf_give_cache_keys(PfCombatAmount *amount)
{
    amount->keys[0] = pf_hash_pair(0, 0) | 1;
    amount->keys[1] = amount->mentions & PF_MENTIONS_TARGET ? pf_hash_pair(0, 1) | 1 : 0;
    amount->keys[2] = amount->mentions & PF_MENTIONS_SKILL ? pf_hash_pair(0, 2) | 1 : 0;
}

G_NO_INLINE static bool write_entry(PfCombatContext *context, const PfCombatAmount *amount,
                                    PfCombatCachedFormula *entry)
{
    PfCombatFormulaCache *cache = context->fight->formulas;
    cache->is_full |= cache->n_steps + pf_formula_room(amount->formula) > PF_FORMULA_CACHE_STEPS;
    if (cache->is_full || context->run.fault != NULL)
        return false;
    PfFormulaStep *program = &cache->steps[cache->n_steps];
    const size_t length =
        pf_formula_specialise(amount->formula, pf_is_fixed_for_pair, &context->run, program);
    cache->n_steps += length;
    entry->value = (program->number + amount->flat) * amount->scale;
    entry->program = length > 0               ? program
                     : isfinite(entry->value) ? NULL
                                              : amount->formula->program;
    return true;
}

/** Until an entry is written, it has the complement of its key. */
const PfCombatCachedFormula *pf_cache_find(PfCombatContext *context, const PfCombatAmount *amount,
                                           uint64_t key)
{
    PfCombatFormulaCache *cache = context->fight->formulas;
    if (context->units[PF_USER]->allies == NULL)
        return NULL;
    PfCombatCachedFormula *entry = pf_cache_place(context->fight, key);
    while (entry->n_uses > 0 && entry->key != key && entry->key != ~key)
        entry = entry + 1 < cache->entries + N_PLACES ? entry + 1 : cache->entries;
    if (entry->key == key)
        return entry;
    if (entry->n_uses == 0) {
        cache->is_full |= cache->n_entries == MOST_ENTRIES;
        if (cache->is_full)
            return NULL;
        cache->n_entries++;
        entry->key = ~key;
    }
    if (++entry->n_uses <= USES_BEFORE_WRITING || !write_entry(context, amount, entry))
        return NULL;
    entry->key = key;
    return entry;
}

void pf_cache_clear(PfCombatFormulaCache *cache)
{
    for (PfCombatCachedFormula *entry = cache->entries; entry < cache->entries + N_PLACES; entry++)
        entry->key = entry->n_uses = 0;
    cache->n_entries = cache->n_steps = 0;
    cache->is_full = false;
}
