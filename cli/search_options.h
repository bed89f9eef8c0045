/* What `best`, `sensitivity` and `tune` share: their job, where it is played, and their outputs. */
#pragma once

#include "search/search.h"
#include "worker/external/simulator.h"

extern const GOptionEntry pf_search_options[];

bool pf_search_wants_json(void);

/** Where the picture goes, or NULL. */
const char *pf_search_picture(void);

/** A search, and all that it borrows. */
typedef struct {
    PfNode *document;
    PfRunner *runner;
    PfSimulator *stand_in; /* For a simulator that this machine lacks; or NULL. */
    const PfModel *borrowed[2];
    PfSearch *search;
} PfChosenSearch;

/** Reads the job at @path. The document may then be changed. */
bool pf_chosen_search_read(PfChosenSearch *chosen, const char *path, GError **error);

/** Starts the farm, or connects to the service, and then the search. */
bool pf_chosen_search_start(PfChosenSearch *chosen, const char *path, GError **error);

void pf_chosen_search_clear(PfChosenSearch *chosen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfChosenSearch, pf_chosen_search_clear)
