#include "models/logs/tools/pathos_log.h"

#include "common/base/atomic_file.h"
#include "models/explore/sim/events.h"
#include "models/level/sim/floors.h"

#include <math.h>
#include <string.h>

enum { SAMPLES_PER_SECOND = 4 };

typedef struct PfLogSample Sample;

/** In the order of PathOS's header. */
static const char *const MOTIVES[PF_LOG_N_MOTIVES] = {"EXPERIENCE", "CURIOSITY",  "ACHIEVEMENT",
                                                      "COMPLETION", "AGGRESSION", "ADRENALINE",
                                                      "CAUTION",    "EFFICIENCY"};

/** A mesh has its own coordinates. Any other level lies flat, with y up. */
static PfPosition in_engine(const PfLevel *level, double x, double y)
{
    return level->up != PF_UP_NONE
               ? pf_level_position(level,
                                   (PfLevelPoint){x / level->tile_size, y / level->tile_size})
               : (PfPosition){level->origin_x + x, 0, level->origin_z - y, NULL};
}

static void write_position(PfPathosLog *log, Sample at)
{
    const PfPosition place = in_engine(log->level, at.x, at.y);
    g_string_append_printf(log->rows, "POSITION,%.7g,%.7g,%.7g,%.7g,0,%.7g,0,%.7g\n", at.time,
                           place.x, place.y, place.z, at.heading, at.health);
}

/** Writes the samples that have fallen due, on the line from the last event to this one. */
static void advance(PfPathosLog *log, Sample now)
{
    const Sample last = log->n_samples > 0 ? log->last : now;
    for (; (double)log->n_samples / SAMPLES_PER_SECOND <= now.time; log->n_samples++) {
        Sample at = last;
        at.time = (double)log->n_samples / SAMPLES_PER_SECOND;
        const double share =
            now.time > last.time ? (at.time - last.time) / (now.time - last.time) : 1;
        at.x += share * (now.x - last.x);
        at.y += share * (now.y - last.y);
        write_position(log, at);
    }
    log->last = now;
}

/** PathOS has no quoting, and spreadsheets would run a name that starts like a formula. */
static char *plain_name(const char *name)
{
    GString *plain = g_string_new(NULL);
    for (name += strspn(name, "=+-@ ,\""); *name != '\0'; name++)
        if (*name != ',' && *name != '"')
            g_string_append_c(plain, *name);
    return g_string_free(plain->len > 0 ? plain : g_string_append(plain, "entity"), false);
}

static void receive(PfTrace *trace, const PfEvent *event, const char *sentence G_GNUC_UNUSED)
{
    PfPathosLog *log = (PfPathosLog *)trace;
    const PfExploreEvent *details = pf_explore_event(event);
    advance(log, (Sample){event->time, event->x, event->y, details->heading, details->health});
    if (strcmp(event->kind, "visit") == 0) {
        g_autofree char *name = plain_name(event->target);
        const PfPosition place = in_engine(log->level, details->place_x, details->place_y);
        g_string_append_printf(log->rows, "INTERACTION,%.7g,%s,%.7g,%.7g,%.7g,%.7g\n", event->time,
                               name, place.x, place.y, place.z, details->health);
    }
    if (strcmp(event->kind, "link") == 0) {
        log->last.x = details->place_x;
        log->last.y = details->place_y;
    }
    if (strcmp(event->kind, "end") == 0)
        write_position(log, log->last);
    for (size_t i = 0; i < PF_LOG_N_MOTIVES; i++)
        if (strcmp(event->kind, "motive") == 0 &&
            g_ascii_strcasecmp(event->target, MOTIVES[i]) == 0)
            log->motives[i] = event->amount;
}

PfPathosLog *pf_pathos_log_new(const PfLevel *level)
{
    PfPathosLog *log = g_new(PfPathosLog, 1);
    *log = (PfPathosLog){.trace = {receive}, .level = level, .rows = g_string_new(NULL)};
    return log;
}

bool pf_pathos_log_save(const PfPathosLog *log, const char *path, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "HEADER,SAMPLE,%d\nHEADER,HEURISTICS,", SAMPLES_PER_SECOND);
    for (size_t i = 0; i < PF_LOG_N_MOTIVES; i++)
        g_string_append_printf(text, "%s,%.7g,", MOTIVES[i], log->motives[i]);
    g_string_append_printf(text, "\n%s", log->rows->str);
    return pf_file_write(path, &(PfOutputKind){.noun = "a log"}, text->str, text->len, error);
}

void pf_pathos_log_free(PfPathosLog *log)
{
    if (log == NULL)
        return;
    g_string_free(log->rows, true);
    g_free(log);
}
