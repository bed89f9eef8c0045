/* Keeps a user's comments when a dungeon's file is written anew. */
#pragma once

#include <glib.h>

/**
 * Returns @fresh with the comments of @old, each at the key or room that it stood by. Those whose
 * place has gone move to the end.
 */
char *pf_carry_comments(const char *old, const char *fresh);
