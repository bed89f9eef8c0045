/* One rules file laid over another. */
#pragma once

#include "common/input/node.h"

/**
 * Lays the map @changes over the map @base. Maps merge, anything else replaces what was there, and
 * the value `remove` takes a key out. A key such as `heroes.mage.hp` reaches into maps of @base.
 */
bool pf_node_overlay(PfNode *base, const PfNode *changes, GError **error);
