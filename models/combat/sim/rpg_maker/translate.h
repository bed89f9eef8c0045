/*
 * Turns an RPG Maker MV or MZ project into an ordinary rules document. docs/rpg-maker.md says what
 * is played, and how.
 *
 *   project.h      reads the database
 *   translation.h  what the parts share: battlers.c, traits.c, skills.c, states.c
 *   script.h       a damage formula's JavaScript
 */
#pragma once

#include "common/input/node.h"
#include "common/model/setup.h"

/** Declares and reads the parameters that shape the document, such as `actors`. */
PfNode *pf_rpg_translate(PfSetup *setup, PfPlace from, const char *folder, GError **error);
