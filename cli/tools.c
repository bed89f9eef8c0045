#include "cli/tools.h"

#include "cli/model_table.h"

#define DECLARE(name) extern const PfModelTools pf_##name##_tools;
#define LIST(name) &pf_##name##_tools,

PF_MODEL_TABLE(DECLARE, DECLARE)
const PfModelTools *const pf_model_tools[] = {PF_MODEL_TABLE(LIST, LIST) NULL};
