#include "web/page/recording.h"

#include "analysis/json.h"

#include <math.h>

static void add(PfRecording *recording, const char *name, json_t *value)
{
    if (json_object_get(recording->columns, name) == NULL)
        json_object_set_new(recording->columns, name, json_array());
    json_array_append_new(json_object_get(recording->columns, name), value);
}

static json_t *hundredths(double value)
{
    return pf_json_number(round(value * 100) / 100);
}

static void record(PfTrace *trace, const PfEvent *event, const char *sentence)
{
    PfRecording *recording = (PfRecording *)trace;
    if (recording->n_events++ >= PF_RECORDING_MAX_EVENTS)
        return;
    add(recording, "time", pf_json_number(round(event->time * 1000) / 1000));
    add(recording, "kind", pf_json_text(event->kind));
    add(recording, "actor", pf_json_text(event->actor));
    add(recording, "target", pf_json_text(event->target));
    add(recording, "x", hundredths(event->x));
    add(recording, "y", hundredths(event->y));
    add(recording, "amount", hundredths(event->amount));
    add(recording, "text", pf_json_text(sentence));
    for (const PfEventField *field = recording->fields; field != NULL && field->name != NULL;
         field++)
        add(recording, field->name,
            field->type == PF_FIELD_TEXT ? pf_json_text(pf_event_text(event, field))
                                         : hundredths(pf_event_number(event, field)));
}

PfRecording *pf_recording_new(const PfEventField *fields)
{
    PfRecording *recording = g_new(PfRecording, 1);
    *recording =
        (PfRecording){.trace = {record}, .columns = json_pack("{s:[]}", "time"), .fields = fields};
    return recording;
}

void pf_recording_free(PfRecording *recording)
{
    if (recording != NULL)
        json_decref(recording->columns);
    g_free(recording);
}
