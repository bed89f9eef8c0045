/* Who is doing what to whom: all that an effect or a formula can refer to. */
#pragma once

#include "models/combat/sim/engine/formula_cache.h"

#include <math.h>

/** As formulas call them: a, b, source and victim. None is ever NULL. */
typedef enum { PF_USER, PF_TARGET, PF_SOURCE, PF_VICTIM, PF_N_ROLES } PfCombatRole;

typedef enum { PF_CRITICAL_UNDECIDED, PF_CRITICAL_NO, PF_CRITICAL_YES } PfCombatCritical;

/** What is known of the blow under way. Its triggers inherit it. */
typedef struct {
    const PfCombatSkill *skill;   /* Or NULL. */
    const PfCombatAmount *rolled; /* What the amount came from, or NULL. */
    double amount, roll, dealt;
    int32_t stacks;
    PfCombatWord type;
    PfCombatCritical critical;
    bool is_reaction; /* A trigger has led to it. */
    bool is_cancelled, is_estimate;
    bool is_steady; /* No dice have gone into the amount, so it is likely to come again. */
} PfCombatBlow;

typedef struct PfCombatContext PfCombatContext;
struct PfCombatContext {
    PfFormulaRun run;
    PfCombatFight *fight;
    PfCombatUnit *units[PF_N_ROLES];
    PfCombatBlow blow;
    PfCombatContext *cause; /* What has led to this, or NULL. */
    int32_t depth;          /* Of such causes. */
    int32_t stat;           /* The one being worked out, or -1. */
    bool is_trigger;

    /* Each of these is written before it is read. */
    double so_far;    /* That stat's value before the change at hand; NAN before any. */
    const char *name; /* Of the skill or feature, if it has a cause. */
    int32_t event;    /* That has set it off, or -1. */
};

/** @cause may be NULL. The blow starts afresh. */
G_ALWAYS_INLINE static inline void pf_context_init(PfCombatContext *context, PfCombatFight *fight,
                                                   PfCombatContext *cause, PfCombatUnit *user,
                                                   PfCombatUnit *target)
{
    context->run.random = fight->dice;
    context->run.fault = NULL;
    context->run.varies = context->run.without_dice = false;
    context->fight = fight;
    context->units[PF_USER] = context->units[PF_SOURCE] = user;
    context->units[PF_TARGET] = context->units[PF_VICTIM] = target;
    context->blow = (PfCombatBlow){0};
    context->cause = cause;
    context->depth = cause != NULL ? cause->depth + 1 : 0;
    context->stat = -1;
    context->is_trigger = false;
    if (cause == NULL)
        fight->effort = 0;
}

/** The most triggers and stats that one action may set off, so that no rules can hang a run. */
enum { PF_MAX_DEPTH = 64, PF_MAX_EFFORT = 1000000 };

double pf_amount_value(PfCombatContext *context, const PfCombatAmount *amount);

/** The same, but quicker for the game's formulas that take a blow's amount further. */
double pf_blow_value(PfCombatContext *context, const PfCombatAmount *formula);

static inline double pf_formula_of(PfCombatContext *context, PfCombatFormula formula)
{
    return pf_amount_value(context, &context->fight->tables->amounts[formula]);
}

static inline double pf_number_of(PfCombatContext *context, const PfCombatNumber *number)
{
    return G_LIKELY(number->formula == 0) ? number->value : pf_formula_of(context, number->formula);
}

static inline PfCombatTime pf_duration_of(PfCombatContext *context,
                                          const PfCombatDuration *duration)
{
    return G_LIKELY(duration->formula == 0) ? duration->time
                                            : pf_time_of(pf_formula_of(context, duration->formula));
}

/** A whole number up to @most, which is rounded down. */
static inline int32_t pf_count_of(PfCombatContext *context, const PfCombatNumber *number,
                                  int32_t most)
{
    const int32_t count = pf_whole_points(pf_number_of(context, number));
    return MIN(count, most);
}

/** Evaluates @formula for a @user and a @target outside any action. @skill may be NULL. */
double pf_formula_between(PfCombatFight *fight, PfCombatFormula formula, PfCombatUnit *user,
                          PfCombatUnit *target, const PfCombatSkill *skill);
