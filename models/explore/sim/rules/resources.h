/* The user's own resources, such as ammunition, coins and keys. */
#pragma once

#include "common/model/binder.h"

enum { PF_MAX_RESOURCES = 32 };

/** The most of one resource that a parameter may state. */
#define PF_RESOURCE_LIMIT 1e9

typedef struct {
    double start, max, appeal;
} PfExploreResource;

typedef struct {
    GPtrArray *names; /* Ended by NULL, unless it is empty. */
    PfBinder *binder; /* Of an array of PfExploreResource. */
} PfExploreResources;

/** Whether it succeeds or not, @resources needs clearing. */
bool pf_resources_declare(PfExploreResources *resources, PfSetup *setup, GError **error);
void pf_resources_clear(PfExploreResources *resources);

bool pf_resources_bind(const PfExploreResources *resources, const double *values,
                       PfExploreResource *bound, GError **error);

/** Returns the index of the resource called @name, or -1 with @error set. */
int pf_resources_find(const PfExploreResources *resources, const char *name, PfPlace place,
                      GError **error);
