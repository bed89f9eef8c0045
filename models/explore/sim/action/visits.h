/* Meeting entities: when a visit counts, and what comes of it. */
#pragma once

#include "models/explore/sim/part.h"

/** Visits whatever the player touches, of the entities that reach into @patch. */
void pf_visit_touched(PfExplorePlay *play, uint32_t patch);

/** The visit itself, and for a `standard` player its effect. */
void pf_visit(PfExplorePlay *play, uint32_t entity);

/** Fights, hurts, heals, pays and gives. */
void pf_visit_take_effect(PfExplorePlay *play, uint32_t entity);

/** Adds @change to what she carries of @resource, because of @entity. */
void pf_visit_change_stock(PfExplorePlay *play, uint32_t entity, guint resource, double change);

bool pf_visit_has_price(const PfExplorePlay *play, uint32_t entity);

/** A link counts as visited once, and takes its price each time. */
void pf_visit_link(PfExplorePlay *play, uint32_t link);

/** Blames @entity, which may be PF_NO_ENTITY, if she can no longer finish. She plays on. */
void pf_visit_check_stuck(PfExplorePlay *play, uint32_t entity);

/** A random encounter counts as visited once, and is fought each time. */
void pf_visit_ambush(PfExplorePlay *play, uint32_t enemy);
