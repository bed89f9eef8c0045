/*
 * Formulas with all worked out that is constant for a pair of units and a skill, so that a fight
 * pays only for what is rolled or may change. Many come to a plain number.
 *
 * An entry is made once its pair has met a few times, and lasts from fight to fight. A unit is
 * known by the stamp of its stats, so one whose statuses or cell change simply finds other entries.
 * No result depends on what the cache holds.
 */
#pragma once

#include "models/combat/sim/engine/fight.h"

struct PfCombatContext;

enum { PF_FORMULA_CACHE_BITS = 15 };

typedef struct {
    uint64_t key;
    const PfFormulaStep *program; /* NULL if the value is known. */
    double value;                 /* With the amount's bonus and scale. */
    uint32_t n_uses;
    bool is_bare; /* The program needs no slots, and its value no change and no check. */
} PfCombatCachedFormula;

struct PfCombatFormulaCache {
    PfCombatCachedFormula entries[1 << PF_FORMULA_CACHE_BITS];
    size_t n_entries, n_steps;
    bool is_full;
    PfFormulaStep *steps;
};

PfCombatFormulaCache *pf_cache_new(void);
void pf_cache_free(PfCombatFormulaCache *cache);

void pf_give_cache_keys(PfCombatAmount *amount);

/** Leaves out a target or a skill that the formula does not mention. */
static inline uint64_t pf_cache_key(const PfCombatAmount *amount, uint64_t user_stamp,
                                    uint64_t target_stamp, const PfCombatSkill *skill)
{
    return (user_stamp + (uintptr_t)amount) * amount->keys[0] + target_stamp * amount->keys[1] +
           (uintptr_t)skill * amount->keys[2];
}

/** Where the entry mostly is, if there is one. */
static inline PfCombatCachedFormula *pf_cache_place(const PfCombatFight *fight, uint64_t key)
{
    return &fight->formulas->entries[key >> (64 - PF_FORMULA_CACHE_BITS)];
}

/**
 * For an entry that is not in its place. Returns NULL while there is none. @blow has been added to
 * the key, and stands for what pf_is_fixed_for_blow knows; it is 0 for pf_is_fixed_for_pair.
 */
const PfCombatCachedFormula *pf_cache_find(struct PfCombatContext *context,
                                           const PfCombatAmount *amount, uint64_t key,
                                           uint64_t blow);

/** Empties the cache. No formula may be under way. */
void pf_cache_clear(PfCombatFormulaCache *cache);
