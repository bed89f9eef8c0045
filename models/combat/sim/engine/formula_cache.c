#include "models/combat/sim/engine/formula_cache.h"

#include "models/combat/sim/engine/context.h"
#include "models/combat/sim/engine/names.h"
#include "models/combat/sim/engine/stats.h"

/** Writing a program costs about as much as running the general one so often. */
enum { USES_BEFORE_WRITING = 4 };

enum { N_PLACES = 1 << PF_FORMULA_CACHE_BITS, MOST_ENTRIES = N_PLACES / 2, MOST_STEPS = 1 << 17 };

PfCombatFormulaCache *pf_cache_new(void)
{
    PfCombatFormulaCache *cache = g_new0(PfCombatFormulaCache, 1);
    cache->steps = g_new(PfFormulaStep, MOST_STEPS);
    return cache;
}

void pf_cache_free(PfCombatFormulaCache *cache)
{
    g_free(cache->steps);
    g_free(cache);
}

void pf_give_cache_keys(PfCombatAmount *amount)
{
    amount->keys[0] = pf_hash_pair(0, 0) | 1;
    amount->keys[1] = amount->mentions & PF_MENTIONS_TARGET ? pf_hash_pair(0, 1) | 1 : 0;
    amount->keys[2] = amount->mentions & PF_MENTIONS_SKILL ? pf_hash_pair(0, 2) | 1 : 0;
}

G_NO_INLINE static bool write_entry(PfCombatContext *context, const PfCombatAmount *amount,
                                    PfFormulaIsFixed *is_fixed, PfCombatCachedFormula *entry)
{
    PfCombatFormulaCache *cache = context->fight->formulas;
    cache->is_full |= cache->n_steps + pf_formula_room(amount->formula) > MOST_STEPS;
    if (cache->is_full || context->run.fault != NULL)
        return false;
    PfFormulaStep *program = &cache->steps[cache->n_steps];
    const PfFormulaRest rest =
        pf_formula_specialise(amount->formula, is_fixed, &context->run, program);
    cache->n_steps += rest.n_steps;
    entry->is_bare = rest.is_safe && rest.n_steps > 0 && amount->flat == 0 && amount->scale == 1;
    entry->value = (program->number + amount->flat) * amount->scale;
    entry->program = rest.n_steps > 0         ? program
                     : isfinite(entry->value) ? NULL
                                              : amount->formula->program;
    return true;
}

/** Until an entry is written, it has the complement of its key. Returns NULL if there is no room.
 */
static PfCombatCachedFormula *entry_for(const PfCombatFight *fight, uint64_t key)
{
    PfCombatFormulaCache *cache = fight->formulas;
    PfCombatCachedFormula *entry = pf_cache_place(fight, key);
    for (; entry->key != 0;
         entry = entry + 1 < cache->entries + N_PLACES ? entry + 1 : cache->entries)
        if (entry->key == key || entry->key == ~key)
            return entry;
    cache->is_full |= cache->n_entries == MOST_ENTRIES;
    if (cache->is_full)
        return NULL;
    cache->n_entries++;
    *entry = (PfCombatCachedFormula){.key = ~key};
    return entry;
}

/** The entry that is written leaves out of its key the statuses that the formula cannot feel. */
static const PfCombatCachedFormula *shared_entry(PfCombatContext *context,
                                                 const PfCombatAmount *amount, uint64_t blow)
{
    const uint64_t inputs = pf_inputs_of(context->fight->tables, amount->reads);
    const uint64_t key =
        pf_cache_key(amount, pf_stamp_of(context->units[PF_USER], inputs),
                     pf_stamp_of(context->units[PF_TARGET], inputs), context->blow.skill) +
        blow;
    PfCombatCachedFormula *entry = entry_for(context->fight, key);
    if (entry == NULL || entry->key == key)
        return entry;
    if (++entry->n_uses <= USES_BEFORE_WRITING ||
        !write_entry(context, amount, blow != 0 ? pf_is_fixed_for_blow : pf_is_fixed_for_pair,
                     entry))
        return NULL;
    entry->key = key;
    return entry;
}

/** The entry that was last looked for takes its own place, so those in most use mostly have theirs.
 */
static const PfCombatCachedFormula *put_in_place(const PfCombatFight *fight,
                                                 PfCombatCachedFormula *entry)
{
    PfCombatCachedFormula *place = pf_cache_place(fight, entry->key);
    const PfCombatCachedFormula found = *entry;
    *entry = *place;
    *place = found;
    return place;
}

const PfCombatCachedFormula *pf_cache_find(PfCombatContext *context, const PfCombatAmount *amount,
                                           uint64_t key, uint64_t blow)
{
    if (context->run.random == NULL)
        return NULL;
    PfCombatCachedFormula *entry = entry_for(context->fight, key);
    if (entry != NULL && entry->key != key) {
        const PfCombatCachedFormula *shared = shared_entry(context, amount, blow);
        if (shared == NULL)
            return NULL;
        *entry = (PfCombatCachedFormula){key, shared->program, shared->value, 0, shared->is_bare};
    }
    return entry != NULL ? put_in_place(context->fight, entry) : NULL;
}

void pf_cache_clear(PfCombatFormulaCache *cache)
{
    for (PfCombatCachedFormula *entry = cache->entries; entry < cache->entries + N_PLACES; entry++)
        entry->key = 0;
    cache->n_entries = cache->n_steps = 0;
    cache->is_full = false;
}
