#include "analysis/phrase.h"

#include <math.h>

/** Rounds to a multiple of 10 to the @exponent. */
static PfNumberText to_place(double value, int exponent)
{
    PfNumberText number = {"-"};
    if (!isfinite(value))
        return number;
    if (fabs(value) < 0.5 * pow(10, exponent))
        value = 0;
    if (fabs(value) >= 1e12 || exponent < -7) {
        const int digits = value != 0 ? (int)floor(log10(fabs(value))) - exponent + 1 : 1;
        g_snprintf(number.text, sizeof number.text, "%.*g", CLAMP(digits, 1, 15), value);
    } else if (exponent >= 0) {
        g_snprintf(number.text, sizeof number.text, "%s%s", value < 0 ? "-" : "",
                   pf_count_text((uint64_t)llround(fabs(value))).text);
    } else {
        g_snprintf(number.text, sizeof number.text, "%.*f", -exponent, value);
    }
    return number;
}

static int exponent_of(double value)
{
    return isfinite(value) && value != 0 ? (int)floor(log10(fabs(value)) + 1e-9) : 0;
}

PfNumberText pf_phrase_number(double value)
{
    return to_place(value,
                    value == round(value) && fabs(value) < 1e12 ? 0 : exponent_of(value) - 2);
}

PfNumberText pf_phrase_rounded(double value, double step)
{
    return to_place(value, exponent_of(step));
}

double pf_phrase_step(double low, double high)
{
    const double size = fmax(fabs(low), fabs(high));
    return fmax(fmin(size / 50, (high - low) / 10), size * 1e-6);
}

char *pf_phrase_estimate(double mean, double ci95)
{
    if (!isfinite(mean) || !isfinite(ci95))
        return g_strdup(pf_phrase_number(mean).text);
    if (ci95 == 0)
        return g_strdup_printf("%s ± 0", pf_phrase_number(mean).text);
    const int place = exponent_of(ci95 * 1.005) - 1;
    return g_strdup_printf("%s ± %s", to_place(mean, place).text, to_place(ci95, place).text);
}

char *pf_phrase_change(double change, double ci95)
{
    g_autofree char *estimate = pf_phrase_estimate(change, ci95);
    return g_strconcat(change > 0 ? "+" : "", estimate, NULL);
}

char *pf_phrase_name(const char *name)
{
    return strchr(name, '.') != NULL ? g_strdup(name) : g_strdelimit(g_strdup(name), "_", ' ');
}

char *pf_phrase_caption(const char *name, const char *units)
{
    return units != NULL ? g_strdup_printf("%s (%s)", name, units) : g_strdup(name);
}

char *pf_phrase_list(const GPtrArray *items)
{
    GString *list = g_string_new("");
    for (guint i = 0; i < items->len; i++) {
        if (i > 0)
            g_string_append(list, i + 1 < items->len ? ", " : " and ");
        g_string_append(list, items->pdata[i]);
    }
    return g_string_free(list, FALSE);
}

char *pf_phrase_count(uint64_t count, const char *noun)
{
    return g_strdup_printf("%s %s%s", pf_count_text(count).text, noun, count == 1 ? "" : "s");
}

static size_t character_width(gunichar character)
{
    if (g_unichar_iszerowidth(character))
        return 0;
    return g_unichar_iswide(character) ? 2 : 1;
}

char *pf_phrase_word(const char *text)
{
    const bool is_plain = g_regex_match_simple("^[\\w./=+-]+\\z", text, G_REGEX_RAW, 0);
    return is_plain ? g_strdup(text) : g_shell_quote(text);
}

size_t pf_phrase_width(const char *line)
{
    size_t width = 0;
    for (; *line != '\0'; line = g_utf8_next_char(line))
        width += character_width(g_utf8_get_char(line));
    return width;
}

char *pf_phrase_line(const char *text, size_t max_width)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    const bool is_cut = pf_phrase_width(valid) > max_width;
    GString *line = g_string_new("");
    size_t width = is_cut ? 1 : 0;
    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        width += character_width(character);
        if (width > max_width)
            break;
        const bool is_shown = !g_unichar_iscntrl(character) && g_unichar_isdefined(character);
        g_string_append_unichar(line, is_shown ? character : ' ');
    }
    return g_string_free(is_cut ? g_string_append(line, "…") : line, FALSE);
}

double pf_round_step(double rough)
{
    const double power = pow(10, exponent_of(rough));
    const double leading = rough / power - 1e-9;
    return power * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}
