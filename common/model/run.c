#include "common/model/run.h"

void pf_trace(PfTrace *trace, const PfEvent *event, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    trace->receive(trace, event, sentence);
}

const PfEventField *pf_event_field(const PfEventField *fields, const char *name)
{
    for (; fields != NULL && fields->name != NULL; fields++)
        if (g_str_equal(fields->name, name))
            return fields;
    return NULL;
}

double pf_event_number(const PfEvent *event, const PfEventField *field)
{
    const void *value = (const char *)event + field->offset;
    return field->type == PF_FIELD_INTEGER ? *(const int *)value : *(const double *)value;
}

const char *pf_event_text(const PfEvent *event, const PfEventField *field)
{
    return *(const char *const *)(const void *)((const char *)event + field->offset);
}
