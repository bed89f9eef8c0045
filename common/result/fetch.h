/* The reader's use of HDF5. Nothing here trusts the file, or prints. */
#pragma once

#include "common/result/reader.h"

typedef struct PfFetcher PfFetcher;

typedef struct {
    size_t rank;
    size_t lengths[PF_RESULT_MAX_RANK];
    bool is_text, is_whole;
} PfDatasetShape;

PfFetcher *pf_fetcher_open(const char *path, GError **error);
void pf_fetcher_free(PfFetcher *fetcher);

/** Returns NULL unless the root group holds such a dataset, of numbers or of text. */
const PfDatasetShape *pf_fetch_shape(PfFetcher *fetcher, const char *dataset);

/** The name of the scale that is attached to a dimension, or NULL. */
const char *pf_fetch_scale_name(PfFetcher *fetcher, const char *dataset, size_t dimension);

/* Attributes of @object, which is "/" for the file's own. They give NULL or false for none. */
char *pf_fetch_text(PfFetcher *fetcher, const char *object, const char *attribute);
bool pf_fetch_integer(PfFetcher *fetcher, const char *object, const char *attribute,
                      int64_t *value);
bool pf_fetch_pair(PfFetcher *fetcher, const char *object, const char *attribute, double pair[2]);

/** False if @object has a checksum, and it is not this one. */
bool pf_fetch_is_intact(PfFetcher *fetcher, const char *object, uint32_t checksum);

/** Reads @count whole rows from @first, counting rows over the @outer leading dimensions. */
bool pf_fetch_numbers(PfFetcher *fetcher, const char *dataset, size_t outer, size_t first,
                      size_t count, double *values);

/** Reads a one-dimensional dataset. The labels are valid UTF-8, and last as long as @fetcher. */
bool pf_fetch_labels(PfFetcher *fetcher, const char *dataset, const char **labels);

/** Adds the files in a @group such as `inputs`, if there is one. */
bool pf_fetch_files(PfFetcher *fetcher, const char *group, PfInputs *inputs);
