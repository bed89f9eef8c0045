/* The user's own resources, such as ammunition, coins and keys. */
#pragma once

#include "common/model/binder.h"

enum { PF_MAX_RESOURCES = 32 };

/** The most of one resource that a parameter may state. */
#define PF_RESOURCE_LIMIT 1e9

typedef struct {
    double start, max, appeal;
} PfResource;

typedef struct {
    GPtrArray *names; /* Ended by NULL, unless it is empty. */
    PfBinder *binder; /* Of an array of PfResource. */
} PfResources;

/** Whether it succeeds or not, @resources needs clearing. */
bool pf_resources_declare(PfResources *resources, PfSetup *setup, GError **error);
void pf_resources_clear(PfResources *resources);

bool pf_resources_bind(const PfResources *resources, const double *values, PfResource *bound,
                       GError **error);

/** Returns the index of the resource called @name, or -1 with @error set. */
int pf_resources_find(const PfResources *resources, const char *name, PfPlace place,
                      GError **error);
