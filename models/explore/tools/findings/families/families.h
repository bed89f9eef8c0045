/* Each raises at most one finding of each kind and cause. */
#pragma once

#include "models/explore/tools/findings/variant.h"

/* danger.c */
void pf_find_lethal_combat(const PfExploreVariant *variant);
void pf_find_hazard_attrition(const PfExploreVariant *variant);
void pf_find_too_easy(const PfExploreVariant *variant);

/* healing.c */
void pf_find_scarce_healing(const PfExploreVariant *variant);
void pf_find_wasted_healing(const PfExploreVariant *variant);

/* hidden_goal.c */
void pf_find_hidden_goal(const PfExploreVariant *variant);

/** Whether pf_find_hidden_goal has anything to say. */
bool pf_has_hidden_goal(const PfExploreVariant *variant);

/* progress.c */
void pf_find_slow_progress(const PfExploreVariant *variant);
void pf_find_repetitive(const PfExploreVariant *variant);

/* content.c */
void pf_find_unreachable(const PfExploreVariant *variant);
void pf_find_missed_content(const PfExploreVariant *variant);

/* Each in the file of its name. */
void pf_find_soft_lock(const PfExploreVariant *variant);
void pf_find_unused_area(const PfExploreVariant *variant);
void pf_find_bottleneck(const PfExploreVariant *variant);
void pf_find_lopsided_routes(const PfExploreVariant *variant);
