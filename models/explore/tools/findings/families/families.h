/* Each raises at most one finding of each kind and cause. */
#pragma once

#include "models/explore/tools/findings/study.h"

/* danger.c */
void pf_find_lethal_combat(const PfStudy *study);
void pf_find_hazard_attrition(const PfStudy *study);
void pf_find_too_easy(const PfStudy *study);

/* healing.c */
void pf_find_scarce_healing(const PfStudy *study);
void pf_find_wasted_healing(const PfStudy *study);

/* hidden_goal.c */
void pf_find_hidden_goal(const PfStudy *study);

/** Whether pf_find_hidden_goal has anything to say. */
bool pf_has_hidden_goal(const PfStudy *study);

/* progress.c */
void pf_find_slow_progress(const PfStudy *study);
void pf_find_repetitive(const PfStudy *study);

/* content.c */
void pf_find_unreachable(const PfStudy *study);
void pf_find_missed_content(const PfStudy *study);

/* Each in the file of its name. */
void pf_find_unused_area(const PfStudy *study);
void pf_find_bottleneck(const PfStudy *study);
void pf_find_lopsided_routes(const PfStudy *study);
