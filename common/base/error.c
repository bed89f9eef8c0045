#include "common/base/error.h"

GQuark pf_error_quark(void)
{
    return g_quark_from_static_string("playfarm");
}

PfPlace pf_place(const char *file, uint32_t line)
{
    return (PfPlace){g_intern_string(file), line};
}

void pf_error_set(GError **error, PfErrorCode code, PfPlace place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(PF_ERROR, (int)code, format, arguments));
    va_end(arguments);
    pf_error_locate(error, place);
}

void pf_error_locate(GError **error, PfPlace place)
{
    if (place.file != NULL && place.line > 0)
        g_prefix_error(error, "%s:%u: ", place.file, place.line);
    else if (place.file != NULL)
        g_prefix_error(error, "%s: ", place.file);
}
