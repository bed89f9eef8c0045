/*
 * The files of one job. On the client, opening a file reads the disk and records it; on a worker,
 * and in a replay, the same call finds the recorded copy. So a model has one loader for all three.
 */
#pragma once

#include "common/base/error.h"

enum { PF_INPUT_MAX_BYTES = 256 << 20, PF_FOLDER_MAX_FILES = 2000 };

typedef struct {
    const char *name; /* Within the job; never absolute. */
    const char *path; /* Interned; what a PfPlace in this file holds. */
    GBytes *bytes;
} PfInput;

/** Recording is for one thread; a sealed set may be read by many. */
typedef struct PfInputs PfInputs;

PfInputs *pf_inputs_new_recording(void);

/** Holds only what pf_inputs_add gives it, and never touches the disk. */
PfInputs *pf_inputs_new_sealed(void);
void pf_inputs_add(PfInputs *inputs, const char *name, GBytes *bytes);

/** A sealed set's job was accepted once, and is not judged again by today's rules. */
bool pf_inputs_are_sealed(const PfInputs *inputs);

/** Opens @reference, which is relative to the file of @from. The result belongs to @inputs. */
const PfInput *pf_inputs_open(PfInputs *inputs, PfPlace from, const char *reference,
                              GError **error);

/** Records @bytes as if @reference held them, so that what is made of a file can travel for it. */
const PfInput *pf_inputs_put(PfInputs *inputs, PfPlace from, const char *reference, GBytes *bytes,
                             GError **error);

/** Where pf_inputs_open looks for @reference on the disk. */
char *pf_input_path(PfPlace from, const char *reference);

/** Returns the file that pf_inputs_open has given for these arguments, or NULL. */
const PfInput *pf_inputs_find(const PfInputs *inputs, PfPlace from, const char *reference);

/**
 * Opens every file under the folder @reference, and appends its PfInput to @files. Returns the
 * folder's name within the job; NULL, without an error, if it is no folder.
 */
char *pf_inputs_open_folder(PfInputs *inputs, PfPlace from, const char *reference, GPtrArray *files,
                            GError **error);

/** Opens one @file under the folder @reference, which gets a name in the job as if it were opened.
 */
const PfInput *pf_inputs_open_within(PfInputs *inputs, PfPlace from, const char *reference,
                                     const char *file, GError **error);

/** Returns the name that pf_inputs_open_folder has given for these arguments, or NULL. */
const char *pf_inputs_find_folder(const PfInputs *inputs, PfPlace from, const char *reference);

/** Returns every PfInput, sorted by name. */
GPtrArray *pf_inputs_list(const PfInputs *inputs);

/** From now on each PfInput that a sealed set gives out is appended to @log. For one thread. */
void pf_inputs_log_reads(PfInputs *inputs, GPtrArray *log);

void pf_inputs_free(PfInputs *inputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfInputs, pf_inputs_free)

/** Gives a @sheet as CSV; with NULL, the only one. A worker needs none, since jobs carry the CSV.
 */
typedef GBytes *(*PfWorkbookReader)(GBytes *bytes, const char *path, const char *sheet,
                                    GError **error);
void pf_file_set_workbook_reader(PfWorkbookReader reader);

/** Whether @path is like "game.xlsx" or "game.xlsx#Monsters". */
bool pf_path_is_workbook(const char *path);

/** Reads a file of at most PF_INPUT_MAX_BYTES, or a workbook's sheet, without recording it. */
GBytes *pf_file_read(const char *path, PfPlace from, GError **error);

/** Returns the UTF-8 text in @bytes without its byte-order mark. It is not NUL-terminated. */
const char *pf_file_text(GBytes *bytes, const char *path, size_t *length, GError **error);
