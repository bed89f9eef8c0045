/* A damage formula's JavaScript is translated, and never run. */
#pragma once

#include "models/combat/sim/rpg_maker/translation.h"

/**
 * Returns the formula of the entry at hand in the rules' language, fit to be multiplied; or NULL
 * if it is always 0. What it does beside giving a value is added to @effects. A `let` that the
 * formula needs in front of it is in @lets, which is otherwise "".
 */
const char *pf_rpg_translate_script(PfRpgTranslation *translation, const char *script,
                                    PfNode *effects, const char **lets);
