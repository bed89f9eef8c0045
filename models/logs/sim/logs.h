/*
 * Recorded play as a model: run N is the Nth player in the logs. So a result made from logs has the
 * measures and intervals of any other, and its runs can be replayed, with explore's events.
 */
#pragma once

#include "common/model/model.h"

extern const PfModel pf_logs_model;
