/* A sheet that the rules name, with the key that each of its columns stands for. */
#pragma once

#include "common/input/sheet.h"
#include "models/combat/sim/rules/loader.h"

/** The keys of a section that describe its table, and so name no entry. */
extern const char *const pf_rules_sheet_keys[];

typedef struct {
    PfCombatLoader *loader;
    const PfNode *spec;
    PfSheet *sheet;
    GPtrArray *keys; /* Ours, for each column; NULL for one that is passed over. */
} PfCombatSheet;

/** Opens the file that the spec's `table` names. */
bool pf_rules_sheet_open(PfCombatSheet *table, bool is_matrix);

/** Gives each column one of the @known keys. One that ends in a dot takes any name after that. */
bool pf_rules_sheet_name_columns(PfCombatSheet *table, const char *const *known);

void pf_rules_sheet_clear(PfCombatSheet *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfCombatSheet, pf_rules_sheet_clear)

/** Returns -1 for none. */
int pf_rules_sheet_column(const PfCombatSheet *table, const char *key);

/** Whether @row passes the spec's `where`. */
bool pf_rules_sheet_wants(const PfCombatSheet *table, size_t row);

/** The text under @key, which every row needs. */
const char *pf_rules_sheet_required(const PfCombatSheet *table, size_t row, const char *key);

/** A number as the rules would write it. Dice and formulas are left to their own readers. */
char *pf_rules_sheet_number(const PfCombatSheet *table, size_t row, size_t column);

/** Adds a node that messages trace back to its cell. */
PfNode *pf_rules_sheet_add_cell(const PfCombatSheet *table, PfNode *parent, PfNodeKind kind,
                                const char *key, const char *text, size_t row, size_t column);
