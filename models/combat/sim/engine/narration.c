#include "models/combat/sim/engine/narration.h"

#include "common/base/number.h"
#include "models/combat/sim/engine/geometry.h"

/** All but the party's heroes are numbered in list order: "goblin 2". */
static char *name_of(const PfCombatFight *fight, const PfCombatUnit *unit)
{
    if (unit == NULL)
        return NULL;
    const char *name = unit->stats.profile->kind->name;
    const PfCombatUnit *first = fight->is_match ? fight->units : fight->monsters.first;
    return unit < first ? g_strdup(name) : g_strdup_printf("%s %d", name, (int)(unit - first) + 1);
}

void pf_narrate(const PfCombatFight *fight, const char *kind, const PfCombatUnit *actor,
                const PfCombatUnit *target, double amount, const char *format, ...)
{
    g_autofree char *actor_name = name_of(fight, actor);
    g_autofree char *target_name = name_of(fight, target);
    PfEvent event = {.time = (double)(fight->earlier + fight->now) / PF_SECOND,
                     .kind = kind,
                     .actor = actor_name,
                     .target = target_name,
                     .amount = amount};
    if (actor != NULL && fight->tables->arena.width > 0) {
        event.x = (double)pf_point_x(pf_position(actor, fight->now)) / PF_TILE - 0.5;
        event.y = (double)pf_point_y(pf_position(actor, fight->now)) / PF_TILE - 0.5;
    }

    g_autoptr(GString) sentence = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(sentence, format, arguments);
    va_end(arguments);
    g_string_replace(sentence, "{amount}", pf_number_text(amount).text, 0);
    if (actor != NULL)
        g_string_replace(sentence, "{actor}", actor_name, 0);
    if (target != NULL)
        g_string_replace(sentence, "{target}", target == actor ? "itself" : target_name, 0);
    pf_trace(fight->trace, &event, "%s", sentence->str);
}

void pf_narrate_entry(const PfCombatFight *fight, const PfCombatUnit *unit)
{
    const char *type = unit->stats.profile->kind->type_name;
    const bool is_second = unit->allies == &fight->monsters;
    const char *side = fight->is_match
                           ? is_second == fight->is_swapped ? " for the team" : " for the rivals"
                       : !is_second && unit >= fight->monsters.first ? " for the party"
                                                                     : "";
    pf_narrate(fight, "spawn", unit, NULL, unit->hp, "{actor}%s%s%s enters with {amount} HP%s",
               type != NULL ? " (" : "", type ?: "", type != NULL ? ")" : "", side);
}
