/* The service's state folder: a list of its jobs, and a journal for each. */
#pragma once

#include "common/base/error.h"
#include "proto/wire.pb-c.h"

typedef struct PfCatalog PfCatalog;

/** Creates @folder if need be. Fails if another coordinator has it. */
PfCatalog *pf_catalog_open(const char *folder, GError **error);
void pf_catalog_free(PfCatalog *catalog);

char *pf_catalog_journal_path(const PfCatalog *catalog, uint64_t id);

/** Adds or replaces a job's entry, durably. */
bool pf_catalog_save(PfCatalog *catalog, const PfJobStatus *job, GError **error);

/** Deletes the entry and the journal. */
bool pf_catalog_remove(PfCatalog *catalog, uint64_t id, GError **error);

/** Appends all jobs, in order of arrival. */
bool pf_catalog_list(PfCatalog *catalog, PfStatus *status, GError **error);
