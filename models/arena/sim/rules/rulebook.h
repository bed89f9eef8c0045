/* The built-in rules with a user's file laid over them, as a flat list of `path = text`. */
#pragma once

#include "common/model/setup.h"

typedef struct PfRulebook PfRulebook;

/** Declares the parameter `rules`, and reads what it names. */
PfRulebook *pf_rulebook_read(PfSetup *setup, GError **error);
void pf_rulebook_free(PfRulebook *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfRulebook, pf_rulebook_free)

/** The built-in weapons' names and then the user's, but for those that say `remove`. */
GPtrArray *pf_rulebook_weapons(PfRulebook *book, GError **error);

/** Returns what the rules say at @path, or NULL. */
const PfAssignment *pf_rulebook_take(PfRulebook *book, const char *path);

/** Where the user's file begins to describe the weapon called @name. */
PfPlace pf_rulebook_weapon_place(const PfRulebook *book, const char *name);

/** Refuses the first entry of the user's file whose path was never asked for. */
bool pf_rulebook_check_all_taken(PfRulebook *book, GError **error);
