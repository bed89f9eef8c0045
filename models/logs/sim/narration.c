#include "models/logs/sim/narration.h"

#include "common/base/portable_math.h"
#include "models/explore/sim/events.h"

#include <math.h>

static void send(PfTrace *trace, PfExploreEvent event, const char *kind, double amount,
                 const char *sentence)
{
    event.event.kind = kind;
    event.event.amount = amount;
    trace->receive(trace, &event.event, sentence);
}

static void tell_visit(PfTrace *trace, PfExploreEvent now, const PfLogSet *log_set,
                       const PfLogEntry *entry)
{
    const PfLevel *level = log_set->level;
    now.entity = pf_log_set_entity(log_set, entry);
    now.event.target = entry->entity;
    now.place_x = level->entities[now.entity].at.x * level->tile_size;
    now.place_y = level->entities[now.entity].at.y * level->tile_size;
    g_autofree char *sentence = g_strconcat("visits ", entry->entity, NULL);
    send(trace, now, "visit", 0, sentence);
}

static void tell_move(PfTrace *trace, PfExploreEvent *now, const PfLogEntry *entry)
{
    const double dx = entry->x - now->event.x, dy = entry->y - now->event.y;
    const double change = isnan(entry->health) ? 0 : entry->health - now->health;
    if (entry->is_leap) {
        now->place_x = entry->x;
        now->place_y = entry->y;
        send(trace, *now, "link", 0, "");
    } else if (dx != 0 || dy != 0) {
        now->heading = fmod(pf_atan2(dx, -dy) / PF_RADIANS_PER_DEGREE + 360, 360);
    }
    now->place_x = now->event.x = entry->x;
    now->place_y = now->event.y = entry->y;
    now->health = isnan(entry->health) ? now->health : entry->health;
    send(trace, *now, "move", now->heading, "");
    if (change == 0)
        return;
    g_autofree char *sentence =
        g_strdup_printf("%s %.0f health, and has %.0f", change < 0 ? "loses" : "regains",
                        fabs(change), now->health);
    send(trace, *now, change < 0 ? "damage" : "heal", fabs(change), sentence);
    if (now->health <= 0)
        send(trace, *now, "death", 0, "dies");
}

void pf_tell_log(PfTrace *trace, const PfLogSet *log_set, const PfLog *log)
{
    const PfLogEntry *first = pf_log_entry(log, 0);
    while (first->entity != NULL)
        first++;
    PfExploreEvent now = {.event = {.actor = "player", .x = first->x, .y = first->y},
                          .health = isnan(first->health) ? 100 : first->health,
                          .entity = -1};
    PfExploreEvent start = now;
    start.event.target = log->player;
    g_autofree char *sentence = g_strconcat("is logged as ", log->player, NULL);
    send(trace, start, "start", 0, sentence);
    for (guint i = 0; i < log->entries->len; i++) {
        const PfLogEntry *entry = pf_log_entry(log, i);
        now.event.time = entry->time;
        if (entry->entity != NULL)
            tell_visit(trace, now, log_set, entry);
        else
            tell_move(trace, &now, entry);
    }
    send(trace, now, "end", 0, "is logged no further");
}
