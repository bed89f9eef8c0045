/* Dungeons to and from files: our own, Eddy's text and XML, and Tiled maps. */
#pragma once

#include "common/base/overwrite.h"
#include "common/input/inputs.h"
#include "models/dungeon/sim/dungeon.h"

enum { PF_DUNGEON_FORMAT = 1, PF_DUNGEON_MAX_BYTES = 8 << 20 };

/** Tells the format from the content. A file of one room gives a dungeon of one. */
PfDungeon *pf_dungeon_read(const PfInput *file, PfInputs *inputs, GError **error);

/** Likewise, from the disk. */
PfDungeon *pf_dungeon_load(const char *path, GError **error);

/** Whether @file, which might hold any kind of level, is ours or Eddy's. */
bool pf_is_dungeon_file(const PfInput *file);

/** Our own format, as YAML or as JSON. @path is for messages. */
PfDungeon *pf_dungeon_parse(GBytes *bytes, const char *path, GError **error);
char *pf_dungeon_format(const PfDungeon *dungeon);

/** Whether pf_dungeon_save knows the ending of @path: .dungeon, .yaml, .map, .txt, .xml, .tmx,
 * .tmj. */
bool pf_dungeon_check_name(const char *path, GError **error);

/**
 * Writes atomically, in the format that the ending names; some put further files beside it.
 * Sets *@losses to a phrase for what the format cannot hold, or to NULL. It may be NULL itself.
 */
bool pf_dungeon_save(const PfDungeon *dungeon, const char *path, const PfOutputKind *kind,
                     char **losses, GError **error);
