#include "common/model/run.h"

void pf_trace(PfTrace *trace, const PfEvent *event, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    trace->receive(trace, event, sentence);
}
