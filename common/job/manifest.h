/* A build: a folder that holds a game, as a list of its entries with their digests. */
#pragma once

#include "common/base/digest.h"
#include "common/base/error.h"
#include "proto/wire.pb-c.h"

/** Lists a build's simulators, and lies at its top. */
#define PF_BUILD_CONFIG "simulators.yaml"

enum { PF_BUILD_MAX_ENTRIES = 500000, PF_MANIFEST_MAX_BYTES = 96 << 20 };

/** Reads all of @folder but version control's own. The manifest passes pf_manifest_check. */
PfManifest *pf_manifest_scan(const char *folder, GError **error);

/** Refuses a manifest, perhaps a peer's, in which any path or link could lead out of the folder. */
bool pf_manifest_check(const PfManifest *manifest, GError **error);

/** Reads and checks the packed manifest at @path. */
PfManifest *pf_manifest_read(const char *path, GError **error);
