/*
 * What is being designed: a dungeon, or the entities of a map. The page holds the drawing, its
 * `document`, and sends it with each request. A subject knows its files.
 */
#pragma once

#include "common/input/inputs.h"

#include <jansson.h>

typedef struct {
    char *source; /* What the user opened. It need not exist. */
    char *file;   /* Where edits are saved: a .dungeon, or a map's .entities.csv. */
    bool is_map;
    json_t *params;   /* Of its jobs, from path to text. */
    GPtrArray *shown; /* For a map, the PfLevel that the page was last sent; or NULL. */
} PfDesignDocument;

typedef struct {
    const char *path;      /* NULL for a new dungeon. */
    char *const *settings; /* PATH=VALUE for its jobs; may be NULL. */
    bool as_map;           /* Even if it could be read as a dungeon. */
    bool is_confined;      /* Neither it nor what it refers to may lie outside the folder. */
} PfDesignDocumentChoice;

/** Refuses what cannot be read. */
PfDesignDocument *pf_design_document_new(const PfDesignDocumentChoice *choice, GError **error);
void pf_design_document_free(PfDesignDocument *design);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfDesignDocument, pf_design_document_free)

/**
 * {source, file, revision, document} from the disk; for a map, with pf_design_level's members.
 * With @must_resume, saved edits win even over a source that is newer.
 */
json_t *pf_design_document_load(const PfDesignDocument *design, bool must_resume, GError **error);

/** Names what the subject's file holds now; "" while there is none. */
char *pf_design_document_revision(const PfDesignDocument *design);

/** Writes @document to the subject's file, unless it could not be read back. */
bool pf_design_document_save(const PfDesignDocument *design, const json_t *document,
                             GError **error);

/** The job parameters that play the saved file. */
json_t *pf_design_document_params(const PfDesignDocument *design);

/** Those that play @document instead, which this adds to @inputs. */
json_t *pf_design_document_stage(const PfDesignDocument *design, const json_t *document,
                                 PfInputs *inputs, GError **error);
