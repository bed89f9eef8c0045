#include "models/combat/sim/engine/triggers.h"

#include "models/combat/sim/engine/blows.h"
#include "models/combat/sim/engine/effects.h"

#include <string.h>

const char *const pf_event_names[PF_N_EVENTS + 1] = {
    "on_start",      "on_round",         "on_round_end", "on_turn",   "on_turn_end", "on_use",
    "on_targeted",   "on_ally_targeted", "on_hit",       "on_miss",   "on_critical", "on_struck",
    "on_missed",     "on_hurt",          "on_healed",    "on_lethal", "on_kill",     "on_death",
    "on_ally_death", "on_apply",         "on_end",
};

static bool is_same_link(const PfCombatContext *a, const PfCombatContext *b)
{
    return a->name == b->name && a->event == b->event && a->units[PF_USER] == b->units[PF_USER];
}

static void describe_link(GString *text, const PfCombatContext *link)
{
    const char *user = link->units[PF_USER]->stats.profile->kind->name;
    g_autofree char *words =
        link->event < 0 ? g_strdup_printf("%s uses %s", user, link->name)
        : strcmp(user, link->name) == 0
            ? g_strdup_printf("%s of %s", pf_event_names[link->event], user)
            : g_strdup_printf("%s of %s (%s)", pf_event_names[link->event], user, link->name);
    g_string_prepend(text->len > 0 ? g_string_prepend(text, " -> ") : text, words);
}

__attribute__((cold)) static void refuse_chain(const PfCombatContext *last)
{
    g_autoptr(GString) loop = g_string_new(NULL);
    for (const PfCombatContext *link = last; link->cause != NULL; link = link->cause) {
        describe_link(loop, link);
        if (link != last && is_same_link(link, last))
            break;
    }
    pf_fight_fail(last->fight,
                  "a chain of triggers does not end: %s; give one of them a condition, such as "
                  "'if: not reaction'",
                  loop->str);
}

bool pf_enter_chain(PfCombatContext *context, const char *name, int32_t event)
{
    context->name = name;
    context->event = event;
    if (G_UNLIKELY(context->depth > PF_MAX_DEPTH || ++context->fight->effort > PF_MAX_EFFORT))
        refuse_chain(context);
    return context->fight->fault == NULL;
}

/** @status is NULL for a feature that the unit always has. */
static void fire(PfCombatFight *fight, PfCombatContext *cause, PfCombatUnit *unit,
                 const PfCombatFeature *feature, const PfCombatStatus *status,
                 PfCombatHappening happening)
{
    PfCombatContext context;
    pf_context_init(&context, fight, cause, unit, happening.other);
    context.units[PF_VICTIM] = happening.victim;
    context.is_trigger = true;
    if (cause != NULL) {
        if (cause->blow.rolled != NULL && cause->blow.type == 0)
            cause->blow.type = pf_damage_type(cause);
        context.blow = cause->blow;
        context.blow.is_reaction = pf_is_triggered(cause);
    } else if (status != NULL) {
        context.blow.skill = status->skill;
    }
    if (context.blow.critical == PF_CRITICAL_UNDECIDED)
        context.blow.critical = PF_CRITICAL_NO;
    context.blow.amount = happening.amount;
    context.blow.dealt = 0;
    context.blow.stacks = status != NULL ? status->stacks : 1;
    if (status != NULL)
        context.units[PF_SOURCE] = status->source;
    if (pf_enter_chain(&context, feature->name, (int32_t)happening.event))
        pf_run_effects(&context, feature->triggers[happening.event]);
}

/** Those that the unit has now; a trigger may end one that is yet to fire. */
G_NO_INLINE static void fire_statuses(PfCombatFight *fight, PfCombatContext *cause,
                                      PfCombatUnit *unit, PfCombatHappening happening)
{
    enum { MOST = 128 };
    struct {
        const PfCombatStatus *status;
        const PfCombatFeature *feature;
    } waiting[MOST];
    int count = 0;
    for (const PfCombatStatus *status = unit->is.statuses; status != NULL; status = status->next) {
        if (!(status->feature->flags >> happening.event & 1))
            continue;
        if (count == MOST) {
            pf_fight_fail(fight, "%s has more than %d statuses with one trigger",
                          unit->stats.profile->kind->name, MOST);
            return;
        }
        waiting[count].status = status;
        waiting[count++].feature = status->feature;
    }
    while (count-- > 0)
        if (waiting[count].status->feature == waiting[count].feature &&
            waiting[count].status->bearer == unit)
            fire(fight, cause, unit, waiting[count].feature, waiting[count].status, happening);
}

void pf_fire_triggers(PfCombatFight *fight, PfCombatContext *cause, PfCombatUnit *unit,
                      PfCombatHappening happening)
{
    const PfCombatProfile *profile = unit->stats.profile;
    for (int32_t i = 0; i < profile->n_features; i++)
        if (profile->features[i]->flags >> happening.event & 1)
            fire(fight, cause, unit, profile->features[i], NULL, happening);
    if (unit->is.statuses != NULL)
        fire_statuses(fight, cause, unit, happening);
}

void pf_fire_for_allies(PfCombatFight *fight, PfCombatContext *cause, PfCombatEvent event,
                        PfCombatUnit *victim, PfCombatUnit *other)
{
    for (PfCombatUnit *unit = fight->units, *end = unit + fight->n_units; unit < end; unit++) {
        if (event == PF_ON_ALLY_TARGETED &&
            (cause->units[PF_TARGET] != victim || cause->blow.is_cancelled))
            return;
        if ((unit->stats.flags >> event & 1) && unit->alive && unit->allies == victim->allies &&
            unit != victim)
            pf_fire_triggers(fight, cause, unit, (PfCombatHappening){event, other, victim, 0});
    }
}

void pf_fire_for_all(PfCombatFight *fight, PfCombatEvent event)
{
    for (PfCombatUnit *unit = fight->units, *end = unit + fight->n_units; unit < end; unit++)
        if ((unit->alive || unit->is.down) && fight->end == PF_FIGHT_ON)
            pf_trigger(fight, NULL, event, unit, unit, 0);
}

void pf_trigger_status(PfCombatFight *fight, PfCombatContext *cause, const PfCombatStatus *status,
                       PfCombatEvent event)
{
    fire(fight, cause, status->bearer, status->feature, status,
         (PfCombatHappening){event, status->bearer, status->bearer, 0});
}
