#include "models/explore/sim/rules/range.h"

#include "common/base/message.h"
#include "common/base/number.h"

#include <string.h>

/* A comma with no blank after it may be a decimal one, so it parts nothing. */
static const char *find_separator(const char *text)
{
    const char *comma = strstr(text, ", ");
    return comma != NULL ? comma : strstr(text, "..");
}

bool pf_range_check(PfExploreRange range, const char *prefix, const char *name, PfPlace place,
                    GError **error)
{
    return !(range.low > range.high) ||
           pf_refuse(error, place, "%s%s runs from %s down to %s; its min must not exceed its max",
                     prefix, name, pf_number_text(range.low).text, pf_number_text(range.high).text);
}

bool pf_range_parse(const PfParameterSpec *spec, const char *text, PfPlace place,
                    PfExploreRange *range, GError **error)
{
    g_autofree char *bare = g_strdelimit(g_strdup(text), "[]", ' ');
    const char *separator = find_separator(bare);
    g_autofree char *low = g_strndup(bare, separator ? (size_t)(separator - bare) : strlen(bare));
    g_autofree char *high = g_strdup(separator != NULL ? separator + 2 : bare);
    PfParameter *end = pf_parameter_new(spec);
    const bool ok = pf_parameter_parse(end, g_strstrip(low), place, &range->low, error) &&
                    pf_parameter_parse(end, g_strstrip(high), place, &range->high, error);
    pf_message_free(end);
    return ok && pf_range_check(*range, "", spec->path, place, error);
}

/** Returns the last assignment to @path if any gives it a list, and otherwise NULL. */
static const PfAssignment *last_if_listed(const PfSetup *setup, const char *path)
{
    size_t count = 0;
    const PfAssignment *given = pf_setup_assignments(setup, &count), *last = NULL;
    bool is_listed = false;
    for (size_t i = 0; i < count; i++) {
        if (g_ascii_strcasecmp(given[i].path, path) != 0)
            continue;
        last = &given[i];
        is_listed |= find_separator(last->text) != NULL;
    }
    return is_listed ? last : NULL;
}

bool pf_declare_range(PfBinder *binder, PfSetup *setup, const PfParameterSpec *spec,
                      PfExploreRange fallback, size_t offset, GError **error)
{
    PfParameterSpec whole = *spec;
    whole.number = NAN;
    const PfAssignment *given = last_if_listed(setup, spec->path);
    if (given != NULL) {
        /* A list is text, and sets the ends' defaults. A number after it is the text's value. */
        PfExploreRange range;
        if (!pf_range_parse(spec, given->text, given->place, &range, error))
            return false;
        if (find_separator(given->text) != NULL)
            fallback = range;
        else
            whole.number = range.low;
        whole.kind = PF_KIND__TEXT;
        pf_setup_read_text(setup, &whole);
    }
    const uint32_t single = pf_declare_parameter(setup, &whole);
    PfParameterField ends[] = {
        PF_FIELD(PfExploreRange, low, ".min", NUMBER, "The min of that range", spec->unit,
                 spec->min, spec->max, .number = fallback.low),
        PF_FIELD(PfExploreRange, high, ".max", NUMBER, "The max of that range", spec->unit,
                 spec->min, spec->max, .number = fallback.high),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        pf_binder_declare(binder, setup, ends[i], spec->path, offset);
        pf_binder_add(binder, single, offset + ends[i].offset, ends[i].store);
    }
    return true;
}
