/* The job that a result holds, as a tree of nodes. */
#pragma once

#include "common/input/node.h"
#include "common/result/reader.h"

PfNode *pf_job_tree(const PfResult *result, GError **error);

/** Gives each descriptor its role, which its name and the form of its axis tell. */
bool pf_assign_roles(PfResult *result, GError **error);
