/* What the readers and writers of the formats share. */
#pragma once

#include "common/input/node.h"
#include "models/dungeon/sim/formats/files.h"

/** Files on their way out. None is written unless all of them could be made. */
typedef struct {
    const char *path;   /* Of the main one. */
    GString *text;      /* Likewise. */
    GHashTable *others; /* From a name in the same folder to GBytes. */
    GPtrArray *losses;
} PfDungeonOutput;

/** Notes that the format drops @what, a static phrase, if @is_lost. */
void pf_output_lose(PfDungeonOutput *output, bool is_lost, const char *what);

/** One row of a grid in a file. */
typedef struct {
    const char *text;
    PfPlace place;
} PfDungeonGridRow;

/** Splits @text, in place, into the PfDungeonGridRow that are not blank. @first is its first line.
 */
GArray *pf_grid_rows(char *text, PfPlace first);

/** Refuses a grid that is empty or ragged, or has a character outside @letters. */
bool pf_grid_check(const GArray *rows, const char *letters, const char *legend, PfPlace place,
                   GError **error);

/** Reads the tree of our own format. */
PfDungeon *pf_dungeon_of_tree(const PfNode *root, GError **error);

/** One room's tiles alone, in the letters of our own format. */
PfDungeon *pf_read_room_letters(const PfInput *file, GError **error);

PfDungeon *pf_read_eddy_text(const PfInput *file, GError **error);
bool pf_write_eddy_text(const PfDungeon *dungeon, PfDungeonOutput *output, GError **error);

PfDungeon *pf_read_eddy_xml(const PfInput *file, PfInputs *inputs, GError **error);
bool pf_write_eddy_xml(const PfDungeon *dungeon, PfDungeonOutput *output, GError **error);

/** The name in Eddy's XML of each PfRoomTile, then those of the hero's start and of nothing. */
extern const char *const pf_eddy_tile_names[];
enum { PF_EDDY_HERO = PF_ROOM_TILE_KINDS, PF_EDDY_NONE };

/** The highest N of the files room-@id_N.xml in @folder, or -1. */
int64_t pf_eddy_latest_state(const char *folder, const char *id, char **name);

PfDungeon *pf_read_tiled_dungeon(const PfInput *file, PfInputs *inputs, GError **error);
bool pf_write_tmx(const PfDungeon *dungeon, PfDungeonOutput *output, GError **error);
bool pf_write_tmj(const PfDungeon *dungeon, PfDungeonOutput *output, GError **error);
