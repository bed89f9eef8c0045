/* What becomes of a worker's answer: a row in a journal, a spot check, or a failed job. */
#pragma once

#include "coordinator/state.h"

/** Fails only if no sound worker would have sent @answer. Late and repeated ones are ignored. */
bool pf_answer_accept(PfServer *server, PfCrewMember *worker, const PfAnswer *answer,
                      GError **error);

/** Looks at the leases that nobody holds, for those that kill workers or that nobody can check. */
void pf_answers_review_idle(PfServer *server, PfRosterJob *job);
