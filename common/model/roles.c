#include "common/model/roles.h"

const char *const pf_role_names[PF_N_MEASURE_ROLES + 1] = {"failure", "success", "harm", "score",
                                                           "time"};
