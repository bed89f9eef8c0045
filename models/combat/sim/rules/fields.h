/* Numbers in the rules become parameters, named by where they are written. */
#pragma once

#include "models/combat/sim/rules/loader.h"

enum { PF_MAX_POINTS = 100000000, PF_MAX_FACTOR = 1000, PF_MAX_TILES = 1000 };

/* A member that the last two fill may be a formula instead. */
PfStore pf_store_percent, pf_store_time, pf_store_length, pf_store_number, pf_store_duration;

/** Stands for seconds or rounds, whichever the game counts. */
#define PF_TIME_UNIT "s"

/* Rows of tables for pf_read_fields. Each takes the least, the most, the default and the help. */
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): types cannot have them. */
#define PF_ROW(key, type, member, store, kind_, unit_, least, most, usual, help_)               \
    {offsetof(type, member), store,                                                             \
     {.path = (key), PF_KIND__##kind_, help_, unit_, least, most, usual}}
#define PF_STORE_FOR(type, member, otherwise)                                                   \
    _Generic(((type *)NULL)->member, PfCombatNumber: pf_store_number, double: pf_store_double,  \
             PfCombatDuration: pf_store_duration, default: otherwise)
#define PF_REAL(type, member, ...)                                                              \
    PF_ROW(#member, type, member, PF_STORE_FOR(type, member, NULL), NUMBER, NULL, __VA_ARGS__)
#define PF_WHOLE(type, member, ...)                                                             \
    PF_ROW(#member, type, member, PF_STORE_FOR(type, member, pf_store_int), INTEGER, NULL, __VA_ARGS__)
#define PF_TIME(type, member, ...)                                                              \
    PF_ROW(#member, type, member, PF_STORE_FOR(type, member, pf_store_time), NUMBER, PF_TIME_UNIT, __VA_ARGS__)
#define PF_LENGTH(type, member, ...)                                                            \
    PF_ROW(#member, type, member, pf_store_length, NUMBER, "cells", __VA_ARGS__)
#define PF_FLAG(type, member, usual, help)                                                      \
    PF_ROW(#member, type, member, pf_store_int, FLAG, NULL, 0, 0, usual, help)
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

/** Whether @text is a number, a percentage or a fraction. */
bool pf_is_plain_number(const char *text, double *number);

/**
 * Declares what is @written, or the field's default if it has no text, and binds it to @entry. A
 * parameter at @own_path, unless that is NULL, can override the value for this entry alone.
 */
bool pf_declare_field(PfCombatLoader *loader, PfAssignment written, const PfParameterField *field,
                      const char *own_path, void *entry);

/** Declares PREFIX.KEY, which the rules do not write, and returns its index. */
uint32_t pf_offer_field(PfCombatLoader *loader, const char *prefix, const PfParameterField *field,
                        void *entry);

/** Likewise reads @node, or gives the default if it is NULL. */
bool pf_read_field(PfCombatLoader *loader, const PfNode *node, const PfParameterField *field,
                   const char *own_path, void *entry);

/** Reads @fields, which end with a keyless one, from a map that may also have @other_keys. */
bool pf_read_fields(PfCombatLoader *loader, const PfNode *map, const PfParameterField *fields,
                    const char *const *other_keys, void *entry);

/* amounts.c */

typedef enum {
    PF_FORM_STAT,       /* Of one unit. */
    PF_FORM_DESCRIPTOR, /* Likewise, but it plays no part in a fight. */
    PF_FORM_ACTION,     /* It may look at a blow and at both its units. */
    PF_FORM_POINTS,     /* Likewise, and a percentage is of the receiver's HP. */
} PfCombatForm;

/** A number, dice or a formula. @spec has the help, and the range of a plain number. */
bool pf_read_amount(PfCombatLoader *loader, const PfNode *node, const PfParameterSpec *spec,
                    PfCombatForm form, const char *own_path, PfCombatAmount *amount);

/** Adds an amount to the tables. Leaves @formula as it is when @node is NULL. */
bool pf_read_formula(PfCombatLoader *loader, const PfNode *node, const char *help,
                     PfCombatForm form, PfCombatFormula *formula);

/* formulas.c */

/** Fills the formula, the mentions and the origin of @amount. @path names it in messages. */
bool pf_compile_formula(PfCombatLoader *loader, PfFormulaSource source, const char *path,
                        PfCombatForm form, PfCombatAmount *amount);

/** Declares the text of @node at @path, and returns what the job has made of it. */
PfFormulaSource pf_offer_wording(PfCombatLoader *loader, const PfNode *node, const char *path,
                                 const char *help);
