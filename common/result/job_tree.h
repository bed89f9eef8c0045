/* The job that a result holds, as a tree of nodes. */
#pragma once

#include "common/input/node.h"
#include "common/result/reader.h"

PfNode *pf_job_tree(const PfResult *result, GError **error);

/** Marks the axes that list cases, and gives each descriptor its role. */
bool pf_assign_roles(PfResult *result, GError **error);
